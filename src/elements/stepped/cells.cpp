#include "elements/stepped/cells.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace sluice {
namespace {

void flatten_cells(double value, std::span<const size_t> shape, const Where& where, std::vector<double>& record) {
    if (shape.empty()) {
        if (std::isnan(value)) {
            where.refuse(value, "a number to send");
        }
        record.push_back(value);
        return;
    }
    const std::vector<double>& entries = where.list(value);
    const size_t cells = std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies());
    const bool flat = entries.size() == cells && kind_of(entries[0]) != ValueKind::list;
    if (!flat && entries.size() != shape[0]) {
        where.fail(fmt::format("a list of {} is sent where the port's shape has {}", entries.size(), shape[0]),
                   "send lists nested as the shape is, or one list of all the cells");
    }
    for (const double entry : entries) {
        flatten_cells(entry, shape.subspan(flat ? shape.size() : 1), where, record);
    }
}

}  // namespace

CellValue::CellValue(Values& values, const RecordFormat& format, size_t field)
    : values_(values), first_(field * format.cells()) {
    if (!format.shape.empty()) {
        whole_ = build(format.shape);
    }
}

double CellValue::build(std::span<const size_t> shape) {
    std::vector<double> entries(shape[0]);
    if (shape.size() == 1) {
        return rows_.emplace_back(values_.mutable_list(std::move(entries)));
    }
    std::ranges::generate(entries, [&] { return build(shape.subspan(1)); });
    return values_.mutable_list(std::move(entries));
}

double CellValue::of(std::span<const double> record) const {
    const double* next = record.data() + first_;
    for (const double row : rows_) {
        for (double& cell : values_.list_of(row)) {
            cell = *next++;
        }
    }
    return rows_.empty() ? *next : whole_;
}

void flatten_record(double value, const RecordFormat& format, const Where& where, std::vector<double>& record) {
    record.clear();
    if (format.fields.empty()) {
        flatten_cells(value, format.shape, where, record);
        return;
    }
    const std::vector<double>& fields = where.list(value);
    if (fields.size() != format.fields.size()) {
        where.fail(fmt::format("a list of {} is sent to a port with {} fields", fields.size(), format.fields.size()),
                   "send a list with one entry for each field, in their order");
    }
    for (const double field : fields) {
        flatten_cells(field, format.shape, where, record);
    }
}

}  // namespace sluice
