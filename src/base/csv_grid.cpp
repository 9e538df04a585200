#include "base/csv_grid.h"

#include <csv.h>
#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "base/cells.h"
#include "base/text.h"

namespace sluice {
namespace {

/// The rows that are searched for the separator and the header.
constexpr size_t sampled_rows = 200;

/// `#1001,5` is data, so a comment has a space after its mark or no separator.
bool is_comment(std::string_view line, char separator) {
    if (line.starts_with('#')) {
        return line.starts_with("# ") || line.starts_with("##") ||
               (line.find(separator) == std::string_view::npos && !line.starts_with("#N/A") &&
                !trim(line).ends_with('!'));
    }
    return line.starts_with("```") || (line.starts_with("sep=") && trim(line).size() <= 5);
}

/// How many rows have the width that most of the later rows have; 0 if they are not split at all.
size_t count_regular_rows(const CsvGrid& grid) {
    std::map<size_t, size_t> rows_of_width;
    for (size_t row = grid.rows() / 2; row < grid.rows(); ++row) {
        ++rows_of_width[grid.written_width(row)];
    }
    const auto usual = std::ranges::max_element(rows_of_width, {},
                                                [](const auto& pair) { return std::pair(pair.second, pair.first); });
    size_t count = 0;
    for (size_t row = 0; row < grid.rows() && usual->first > 1; ++row) {
        count += grid.written_width(row) == usual->first ? 1 : 0;
    }
    return count;
}

/// The comma comes last, since it loses a tie: in `1,5;2,5` it is the decimal mark.
char find_separator(std::string_view text) {
    char best = ',';
    size_t most = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        const size_t count = count_regular_rows(CsvGrid(text, separator, sampled_rows));
        if (count > most) {
            most = count;
            best = separator;
        }
    }
    return best;
}

/// What a row's cells are.
struct RowCensus {
    size_t labels = 0;
    size_t values = 0;
    size_t bracketed = 0;
    bool has_known_column = false;
};

RowCensus take_census(const CsvGrid& grid, size_t row, const std::string& known_key = {}) {
    RowCensus census;
    for (size_t column = 0; column < grid.width(row); ++column) {
        const std::string_view cell = grid.cell(row, column);
        if (!spells_missing(cell)) {
            ++(cell_kind(cell) == Table::Kind::text ? census.labels : census.values);
            census.bracketed += cell.starts_with('(') || cell.starts_with('[') ? 1 : 0;
            census.has_known_column = census.has_known_column || column_key(cell) == known_key;
        }
    }
    return census;
}

/// The header is the row with the known column, or else the fullest row of nothing but labels.
std::optional<size_t> find_header(const CsvGrid& grid, std::string_view known_column) {
    const std::string known_key = column_key(known_column);
    std::optional<size_t> best;
    std::tuple<bool, bool, size_t> best_rank;
    size_t rows_of_values = 0;
    for (size_t row = 0; row < std::min(grid.rows(), sampled_rows); ++row) {
        const RowCensus census = take_census(grid, row, known_key);
        const std::tuple rank(census.has_known_column, census.values == 0, census.labels);
        // Of equals the first wins, unless a gap sets it apart as a title.
        const bool after_title = rows_of_values == 0 && row > 0 && grid.line(row) > grid.line(row - 1) + 1 &&
                                 row + 1 < grid.rows() && take_census(grid, row + 1).values != 0;
        const bool candidate = census.has_known_column || (census.values == 0 && census.labels != 0);
        if (candidate && (!best || rank > best_rank || (rank == best_rank && after_title))) {
            best = row;
            best_rank = rank;
        }
        rows_of_values += census.labels == 0 && census.values != 0 ? 1 : 0;
        // Past the start of the data, a row of labels is a bad row and not a header.
        if (rows_of_values >= 2 && best && (known_key.empty() || std::get<0>(best_rank))) {
            break;
        }
    }
    return best;
}

bool is_total(const CsvGrid& grid, size_t row) {
    size_t column = 0;
    while (grid.cell(row, column).empty()) {
        ++column;
    }
    const std::string key = column_key(grid.cell(row, column));
    return key == "total" || key == "totals" || key == "total:" || key == "grand_total" || key == "sum";
}

/// Units stand in brackets, or are a dash for none. If the next row has the same look, both are data, such as lists.
bool holds_units(const CsvGrid& grid, size_t row) {
    const RowCensus census = take_census(grid, row);
    if (census.values != 0 || census.bracketed != census.labels) {
        return false;
    }
    const auto is_list = [&](size_t column) {
        const std::string_view cell = grid.cell(row, column);
        return cell.starts_with('[') && row + 1 < grid.rows() && grid.cell(row + 1, column).starts_with('[');
    };
    for (size_t column = 0; column < grid.width(row); ++column) {
        const std::string_view cell = grid.cell(row, column);
        if (is_list(column) || (census.labels == 0 && !cell.empty() && !cell.starts_with('-'))) {
            return false;
        }
    }
    return true;
}

void trim_to_data(CsvLayout& layout) {
    const CsvGrid& grid = layout.grid;
    layout.first_row = layout.header + 1;
    layout.end_row = grid.rows();
    if (layout.first_row < layout.end_row && holds_units(grid, layout.first_row)) {
        ++layout.first_row;
    }
    if (layout.end_row >= layout.first_row + 2 && is_total(grid, layout.end_row - 1) &&
        !is_total(grid, layout.end_row - 2)) {
        --layout.end_row;
    }
}

}  // namespace

