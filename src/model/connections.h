// Reads `connect`.
#pragma once

#include "model/references.h"

namespace sluice {

/// Connections are found before the elements are configured, whose order they decide, and made afterwards.
class Connections {
public:
    explicit Connections(Load& load) : load_(load) {}

    void find(const ModelScope& scope);
    /// The elements' indices, by first mention, then by name.
    [[nodiscard]] std::vector<uint32_t> element_order() const;
    void make();

private:
    /// One side of an arrow: a part of a chain, or the value of `from` or `to`.
    struct Side {
        const Node& source;
        std::string_view text;
    };
    /// Small, since there may be millions.
    struct Found {
        const Node* map;  // Null for an arrow.
        const Scope* scope;
        Place place;
        uint32_t from;
        uint32_t to;
        uint16_t from_port;
        uint16_t to_port;
        Carries carries;
    };

    void read_chain(const Scope& scope, const Node& line);
    void read_map(const Scope& scope, const Node& map);
    void expand(const Scope& scope, const Side& from, const Side& to, const Node* map);
    bool follow(const Scope& scope, const Side& side, Direction direction, FreeIndices& indices, bool& spread);
    bool join(const Target& from, const Target& to, const Scope& scope, const Node* map);
    bool has_port(const Target& target, Direction direction);
    void lose(std::span<const Target> targets);

    Load& load_;
    std::deque<Found> found_;
    std::vector<Target> senders_;
    std::vector<Target> receivers_;
    size_t tries_ = 0;
    // The latest map whose keys were checked, and the outcome.
    const Node* checked_ = nullptr;
    const Node* mended_ = nullptr;
};

}  // namespace sluice
