// Results over a number of replications.
#pragma once

#include <sluice/estimate.h>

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

    uint64_t seed = 0;
    /// How many finished: fewer than were asked for if `cancelled`.
    uint64_t replications = 0;
    bool cancelled = false;
    /// The time at which replications ended, in time units.
    Moments end_time;
    /// Elements in the order of the file, then the rest.
    std::vector<Owner> owners;
    std::vector<std::string> names;

    /// A result by its full name, such as `line.stay.mean`.
    [[nodiscard]] std::optional<Estimate> find(std::string_view name) const;
    /// A result by its short name, such as `stay.mean`.
    [[nodiscard]] std::optional<Estimate> find(const Owner& owner, std::string_view name) const;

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
