// A YAML file as a compact, constant tree that remembers where everything was written.
#pragma once

#include <sluice/errors.h>
#include <sluice/limits.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace sluice {

struct Entry;

/// A scalar, a list, a map or nothing. Nodes are small values that point into their Document.
class Node {
public:
    Node() = default;

    /// A scalar that was not read from a document, such as a default. `text` must outlive the node.
    static Node scalar(std::string_view text, Place place = {});
    /// A list or a map over nodes that the caller keeps alive.
    static Node list(std::span<const Node> items, Place place = {});
    static Node map(std::span<const Entry> entries, Place place = {});

    /// An empty value, `~` or `null`.
    [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
    [[nodiscard]] bool is_scalar() const { return kind_ == Kind::scalar; }
    [[nodiscard]] bool is_list() const { return kind_ == Kind::list; }
    [[nodiscard]] bool is_map() const { return kind_ == Kind::map; }

    /// A scalar's text, with quotes and escapes resolved; empty for other nodes. No zero byte follows it.
    [[nodiscard]] std::string_view text() const {
        return is_scalar() ? std::string_view(static_cast<const char*>(data_), size_) : std::string_view();
    }
    /// Whether a scalar was written in single or double quotes.
    [[nodiscard]] bool quoted() const { return quoted_ != 0; }

    /// A list's items and a map's entries, as written; empty for other nodes.
    [[nodiscard]] std::span<const Node> items() const {
        return {static_cast<const Node*>(data_), is_list() ? size_t{size_} : 0};
    }
    [[nodiscard]] std::span<const Entry> entries() const;
    /// The value under `key`, or null. Takes time in proportion to the map's size.
    [[nodiscard]] const Node* find(std::string_view key) const;

    [[nodiscard]] Place place() const { return {static_cast<uint32_t>(line_), static_cast<uint32_t>(column_)}; }
    /// Where the byte at `offset` in `text()` stands in the file.
    [[nodiscard]] Place place_at(size_t offset) const;

private:
    friend class TreeBuilder;
    enum class Kind : uint8_t { null, scalar, list, map };

    Node(Kind kind, const void* data, size_t size, Place place)
        : data_(data),
          size_(std::min(size, limits::yaml_size)),
          kind_(kind),
          line_(place.line < 1U << line_bits ? place.line : 0),
          column_(place.column < 1U << column_bits ? place.column : 0) {}

    // Packed into 16 bytes, since the largest models hold millions. A place that does not fit becomes unknown.
    static constexpr unsigned line_bits = 24;
    static constexpr unsigned column_bits = 14;
    const void* data_ = nullptr;
    uint64_t size_ : 22 = 0;
    Kind kind_ : 2 = Kind::null;
    uint64_t quoted_ : 1 = 0;
    uint64_t rewritten_ : 1 = 0;  // The text differs from the file's bytes, and a view of those bytes precedes it.
    uint64_t line_ : line_bits = 0;
    uint64_t column_ : column_bits = 0;
};

/// One `key: value` of a map. The key is always a scalar.
struct Entry {
    Node key;
    Node value;
};

inline Node Node::scalar(std::string_view text, Place place) { return {Kind::scalar, text.data(), text.size(), place}; }
inline Node Node::list(std::span<const Node> items, Place place) {
    return {Kind::list, items.data(), items.size(), place};
}
inline Node Node::map(std::span<const Entry> entries, Place place) {
    return {Kind::map, entries.data(), entries.size(), place};
}

inline std::span<const Entry> Node::entries() const {
    return {static_cast<const Entry*>(data_), is_map() ? size_t{size_} : 0};
}

inline const Node* Node::find(std::string_view key) const {
    for (const Entry& entry : entries()) {
        const std::string_view name = entry.key.text();
        if (name.size() == key.size() && (key.empty() || name[0] == key[0]) && name == key) {
            return &entry.value;
        }
    }
    return nullptr;
}

/// Owns a file's text and its nodes. Constant, so threads and repeated loads can share it.
class Document {
public:
    /// Both throw ModelError if the text is not YAML. `path` is shown in messages as given.
    static std::shared_ptr<const Document> read(const std::string& path);
    static std::shared_ptr<const Document> parse(std::string text, std::string path = "model");

    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    [[nodiscard]] const Node& root() const { return root_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    /// A collector for this file. It starts with the mistakes that did not stop the parser, such as a repeated key.
    [[nodiscard]] Diagnostics diagnostics() const { return diagnostics_; }

private:
    struct Storage;
    Document(std::string text, std::string path);

    std::string path_;
    std::string text_;
    std::unique_ptr<Storage> storage_;
    Diagnostics diagnostics_;
    Node root_;
};

}  // namespace sluice
