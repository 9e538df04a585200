// A comparison that is linear in the state. Along a path it is a polynomial, so all its crossings can be found.
#pragma once

#include "elements/aggregate/coordinate.h"

#include <optional>
#include <vector>

namespace sluice {

/// It holds where its gap, the greater side less the lesser, is above 0; or at 0 too, unless it is strict.
class Guard {
public:
    struct Flip {
        double offset = unbounded;
        bool late = false;  ///< The new truth only holds just after that instant.

        auto operator<=>(const Flip&) const = default;
    };

    /// None if it is not linear. It may also read `now`, if there is a `clock` to stand for that.
    static std::optional<Guard> of(const Outline& comparison, Coordinate* clock = nullptr);
    /// `high >= low`, where null stands for 0.
    static std::optional<Guard> between(const Outline& high, const Outline* low, Coordinate* clock);

    /// Looks at the state at the start of a piece.
    void measure(Tick origin);
    [[nodiscard]] bool holds() const { return holds_; }
    void assume(bool holds) { holds_ = holds; }
    /// Whether only rounding keeps the gap from 0.
    [[nodiscard]] bool on_edge() const { return gap_ == 0; }

    /// Finds where its truth changes along the paths. `doubt` is their relative error: a peak that close to 0 touches
    /// it.
    void find_flips(double length, double doubt);
    [[nodiscard]] Flip next_flip() const { return next_ < count_ ? flips_[next_] : Flip(); }
    void pass_flip() {
        holds_ = !holds_;
        ++next_;
    }
    /// Whether the latest flip passed is at `offset`.
    [[nodiscard]] bool flipped_at(double offset) const { return next_ > 0 && flips_[next_ - 1].offset == offset; }

    /// Moves an end value, by no more than its error, so that the gap is 0 there.
    void land() const;
    /// Moves it on by a hair, if the comparison needs that to agree with `holds` at `end`.
    void cross(Tick end) const;

    // For sliding along the edge.

    /// How fast the coordinates' rates widen the gap.
    [[nodiscard]] double drift() const;
    void cancel_drift() const;
    [[nodiscard]] bool has_rates() const;
    [[nodiscard]] bool reads_clock() const { return std::ranges::count(weights_, clock_, &Weighted::coordinate) != 0; }
    /// For two guards on their edge: 1 if they are the same, -1 if one is the other reversed, else 0.
    [[nodiscard]] int likeness(const Guard& other) const;

private:
    struct Factor {
        Hoisted value;
        bool divides;
    };
    struct Term {
        Coordinate* coordinate;  // Null for a term that does not move.
        double scale;
        std::vector<Factor> factors;
    };
    struct Weighted {
        Coordinate* coordinate;
        double weight;
    };

    bool add(const Outline& part, double scale, std::vector<Factor> factors);
    void merge_terms();
    void weigh(Tick origin);
    [[nodiscard]] Polynomial gap_path() const;
    [[nodiscard]] bool is_graze(const Polynomial& gap, double turn, double length, double doubt) const;
    void find_curved_flips(const Polynomial& gap, double length, double doubt);
    [[nodiscard]] const Weighted* pivot() const;

    std::vector<Weighted> weights_;  // One for each coordinate.
    double rest_ = 0;                // The part of the gap that does not move.
    double gap_ = 0;
    bool holds_ = false;
    bool strict_ = false;
    uint8_t next_ = 0;
    uint8_t count_ = 0;
    std::vector<Term> terms_;  // Empty if the weights and the rest never change.
    const Op* test_ = nullptr;
    Coordinate* clock_ = nullptr;
    std::array<Flip, Polynomial::most_terms> flips_;
};

}  // namespace sluice
