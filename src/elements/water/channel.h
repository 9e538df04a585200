// A wide rectangular channel under Manning's formula, in metres and seconds.
#pragma once

#include <cmath>

#include "elements/water/water_element.h"

namespace sluice {

struct Channel {
    double length = 1;
    double width = 1;
    double slope = 1;
    double conveyance = 1;  ///< The flow through a cross-section of 1 m2.

    static std::vector<PropertySpec> properties() {
        using enum PropertySpec::Kind;
        return {
            {.name = "length", .kind = number, .help = "The reach's length.", .required = true, .unit = "m"},
            {.name = "width",
             .kind = number,
             .help = "Its width, far more than its depth.",
             .required = true,
             .unit = "m"},
            {.name = "slope",
             .kind = number,
             .help = "The fall of its bed, as a share of its length.",
             .required = true},
            {.name = "manning", .kind = number, .help = "Manning's n.", .fallback = "0.035"},
        };
    }

    static Channel read(const Setup& setup) {
        Channel channel{quantity(setup["length"], "m"), quantity(setup["width"], "m"), positive(setup["slope"])};
        channel.conveyance =
            std::sqrt(channel.slope) / positive(setup["manning"]) / std::cbrt(channel.width * channel.width);
        return channel;
    }

    [[nodiscard]] double flow_at(double area) const { return conveyance * area * std::cbrt(area * area); }
    [[nodiscard]] double area_at(double flow) const { return std::pow(flow / conveyance, 0.6); }
    /// The speed of a wave.
    [[nodiscard]] double celerity_at(double area) const { return 5.0 / 3 * conveyance * std::cbrt(area * area); }
};

}  // namespace sluice
