// Spreads what comes in one step over that step and the following ones.
#pragma once

#include <fmt/core.h>
#include <sluice/setup.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace sluice {

class UnitHydrograph {
public:
    /// What will leave in each of the coming steps. The last entry is always 0.
    std::vector<double> pending{0};

    /// `passed(t)` is how much has left `t` steps after the start, and stops rising after `steps`. A mistake in the
    /// length is put down to `cause`.
    template <class Curve>
    void shape(double steps, Curve passed, const Setup& cause) {
        constexpr double most_steps = 100'000;
        if (steps > most_steps) {
            cause.error(fmt::format("'{}' spreads the flow over more than {} steps", cause.key(), most_steps),
                        "check its unit, or take a longer step");
            return;
        }
        shares_.resize(static_cast<size_t>(std::max(std::ceil(steps), 1.0)));
        const double whole = passed(static_cast<double>(shares_.size()));
        double before = 0;
        for (size_t step = 0; step < shares_.size(); ++step) {
            const double so_far = passed(static_cast<double>(step + 1)) / whole;
            shares_[step] = so_far - std::exchange(before, so_far);
        }
        pending.assign(shares_.size(), 0);
    }
    /// A pure delay. A part of a step divides each amount between two steps.
    void delay(double steps, const Setup& cause) {
        shape(steps + 1, [steps](double time) { return std::clamp(time - steps, 0.0, 1.0); }, cause);
    }

    /// As if `amount` had come in every step so far.
    void fill(double amount) {
        pending.back() = 0;
        for (size_t step = pending.size() - 1; step > 0; --step) {
            pending[step - 1] = pending[step] + shares_[step] * amount;
        }
    }
    /// Takes `amount`, and gives what leaves in this step.
    double pass(double amount) {
        const double out = pending[0] + shares_[0] * amount;
        for (size_t step = 1; step < shares_.size(); ++step) {
            pending[step - 1] = pending[step] + shares_[step] * amount;
        }
        return out;
    }
    [[nodiscard]] double stored() const { return std::accumulate(pending.begin(), pending.end(), 0.0); }

private:
    std::vector<double> shares_{1};
};

}  // namespace sluice
