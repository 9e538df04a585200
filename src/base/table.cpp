#include <fmt/core.h>
#include <sluice/limits.h>
#include <sluice/table.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>

#include "base/cells.h"
#include "base/csv_grid.h"
#include "base/files.h"
#include "base/text.h"

namespace sluice {

struct Table::Data {
    std::string path;
    std::string source;
    std::string known_column;
    std::vector<std::string> names;
    size_t rows = 0;
    CsvLayout layout;             // Of a file.
    std::vector<Column> columns;  // Of a table built in memory.

    // What has been worked out so far. A map never moves its values, so spans into them stay good.
    std::mutex mutex;
    std::map<size_t, Kind> kinds;
    std::map<std::pair<size_t, DecimalMark>, std::vector<double>> numbers;
    std::map<std::pair<size_t, DateOrder>, std::vector<Date>> dates;
    std::map<std::string, std::shared_ptr<const void>> remembered;

    template <class Value>
    [[nodiscard]] const std::vector<Value>* held(size_t column) const {
        return columns.empty() ? nullptr : std::get_if<std::vector<Value>>(&columns[column].values);
    }

    template <class Map, class Make>
    const typename Map::mapped_type& once(Map& map, const typename Map::key_type& key, Make make) {
        const std::lock_guard lock(mutex);
        const auto found = map.find(key);
        return found != map.end() ? found->second : map.emplace(key, make()).first->second;
    }
};

namespace {

std::string shown(std::string_view cell) {
    constexpr size_t longest = 60;
    return fmt::format("'{}{}'", cell.substr(0, longest), cell.size() > longest ? "..." : "");
}

std::string advice_for_row(size_t row, std::string_view usual) {
    return fmt::format("{}{}", usual,
                       row == 0 ? "; if this row holds units or notes, delete it or start it with '# '" : "");
}

DecimalMark mark_shown_in(const Table& table, size_t column) {
    DecimalMark mark = DecimalMark::unknown;
    for (size_t row = 0; row < table.rows() && mark == DecimalMark::unknown; ++row) {
        mark = mark_shown_by(table.text(column, row));
    }
    return mark;
}

/// The column's own cells decide if they can, and then the other columns'.
DecimalMark find_mark(const Table& table, size_t column, bool point_is_usual) {
    DecimalMark mark = mark_shown_in(table, column);
    size_t doubtful = 0;
    while (mark == DecimalMark::unknown && doubtful < table.rows()) {
        const std::string cell = table.text(column, doubtful);
        if (cell.find_first_of(point_is_usual ? "," : ".,") != std::string::npos &&
            cell_kind(cell) == Table::Kind::numbers) {
            break;
        }
        ++doubtful;
    }
    if (doubtful == table.rows()) {
        return DecimalMark::point;
    }
    for (size_t other = 0; other < table.names().size() && mark == DecimalMark::unknown; ++other) {
        mark = mark_shown_in(table, other);
    }
    if (mark == DecimalMark::unknown) {
        throw table.error_at(
            column, doubtful,
            shown(table.text(column, doubtful)) + " is ambiguous: its mark may set off decimals or thousands",
            "state `decimal: point` or `decimal: comma` beside the file's name");
    }
    return mark;
}

std::vector<double> convert_numbers(const Table& table, size_t column, DecimalMark mark) {
    std::vector<double> numbers(table.rows(), NAN);
    for (size_t row = 0; row < numbers.size(); ++row) {
        const std::string cell = table.text(column, row);
        if (const std::optional<double> number = read_number(cell, mark)) {
            numbers[row] = *number;
        } else if (cell_kind(cell) == Table::Kind::numbers) {
            throw table.error_at(column, row,
                                 fmt::format("{} does not have a decimal {} like the other numbers", shown(cell),
                                             mark == DecimalMark::comma ? "comma" : "point"),
                                 "write all numbers in one way");
        } else if (!spells_missing(cell)) {
            throw table.error_at(
                column, row, shown(cell) + " is not a number",
                advice_for_row(row, "write a number, or leave the cell empty if the value is missing"));
        }
    }
    return numbers;
}

/// One date such as 25/03/2024 settles the order for the whole column.
DateOrder find_order(const Table& table, size_t column) {
    std::optional<size_t> doubtful;
    for (size_t row = 0; row < table.rows(); ++row) {
        const std::string cell = table.text(column, row);
        const bool day_first = parse_date(cell, DateOrder::day_first).has_value();
        if (day_first != parse_date(cell, DateOrder::month_first).has_value()) {
            return day_first ? DateOrder::day_first : DateOrder::month_first;
        }
        if (day_first && !doubtful && !parse_date(cell)) {
            doubtful = row;
        }
    }
    if (doubtful) {
        throw table.error_at(
            column, *doubtful,
            "the date " + shown(table.text(column, *doubtful)) + " is ambiguous: day or month may be first",
            "state `date_order: day_first` or `date_order: month_first` beside the file's name, or write 2024-03-31");
    }
    return DateOrder::unknown;
}

std::vector<Date> convert_dates(const Table& table, size_t column, DateOrder order, bool clock_times) {
    std::vector<Date> dates(table.rows());
    for (size_t row = 0; row < dates.size(); ++row) {
        const std::string cell = table.text(column, row);
        if (const auto date = clock_times ? std::nullopt : parse_date(cell, order)) {
            dates[row] = *date;
        } else if (const auto time = clock_times ? parse_clock(cell) : std::nullopt) {
            dates[row].microseconds = *time;
        } else if (!clock_times && cell_kind(cell) == Table::Kind::dates) {
            throw table.error_at(column, row,
                                 fmt::format("{} does not have the {} first like the other dates", shown(cell),
                                             order == DateOrder::day_first ? "day" : "month"),
                                 "write all dates in one way");
        } else {
            throw table.error_at(
                column, row,
                cell.empty() ? "the time is missing"
                             : shown(cell) + (clock_times ? " is not a time of day" : " is not a date"),
                advice_for_row(row, clock_times ? "write it like 08:30" : "write it like 2024-03-31 08:30"));
        }
    }
    return dates;
}

}  // namespace

Table::Table(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Table::~Table() = default;

std::shared_ptr<const Table> Table::read(const std::string& path, std::string_view known_column) {
    return parse(read_file(path, limits::table_bytes), path, known_column);
}

std::shared_ptr<const Table> Table::parse(std::string text, std::string path, std::string_view known_column) {
    if (text.size() > limits::table_bytes) {
        throw ModelError(fmt::format("'{}' is larger than the limit of {} MB", path, limits::table_bytes >> 20U));
    }
    auto data = std::make_unique<Data>();
    data->path = std::move(path);
    data->source = std::move(text);
    data->known_column = known_column;
    drop_byte_order_mark(data->source);
    data->layout = find_table(data->source, data->path, known_column);
    const CsvLayout& layout = data->layout;
    data->rows = layout.end_row - layout.first_row;
    for (size_t column = 0; column < layout.grid.width(layout.header); ++column) {
        data->names.emplace_back(layout.grid.cell(layout.header, column));
    }
    return std::shared_ptr<const Table>(new Table(std::move(data)));
}

std::shared_ptr<const Table> Table::from_columns(std::string name, std::vector<Column> columns) {
    auto data = std::make_unique<Data>();
    for (const Column& column : columns) {
        const size_t rows = std::visit([](const auto& values) { return values.size(); }, column.values);
        if (!data->names.empty() && rows != data->rows) {
            throw ModelError(fmt::format("in table '{}', column '{}' has {} rows, but '{}' has {}", name, column.name,
                                         rows, data->names.front(), data->rows));
        }
        data->rows = rows;
        data->names.emplace_back(trim(column.name));
    }
    data->path = std::move(name);
    data->columns = std::move(columns);
    return std::shared_ptr<const Table>(new Table(std::move(data)));
}

const std::string& Table::path() const { return data_->path; }
std::string_view Table::source() const { return data_->source; }
std::string_view Table::known_column() const { return data_->known_column; }
const std::vector<Column>& Table::columns() const { return data_->columns; }
size_t Table::rows() const { return data_->rows; }
const std::vector<std::string>& Table::names() const { return data_->names; }

std::optional<size_t> Table::find(std::string_view name) const {
    // Only when no name is spelled just so do `Q` and `q` count as the same.
    for (const bool exact : {true, false}) {
        const std::string key = column_key(name);
        const auto matches = [&](const std::string& other) { return exact ? other == name : column_key(other) == key; };
        const auto found = std::ranges::find_if(names(), matches);
        if (found == names().end()) {
            continue;
        }
        if (const auto second = std::find_if(found + 1, names().end(), matches); second != names().end()) {
            throw error_at(static_cast<size_t>(second - names().begin()), SIZE_MAX, "two columns have this name",
                           "rename one");
        }
        return static_cast<size_t>(found - names().begin());
    }
    return std::nullopt;
}

size_t Table::column(std::string_view name) const {
    if (const std::optional<size_t> found = find(name)) {
        return *found;
    }
    const std::vector<std::string_view> known(names().begin(), names().end());
    throw error_at(SIZE_MAX, SIZE_MAX, fmt::format("there is no column '{}'", name), suggest(name, known));
}

Table::Kind Table::kind(size_t column) const {
    if (data_->held<double>(column) != nullptr || data_->held<Date>(column) != nullptr) {
        return data_->held<double>(column) != nullptr ? Kind::numbers : Kind::dates;
    }
    return data_->once(data_->kinds, column, [&] {
        constexpr size_t enough = 1000;
        std::array<size_t, 4> count{};
        for (size_t row = 0, seen = 0; row < rows() && seen < enough; ++row) {
            if (!missing(column, row)) {
                ++count.at(static_cast<size_t>(cell_kind(text(column, row))));
                ++seen;
            }
        }
        return static_cast<Kind>(std::ranges::max_element(count) - count.begin());
    });
}

std::string Table::text(size_t column, size_t row) const {
    if (const auto* numbers = data_->held<double>(column)) {
        return std::isnan((*numbers)[row]) ? std::string() : fmt::format("{}", (*numbers)[row]);
    }
    if (const auto* dates = data_->held<Date>(column)) {
        return format_date((*dates)[row].microseconds);
    }
    const auto* texts = data_->held<std::string>(column);
    return std::string(texts != nullptr ? trim((*texts)[row])
                                        : data_->layout.grid.cell(data_->layout.first_row + row, column));
}

bool Table::missing(size_t column, size_t row) const { return spells_missing(text(column, row)); }

std::span<const double> Table::numbers(size_t column, TableFormat format) const {
    if (const auto* held = data_->held<double>(column)) {
        return *held;
    }
    return data_->once(data_->numbers, {column, format.decimal}, [&] {
        const bool point_is_usual = data_->layout.grid.separator() != ';' || names().size() == 1;
        const bool stated = format.decimal != DecimalMark::unknown;
        return convert_numbers(*this, column, stated ? format.decimal : find_mark(*this, column, point_is_usual));
    });
}

std::span<const Date> Table::dates(size_t column, TableFormat format) const {
    if (const auto* held = data_->held<Date>(column)) {
        return *held;
    }
    const bool clock_times = kind(column) == Kind::clock_times;
    return data_->once(data_->dates, {column, format.dates}, [&] {
        const bool stated = format.dates == DateOrder::day_first || format.dates == DateOrder::month_first;
        return convert_dates(*this, column, stated ? format.dates : find_order(*this, column), clock_times);
    });
}

std::shared_ptr<const void> Table::remembered(const std::string& key,
                                              const std::function<std::shared_ptr<const void>()>& make) const {
    std::unique_lock lock(data_->mutex);
    if (const auto found = data_->remembered.find(key); found != data_->remembered.end()) {
        return found->second;
    }
    lock.unlock();  // `make` reads columns.
    const std::shared_ptr<const void> made = make();
    lock.lock();
    // A search over a value in the key must not fill the memory.
    if (constexpr size_t most = 64; data_->remembered.size() >= most + 2 * names().size()) {
        data_->remembered.clear();
    }
    return data_->remembered.try_emplace(key, made).first->second;
}

/// A row or column past the end stands for the header or the whole row.
ModelError Table::error_at(size_t column, size_t row, std::string_view message, std::string hint) const {
    const bool has_column = column < names().size();
    std::string text = has_column ? fmt::format("column '{}': {}", names()[column], message) : std::string(message);
    if (data_->source.empty()) {
        return ModelError(
            fmt::format("table '{}'{}, {}", path(), row < rows() ? fmt::format(", row {}", row + 1) : "", text),
            std::move(hint));
    }
    const CsvLayout& layout = data_->layout;
    const uint32_t line = layout.grid.line(row < rows() ? layout.first_row + row : layout.header);
    return ModelError({csv_error(source(), path(), line, layout.grid.separator(), has_column ? column : 0,
                                 std::move(text), std::move(hint))});
}

struct TableCache::Shelf {
    struct Reading {
        std::array<int64_t, 3> version{};
        std::shared_ptr<const Table> table;
    };
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const Table>> supplied;
    std::map<std::pair<std::string, std::string>, Reading> read;
};

TableCache::TableCache() : shelf_(std::make_unique<Shelf>()) {}
TableCache::~TableCache() = default;

std::shared_ptr<const Table> TableCache::get(const std::string& folder, const std::string& name,
                                             std::string_view known_column) {
    const std::lock_guard lock(shelf_->mutex);
    if (const auto found = shelf_->supplied.find(name); found != shelf_->supplied.end()) {
        return found->second;
    }
    const std::string path = name.starts_with('/') ? name : folder + name;
    struct stat status{};
    const bool exists = stat(path.c_str(), &status) == 0;
    const std::array<int64_t, 3> version = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    Shelf::Reading& reading = shelf_->read[{path, std::string(known_column)}];
    if (!exists || !reading.table || reading.version != version) {
        reading = {version, Table::read(path, known_column)};
    }
    return reading.table;
}

void TableCache::supply(std::string name, std::shared_ptr<const Table> table) {
    const std::lock_guard lock(shelf_->mutex);
    shelf_->supplied[std::move(name)] = std::move(table);
}

}  // namespace sluice
