// Results over a number of replications.
#pragma once

#include <sluice/estimate.h>
#include <sluice/tally.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

struct ElementType;

/// Results are kept by owner, with each short name stored once, because a model can have millions.
struct Outcome {
    struct Figure {
        uint32_t name : 31;  ///< An index into `names`.
        uint32_t zero_if_absent : 1;
        uint32_t reported;  ///< By how many replications.
        Moments moments;
    };

    /// An element, a variable or a tally; or, with no name, the model's outputs.
    struct Owner {
        std::string name;
        const ElementType* type = nullptr;  ///< Null if it is not an element. It lasts as long as the Model.
        bool bounded = false;               ///< It has room for only so many items.
        std::vector<Figure> figures;
    };

    /// The observations behind a result such as `done.flow_time`, from all replications together.
    struct Histogram {
        std::string name;
        std::vector<Tally::Bin> bins;
    };

    /// A watched value over time, or one side of what a `score` compares.
    struct Curve {
        enum class Role : uint8_t { watched, simulated, observed };
        struct Point {
            double time;
            double value;
        };
        /// Over replications: the mean, and the range that nine in ten lie in.
        struct Band {
            double time;
            double mean;
            double low;
            double high;
        };

        std::string name;
        Role role = Role::watched;
        std::vector<Point> first;  ///< The first replication, thinned if it is long, with its peaks kept.
        std::vector<Band> band;    ///< Empty with one replication, or with no `until`.
    };

    uint64_t seed = 0;
    uint64_t first_replication = 1;
    /// In time units: the model's own, or the one found for `warmup: auto`.
    double warmup = 0;
    /// If not 0, the intervals come from this many batches of one replication.
    unsigned batches = 0;
    /// Reasons to doubt the figures, such as a precision that was not reached.
    std::vector<std::string> warnings;
    /// How many finished: fewer than were asked for if `cancelled`.
    uint64_t replications = 0;
    bool cancelled = false;
    /// The time at which replications ended, in time units.
    Moments end_time;
    /// Elements in the order of the file, then the rest.
    std::vector<Owner> owners;
    std::vector<std::string> names;
    std::vector<Histogram> histograms;
    std::vector<Curve> curves;
    /// For each of `ReplicateOptions::sampled`, a value for each replication.
    std::vector<std::vector<double>> samples;

    /// A result by its full name, such as `line.stay.mean`.
    [[nodiscard]] std::optional<Estimate> find(std::string_view name) const;
    /// A result by its short name, such as `stay.mean`.
    [[nodiscard]] std::optional<Estimate> find(const Owner& owner, std::string_view name) const;

    [[nodiscard]] std::string full_name(const Owner& owner, const Figure& figure) const {
        return owner.name + (owner.name.empty() ? "" : ".") + names[figure.name];
    }

    /// Calls `visit(full name, estimate)` for each result, in order.
    template <class Visit>
    void each(Visit visit) const {
        std::string name;
        for (const Owner& owner : owners) {
            for (const Figure& figure : owner.figures) {
                name.assign(owner.name).append(owner.name.empty() ? "" : ".").append(names[figure.name]);
                visit(std::string_view(name), figure.moments.estimate());
            }
        }
    }
};

}  // namespace sluice
