#include "model/actions.h"

#include <sluice/run.h>

#include <deque>

namespace sluice {
namespace {

struct Action : Timer {
    Expr script;
    Tick first = 0;
    Tick every = 0;  // 0 if it runs once.
    Tick last = never;
    Tick due = 0;  // As written; on a fixed clock the timer comes later, and repeating from that would drift.
};

class Actions final : public Service {
public:
    explicit Actions(Run& run) : run_(run) {}

    void add(const Expr& script, Tick first, Tick every, Tick last) {
        Action& action = actions_.emplace_back();
        action.owner = this;
        action.phase = Phase::message;
        action.script = script;
        action.first = first;
        action.every = every;
        action.last = last;
    }

private:
    [[nodiscard]] std::string_view name() const override { return "actions"; }

    void reset() override {
        for (Action& action : actions_) {
            action.state = Timer::State::idle;
            action.due = action.first;
            run_.schedule(action, action.due <= action.last ? action.due : never);
        }
    }

    void on_timer(Timer& timer) override {
        auto& action = static_cast<Action&>(timer);
        if (action.every != 0) {
            action.due = after(action.due, action.every);
            // It keeps its first place among ties, so that actions run in the order written however often they repeat.
            run_.schedule(action, action.due <= action.last ? std::max(action.due, run_.now()) : never, action.order);
        }
        action.script({run_.now()});
    }

    void save(Archive& archive) override {
        for (size_t index = 0; index < actions_.size(); ++index) {
            archive.enter("action", index);
            Action& action = actions_[index];
            archive("timer", static_cast<Timer&>(action));
            archive("due", action.due);
            archive.require(action.due >= 0, "an action's time is out of range");
            const std::vector<Tick> timing{action.first, action.every, action.last};
            if (archive.as_saved("timing", timing) != timing) {
                retime(action, index);
            }
            archive.leave();
        }
    }

    /// A fork has changed when it runs. What now lies in the past is left out.
    void retime(Action& action, size_t index) {
        const Tick now = run_.now();
        action.due = action.first;
        if (action.due <= now) {
            action.due = action.every == 0 ? never : after(now - (now - action.first) % action.every, action.every);
        }
        run_.cancel(action);
        run_.schedule(action, action.due <= action.last ? action.due : never, index + 1);
    }

    Run& run_;
    std::deque<Action> actions_;
};

}  // namespace

bool add_action(const Setup& setup) {
    const Setup at = setup["at"];
    const Setup every = setup["every"];
    const Expr script = setup["do"].hook();
    const Tick interval = every.ticks(never);
    const Tick last = setup["until"].ticks(never);
    if (!at.given() && !every.given()) {
        setup.error("this action does not say when it runs", "add at: TIME, or every: INTERVAL");
    } else if (interval == 0) {
        every.error("'every' must be more than 0", "give the time between repeats");
    } else if (setup["until"].given() && !every.given()) {
        setup["until"].error("'until' only goes with 'every'", "remove it, or add every: INTERVAL");
    }
    const bool listed = at.given() && at.node()->is_list();
    for (const Tick first : listed ? at.times() : std::vector<Tick>{at.ticks(interval)}) {
        setup.run().service<Actions>().add(script, first, interval == never ? 0 : interval, last);
    }
    return interval != never && last == never;
}

}  // namespace sluice
