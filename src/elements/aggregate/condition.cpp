#include "elements/aggregate/condition.h"

namespace sluice {

std::optional<Condition> Condition::of(const Outline& outline) {
    Condition condition;
    std::vector<uint32_t> moving;
    if (!condition.add_conjuncts(outline, moving)) {
        return std::nullopt;
    }
    for (size_t i = 1; i < moving.size(); ++i) {
        moving[i] = condition.add_node(Outline::Kind::both, moving[i - 1], moving[i]);
    }
    return condition;
}

bool Condition::add_conjuncts(const Outline& outline, std::vector<uint32_t>& moving) {
    if (!outline.moves) {
        gates_.emplace_back(outline);
        return true;
    }
    if (outline.kind == Outline::Kind::both) {
        return add_conjuncts(outline.parts[0], moving) && add_conjuncts(outline.parts[1], moving);
    }
    const std::optional<uint32_t> node = add_part(outline);
    moving.push_back(node.value_or(0));
    return node.has_value();
}

uint32_t Condition::add_node(Outline::Kind kind, size_t first, size_t second) {
    nodes_.push_back({kind, static_cast<uint32_t>(first), static_cast<uint32_t>(second)});
    return static_cast<uint32_t>(nodes_.size() - 1);
}

std::optional<uint32_t> Condition::add_part(const Outline& outline) {
    using enum Outline::Kind;
    if (!outline.moves) {
        stills_.emplace_back(outline);
        return add_node(whole, stills_.size() - 1);
    }
    if (outline.kind == both || outline.kind == either || outline.kind == invert) {
        const std::optional<uint32_t> first = add_part(outline.parts.front());
        const std::optional<uint32_t> second = outline.kind == invert ? first : add_part(outline.parts.back());
        return first && second ? std::optional(add_node(outline.kind, *first, *second)) : std::nullopt;
    }
    std::optional<Guard> guard = Guard::of(outline);
    if (!guard) {
        return std::nullopt;
    }
    guards_.push_back(std::move(*guard));
    return add_node(less, guards_.size() - 1);
}

bool Condition::truth(const Node& node, Tick origin) const {
    switch (node.kind) {
        case Outline::Kind::less: return guards_[node.first].holds();
        case Outline::Kind::both: return truth(nodes_[node.first], origin) && truth(nodes_[node.second], origin);
        case Outline::Kind::either: return truth(nodes_[node.first], origin) || truth(nodes_[node.second], origin);
        case Outline::Kind::invert: return !truth(nodes_[node.first], origin);
        default: return stills_[node.first](origin) != 0;
    }
}

double Condition::find_rise(Tick origin, double length, double doubt, bool held, double& fall) {
    for (const Hoisted& gate : gates_) {
        if (gate(origin) == 0) {
            return unbounded;
        }
    }
    if (guards_.empty()) {
        return unbounded;
    }
    for (Guard& guard : guards_) {
        guard.measure(origin);
        guard.find_flips(length, doubt);
    }
    for (Guard::Flip flip{0}; flip.offset != unbounded;) {
        const bool holds = nodes_.size() == 1 ? guards_.front().holds() : truth(nodes_.back(), origin);
        if (holds && !held) {
            return flip.offset;
        }
        if (held && !holds) {
            held = false;
            fall = flip.offset;
        }
        flip = {};
        for (const Guard& guard : guards_) {
            flip = std::min(flip, guard.next_flip());
        }
        for (Guard& guard : guards_) {
            if (flip.offset != unbounded && guard.next_flip() == flip) {
                guard.pass_flip();
            }
        }
    }
    return unbounded;
}

void Condition::land(double offset, Tick end) const {
    for (const Guard& guard : guards_) {
        if (guard.flipped_at(offset)) {
            guard.land();
            guard.cross(end);
        }
    }
}

}  // namespace sluice
