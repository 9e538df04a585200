// Records as scripts see them: a number, or lists nested as deep as the port's shape.
#pragma once

#include <sluice/stepped.h>

#include "script/where.h"

namespace sluice {

/// One field of a port.
class CellValue {
public:
    CellValue(Values& values, const RecordFormat& format, size_t field);

    /// The same lists serve each time, so that reading allocates nothing.
    [[nodiscard]] double of(std::span<const double> record) const;

private:
    double build(std::span<const size_t> shape);

    Values& values_;
    size_t first_;
    double whole_ = 0;
    std::vector<double> rows_;  // The innermost lists.
};

/// Calls `add(figure, field)` for `port`, or for each `port.field`.
template <class Add>
void each_field(std::string_view port, const RecordFormat& format, Add add) {
    if (format.fields.empty()) {
        add(port, 0);
    }
    for (size_t field = 0; field < format.fields.size(); ++field) {
        add(std::string(port) + "." + format.fields[field], field);
    }
}

/// Lays `value` out as a record. Fields come as a list, and cells as nested lists or as one flat list.
void flatten_record(double value, const RecordFormat& format, const Where& where, std::vector<double>& record);

}  // namespace sluice
