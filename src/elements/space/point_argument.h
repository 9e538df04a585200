// An argument of a script function that is a point.
#pragma once

#include "elements/space/body.h"
#include "script/functions.h"

namespace sluice {

/// Fails at `where` unless `value` is a point.
inline Vec point_at(const Where& where, double value) {
    const std::optional<Vec> point = to_point(where.run().values(), value);
    if (!point) {
        where.refuse(value, "a point, such as [1, 2] or [1, 2, 0],");
    }
    return *point;
}

class PointArgument {
public:
    PointArgument(Call& call, size_t index) {
        const Operand list = call.as(Type::list, index);
        op_ = list.op;
        where_ = call.builder.where(list.offset);
        if (list.known) {
            point_at(where_, list.value());
        }
    }

    Vec operator()(Frame& frame) const { return point_at(where_, op_->eval(frame)); }

private:
    const Op* op_;
    Where where_;
};

}  // namespace sluice
