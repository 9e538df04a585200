// A system's round: arrive, fire the rules, plan.
#include "elements/aggregate/system.h"

#include <set>

#include "kernel/blame.h"

namespace sluice {
namespace {

std::vector<Coordinate*> coordinates_of(std::span<AggregateBody* const> members, bool only_moving) {
    std::vector<Coordinate*> all;
    for (const AggregateBody* member : members) {
        std::ranges::copy_if(member->coordinates, std::back_inserter(all),
                             [&](const Coordinate* each) { return !only_moving || each->moves(); });
    }
    return all;
}

}  // namespace

/// Follows the variables, profiles and figures that the laws and rules read. Its first refresh starts the system.
class System::Outside final : public Watch {
public:
    explicit Outside(System& system) : Watch(system.run_), system_(system) {}

private:
    void refresh() override {
        arm();
        system_.on_outside_change();
    }

    System& system_;
};

System::System(Run& run, Steppers& steppers, std::vector<AggregateBody*> members)
    : run_(run),
      open_ended_(run.settings().until == never && !run.settings().has_stop_when),
      members_(std::move(members)),
      coordinates_(coordinates_of(members_, false)),
      moving_(coordinates_of(members_, true)),
      equations_(piece_, moving_),
      solver_(steppers, run.settings().tolerance) {
    timer_.owner = early_timer_.owner = this;
    timer_.phase = Phase::rule;
    early_timer_.background = true;
    run.expect_prefetch_stages(4);
    for (Coordinate* coordinate : coordinates_) {
        coordinate->piece = &piece_;
    }
    for (AggregateBody* member : members_) {
        member->system = this;
        for (Rule& rule : member->rules) {
            rules_.push_back(&rule);
        }
    }
    only_lines_ = std::ranges::all_of(rules_, &Rule::is_threshold) &&
                  std::ranges::none_of(moving_, [](const Coordinate* each) { return each->formula.moves; });
    follow_outside();
}

void System::follow_outside() {
    std::set<const void*> known;
    for (const AggregateBody* member : members_) {
        known.insert({static_cast<const Motion*>(member), &member->jumps, &member->moves});
    }
    Outside& outside = *run_.arena().make<Outside>(*this);
    for (const AggregateBody* member : members_) {
        for (const Reads* reads : member->reads) {
            reads_repeating_ = reads_repeating_ || reads->repeats;
            for (Topic* topic : reads->topics) {
                if (known.insert(topic).second) {
                    follows_outside_ = true;
                    outside.follow(*topic);
                }
            }
            std::ranges::copy_if(reads->motions, std::back_inserter(others_),
                                 [&](const Motion* motion) { return known.insert(motion).second; });
        }
    }
}

void System::interrupt_from_outside() {
    unattended_ = 0;
    stop_here();
    wake();
}

void System::wake() {
    if (timer_.state != Timer::State::due) {
        run_.cancel(timer_);
        run_.schedule(timer_, run_.now(), first_member().rank);
    }
}

void System::on_timer(Timer& timer) {
    on_behalf_of(first_member().element, [&] {
        if (&timer == &early_timer_) {
            catch_up();
        } else if (!piece_.pinned && run_.now() < piece_.end && run_.settings().dt == 0) {
            set_timer();
        } else {
            settle();
        }
    });
}

// Flattened, as is `stop_here`: with constant rates, the calls would cost as much as the work.
[[gnu::flatten]] void System::settle() {
    busy_ = true;
    const Tick now = run_.now();
    if (piece_.end == now) {
        piece_.ahead = nullptr;
    }
    do {
        const bool arrives = !piece_.pinned && piece_.end == now;
        if (arrives) {
            arrive();
        } else if (!piece_.pinned) {
            stop_here();
        }
        // Along an ordinary step, the locator has seen that no rule came to hold.
        if ((!arrives || ending_ != Ending::step) && fire_rules(arrives && ending_ == Ending::rule)) {
            solver_.restart();
        }
        plan();
    } while (piece_.end == now);
    if (runs_ahead_ && ending_ == Ending::step) {
        run_ahead();
    }
    busy_ = false;
    set_timer();
    for (AggregateBody* member : members_) {
        member->moves.notify();
    }
}

/// Ends the piece at the present, if that has not been done.
[[gnu::flatten]] void System::stop_here() {
    const Tick now = run_.now();
    solver_.restart();
    outlook_ = Outlook::unknown;
    piece_.make_present();
    if (!piece_.pinned && piece_.end < now) [[unlikely]] {
        catch_up();
    }
    if (piece_.pinned) {
        piece_.end = piece_.origin = now;
    } else if (now == piece_.end) {
        arrive();
    } else if (now == piece_.origin) {
        piece_.pinned = true;
        piece_.end = now;
    } else {
        const double length = piece_.offset(now);
        for (Coordinate* coordinate : moving_) {
            coordinate->end_value = coordinate->at(length);
        }
        piece_.lag = 0;
        stalls_ = 0;
        close_piece(length, now);
    }
}

void System::catch_up() {
    while (!piece_.pinned && piece_.end < run_.now()) {
        arrive();
        for (Rule* rule : rules_) {
            rule->memory.due = rule->frozen ? rule->memory.due : rule->is_ready(piece_.origin);
        }
        plan();
    }
}

void System::arrive() {
    const double lag = piece_.offset(piece_.end) - piece_.length;
    piece_.lag = std::abs(lag) > 0x1p-49 * piece_.length ? lag : 0;
    if (ending_ != Ending::step) {
        check_progress();
    }
    close_piece(piece_.length, piece_.end);
}

void System::check_progress() {
    stalls_ = piece_.end - piece_.origin <= 4 ? stalls_ + 1 : 0;
    if (stalls_ > 100'000) [[unlikely]] {
        const auto latest = std::ranges::max_element(members_, {}, [&](const AggregateBody* member) {
            return member->last_jump != never ? member->last_jump : -1;
        });
        (*latest)->fail_crowded();
    }
    if (ending_ == Ending::rule) {
        outlook_ = Outlook::unknown;
        if (open_ended_ && ++unattended_ > 1'000'000) [[unlikely]] {
            first_member().fail("the run never ends: a million firings in a row, with nothing else to change the state",
                                "give run.until or run.stop_when");
        }
    }
}

/// Moves the state to the end values, which lie `length` along the paths.
void System::close_piece(double length, Tick time) {
    for (Coordinate* coordinate : moving_) {
        coordinate->body->check_value(*coordinate, coordinate->end_value);
        coordinate->value = coordinate->end_value;
        coordinate->area += coordinate->path.integral(length);
        Range reached{coordinate->value, coordinate->value};
        coordinate->add_turns(reached, observed_from_, length);
        coordinate->low = std::min(coordinate->low, reached.low);
        coordinate->high = std::max(coordinate->high, reached.high);
    }
    for (Rule* rule : rules_) {
        rule->memory.held = rule->memory.held && rule->memory.fall >= length;
    }
    if (!equations_.closed().empty()) {
        for (AggregateBody* member : members_) {
            member->age += member->frozen ? 0 : length;
        }
    }
    observed_from_ = 0;
    piece_.origin = piece_.end = time;
    piece_.pinned = true;
}

/// Gives whether any fired.
bool System::fire_rules(bool at_crossing) {
    note_jump();
    int32_t firings = 0;
    for (Rule* rule = first_ready(); rule != nullptr; rule = first_ready()) {
        AggregateBody& body = rule->body();
        if (++firings > 1'000'000) [[unlikely]] {
            body.fail("a loop that takes no time: a million firings at one instant",
                      "make the rule's `do` end its condition, or add edge: true");
        }
        if (at_crossing) {
            rule->check_crowding(piece_);
        }
        body.last_jump = piece_.origin;
        on_behalf_of(body.element, [&] { rule->fire(piece_.origin); });
        note_jump();
    }
    return firings > 0;
}

void System::note_jump() {
    if (!equations_.closed().empty()) {
        for (AggregateBody* member : members_) {
            if (member->unanchored) {
                member->anchor();
            }
        }
    }
    for (Coordinate* coordinate : coordinates_) {
        coordinate->note_extreme(coordinate->value);
    }
}

Rule* System::first_ready() {
    Rule* first = nullptr;
    for (Rule* rule : rules_) {
        // An edge rule must see each time that its condition is false, even while others go before it.
        if ((first == nullptr || rule->memory.held) && !rule->frozen &&
            on_behalf_of(rule->body().element, [&] { return rule->is_ready(piece_.origin); }) && first == nullptr) {
            first = rule;
        }
    }
    return first;
}

void System::plan() {
    if (only_lines_) {
        equations_.begin_lines();
        ending_ = Locator(piece_, equations_, moving_, rules_).locate_on_lines();
    } else {
        plan_in_general();
    }
}

void System::plan_in_general() {
    Tick horizon = last_tick;
    for (const Motion* other : others_) {
        horizon = std::min(horizon, other->known_until());
    }
    equations_.begin();
    if (equations_.straight() || piece_.origin >= last_tick) {
        piece_.end = never;
        piece_.length = unbounded;
    } else {
        piece_.end = solver_.step(equations_, piece_, horizon);
        piece_.length = piece_.offset(piece_.end);
    }
    ending_ = Locator(piece_, equations_, moving_, rules_).locate(solver_.doubt(), horizon);
}

void System::set_timer() {
    if (run_.settings().dt != 0) [[unlikely]] {
        run_.cancel(early_timer_);
        run_.schedule(early_timer_, piece_.end, 0);
    } else if (timer_.pending() && timer_.time <= piece_.end && !open_ended_ && piece_.end != never) {
        return;  // Waking early and setting it again costs less than cancelling.
    }
    run_.cancel(timer_);
    timer_.background = open_ended_ && ending_ != Ending::rule;
    run_.schedule(timer_, piece_.end, first_member().rank);
}

}  // namespace sluice
