// A station's setup times.
#pragma once

#include <sluice/element.h>

#include "elements/factory/job.h"

namespace sluice {

class Changeover {
public:
    static std::vector<PropertySpec> properties();

    Changeover(Element& station, const Setup& setup);

    /// Gives the job a free place, and says how long it takes to set that up.
    Tick begin(StationJob& job, int32_t places);
    /// The job's place is free again.
    void end(const StationJob& job);
    /// What the place that was last taken is set up for.
    [[nodiscard]] double latest() const { return latest_; }

    void reset();
    void save(Archive& archive);

private:
    /// Free places that are set up for one family.
    struct Idle {
        double family;
        int32_t places;
    };

    double take_place(double family, int32_t places);

    Element& station_;
    Duration time_;
    Expr family_;
    double initial_ = unset;
    double previous_ = unset;  // Scripts read it.
    double latest_ = unset;
    std::vector<Idle> idle_;  // The longest unused first.
    int32_t used_ = 0;        // Places that have had an item.
};

}  // namespace sluice
