// Aggregates written in C++: state that moves by a law, jumps on signals, and acts as it enters a set.
#pragma once

#include <sluice/element.h>
#include <sluice/signals.h>

#include <functional>
#include <string_view>
#include <vector>

namespace sluice {

class AggregateBody;

/// A subclass adds its state and ports in `shape`, and its laws and rules in `configure`. It has the ports `input`,
/// `control` and `output` to begin with. Scripts can read and assign its state, which is reset, reported and saved.
class Aggregate : public Element, public SignalReceiver {
public:
    enum class Law : uint8_t {
        fixed,          ///< Only jumps change it.
        constant_rate,  ///< Its rate reads only fixed state, so no solver is needed.
        differential,   ///< Its rate may read any of the aggregate's state, and the time.
        closed_form,    ///< Its value follows from the time since the last jump, and the state then or now.
    };
    /// Stands for one state variable.
    enum class Var : uint32_t {};

    /// A state variable, compared with a number or with another.
    struct Bound {
        enum class Is : uint8_t { below, at_most, above, at_least };

        Bound(Var its_variable, Is its_relation, double its_level)
            : variable(its_variable), is(its_relation), level(its_level) {}
        Bound(Var its_variable, Is its_relation, Var its_other)
            : variable(its_variable), is(its_relation), other(its_other) {}

        Var variable;
        Is is;
        double level = 0;
        std::optional<Var> other;
    };

    static ElementType declare();

    [[nodiscard]] double value(Var variable) const;
    /// A jump.
    void set(Var variable, double value);
    /// Sends a signal from an output port; 0 is `output`.
    void emit(double value, uint32_t port = 0);

    void shape(const Setup& setup) override;
    [[nodiscard]] std::span<const PortSpec> ports() const override;
    void configure(const Setup& setup) override;
    void connect(const Port& from, const Port& to, const Setup& setup) override;
    void check(const Setup& setup) override;
    [[nodiscard]] bool endless() const override;
    [[nodiscard]] bool expects_more() const override;
    void reset() override;
    void on_stop() override;
    void on_resume() override;
    void figures(Figures& figures) override;
    void report(Results& results) override;
    void clear_statistics() override;
    void save(Archive& archive) override;
    [[nodiscard]] bool is_control(uint32_t port) const final;
    void expect_signals(uint32_t port) final;
    void on_signal(uint32_t port, double value, bool alone) final;

protected:
    static constexpr uint32_t input_port = 0;
    static constexpr uint32_t control_port = 1;

    // In `shape`, after the base class's. Names must last.

    Var add_state(std::string_view name, double initial, Law law = Law::fixed);
    /// Each gives the number of the port.
    uint32_t add_input(std::string_view name, bool is_control = false);
    uint32_t add_output(std::string_view name);

    // In `configure`, after the base class's.

    /// `law` gives the rate at a time, or the closed form at a time since the last jump. The solver calls it for trial
    /// states, so it may depend only on `value`, `value_at_jump` and constants, and change nothing.
    void set_law(Var variable, std::function<double(double time)> law);
    /// Runs `action` at the first instant at which all the bounds hold; with `edge`, only as they come to hold. For a
    /// set with a curved border, bound a closed form that measures the distance to it.
    void add_rule(const std::vector<Bound>& bounds, std::function<void()> action, bool edge = false);

    // While it runs.

    /// A signal has come to one of its inputs.
    virtual void on_input(uint32_t /*port*/, double /*value*/) {}
    [[nodiscard]] double value_at_jump(Var variable) const;

    [[nodiscard]] bool shows_own_names() const override { return true; }
    [[nodiscard]] AggregateBody& body() const { return *body_; }

private:
    AggregateBody* body_ = nullptr;
};

}  // namespace sluice
