// Builds a Document's nodes from YAML events.
#pragma once

#include <sluice/arena.h>
#include <sluice/document.h>

#include <unordered_map>
#include <vector>

namespace sluice {

/// Knows nothing of the parser. Throws ModelError past a limit, and only reports lesser mistakes.
class TreeBuilder {
public:
    enum class Style : uint8_t { plain, quoted, block };

    TreeBuilder(Arena& arena, Diagnostics& diagnostics) : arena_(arena), diagnostics_(diagnostics) {}

    /// `source` is the scalar as it stands in the file, quotes and all; `value` need not outlive the call.
    void scalar(std::string_view value, std::string_view source, Style style, Place place, std::string_view anchor);
    void alias(std::string_view name, Place place);
    void open(bool map, bool flow, Place place, std::string_view anchor);
    void close();

    [[nodiscard]] bool in_flow() const { return !open_.empty() && open_.back().flow; }
    [[nodiscard]] bool expects_key() const {
        return !open_.empty() && open_.back().map && (pending_.size() - open_.back().first) % 2 == 0;
    }
    [[nodiscard]] Node root() const { return pending_.empty() ? Node() : pending_.front(); }

private:
    /// A list or map whose end has not been seen.
    struct Open {
        size_t first;  // Of its children in `pending_`.
        size_t weight_before;
        size_t height;
        Place place;
        bool map;
        bool flow;
        std::string anchor;
    };
    /// Weight and height are those of the node with its own aliases written out.
    struct Anchored {
        Node node;
        size_t weight;
        size_t height;
    };

    void push(const Node& node, size_t height);
    Node finish_list(std::span<const Node> children, Place place);
    Node finish_map(std::span<const Node> children, Place place);
    void add_entry(const Entry& entry, bool merged);
    void merge(const Node& from);
    void count_expansion(size_t weight, Place place);
    void check_size(size_t size, Place place);
    void check_depth(size_t depth, Place place);

    Arena& arena_;
    Diagnostics& diagnostics_;
    std::vector<Node> pending_;
    std::vector<Open> open_;
    std::unordered_map<std::string, Anchored> anchors_;
    size_t weight_ = 0;
    size_t expansion_ = 0;

    // The map being finished, and for a large one a hash table of its keys.
    std::span<Entry> entries_;
    std::vector<uint64_t> slots_;  // The upper half of the hash, then the position from 1.
};

}  // namespace sluice
