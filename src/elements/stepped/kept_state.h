// The state that an element's steps change, and what it was before the steps that are ahead of the event clock.
#pragma once

#include <sluice/archive.h>
#include <sluice/ticks.h>

#include <vector>

namespace sluice {

class KeptState {
public:
    void keep(std::string_view name, double& value) { fields_.push_back({name, &value, nullptr}); }
    void keep(std::string_view name, std::vector<double>& values) { fields_.push_back({name, nullptr, &values}); }

    void reset();
    void save(Archive& archive);

    /// Appends the state as it is to `copy`, and puts such a copy back.
    void copy_to(std::vector<double>& copy) const;
    void restore(const double* copy);

    /// Comes before a step whose effect must not show until `shows_at`.
    void mark(Tick shows_at, Tick now);
    /// Calls `look` with the state put back to what it was at `now`.
    template <class Look>
    void look_at(Tick now, Look look) {
        const bool ahead = exchange(now);
        look();
        if (ahead) {
            exchange(now);
        }
    }

private:
    struct Field {
        std::string_view name;
        double* value;
        std::vector<double>* values;

        [[nodiscard]] std::span<double> numbers() const { return value != nullptr ? std::span(value, 1) : *values; }
    };

    /// Swaps the state with the copy for `now`, if there is one.
    bool exchange(Tick now);
    [[nodiscard]] size_t passed(Tick now) const;

    std::vector<Field> fields_;
    std::vector<Tick> shows_at_;
    std::vector<double> copies_;  // One after another, for each of `shows_at_`.
};

}  // namespace sluice
