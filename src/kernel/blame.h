// Saying which element a failure belongs to.
#pragma once

#include <sluice/element.h>
#include <sluice/errors.h>

namespace sluice {

[[gnu::cold, gnu::noinline]] inline void put_down_to(const Element& element, RunError& error) {
    if (error.elements.empty()) {
        error.elements.emplace_back(element.name());
    }
}

/// Calls `action`. A failure inside it that names no element yet is put down to `element`.
template <class Action>
[[gnu::always_inline]] inline decltype(auto) on_behalf_of(const Element& element, Action action) {
    try {
        return action();
    } catch (RunError& error) {
        put_down_to(element, error);
        throw;
    }
}

[[noreturn, gnu::noinline]] inline void fail_at(const Element& element, const std::string& cause,
                                                const std::string& hint = {}) {
    RunError error(cause, hint);
    error.elements.emplace_back(element.name());
    throw error;
}

/// Evaluates one of `element`'s scripts for `item`.
[[gnu::always_inline]] inline double run_script(const Element& element, const Expr& script, Item* item) {
    return on_behalf_of(element, [&] { return script({element.now(), item}); });
}

}  // namespace sluice
