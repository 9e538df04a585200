// What one cell of a table says.
#pragma once

#include <sluice/table.h>

namespace sluice {

bool spells_missing(std::string_view cell);

/// Reads 1234.5, 1,234.5, 1 234.5, (12), 12- and 1e3 when `mark` is a point, and their like when it is a comma.
std::optional<double> read_number(std::string_view cell, DecimalMark mark);

/// The mark that this cell must have to be a number; unknown if both or neither would do.
DecimalMark mark_shown_by(std::string_view cell);

Table::Kind cell_kind(std::string_view cell);

/// The form in which names of columns are compared.
std::string column_key(std::string_view name);

}  // namespace sluice
