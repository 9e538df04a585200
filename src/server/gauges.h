// The figures of a Run's elements, and their past for charts.
#pragma once

#include <sluice/element.h>

#include <span>
#include <vector>

namespace sluice::server {

/// Samples are evenly spaced. When there are too many, every other one goes and the interval doubles.
class Gauges {
public:
    struct Gauge {
        std::string name;
        const Op* read;
        bool charted;
        std::vector<float> samples;
        float least = std::numeric_limits<float>::infinity();
        float most = -least;

        /// Where `value` stands between the least and the most so far.
        [[nodiscard]] float share_of(float value) const {
            const float low = name == "level" && least > most / 2 ? least - (most - least) / 4 : std::min(least, 0.0F);
            return (value - low) / (most - low);
        }
    };

    explicit Gauges(Run& run);

    [[nodiscard]] std::span<const Gauge> of(const Element& element) const { return owners_[element.index()]; }
    /// The model's variables.
    [[nodiscard]] std::span<const Gauge> of_model() const { return owners_.back(); }
    /// The one that a picture of the element shows, if it has any.
    [[nodiscard]] const Gauge* main_of(const Element& element) const;
    /// The samples up to now.
    [[nodiscard]] std::span<const float> past(const Gauge& gauge) const;
    /// `unset` if it cannot be read now.
    [[nodiscard]] double read(const Gauge& gauge) const;

    [[nodiscard]] Tick interval() const { return interval_; }
    [[nodiscard]] Tick next_time() const { return count_ > last_tick / interval_ ? never : count_ * interval_; }
    /// The Run stands at `next_time`.
    void sample();
    /// Drops the samples after now, since the future has changed.
    void forget_future();

private:
    class Collector;

    Run& run_;
    Arena arena_;
    std::vector<std::vector<Gauge>> owners_;
    std::vector<Gauge*> charted_;
    Tick interval_;
    int64_t count_ = 0;
    int64_t most_samples_;
};

}  // namespace sluice::server
