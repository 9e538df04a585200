// What one aggregate brings to its system: state, laws and rules.
#pragma once

#include "elements/aggregate/rule.h"

#include <string>

namespace sluice {

class AggregateBody final : public Motion {
public:
    struct Input {
        bool is_control;
        bool is_fed = false;
    };

    explicit AggregateBody(Aggregate& its_element) : element(its_element) {}

    [[nodiscard]] Tick known_until() const override;
    [[nodiscard]] bool jumped_at(Tick time) const override { return time == last_jump; }

    /// A jump.
    void assign(Coordinate& coordinate, double value);
    /// Starts the closed forms again from the present state.
    [[gnu::noinline]] void anchor();
    void set_frozen(bool is_frozen);
    /// While loading: a law or a condition reads what `expr` does.
    void depend_on(const Expr& expr) { reads.push_back(&expr.reads()); }

    /// Fails the run unless the number is finite.
    void check_value(const Coordinate& coordinate, double value) const {
        if (!std::isfinite(value)) [[unlikely]] {
            refuse_value(coordinate, value);
        }
    }
    [[noreturn, gnu::noinline]] void refuse_rate(const Coordinate& coordinate) const;
    [[noreturn, gnu::noinline]] void fail(std::string_view cause, std::string_view hint) const;
    [[noreturn]] void fail_crowded() const;

    Aggregate& element;
    System* system = nullptr;  ///< Set once the model is loaded.
    std::vector<Coordinate*> coordinates;
    std::vector<Rule> rules;
    Topic jumps;  ///< For its fixed state.
    Topic moves;  ///< For the rest.

    bool frozen = false;
    bool unanchored = false;  ///< It has jumped since its closed forms last started.
    bool just_loaded = false;
    Tick last_jump = never;
    double age = 0;      ///< The time from the last jump to the start of the piece, without stops.
    double elapsed = 0;  ///< The same to the trial at hand.
    int64_t emitted = 0;

    std::vector<SignalOutlet> outlets{1};
    std::vector<Input> inputs{{false}, {true}};
    std::vector<PortSpec> ports;  ///< Empty if it has only the declared ones.

    std::vector<const Reads*> reads;
    uint32_t rank = 0;            ///< Its place in the order of the elements.
    bool only_rules_act = false;  ///< It has no hooks or C++ handlers that could make it jump.
    /// Whether nothing but its own rules, which neither draw nor touch anything else, can change it.
    bool self_contained = false;
    bool disturbed = false;  ///< By signals, or by another's assignments.

private:
    [[gnu::noinline]] void refuse_value(const Coordinate& coordinate, double value) const;
};

}  // namespace sluice
