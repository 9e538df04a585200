#pragma once

#include <sluice/table.h>

namespace sluice {

/// The column of this name; or with no name, the only one of the first of `kinds` that the table has. Columns that
/// just number the rows are passed over. Throws ModelError.
size_t column_to_fit(const Table& table, std::string_view name, std::initializer_list<Table::Kind> kinds);

}  // namespace sluice
