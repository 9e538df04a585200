#include "kernel/places.h"

#include <fmt/format.h>

#include <cmath>

namespace sluice {

int32_t whole_places(double value, std::string_view key) {
    if (!(value >= 0)) {
        throw RunError(std::isnan(value) ? fmt::format("'{}' is not a number", key)
                                         : fmt::format("'{}' is negative: {}", key, value));
    }
    // The slack keeps 0.3 / 0.1 at three places.
    return value < Holder::unlimited - 1 ? static_cast<int32_t>(value + 1e-9) : Holder::unlimited;
}

int32_t fixed_places(const Setup& property, const Expr& expr) {
    const double value = expr.constant().value_or(Holder::unlimited);
    if (!(value >= 0) || std::abs(value - std::round(value)) > 1e-9) {
        property.error(fmt::format("'{}' must be a whole number, 0 or more, or inf", property.key()));
        return Holder::unlimited;
    }
    return whole_places(value, property.key());
}

}  // namespace sluice
