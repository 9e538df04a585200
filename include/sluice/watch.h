// Waiting for a value to change.
#pragma once

#include <sluice/expr.h>
#include <sluice/timer.h>

#include <vector>

namespace sluice {

class Run;
class Watch;

/// Something that events change: a variable, a profile, an element's figures.
class Topic {
public:
    /// Wakes the watches that are armed, once each. It costs nothing for those that have no reason to wait.
    void notify() {
        if (first_ != nullptr) {
            wake_all();
        }
    }

private:
    friend class Watch;
    struct Subscription {
        Watch* watch;
        Topic* topic;
        Subscription* next = nullptr;
        bool armed = false;
    };

    void wake_all();

    Subscription* first_ = nullptr;
};

/// Follows expressions. Once armed, it is refreshed when a topic is notified or the clock brings a change; `refresh`
/// arms it again if it still cares. Refreshing waits for the script or event under way, so it never sees half a change.
///
/// A watch holds no state worth saving: each is refreshed when a replication starts and when a snapshot is loaded.
class Watch : public Actor {
public:
    enum class Role : uint8_t {
        model,     ///< It acts on the model, after profiles change and before rules fire.
        observer,  ///< It only looks, once the instant has settled, so it cannot change a result.
    };

    explicit Watch(Run& run, Role role = Role::model);

    /// While the model loads: adds what `expr` reads.
    void follow(const Expr& expr);
    void follow(Topic& topic);

    /// Waits for any topic followed.
    void arm();
    /// Also waits for the clock to bring `change` to `expr`. Of several such waits, the earliest counts.
    void arm(const Expr& expr, const Frame& frame, Change change);
    /// Stops waiting for the clock.
    void forget_clock();
    /// Asks for a refresh.
    void wake();

protected:
    virtual void refresh() = 0;
    /// The value of `expr` now. Arms the watch for its next change.
    double evaluate_and_arm(const Expr& expr, Change change);
    /// By default, waiting for the clock is no reason to go on with a run that has no `until`.
    void keep_run_alive() { timer_.background = false; }
    [[nodiscard]] Run& run() const { return run_; }

private:
    friend class Run;
    void on_timer(Timer& /*timer*/) override { wake(); }

    Run& run_;
    std::vector<Topic::Subscription> subscriptions_;
    Timer timer_;
    uint32_t order_;
    Role role_;
    bool woken_ = false;
};

/// Calls `action` with the value of `expr` whenever that may have changed, and at the start of each replication.
template <class Action>
class Follower final : public Watch {
public:
    Follower(Run& run, const Expr& expr, Change change, Action action)
        : Watch(run), expr_(expr), change_(change), action_(action) {
        follow(expr);
    }

private:
    void refresh() override { action_(evaluate_and_arm(expr_, change_)); }

    Expr expr_;
    Change change_;
    Action action_;
};

}  // namespace sluice
