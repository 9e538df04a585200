#include "elements/factory/count.h"

#include <fmt/format.h>

#include <cmath>

#include "kernel/blame.h"

namespace sluice {

Count::Count(const Setup& setup, int32_t least, bool may_be_infinite, bool has_item)
    : expr_(setup.expression({.item = has_item})), key_(setup.key()), least_(least), may_be_infinite_(may_be_infinite) {
    if (const std::optional<double> constant = expr_.constant()) {
        fixed_ = whole(*constant);
        if (!fixed_) {
            setup.error(complaint(*constant), hint());
        }
    }
}

std::optional<int32_t> Count::whole(double value) const {
    if (may_be_infinite_ && value == std::numeric_limits<double>::infinity()) {
        return Holder::unlimited;
    }
    const double rounded = std::round(value);
    const bool good = rounded >= least_ && rounded < 1e9 && std::abs(value - rounded) < 1e-9;
    return good ? std::optional(static_cast<int32_t>(rounded)) : std::nullopt;
}

int32_t Count::evaluate(const Element& element, Item* item) const {
    const double value = run_script(element, expr_, item);
    const std::optional<int32_t> count = whole(value);
    if (!count) {
        fail_at(element, complaint(value), hint());
    }
    return *count;
}

std::string Count::complaint(double value) const { return fmt::format("'{}' cannot be {}", key_, value); }

std::string Count::hint() const { return fmt::format("make it a whole number, {} or more", least_); }

}  // namespace sluice
