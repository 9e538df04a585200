#include "experiment/fit/columns.h"

#include <fmt/format.h>

#include "base/text.h"

namespace sluice {
namespace {

bool numbers_the_rows(const Table& table, size_t column) {
    const std::optional<double> first = parse_number(table.text(column, 0));
    for (size_t row = 1; first && row < table.rows(); ++row) {
        if (parse_number(table.text(column, row)) != *first + static_cast<double>(row)) return false;
    }
    return first.has_value();
}

bool is_blank(const Table& table, size_t column) {
    for (size_t row = 0; row < table.rows(); ++row) {
        if (!table.missing(column, row)) return false;
    }
    return true;
}

}  // namespace

size_t column_to_fit(const Table& table, std::string_view name, std::initializer_list<Table::Kind> kinds) {
    if (!name.empty()) return table.column(name);
    for (const Table::Kind kind : kinds) {
        std::vector<size_t> found;
        for (size_t column = 0; column < table.names().size(); ++column) {
            if (table.kind(column) == kind && !is_blank(table, column)) found.push_back(column);
        }
        if (found.size() > 1) std::erase_if(found, [&](size_t column) { return numbers_the_rows(table, column); });
        if (found.size() == 1) return found.front();
        if (found.empty()) continue;
        std::vector<std::string_view> names;
        for (const size_t column : found) names.push_back(table.names()[column]);
        throw table.error_at(SIZE_MAX, SIZE_MAX, "several columns could be fitted",
                             fmt::format("name one with --column: {}", fmt::join(names, ", ")));
    }
    throw table.error_at(SIZE_MAX, SIZE_MAX, "there is no column of numbers or of dates to fit",
                         "put a heading in the first row, and a value in each row below");
}

}  // namespace sluice
