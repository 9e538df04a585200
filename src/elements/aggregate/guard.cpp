#include "elements/aggregate/guard.h"

namespace sluice {
namespace {

/// A sum that is this small beside its terms may be nothing but their rounding.
constexpr double rounding_share = 0x1p-48;

class CarefulSum {
public:
    void add(double term) {
        sum_ += term;
        size_ += std::abs(term);
    }
    [[nodiscard]] double value() const {
        return std::abs(sum_) < rounding_share * size_ + 4 * least_push && size_ < unbounded ? 0 : sum_;
    }

private:
    double sum_ = 0;
    double size_ = 0;
};

}  // namespace

std::optional<Guard> Guard::of(const Outline& comparison, Coordinate* clock) {
    using enum Outline::Kind;
    if (!comparison.compares()) {
        return std::nullopt;
    }
    const size_t high = comparison.kind == greater || comparison.kind == greater_equal ? 0 : 1;
    std::optional<Guard> guard = between(comparison.parts[high], &comparison.parts[1 - high], clock);
    if (guard) {
        guard->strict_ = comparison.kind == greater || comparison.kind == less;
        guard->test_ = comparison.op;
    }
    return guard;
}

std::optional<Guard> Guard::between(const Outline& high, const Outline* low, Coordinate* clock) {
    Guard guard;
    guard.clock_ = clock;
    if (!guard.add(high, 1, {}) || (low != nullptr && !guard.add(*low, -1, {}))) {
        return std::nullopt;
    }
    guard.merge_terms();
    // A comparison of times alone is left to the script, which makes it in whole ticks.
    return guard.weights_.size() > (guard.reads_clock() ? 1 : 0) ? std::optional(std::move(guard)) : std::nullopt;
}

bool Guard::add(const Outline& part, double scale, std::vector<Factor> factors) {
    const auto multiply_by = [&](const Outline& factor, bool divides) {
        if (const std::optional<double> constant = factor.op->constant()) {
            scale = divides ? scale / *constant : scale * *constant;
        } else {
            factors.push_back({Hoisted(factor), divides});
        }
    };
    Coordinate* coordinate = part.kind == Outline::Kind::now ? clock_ : coordinate_of(part);
    if (!part.moves || coordinate != nullptr) {
        if (coordinate == nullptr) {
            multiply_by(part, false);
        }
        terms_.push_back({coordinate, scale, std::move(factors)});
        return true;
    }
    const std::span<const Outline> parts = part.parts;
    switch (part.kind) {
        case Outline::Kind::negate: return add(parts[0], -scale, factors);
        case Outline::Kind::add: return add(parts[0], scale, factors) && add(parts[1], scale, factors);
        case Outline::Kind::subtract: return add(parts[0], scale, factors) && add(parts[1], -scale, factors);
        case Outline::Kind::multiply:
        case Outline::Kind::divide: {
            const bool divides = part.kind == Outline::Kind::divide;
            const size_t still = divides || parts[0].moves ? 1 : 0;
            if (parts[still].moves) {
                return false;
            }
            multiply_by(parts[still], divides);
            return add(parts[1 - still], scale, factors);
        }
        default: return false;
    }
}

void Guard::merge_terms() {
    for (const Term& term : terms_) {
        if (term.coordinate != nullptr && std::ranges::count(weights_, term.coordinate, &Weighted::coordinate) == 0) {
            weights_.push_back({term.coordinate, 0});
        }
    }
    if (std::ranges::all_of(terms_, [](const Term& term) { return term.factors.empty(); })) {
        weigh(0);
        terms_ = std::vector<Term>();
    }
}

void Guard::weigh(Tick origin) {
    rest_ = 0;
    for (Weighted& each : weights_) {
        each.weight = 0;
    }
    auto next = weights_.begin();  // They are in order of first mention, so this is usually the one.
    for (const Term& term : terms_) {
        double product = term.scale;
        for (const Factor& factor : term.factors) {
            product = factor.divides ? product / factor.value(origin) : product * factor.value(origin);
        }
        if (term.coordinate == nullptr) {
            rest_ += product;
        } else if (next != weights_.end() && next->coordinate == term.coordinate) {
            (next++)->weight += product;
        } else {
            std::ranges::find(weights_, term.coordinate, &Weighted::coordinate)->weight += product;
        }
    }
}

void Guard::measure(Tick origin) {
    if (!terms_.empty()) {
        weigh(origin);
    }
    CarefulSum gap;
    gap.add(rest_);
    for (const Weighted& each : weights_) {
        gap.add(each.weight * each.coordinate->value);
    }
    gap_ = gap.value();
    holds_ = gap_ > 0;
    next_ = count_ = 0;
    if (gap_ == 0) {
        Frame frame{origin};
        holds_ = test_ == nullptr || test_->eval(frame) != 0;
    }
}

Polynomial Guard::gap_path() const {
    Polynomial gap;
    for (const Weighted& each : weights_) {
        gap.degree = std::max(gap.degree, each.coordinate->path.degree);
    }
    gap.terms[0] = gap_;
    for (size_t k = 1; k <= gap.degree; ++k) {
        CarefulSum sum;
        for (const Weighted& each : weights_) {
            const Polynomial& path = each.coordinate->path;
            sum.add(k <= path.degree ? each.weight * path.terms[k] : 0);
        }
        gap.terms[k] = sum.value();
    }
    return gap;
}

void Guard::find_flips(double length, double doubt) {
    double slope = 0;
    if (const Weighted& first = weights_.front(); weights_.size() == 1 && first.coordinate->path.degree == 1) {
        slope = first.weight * first.coordinate->path.terms[1];
    } else if (const Polynomial gap = gap_path(); gap.degree == 1) {
        slope = gap.terms[1];
    } else {
        find_curved_flips(gap, length, doubt);
    }
    if (holds_ ? slope < 0 : slope > 0) {
        const double offset = std::abs(gap_ / slope);
        flips_[0] = {offset, strict_ != holds_};
        count_ = offset <= length && offset < unbounded ? 1 : 0;
    }
}

bool Guard::is_graze(const Polynomial& gap, double turn, double length, double doubt) const {
    const double height = std::abs(gap(turn));
    double error = 0;
    for (const Weighted& each : weights_) {
        const Coordinate& coordinate = *each.coordinate;
        error += std::abs(each.weight) * (0x1p-44 * coordinate.path.magnitude(turn) + doubt * coordinate.peak);
    }
    // A swing that has died down is small all over, and still crosses.
    return height <= error && height <= -1e-4 * gap.derivative().derivative()(turn) * length * length;
}

void Guard::find_curved_flips(const Polynomial& gap, double length, double doubt) {
    if (!std::isfinite(gap_) || 2 * std::abs(gap_) > gap.magnitude(length) * (1 + 1e-6)) {
        return;
    }
    bool side = holds_;
    double from = 0;
    double before = gap_;
    const auto look_up_to = [&](double to, double value) {
        const bool next_side = value > 0 || (value == 0 && !strict_);
        if (next_side != side && value != before) {
            side = next_side;
            flips_[count_++] = {before == 0 ? from : value == 0 ? to : gap.root(from, to), strict_ == side};
        }
        from = to;
        before = value;
    };
    for (const double turn : gap.turns(length)) {
        look_up_to(turn, is_graze(gap, turn, length, doubt) ? 0 : gap(turn));
    }
    look_up_to(length, gap(length));
}

/// The coordinate that has done most to close the gap.
const Guard::Weighted* Guard::pivot() const {
    return &*std::ranges::max_element(weights_, {}, [this](const Weighted& each) {
        const Coordinate& coordinate = *each.coordinate;
        const double change = std::abs(coordinate.end_value - coordinate.value) + std::abs(coordinate.path.terms[1]);
        return each.weight == 0 || &coordinate == clock_ ? -1 : std::abs(each.weight) * change;
    });
}

void Guard::land() const {
    const Weighted* moved = pivot();
    double others = rest_;
    for (const Weighted& each : weights_) {
        others += &each != moved ? each.weight * each.coordinate->end_value : 0;
    }
    moved->coordinate->end_value = 0 - others / moved->weight + 0;  // Never -0.
}

void Guard::cross(Tick end) const {
    const Weighted* moved = pivot();
    double& value = moved->coordinate->end_value;
    double size = std::abs(rest_);
    for (const Weighted& each : weights_) {
        size = std::max(size, std::abs(each.weight * each.coordinate->end_value));
    }
    double push = std::max(0x1p-53 * size / std::abs(moved->weight), least_push);
    Frame frame{end};
    for (int tries = 0; tries < 24 && (test_->eval(frame) != 0) != holds_; ++tries, push *= 2) {
        value += holds_ == (moved->weight > 0) ? push : -push;
    }
}

double Guard::drift() const {
    CarefulSum sum;
    for (const Weighted& each : weights_) {
        sum.add(each.weight * each.coordinate->rate);
    }
    return sum.value();
}

void Guard::cancel_drift() const {
    const Weighted& moved = *std::ranges::max_element(weights_, {}, [this](const Weighted& each) {
        return each.coordinate == clock_ ? -1 : std::abs(each.weight * each.coordinate->rate);
    });
    if (const double excess = drift(); excess != 0) {
        moved.coordinate->rate = weights_.size() == 1 ? 0 : moved.coordinate->rate - excess / moved.weight;
    }
}

bool Guard::has_rates() const {
    return std::ranges::none_of(
        weights_, [](const Weighted& each) { return each.coordinate->law == Aggregate::Law::closed_form; });
}

int Guard::likeness(const Guard& other) const {
    double ratio = 0;
    for (const Weighted& each : weights_) {
        const auto match = std::ranges::find(other.weights_, each.coordinate, &Weighted::coordinate);
        if (match == other.weights_.end() || (ratio != 0 && match->weight / each.weight != ratio)) {
            return 0;
        }
        ratio = match->weight / each.weight;
    }
    return weights_.size() != other.weights_.size() ? 0 : ratio > 0 ? 1 : -1;
}

}  // namespace sluice
