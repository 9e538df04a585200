// What the elements that read tables share.
#pragma once

#include <sluice/run.h>
#include <sluice/setup.h>
#include <sluice/table.h>

namespace sluice {

/// `date_order` and `decimal`, which stand beside a file's name.
std::vector<PropertySpec> table_format_properties();
TableFormat table_format(const Setup& setup);

/// A column of numbers in time units, of dates or of clock times, as times of the run. Those before its start are
/// negative. Throws ModelError.
std::vector<Tick> table_times(const Table& table, size_t column, TableFormat format, const RunSettings& settings);
Tick ticks_in_microseconds(int64_t microseconds, const RunSettings& settings);

}  // namespace sluice
