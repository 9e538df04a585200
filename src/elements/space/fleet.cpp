#include "elements/space/fleet.h"

#include <algorithm>

#include "elements/space/mover.h"
#include "elements/space/transport.h"

namespace sluice {
namespace {

constexpr double out_of_the_question = std::numeric_limits<double>::infinity();

class LineLength final : public Op {
public:
    explicit LineLength(const Fleet::Line& line) : line_(line) {}
    double eval(Frame& /*frame*/) const override { return static_cast<double>(line_.size()); }

private:
    const Fleet::Line& line_;
};

}  // namespace

void Fleet::add(Mover& mover) {
    if (mover.join(*this)) {
        members_.push_back(&mover);
    }
}

void Fleet::read_rule(const Setup& setup, const Element& dispatcher) {
    dispatcher_ = &dispatcher;
    rule_ = setup["rule"].choice<Rule>();
    const std::array<Binding, 3> names{{{"mover", &candidate_}, {"distance", &distance_}, {"priority", &priority_}}};
    cost_ = setup["cost"].expression({.item = true, .names = names});
    if (cost_ && setup["rule"].given()) {
        setup["cost"].error("a dispatcher goes by its rule or by a cost, not both", "remove one of them");
    }
}

void Fleet::figures(Figures& figures) {
    if (figures.wants("waiting")) {
        figures.take({.read = figures.arena().make<LineLength>(line_), .topic = &changes_});
    }
}

double Fleet::cost(Mover& mover, Errand& errand) {
    if (!cost_) {
        return rule_ == Rule::nearest && members_.size() > 1 ? mover.distance_to(errand) : 0;
    }
    if (errand.item == nullptr && cost_.reads().item) {
        throw RunError("a dispatcher's 'cost' reads the item, but only work from a `by` connection has one",
                       "give other work to another dispatcher over the same movers");
    }
    candidate_ = mover.as_value();
    distance_ = mover.distance_to(errand);
    priority_ = errand.priority;
    const double value = cost_({mover.now(), errand.item});
    if (std::isnan(value)) {
        throw RunError("a dispatcher's 'cost' is not a number");
    }
    return value;
}

bool Fleet::suits(Mover& mover, Errand& errand) {
    return is_open() && mover.has_room_for(errand) && (!cost_ || cost(mover, errand) != out_of_the_question);
}

[[gnu::flatten]] Mover* Fleet::choose(Errand& errand) {
    Mover* best = nullptr;
    double least = out_of_the_question;
    for (Mover* mover : members_) {
        if (!mover->is_free() || !mover->has_room_for(errand)) {
            continue;
        }
        // With no cost of the user's, a mover that has no way there is still taken, and its travel explains that.
        if (const double each = cost(*mover, errand); each < least || (best == nullptr && !cost_)) {
            best = mover;
            least = each;
        }
        if (least == 0 && !cost_) {
            break;
        }
    }
    return best;
}

void Fleet::submit(Errand& errand) {
    if (Mover* mover = is_open() ? choose(errand) : nullptr) {
        mover->begin(errand);
        return;
    }
    if (line_.empty() || line_.back()->is_ahead_of(errand)) {
        line_.push_back(&errand);
    } else {
        line_.insert(std::ranges::partition_point(line_, [&](const Errand* each) { return each->is_ahead_of(errand); }),
                     &errand);
    }
    changes_.notify();
    if (errand.preempts) {
        interrupt_for(errand);
    }
    if (errand.link != nullptr) {
        transport_.fail_if_stuck(*members_.front());
    }
}

void Fleet::hand_out() {
    for (Errand* errand : std::exchange(line_, {})) {
        submit(*errand);
    }
    changes_.notify();
}

/// Picks the mover with the lowest priority, and among those by the rule.
void Fleet::interrupt_for(Errand& errand) {
    Mover* best = nullptr;
    std::pair<double, double> least;
    for (Mover* mover : members_) {
        if (mover->may_give_way_to(errand) && suits(*mover, errand)) {
            const std::pair each(mover->errand()->priority, cost(*mover, errand));
            if (best == nullptr || each < least) {
                best = mover;
                least = each;
            }
        }
    }
    if (best != nullptr) {
        best->give_way();
    }
}

[[gnu::noinline]] Errand* Fleet::first_for(Mover& mover, std::optional<double> floor, bool preempting) {
    for (Errand* errand : line_) {
        if (floor && errand->priority <= *floor) {
            break;
        }
        if ((errand->preempts || !preempting) && suits(mover, *errand)) {
            return errand;
        }
    }
    return nullptr;
}

Errand* Fleet::first_from(const Holder& sender, Mover& mover) {
    const auto found = std::ranges::find_if(line_, [&](Errand* each) {
        return each->link != nullptr && each->link->from->owner == &sender && suits(mover, *each);
    });
    return found != line_.end() ? *found : nullptr;
}

[[gnu::noinline]] Errand& Fleet::take(Errand& errand, Mover& mover) {
    Errand* best = &errand;
    if (errand.rank.ranked) {
        Errand** place_of_best = nullptr;
        for (Errand*& each : line_) {
            if (each->rank.ranked && each->link->from == errand.link->from && each->priority == errand.priority &&
                each->outranks(*best) && suits(mover, *each)) {
                best = each;
                place_of_best = &each;
            }
        }
        if (best != &errand) {
            *std::ranges::find(line_, &errand) = best;
            *place_of_best = &errand;
            std::swap(errand.number, best->number);
        }
    }
    remove(*best);
    return *best;
}

void Fleet::remove(Errand& errand) {
    if (line_.front() == &errand) {
        line_.pop_front();
    } else {
        line_.erase(std::ranges::find(line_, &errand));
    }
    changes_.notify();
}

void Fleet::save(Archive& archive) {
    archive.sequence("line", line_, [&](Errand*& errand) {
        transport_.save_errand(archive, errand);
        archive.require(
            (errand->item != nullptr) == (errand->link != nullptr) && (errand->item != nullptr || !errand->rank.ranked),
            "a mover is called for no item");
    });
}

}  // namespace sluice