CsvGrid::CsvGrid(std::string_view text, char separator, size_t most_rows) : separator_(separator) {
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, size_t{1} << 16U);
    const auto on_cell = [](void* cell, size_t size, void* grid) {
        static_cast<CsvGrid*>(grid)->add_cell({static_cast<const char*>(cell), size});
    };
    const auto on_row = [](int /*ending*/, void* grid) { static_cast<CsvGrid*>(grid)->end_row(); };

    // Lines go in one at a time, so that rows know their line and comments are never parsed.
    for (uint32_t number = 1; !text.empty() && rows_.size() < most_rows; ++number) {
        const std::string_view line = line_of(text, 1);
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
        if (!in_row_ && (line.find_first_not_of(" \t") == std::string_view::npos || is_comment(line, separator))) {
            continue;
        }
        if (!std::exchange(in_row_, true)) {
            current_ = {static_cast<uint32_t>(ends_.size()), number, 0};
        }
        if (csv_parse(&parser, line.data(), line.size(), on_cell, on_row, this) != line.size() ||
            csv_parse(&parser, "\n", 1, on_cell, on_row, this) != 1) {
            throw std::bad_alloc();
        }
    }
    if (in_row_) {
        open_quote_line_ = current_.line;
        ends_.resize(current_.first_cell);
    }
}

void CsvGrid::add_cell(std::string_view cell) {
    // One cell past the limit is enough to show that the row is too wide.
    if (++current_.written_width <= limits::table_columns + 1) {
        bytes_ += trim(cell);
        ends_.push_back(static_cast<uint32_t>(bytes_.size()));
    }
}

void CsvGrid::end_row() {
    while (ends_.size() > current_.first_cell && ends_.back() == (ends_.size() > 1 ? ends_[ends_.size() - 2] : 0)) {
        ends_.pop_back();
    }
    if (ends_.size() > current_.first_cell) {
        rows_.push_back(current_);
    }
    in_row_ = false;
}

std::string_view CsvGrid::cell(size_t row, size_t column) const {
    if (column >= width(row)) {
        return {};
    }
    const size_t index = rows_[row].first_cell + column;
    const size_t begin = index == 0 ? 0 : ends_[index - 1];
    return std::string_view(bytes_).substr(begin, ends_[index] - begin);
}

CsvLayout find_table(std::string_view text, const std::string& path, std::string_view known_column) {
    const auto refuse = [&](uint32_t line, std::string message, std::string hint) {
        return ModelError({csv_error(text, path, line, ',', 0, std::move(message), std::move(hint))});
    };
    if (text.substr(0, 16).find('\0') != std::string_view::npos) {
        throw refuse(0, "this is not a CSV file in UTF-8", "save it from the spreadsheet as 'CSV UTF-8'");
    }
    CsvLayout layout{CsvGrid(text, find_separator(text), SIZE_MAX)};
    if (layout.grid.open_quote_line() != 0) {
        throw refuse(layout.grid.open_quote_line(), "a quote in this row is never closed",
                     "close it; write a quote inside a quoted cell twice");
    }
    if (layout.grid.rows() == 0) {
        throw refuse(0, "the file is empty", "it needs a row of column names, then the data");
    }
    std::optional<size_t> header = find_header(layout.grid, known_column);
    // Under a single name, commas can only be part of the numbers.
    if (header && layout.grid.written_width(*header) == 1 && layout.grid.separator() == ',') {
        layout.grid = CsvGrid(text, ';', SIZE_MAX);
        header = find_header(layout.grid, known_column);
    }
    if (!header) {
        throw refuse(layout.grid.line(0), "the table has no row of column names", "add one above the data");
    }
    layout.header = *header;
    trim_to_data(layout);
    const size_t width = layout.grid.written_width(layout.header);
    if (width > limits::table_columns) {
        throw refuse(layout.grid.line(*header),
                     fmt::format("the table has more than the limit of {} columns", limits::table_columns), "");
    }
    for (size_t row = layout.first_row; row < layout.end_row; ++row) {
        if (layout.grid.width(row) > width) {
            throw ModelError({csv_error(text, path, layout.grid.line(row), layout.grid.separator(), width,
                                        fmt::format("this row has {} cells, but the header on line {} has {}",
                                                    layout.grid.width(row), layout.grid.line(*header), width),
                                        "name every column, and put quotes around cells that hold the separator")});
        }
    }
    return layout;
}

Diagnostic csv_error(std::string_view text, const std::string& path, uint32_t line, char separator, size_t column,
                     std::string message, std::string hint) {
    const std::string_view source = line_of(text, line);
    size_t at = 0;
    for (bool quoted = false; column > 0 && at < source.size(); ++at) {
        quoted = quoted != (source[at] == '"');
        column -= !quoted && source[at] == separator ? 1 : 0;
    }
    const std::string_view cell = source.substr(at, source.find(separator, at) - at);
    const Place place{line, static_cast<uint32_t>(count_characters(source.substr(0, at)) + 1)};
    return {path,
            place,
            static_cast<uint32_t>(count_characters(cell)),
            std::move(message),
            std::move(hint),
            std::string(source),
            false};
}

}  // namespace sluice
