#include "elements/aggregate/threshold.h"

namespace sluice {

std::optional<Threshold> Threshold::of(const Outline& outline) {
    Threshold threshold;
    return threshold.add(outline) ? std::optional(std::move(threshold)) : std::nullopt;
}

bool Threshold::add(const Outline& outline) {
    using Kind = Outline::Kind;
    if (!outline.moves) {
        gates_.emplace_back(outline);
        return true;
    }
    if (outline.kind == Kind::both) {
        return add(outline.parts[0]) && add(outline.parts[1]);
    }
    if (!outline.compares() || coordinate_ != nullptr) {
        return false;
    }
    const size_t moving = outline.parts[0].moves ? 0 : 1;
    const bool left_is_greater = outline.kind == Kind::greater || outline.kind == Kind::greater_equal;
    coordinate_ = coordinate_of(outline.parts[moving]);
    level_part_.emplace(outline.parts[1 - moving]);
    sign_ = left_is_greater == (moving == 0) ? 1 : -1;
    strict_ = outline.kind == Kind::greater || outline.kind == Kind::less;
    return coordinate_ != nullptr && !outline.parts[1 - moving].moves;
}

}  // namespace sluice
