#include "kernel/loop_guard.h"

#include <sluice/element.h>

namespace sluice {

void LoopGuard::count(const Actor* actor, const Actor* sender) {
    constexpr uint32_t most = 1'000'000;
    if ((actor == nullptr || ++firings_[actor] <= most) && (sender == nullptr || ++moves_[sender] <= most)) {
        return;
    }
    RunError error("a loop that takes no time: a million moves or firings at one instant",
                   "give a step in the loop some duration, or a condition that ends it");
    for (const Element* element : run_.elements_in_order()) {
        if (firings_[element] + moves_[element] > most / 100) {
            error.elements.emplace_back(element->name());
        }
    }
    throw error;
}

}  // namespace sluice
