// A number of places or units that may follow an expression.
#pragma once

#include <sluice/holder.h>

#include <optional>

#include "kernel/blame.h"

namespace sluice {

/// `value` rounded down, or `Holder::unlimited`. Fails the run, naming `key`, if it is negative or not a number.
int32_t whole_places(double value, std::string_view key);
/// The same for a constant, which must be whole. Unlimited after a mistake.
int32_t fixed_places(const Setup& property, const Expr& expr);

/// Gives the number if it is known at load. Else `apply` gets it as each replication starts, and as it changes.
template <class Apply>
std::optional<int32_t> follow_places(const Element& element, const Setup& property, Apply apply) {
    const Expr expr = property.expression({.watched = true});
    if (!expr || expr.constant()) {
        return fixed_places(property, expr);
    }
    const auto follow = [&element, apply, key = property.key()](double value) {
        on_behalf_of(element, [&] { apply(whole_places(value, key)); });
    };
    element.run().arena().make<Follower<decltype(follow)>>(element.run(), expr, Change::whole_part, follow);
    return std::nullopt;
}

}  // namespace sluice
