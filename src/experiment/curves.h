// Gathers what charts show: histograms, and values over time.
#pragma once

#include <map>

#include "experiment/batch.h"

namespace sluice {

/// Takes batches in order, in memory that does not grow with their number or their length.
class CurveKeeper {
public:
    static constexpr uint64_t most_replications = 200;
    static constexpr size_t most_histograms = 24;

    explicit CurveKeeper(Tick until) : until_(until) {}

    void add(const Batch& batch);
    void finish(Outcome& outcome) &&;

private:
    struct Kept {
        Outcome::Curve curve;
        std::vector<std::vector<double>> grid;  // At each of the band's times, a value for each replication.
        uint32_t replication = 0;
        size_t filled = 0;  // How many of the band's times this replication has passed.
        double held = undefined;
    };

    void add_point(const Batch::Point& point);
    /// Gives the value held to each of the band's times before `time`.
    void fill_grid(Kept& kept, Tick time) const;
    [[nodiscard]] Tick grid_time(size_t index) const;

    Tick until_;
    std::vector<Kept> curves_;
    std::vector<std::pair<std::string, std::map<double, int64_t>>> histograms_;
};

}  // namespace sluice
