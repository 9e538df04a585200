// Finds the table in a CSV file: its separator, its header and its rows.
#pragma once

#include <sluice/errors.h>

#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// The cells of a file, without its empty rows and comments.
class CsvGrid {
public:
    CsvGrid() = default;
    /// Splits `text` at `separator`, stopping after `most_rows`.
    CsvGrid(std::string_view text, char separator, size_t most_rows);

    [[nodiscard]] size_t rows() const { return rows_.size(); }
    /// Up to the last cell that is not empty.
    [[nodiscard]] size_t width(size_t row) const {
        return (row + 1 < rows_.size() ? rows_[row + 1].first_cell : ends_.size()) - rows_[row].first_cell;
    }
    /// Empty cells at the end included.
    [[nodiscard]] size_t written_width(size_t row) const { return rows_[row].written_width; }
    [[nodiscard]] std::string_view cell(size_t row, size_t column) const;
    [[nodiscard]] uint32_t line(size_t row) const { return rows_[row].line; }
    [[nodiscard]] char separator() const { return separator_; }
    /// The line of a quote that the text never closes, or 0.
    [[nodiscard]] uint32_t open_quote_line() const { return open_quote_line_; }

private:
    struct Row {
        uint32_t first_cell;
        uint32_t line;
        uint32_t written_width;
    };
    void add_cell(std::string_view cell);
    void end_row();

    std::string bytes_;
    std::vector<uint32_t> ends_;
    std::vector<Row> rows_;
    Row current_{};
    bool in_row_ = false;
    char separator_ = ',';
    uint32_t open_quote_line_ = 0;
};

/// Where the table lies in a grid.
struct CsvLayout {
    CsvGrid grid;
    size_t header = 0;
    size_t first_row = 0;
    size_t end_row = 0;
};

/// Throws ModelError if `text` holds no table.
CsvLayout find_table(std::string_view text, const std::string& path, std::string_view known_column);

/// An error that points at the `column`-th cell of a line.
Diagnostic csv_error(std::string_view text, const std::string& path, uint32_t line, char separator, size_t column,
                     std::string message, std::string hint);

}  // namespace sluice
