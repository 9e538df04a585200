// Compares a simulated series with an observed one.
#pragma once

#include <sluice/pairs.h>
#include <sluice/stepped.h>

namespace sluice {

class Score : public Stepped, public PairSource {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    /// Values are summed as differences from the first pair, so that a large mean costs no precision.
    struct Sums {
        double pairs, first_simulated, first_observed;
        double simulated, observed, simulated_squares, observed_squares, products, error_squares;
        double simulated_peak, observed_peak, simulated_peak_time, observed_peak_time;
    };

    void adapt() override;
    void step() override;
    void report_steps(Results& results) override;

    Input simulated_{*this};
    Input observed_{*this};
    Tick warmup_ = 0;
    Sums sums_{};
};

}  // namespace sluice
