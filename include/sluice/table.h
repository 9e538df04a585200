// The one reader of tables: CSV as spreadsheets and agencies save it, or columns handed over in memory.
#pragma once

#include <sluice/dates.h>
#include <sluice/errors.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sluice {

/// How to read 1,234 and 1.234.
enum class DecimalMark : uint8_t { unknown, point, comma };

/// What a model may state about a table whose cells could be read two ways.
struct TableFormat {
    DecimalMark decimal = DecimalMark::unknown;
    DateOrder dates = DateOrder::unknown;
};

/// A column built in memory. A missing number is NaN.
struct Column {
    std::string name;
    std::variant<std::vector<double>, std::vector<Date>, std::vector<std::string>> values;
};

/// Constant, and safe to share between threads. Whatever fails throws a ModelError that names the row and the cell.
class Table {
public:
    enum class Kind : uint8_t { numbers, dates, clock_times, text };

    /// `known_column`, if given, tells the header from titles and notes above it.
    static std::shared_ptr<const Table> read(const std::string& path, std::string_view known_column = {});
    static std::shared_ptr<const Table> parse(std::string text, std::string path, std::string_view known_column = {});
    static std::shared_ptr<const Table> from_columns(std::string name, std::vector<Column> columns);

    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    [[nodiscard]] const std::string& path() const;
    /// The file's bytes; empty for a table built in memory.
    [[nodiscard]] std::string_view source() const;
    /// What it was made from, besides those.
    [[nodiscard]] std::string_view known_column() const;
    [[nodiscard]] const std::vector<Column>& columns() const;
    [[nodiscard]] size_t rows() const;
    /// As written, trimmed. A column may have an empty name.
    [[nodiscard]] const std::vector<std::string>& names() const;

    /// Matches names whatever their letter case, and takes spaces and underscores alike.
    [[nodiscard]] std::optional<size_t> find(std::string_view name) const;
    /// As `find`, but a missing column is an error with a suggestion.
    [[nodiscard]] size_t column(std::string_view name) const;

    /// What most of the column's cells are, so that one bad cell is an error and does not make the column text.
    [[nodiscard]] Kind kind(size_t column) const;
    [[nodiscard]] std::string text(size_t column, size_t row) const;
    /// Whether the cell is empty or spelled as missing (NA, n/a, NaN, null, -).
    [[nodiscard]] bool missing(size_t column, size_t row) const;

    /// Each column is converted once, and the span lives as long as the table. Missing cells are NaN.
    [[nodiscard]] std::span<const double> numbers(size_t column, TableFormat format = {}) const;
    /// Missing cells are errors. Clock times without a date fall on 1970-01-01.
    [[nodiscard]] std::span<const Date> dates(size_t column, TableFormat format = {}) const;

    /// For the caller's own complaints about a cell, such as a date that goes backward.
    [[nodiscard]] ModelError error_at(size_t column, size_t row, std::string_view message, std::string hint = {}) const;

    /// What `make` works out from this table. It is called once for each `key`, which must name all else that it uses.
    template <class T, class Make>
    [[nodiscard]] std::shared_ptr<const T> remember(const std::string& key, Make make) const {
        return std::static_pointer_cast<const T>(remembered(key, [&] { return std::make_shared<const T>(make()); }));
    }

private:
    [[nodiscard]] std::shared_ptr<const void> remembered(
        const std::string& key, const std::function<std::shared_ptr<const void>()>& make) const;

    struct Data;
    explicit Table(std::unique_ptr<Data> data);
    std::unique_ptr<Data> data_;
};

/// Lets many loads, on any threads, share one reading of each file. A file that has changed is read again.
class TableCache {
public:
    TableCache();
    TableCache(const TableCache&) = delete;
    TableCache& operator=(const TableCache&) = delete;
    ~TableCache();

    /// The table supplied under `name`, or else the file `name` in `folder` (which is empty or ends in a slash).
    std::shared_ptr<const Table> get(const std::string& folder, const std::string& name,
                                     std::string_view known_column = {});
    /// Makes `table` stand in for the file that a model calls `name`.
    void supply(std::string name, std::shared_ptr<const Table> table);

private:
    struct Shelf;
    std::unique_ptr<Shelf> shelf_;
};

}  // namespace sluice
