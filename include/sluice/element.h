// The base of everything in a model.
#pragma once

#include <sluice/element_type.h>
#include <sluice/figures.h>
#include <sluice/run.h>
#include <sluice/setup.h>

#include <array>
#include <functional>
#include <optional>
#include <span>

namespace sluice {

struct Message {
    Element* sender = nullptr;  ///< Null if an action or the model sent it.
    std::span<const double> parameters;
};

/// A port of one element. `index` counts its ports of that direction and kind.
struct Port {
    Element* element = nullptr;
    Carries carries = Carries::items;
    uint32_t index = 0;
};

/// A timer that belongs to an element, as a member: `Alarm wake_{*this, "wake"};`. The element then resets, shifts and
/// saves it. A type must not rename one, since snapshots store the name.
struct Alarm : Timer {
    Alarm(Element& element, const char* its_name, Phase its_phase = Phase::work);
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;

    const char* name;
    Alarm* next_alarm;
};

/// Who stopped an element. A stop ends only by a resume with the same cause.
enum class StopCause : uint8_t { script, plan, fault };

class StopListener {
public:
    /// After each stop and each resume.
    virtual void on_stops_changed() = 0;

protected:
    ~StopListener() = default;
};

/// An element is state, timers and ports. Each Run has its own instance, so it needs no locks.
///
/// An override of any handler here calls the base class's too, first, unless it means to replace it.
class Element : public Actor {
public:
    /// The properties that every element has. A subclass hides this with its own, which starts from its base's.
    static ElementType declare();

    [[nodiscard]] Run& run() const { return *run_; }
    [[nodiscard]] Tick now() const { return run_->now(); }
    [[nodiscard]] uint32_t index() const { return index_; }
    [[nodiscard]] std::string_view name() const { return run_->identity(index_).name; }
    [[nodiscard]] const ElementType& type() const { return *run_->identity(index_).type; }
    /// A reference to it, for scripts.
    [[nodiscard]] double as_value() const { return box(ValueKind::element, index_); }

    // Loading, in this order. Each step is done for all elements before the next.

    /// Reads what decides its ports and figures, such as the names of its state. Other elements may not exist yet.
    virtual void shape(const Setup& /*setup*/) {}
    /// The declared ports, by default. Those that come from `shape` follow them.
    [[nodiscard]] virtual std::span<const PortSpec> ports() const { return type().ports; }
    /// Reads its properties and compiles its scripts.
    virtual void configure(const Setup& setup);
    /// Joins output `from` of this element to input `to`, of the same kind. `setup` is the connection.
    virtual void connect(const Port& from, const Port& to, const Setup& setup);
    /// Every connection is made: checks what depends on them.
    virtual void check(const Setup& /*setup*/) {}
    /// Whether it alone would keep a run with no `until` going for ever.
    [[nodiscard]] virtual bool endless() const { return false; }

    /// Whether it has no event pending but will act once a profile changes. It keeps such a run going.
    [[nodiscard]] virtual bool expects_more() const { return false; }

    // Running.

    /// Restores the initial state. Timers and items are already cleared, and no script may be run yet.
    virtual void reset() {}
    /// Every element is reset and every `on_reset` hook has run: schedules the first events.
    virtual void start() {}
    /// Gives the reply, unless the `on_message` hook, which runs next, returns one.
    virtual double on_message(const Message& /*message*/) { return unset; }
    /// The first stop in force, and the last resume. By default they suspend its timers and set them going again.
    virtual void on_stop();
    virtual void on_resume();
    /// Visits every timer that a stop shifts.
    virtual void each_timer(const std::function<void(Timer&)>& visit);

