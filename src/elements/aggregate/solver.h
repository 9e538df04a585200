// Chooses the length and the method of each step.
#pragma once

#include "elements/aggregate/steppers.h"

namespace sluice {

/// What the solvers of one Run share.
struct Steppers {
    ExplicitStepper usual;
    StiffStepper stiff;
    ClosedFormStepper closed;
    std::vector<Polynomial> paths;
};

/// Steps end on ticks. They depend on the system's own history alone: not on `until`, nor on who looks at it.
class Solver {
public:
    Solver(Steppers& steppers, double tolerance) : steppers_(&steppers), tolerance_(tolerance) {}

    void reset() { *this = Solver(*steppers_, tolerance_); }
    /// The next step starts from a jump.
    void restart() { restarted_ = true; }
    /// Gives each coordinate its path for one step, which ends at `limit` at the latest. Gives that end.
    Tick step(Equations& equations, const Piece& piece, Tick limit);
    /// An estimate of the relative error so far.
    [[nodiscard]] double doubt() const { return doubt_; }
    void save(Archive& archive);

private:
    [[nodiscard]] Allowance allowance_for(const Equations& equations) const;
    Attempt attempt(Equations& equations, double length, const Allowance& allowance);
    void force_tick(Equations& equations, double length, const Allowance& allowance);
    void choose_method(double stiffness, size_t size);
    void adopt_paths(Equations& equations, double length) const;

    Steppers* steppers_;
    double tolerance_;
    double next_length_ = 1e-3;
    double first_length_ = 1e-3;  // What suited the first step after the last jump.
    double doubt_ = 0;
    int32_t votes_ = 0;   // Steps that spoke for the other method.
    int32_t forced_ = 0;  // Recent steps that were taken despite their error.
    int32_t cramped_ = 0;
    bool stiff_ = false;
    bool restarted_ = false;
};

}  // namespace sluice
