// Cells of CSV files that people will open in spreadsheets.
#pragma once

#include "report/text_buffer.h"

namespace sluice {

/// What could start a formula gets an apostrophe before it, so that it stays text.
void put_csv_text(TextBuffer& out, std::string_view text);
/// An empty cell for an undefined value.
void put_csv_number(TextBuffer& out, double value);

}  // namespace sluice
