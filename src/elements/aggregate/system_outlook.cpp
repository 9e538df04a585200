// Telling whether a system will ever fire again, or ever stop, in a run that ends when nothing is left to happen.
#include "elements/aggregate/system.h"

namespace sluice {
namespace {

constexpr int most_pieces_ahead = 100'000;
/// Fewer, since loading does it for each system of a model.
constexpr int most_pieces_at_load = 5000;

}  // namespace

bool System::expects_more() {
    if (rules_.empty()) {
        return false;
    }
    if (reads_repeating_) {
        return true;
    }
    if (outlook_ == Outlook::unknown) {
        outlook_ = look_ahead();
    }
    return outlook_ == Outlook::fires;
}

/// Follows the paths on, and then puts everything back. If it cannot tell, the run goes on.
System::Outlook System::look_ahead() {
    keep_checkpoint();
    Outlook outlook = Outlook::fires;
    try {
        for (int pieces = 0; pieces < most_pieces_ahead && ending_ != Ending::rule && !piece_.pinned; ++pieces) {
            if (piece_.end == never) {
                outlook = Outlook::quiet;
                break;
            }
            arrive();
            plan();
        }
    } catch (const RunError&) {  // NOLINT(bugprone-empty-catch): the run will meet it in its own time
    }
    restore_checkpoint();
    return outlook;
}

bool System::is_endless() {
    const auto is_alone = [](const AggregateBody* member) {
        const auto stays_inside = [&](const Reads* reads) { return !reads->outside && !reads->repeats; };
        return member->self_contained && !member->disturbed && !member->element.may_stop() &&
               std::ranges::all_of(member->reads, stays_inside);
    };
    if (rules_.empty() || follows_outside_ || equations_.reads_time() || !std::ranges::all_of(members_, is_alone) ||
        !std::ranges::all_of(rules_, &Rule::is_exact)) {
        return false;
    }
    reset();
    busy_ = rehearsing_ = true;
    bool endless = false;
    try {
        endless = comes_round();
    } catch (const RunError&) {  // NOLINT(bugprone-empty-catch): a run that fails does end
    }
    rehearsing_ = false;
    reset();
    return endless;
}

/// Runs the system by itself, and looks for a state after a firing that it has had before. By Brent's method, the
/// state that it compares with is renewed ever more seldom.
bool System::comes_round() {
    std::vector<double> earlier(coordinates_.size(), undefined);
    const auto is_same = [](const Coordinate* coordinate, double value) {
        const double error = coordinate->formula.smooth ? 1e-8 * std::abs(value) : 0;
        return std::abs(coordinate->value - value) <= error;
    };
    Tick then = 0;
    uint32_t firings = 0;
    for (int pieces = 0; pieces < most_pieces_at_load && firings < 1000; ++pieces) {
        if (fire_rules(pieces > 0)) {
            if (piece_.origin > then + ticks_per_unit / 1'000'000 &&
                std::ranges::equal(coordinates_, earlier, is_same)) {
                return true;
            }
            if (std::has_single_bit(++firings)) {
                std::ranges::transform(coordinates_, earlier.begin(), &Coordinate::value);
                then = piece_.origin;
            }
        }
        plan();
        if (piece_.end == never) {
            break;
        }
        arrive();
    }
    return false;
}

}  // namespace sluice
