// Means over replications, with their confidence intervals.
#pragma once

#include <cmath>
#include <cstdint>

namespace sluice {

/// A mean and the half-width of its 95% interval. What is undefined is NaN.
struct Estimate {
    double mean;
    double half_width;
};

/// A running mean and variance (Welford). Equal values give exactly that value and no variance.
class Moments {
public:
    /// NaN stands for an undefined figure, such as the mean of nothing, and is left out.
    void add(double value) {
        if (std::isnan(value)) return;
        ++count_;
        const double step = value - mean_;
        if (std::isfinite(step)) [[likely]] {
            mean_ += step / static_cast<double>(count_);
            squares_ += step * (value - mean_);
        } else {
            mean_ += value;
            squares_ = NAN;
        }
    }

    void add_zeros(int64_t zeros) {
        if (zeros <= 0) return;
        const double share = static_cast<double>(count_) / static_cast<double>(count_ + zeros);
        squares_ += mean_ * mean_ * share * static_cast<double>(zeros);
        mean_ *= share;
        count_ += zeros;
    }

    /// Moves the mean and keeps the spread.
    void set_mean(double mean) { mean_ = mean; }

    int64_t count() const { return count_; }
    double mean() const { return count_ == 0 ? NAN : mean_; }
    /// Of the sample; NaN for fewer than two values.
    double variance() const { return count_ < 2 ? NAN : squares_ / static_cast<double>(count_ - 1); }
    /// The mean, with Student's 95% interval.
    Estimate estimate() const;

private:
    int64_t count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

/// The quantile `p` of Student's t distribution.
double student_quantile(double p, double degrees_of_freedom);

}  // namespace sluice
