// A level pool, routed by storage indication (modified Puls).
#pragma once

#include <sluice/table.h>

#include "elements/water/routing.h"

namespace sluice {

class Reservoir : public Routing {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    /// A row of the curve, or a place between two.
    struct Point {
        double level = 0;
        double storage = 0;
        double outflow = 0;
        double spill = 0;
    };

    void read_curve(const Setup& curve);
    void check_curve(const Table& table, std::span<const size_t> columns, bool reversed) const;
    void adapt() override;
    void settle() override;
    double begin(double first) override;
    Flow route(Flow in) override;
    void report_steps(Results& results) override;
    [[nodiscard]] double stored() const override { return held_; }

    /// Where `measure`, which rises along the curve, has the value `target`. The end rows extend beyond the curve.
    template <class Measure>
    Point locate(double target, Measure measure) const;
    [[nodiscard]] double opening() const;
    double show(const Point& point);

    Input release_{*this, {.kind = RecordKind::instant}};
    Input gate_{*this, {.kind = RecordKind::instant}};
    Output level_{*this};
    Output storage_{*this};
    std::vector<Point> curve_;
    double initial_level_ = 0;
    double held_ = 0;
    double lowest_ = undefined;
    double highest_ = undefined;
};

}  // namespace sluice
