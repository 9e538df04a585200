// What scripts need to know of an element whose steps run on a clock of its own.
#pragma once

#include <sluice/element.h>

#include "script/builder.h"

namespace sluice {

/// Its steps may run before or after the event clock gets there, so what they do to others goes through it.
class OwnClock {
public:
    // While loading.

    /// Whether the script being compiled is part of its step.
    [[nodiscard]] virtual bool compiling_step() const = 0;
    /// Its state of this name, or null.
    virtual Variable* find_state(std::string_view name) = 0;
    /// Its steps use the event clock, or act on an element.
    virtual void expect_meddling() = 0;
    virtual void expect_records() = 0;

    // During a step.

    /// Holds an observation until the event clock has passed the step. `key` is `unset` for none.
    virtual void hold_record(NamedTally& tally, double value, double key) = 0;
    /// The step lies beyond the end of the run, and is made only for its records.
    [[nodiscard]] virtual bool beyond_the_end() const = 0;

protected:
    ~OwnClock() = default;
};

/// The element whose step is being compiled, or null.
OwnClock* stepping_element(const Builder& builder);
/// `effect`, which changes another element, left out of any step beyond the end of the run. It then gives 0.
Operand within_the_run(Builder& builder, Operand effect);

}  // namespace sluice
