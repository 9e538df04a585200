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
            archive("timer", static_cast<Timer&>(actions_[index]));
            archive("due", actions_[index].due);
            archive.leave();
        }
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