    /// Runs `on_message` and the hook, and gives the reply.
    double deliver(const Message& message);
    /// Delivers later. A `pausable` message waits while the element is stopped.
    void post(const Message& message, Tick delay, bool pausable);
    /// Stops are counted. A resume with no reason ends the latest stop; one that matches no stop fails the run.
    void stop(State reason = State::stopped, StopCause cause = StopCause::script);
    void resume(std::optional<State> reason = std::nullopt, StopCause cause = StopCause::script);
    [[nodiscard]] bool stopped() const { return stopped_; }
    /// Whether a stop other than its own breakdowns is in force. Such a stop also shifts repairs and wear.
    [[nodiscard]] bool stopped_from_outside() const;
    void listen_to_stops(StopListener& listener);
    /// While loading: the timer that scripts know by this name. It runs the `on_timer` hook.
    Timer& user_timer(std::string_view name);
    /// Sets one of its timers afresh. The delay runs only while the element does.
    void restart_timer(Timer& timer, Tick delay) {
        run_->cancel(timer);
        start_timer(timer, delay);
    }
    /// How long it has stood in this replication.
    [[nodiscard]] Tick time_stood() const;
    /// While loading: it may be stopped, perhaps for this reason.
    void expect_stop(State reason = State::stopped, StopCause cause = StopCause::script);
    [[nodiscard]] bool may_stop() const;
    /// Only a script's stop does not end by itself.
    [[nodiscard]] bool may_stop_for_good() const;

    /// The latest reason while it is stopped, else what it is doing.
    [[nodiscard]] State state() const;

    // Looking at it.

    /// Lists what scripts can read as `NAME.figure`.
    virtual void figures(Figures& figures);
    /// Notified when a figure changes. Asking for it, while loading, switches that on.
    Topic& changes();
    virtual void report(Results& /*results*/) {}
    virtual void clear_statistics();
    virtual void save(Archive& archive);

protected:
    /// Sets `timer` to fire after `delay`, which runs only while the element does. The timer must be idle.
    [[gnu::always_inline]] void start_timer(Timer& timer, Tick delay) {
        if (stopped_) [[unlikely]] {
            run_->schedule_suspended(timer, delay);
        } else {
            run_->schedule_in(timer, delay);
        }
    }

    void set_state(State state) {
        if (special_state_ || state > State::blocked) [[unlikely]] {
            set_special_state(state);
            return;
        }
        const Tick time = now();
        time_in_[static_cast<size_t>(state_)] += time;
        time_in_[static_cast<size_t>(state)] -= time;
        state_ = state;
    }
    /// What it is doing, for a type that lets scripts run before it calls `set_state`.
    [[nodiscard]] virtual State activity() const { return state_; }
    /// While loading: reports this state even if it is never entered.
    void expect_state(State state);
    /// Whether its hooks name its figures without `self.`.
    [[nodiscard]] virtual bool shows_own_names() const { return false; }
    /// Adds `state.busy` and so on.
    void report_states(Results& results) const;

    /// Call when a figure has changed.
    void changed() {
        if (watched_) {
            changes().notify();
        }
    }
    [[nodiscard]] bool watched() const { return watched_; }

private:
    friend class Run;
    friend struct Alarm;
    struct Extras;
    class UserTimer;

    Extras& extras();
    [[gnu::cold]] void set_special_state(State state);
    [[nodiscard]] State counted_state() const;
    void close_state();
    void open_state();
    void clear_for_reset();
    void run_reset_hook();
    void after_stop_or_resume(const Expr& hook, State reason);
    double run_hook(const Expr& hook, double subject, const Message* message = nullptr);
    void save_states(Archive& archive);
    Tick& clock_of(State state);
    [[nodiscard]] Tick time_in(State state) const;

    // What few elements use comes first, and what every event touches last, next to the subclass's fields.
    Extras* extras_ = nullptr;
    Alarm* alarms_ = nullptr;
    std::array<Tick, 3> time_in_{};  // The present state's is less the time now.
    Run* run_ = nullptr;
    uint32_t index_ = 0;
    State state_ = State::idle;
    bool stopped_ : 1 = false;
    bool watched_ : 1 = false;
    bool special_state_ : 1 = false;  // Stopped, watched, or in a state that `time_in_` has no room for.
};

/// The declaration of `T`, ready to register.
template <class T>
ElementType type_of() {
    ElementType type = T::declare();
    type.create = [](Run& run) -> Element* { return run.make_element<T>(); };
    return type;
}

}  // namespace sluice
