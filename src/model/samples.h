// Watched values that are sampled at an interval.
#pragma once

#include <sluice/setup.h>

namespace sluice {

/// The keys of an entry of `watch` that is a map.
const std::vector<PropertySpec>& sample_properties();

/// Records `expr` at 0, `every`, twice that and so on, and reports each sample as the result `NAME@TIME`. It leaves out
/// the record where `*recorded_at` shows that the value has one for that instant.
void add_samples(std::string_view name, const Expr& expr, const Setup& every, Tick* recorded_at);

}  // namespace sluice
