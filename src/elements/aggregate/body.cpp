#include "elements/aggregate/body.h"

#include <fmt/core.h>

#include "elements/aggregate/system.h"
#include "kernel/blame.h"

namespace sluice {

Tick AggregateBody::known_until() const {
    if (system == nullptr) {
        return 0;
    }
    system->piece().make_present();
    return system->piece().end;
}

[[gnu::flatten]] void AggregateBody::assign(Coordinate& coordinate, double value) {
    check_value(coordinate, value);
    system->interrupt();
    unanchored = true;
    last_jump = system->piece().origin;
    if (coordinate.moves()) {
        coordinate.value = value;
        moves.notify();
        return;
    }
    if (last_jump != coordinate.since) {
        coordinate.area += coordinate.value * static_cast<double>(last_jump - coordinate.since);
        coordinate.since = last_jump;
    }
    coordinate.value = value;
    jumps.notify();
}

void AggregateBody::set_frozen(bool is_frozen) {
    frozen = is_frozen;
    for (Coordinate* coordinate : coordinates) {
        coordinate->frozen = frozen;
    }
    for (Rule& rule : rules) {
        rule.frozen = frozen;
    }
}

void AggregateBody::anchor() {
    unanchored = false;
    age = elapsed = 0;
    for (Coordinate* coordinate : coordinates) {
        coordinate->at_jump = coordinate->value;
    }
    for (Coordinate* coordinate : coordinates) {
        if (coordinate->law == Aggregate::Law::closed_form) {
            coordinate->value = run_script(element, Expr(coordinate->formula.op, nullptr), nullptr);
            check_value(*coordinate, coordinate->value);
        }
    }
}

void AggregateBody::refuse_value(const Coordinate& coordinate, double value) const {
    if (std::isinf(value) && std::isinf(coordinate.initial)) {
        return;  // As for a deadline that is not set yet.
    }
    fail(fmt::format("the state '{}' is no longer finite: it is {}", coordinate.name,
                     std::isnan(value) ? "not a number" : "infinite"),
         "look for growth without bound, a division by 0, or the root or logarithm of a negative number");
}

void AggregateBody::refuse_rate(const Coordinate& coordinate) const {
    on_behalf_of(element, [&] {
        Frame frame{system->piece().origin};
        coordinate.formula.op->eval(frame);  // If the script fails, its own message is the better one.
    });
    fail(fmt::format("the rate of '{}' is no longer finite, where '{}' is {:.6g}", coordinate.name, coordinate.name,
                     coordinate.value),
         "look for growth without bound, a division by 0, or the root or logarithm of a negative number");
}

void AggregateBody::fail(std::string_view cause, std::string_view hint) const {
    RunError error{std::string(cause), std::string(hint)};
    error.elements.emplace_back(element.name());
    throw error;
}

void AggregateBody::fail_crowded() const {
    fail("firings crowd ever closer together, so the clock cannot get past them",
         "add a rule that brings the state to rest once the jumps are small, or leave a gap between the levels at "
         "which it switches");
}

}  // namespace sluice
