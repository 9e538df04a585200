#include "elements/aggregate/equations.h"

#include "elements/aggregate/body.h"

namespace sluice {
namespace {

std::vector<Coordinate*> those_with(bool closed_form, std::span<Coordinate* const> all) {
    std::vector<Coordinate*> found;
    for (Coordinate* coordinate : all) {
        if ((coordinate->law == Aggregate::Law::closed_form) == closed_form) {
            coordinate->index = static_cast<uint32_t>(found.size());
            found.push_back(coordinate);
        }
    }
    return found;
}

void set_out(Coordinate& coordinate, double rate) {
    if (!std::isfinite(rate)) [[unlikely]] {
        coordinate.body->refuse_rate(coordinate);
    }
    coordinate.path.set_line(coordinate.value, rate);
}

}  // namespace

Equations::Equations(const Piece& piece, std::span<Coordinate* const> moving)
    : piece_(piece),
      rated_(those_with(false, moving)),
      closed_(those_with(true, moving)),
      tape_(rated_.size(), clock_),
      starts_(closed_.size()),
      straight_(closed_.empty()) {
    for (const Coordinate* coordinate : rated_) {
        results_.push_back(tape_.add(coordinate->formula));
        straight_ = straight_ && !coordinate->formula.smooth;
    }
}

void Equations::begin() {
    start_time_ = to_units(piece_.origin) - piece_.lag;
    for (const std::vector<Tape::Held>* list : {&tape_.stills, &tape_.stairs}) {
        for (const Tape::Held& held : *list) {
            tape_.cells[held.cell] = held.value(piece_.origin);
        }
    }
    for (const Coordinate* coordinate : rated_) {
        tape_.cells[coordinate->index] = coordinate->value;
    }
    std::ranges::transform(closed_, starts_.begin(), &Coordinate::value);
    if (!tape_.switches.empty()) {
        choose_sides();
    }
    run_sliding(0, false);
    for (Coordinate* coordinate : rated_) {
        set_out(*coordinate, coordinate->rate);
    }
}

void Equations::begin_lines() {
    for (Coordinate* coordinate : rated_) {
        set_out(*coordinate, coordinate->frozen ? 0 : Hoisted(coordinate->formula)(piece_.origin));
    }
}

void Equations::prefetch() const {
    prefetch_lines<1>(rated_.data());
    prefetch_lines<1>(results_.data());
    tape_.prefetch();
}

void Equations::finish() {
    for (Coordinate* coordinate : rated_) {
        coordinate->value = coordinate->path.terms[0];
    }
    for (Coordinate* coordinate : closed_) {
        coordinate->value = starts_[coordinate->index];
    }
}

void Equations::run(double offset, bool lenient) {
    tape_.run(start_time_ + offset, tape_.reads_coordinates() ? std::min(piece_.tick_at(offset), last_tick) : 0,
              lenient);
    for (Coordinate* coordinate : rated_) {
        coordinate->rate = coordinate->frozen ? 0 : tape_.cells[results_[coordinate->index]];
    }
}

void Equations::rates(double offset, const double* state, double* slopes) {
    if (tape_.reads_coordinates()) {
        closed_forms(offset, state);
    }
    for (size_t i = 0; i < rated_.size(); ++i) {
        tape_.cells[i] = state[i];
    }
    run_sliding(offset, true);
    for (size_t i = 0; i < rated_.size(); ++i) {
        slopes[i] = rated_[i]->rate;
    }
}

void Equations::closed_forms(double offset, const double* state) {
    for (Coordinate* coordinate : rated_) {
        coordinate->value = state[coordinate->index];
    }
    for (Coordinate* coordinate : closed_) {
        AggregateBody& body = *coordinate->body;
        body.elapsed = body.age + offset;
        coordinate->value =
            coordinate->frozen ? starts_[coordinate->index] : Hoisted(coordinate->formula)(piece_.origin);
    }
}

bool Equations::hides_bump(Tick end) const {
    const auto length = static_cast<double>(end - piece_.origin);
    return std::ranges::any_of(tape_.drivers, [&](const Tape::Driver& driver) {
        try {
            Frame start{piece_.origin};
            const Range all = driver.op->range(start, end);
            if (!(all.high - all.low > 1e-9 * std::abs(all.high)) || std::isinf(all.high - all.low)) {
                return false;
            }
            Range seen{unbounded, -unbounded};
            for (const double share : {0.0, 0.3, 0.8, 1.0}) {
                Frame frame{piece_.origin + static_cast<Tick>(share * length)};
                const double value = driver.op->eval(frame);
                seen = {std::min(seen.low, value), std::max(seen.high, value)};
            }
            return all.high - all.low > driver.slack * (seen.high - seen.low);
        } catch (const RunError&) {
            return false;
        }
    });
}

// Switches. With `inflow - (outflow if level > 0 else 0)`, an empty tank is pushed up from below its edge and down from
// above. It then slides along the edge, under the blend of both sides' rates that keeps it there.

void Equations::set_weight(const Tape::Switch& leader, double weight) {
    for (const Edge& edge : edges_) {
        if (edge.leader == &leader) {
            tape_.cells[edge.at->cell] = edge.reversed ? 1 - weight : weight;
        }
    }
}

/// How fast the gap widens if the switch does not hold (`low`), and if it does (`high`).
Range Equations::drifts(const Tape::Switch& leader, double offset) {
    const auto drift_with = [&](double weight) {
        set_weight(leader, weight);
        run(offset, true);
        return leader.guard.drift();
    };
    return {drift_with(0), drift_with(1)};
}

void Equations::choose_sides() {
    sliding_.clear();
    edges_.clear();
    clock_.value = start_time_;
    clock_.path.set_line(start_time_, clock_.rate = 1);
    for (Tape::Switch& each : tape_.switches) {
        each.guard.measure(piece_.origin);
        tape_.cells[each.cell] = static_cast<double>(each.guard.holds());
        if (each.guard.on_edge() && each.guard.has_rates()) {
            const auto like =
                std::ranges::find_if(edges_, [&](const Edge& edge) { return edge.at->guard.likeness(each.guard); });
            const Tape::Switch* leader = like != edges_.end() ? like->leader : &each;
            edges_.push_back({&each, leader, leader->guard.likeness(each.guard) < 0});
        }
    }
    // One edge's side can decide another's, as in a row of empty tanks.
    const auto leaders = std::ranges::count_if(edges_, [](const Edge& edge) { return edge.at == edge.leader; });
    for (ptrdiff_t round = 0; round < std::min<ptrdiff_t>(leaders, 8); ++round) {
        sliding_.clear();
        for (const Edge& edge : edges_) {
            if (edge.at != edge.leader) {
                continue;
            }
            const auto [without, with] = drifts(*edge.leader, 0);
            const bool holds = with >= 0 && (without > 0 || edge.leader->guard.holds());
            const bool slides = with < 0 && without > 0;
            set_weight(*edge.leader, slides ? without / (without - with) : static_cast<double>(holds));
            if (slides) {
                sliding_.push_back(edge.leader);
            }
        }
    }
    for (const Edge& edge : edges_) {
        edge.at->guard.assume(tape_.cells[edge.at->cell] == 1);
    }
}

void Equations::run_sliding(double offset, bool lenient) {
    for (size_t round = 0; round < std::min<size_t>(sliding_.size(), 8); ++round) {
        for (const Tape::Switch* leader : sliding_) {
            const auto [without, with] = drifts(*leader, offset);
            set_weight(*leader, without <= 0 ? 0 : with >= 0 ? 1 : without / (without - with));
        }
    }
    run(offset, lenient);
    for (const Tape::Switch* leader : sliding_) {
        if (const double weight = tape_.cells[leader->cell]; weight > 0 && weight < 1) {
            leader->guard.cancel_drift();
        }
    }
}

double Equations::find_switch(double length) {
    double first = unbounded;
    for (Tape::Switch& each : tape_.switches) {
        const auto edge = std::ranges::find(edges_, &each, &Edge::at);
        if (edge != edges_.end() && std::ranges::count(sliding_, edge->leader) != 0) {
            continue;
        }
        each.guard.find_flips(length, 0);
        if (const double offset = each.guard.next_flip().offset; offset != unbounded) {
            each.guard.pass_flip();
            // One that leaves its edge on the wrong side goes a tick that way, after which its side is clear.
            first = std::min(first, each.guard.on_edge() ? std::min(std::max(offset, one_tick), length) : offset);
        }
    }
    return first;
}

void Equations::land(double offset) {
    clock_.end_value = start_time_ + offset;
    for (const Tape::Switch& each : tape_.switches) {
        if (each.guard.flipped_at(offset)) {
            each.guard.land();
        }
    }
}

}  // namespace sluice
