#include "elements/aggregate/solver.h"

#include <fmt/core.h>

#include "elements/aggregate/body.h"

namespace sluice {
namespace {

/// The tolerance is for the whole run, in which the errors of many steps add up.
constexpr double share_for_a_step = 0.02;
/// Bumps in a function of time are not looked for in steps shorter than this.
constexpr double narrowest_bump = 1e-3;
/// A state that sets out from 0 can be smaller than the rounding in its law, and no step then meets a relative
/// tolerance. After this many tiny steps in a row, small values are held to an absolute one.
constexpr int32_t most_cramped = 20;
/// The stiff method keeps dense matrices.
constexpr size_t most_stiff_coordinates = 2000;

}  // namespace

Allowance Solver::allowance_for(const Equations& equations) const {
    double largest = 0;
    for (const std::span<Coordinate* const> list : {equations.rated(), equations.closed()}) {
        for (Coordinate* coordinate : list) {
            coordinate->peak = std::max(coordinate->peak, std::abs(coordinate->value));
            largest = std::max(largest, coordinate->formula.smooth ? coordinate->peak : 0);
        }
    }
    return {std::max(share_for_a_step * tolerance_, 4e-14),
            std::max(1e-10 * largest, cramped_ == most_cramped ? 1e-4 : 1e-30)};
}

Attempt Solver::attempt(Equations& equations, double length, const Allowance& allowance) {
    const std::span<Polynomial> paths(steppers_->paths);
    const std::span<Polynomial> rated = paths.first(equations.rated().size());
    Attempt result = stiff_ ? steppers_->stiff.attempt(equations, length, allowance, rated)
                            : steppers_->usual.attempt(equations, length, allowance, rated);
    if (!equations.closed().empty() && result.error != unbounded) {
        const std::span<Polynomial> closed = paths.subspan(rated.size(), equations.closed().size());
        result.error = worse(result.error, steppers_->closed.attempt(equations, length, allowance, rated, closed));
    }
    return result;
}

Tick Solver::step(Equations& equations, const Piece& piece, Tick limit) {
    const size_t size = equations.rated().size();
    steppers_->paths.resize(std::max(steppers_->paths.size(), size + equations.closed().size()));
    const Allowance allowance = allowance_for(equations);
    double wanted = restarted_ ? first_length_ : next_length_;
    for (double most_growth = 10;; most_growth = 1) {
        const Tick end = std::max(std::min(after(piece.origin, to_ticks(wanted)), limit), piece.origin + 1);
        const double length = piece.offset(end);
        limit = end - std::max<Tick>((end - piece.origin) / 10, 1);  // Whatever the lag, the next try is shorter.
        if (length > narrowest_bump && equations.hides_bump(end)) {
            wanted = length / 2;
            continue;
        }
        const auto [error, stiffness] = attempt(equations, length, allowance);
        const double order = stiff_ ? StiffStepper::order : ExplicitStepper::order;
        const double factor = error < 1e-7 ? 10 : 0.85 * std::pow(error, -1 / order);
        if (error <= 1) {
            next_length_ = std::max(length * std::min(factor, most_growth), 2 * one_tick);
            doubt_ = std::min(doubt_ + error * allowance.tolerance, tolerance_);
            forced_ = std::max(forced_ - 1, 0);
            choose_method(stiffness, size);
        } else if (end == piece.origin + 1) {
            force_tick(equations, length, allowance);
        } else {
            wanted = std::min(length * std::max(factor, 0.1), length - one_tick);
            wanted = std::max(wanted, 0.0);
            continue;
        }
        if (std::exchange(restarted_, false)) {
            first_length_ = next_length_;
        }
        if (cramped_ < most_cramped) {
            cramped_ = end - piece.origin <= 64 ? cramped_ + 1 : 0;
        }
        adopt_paths(equations, length);
        return end;
    }
}

/// No step is shorter than a tick. What happens inside one is a jump in a rate, a decay that is over at once, or the
/// end of the solution.
void Solver::force_tick(Equations& equations, double length, const Allowance& allowance) {
    const std::span<Coordinate* const> rated = equations.rated();
    const std::span<Polynomial> paths = std::span(steppers_->paths).first(rated.size() + equations.closed().size());
    const std::span<Polynomial> lines = paths.first(rated.size());
    if (rated.size() > most_stiff_coordinates ||
        steppers_->stiff.attempt(equations, length, allowance, lines).error == unbounded) {
        std::ranges::transform(rated, lines.begin(), &Coordinate::path);
    }
    steppers_->closed.attempt(equations, length, allowance, lines, paths.subspan(rated.size()));
    const Coordinate* wildest = nullptr;
    double most = -1;
    for (size_t i = 0; i < paths.size(); ++i) {
        const Coordinate& coordinate = i < rated.size() ? *rated[i] : *equations.closed()[i - rated.size()];
        const double start = paths[i].terms[0];
        const double change = paths[i](length) - start;
        paths[i].set_line(start, change / length);
        coordinate.body->check_value(coordinate, start + change);
        if (const double share = std::abs(change) / allowance(coordinate, start, 0); share > most) {
            most = share;
            wildest = &coordinate;
        }
    }
    next_length_ = 4 * one_tick;
    forced_ += 10;
    if (forced_ > 10'000 && wildest != nullptr) {
        wildest->body->fail(fmt::format("'{}' changes faster than the clock can follow", wildest->name),
                            "look for a rate that grows without bound or flips back and forth, or use a shorter "
                            "time_unit");
    }
}

void Solver::choose_method(double stiffness, size_t size) {
    // At these tolerances, a step can only be this long beside a decay if that decay is over.
    const bool suits_other = stiff_ ? stiffness < 0.1 : stiffness > 0.4 && size <= most_stiff_coordinates;
    votes_ = suits_other ? votes_ + 1 : std::max(votes_ - 1, 0);
    if (votes_ > 5 + static_cast<int32_t>(stiff_ ? 0 : size)) {
        stiff_ = !stiff_;
        votes_ = 0;
    }
}

void Solver::adopt_paths(Equations& equations, double length) const {
    equations.finish();
    auto path = steppers_->paths.begin();
    for (Coordinate* coordinate : equations.rated()) {
        if (!equations.is_line(*coordinate) && !coordinate->frozen) {
            coordinate->path = *path;
        }
        coordinate->turns = coordinate->path.turns(length);
        ++path;
    }
    for (Coordinate* coordinate : equations.closed()) {
        coordinate->path = *path++;
        coordinate->path.terms[0] = coordinate->value;
        coordinate->turns = coordinate->path.turns(length);
    }
}

void Solver::save(Archive& archive) {
    archive.within("next_length", next_length_, 0, unbounded);
    archive.within("first_length", first_length_, 0, unbounded);
    archive.within("doubt", doubt_, 0, 1);
    archive.counter("votes", votes_);
    archive.counter("forced", forced_);
    archive.counter("cramped", cramped_);
    archive("stiff", stiff_);
    archive("restarted", restarted_);
}

}  // namespace sluice
