// Reading what a model says about a stepper's port.
#pragma once

#include <sluice/stepped.h>

namespace sluice {

const std::vector<PropertySpec>& port_keys(Direction direction);
RecordFormat read_format(const Setup& port);
/// An output's record at 0, of `width` numbers, or nothing. One number serves for every cell.
std::vector<double> read_initial(const Setup& initial, size_t width);

}  // namespace sluice
