// Visiting every element of a model that may not fit in the cache.
#pragma once

#include <sluice/timer.h>

#include <functional>

namespace sluice {

/// Calls `visit` on each pointer of a list. Their order hops all over memory, so it fetches them some way ahead.
template <class List, class Visit>
void each_in_turn(const List& elements, Visit visit) {
    constexpr size_t ahead = 8;
    for (size_t index = 0; index < elements.size(); ++index) {
        if (index + ahead < elements.size()) {
            prefetch_lines<6>(elements[index + ahead]);
        }
        std::invoke(visit, elements[index]);
    }
}

}  // namespace sluice
