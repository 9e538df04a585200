// Values as bytes, for another process of the same build: a rank, or a sweep that goes on later.
#pragma once

#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace sluice {

/// Writes or reads, so that each list of fields stands once.
class Wire {
public:
    Wire() = default;
    /// `bytes` must outlive it. Reading past their end throws std::out_of_range.
    explicit Wire(std::string_view bytes) : reading_(true), unread_(bytes) {}

    [[nodiscard]] bool reading() const { return reading_; }
    [[nodiscard]] std::string& written() { return written_; }

    template <class... Values>
    void operator()(Values&... values) {
        (carry(values), ...);
    }

    /// `fields` lists those of one item.
    template <class Item, class Fields>
    void list(std::vector<Item>& items, Fields fields) {
        items.resize(carry_size(items.size()));
        for (Item& item : items) fields(item);
    }

private:
    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    void carry(Plain& value) {
        carry_bytes(&value, sizeof value);
    }
    void carry(std::string& text) {
        text.resize(carry_size(text.size()));
        carry_bytes(text.data(), text.size());
    }
    template <class Item>
    void carry(std::vector<Item>& items) {
        list(items, [this](Item& item) { carry(item); });
    }
    void carry(std::pair<std::string, std::string>& pair) { (*this)(pair.first, pair.second); }
    template <class Value>
    void carry(std::optional<Value>& value) {
        bool given = value.has_value();
        carry(given);
        if (given && reading_) value.emplace();
        if (given) carry(*value);
    }

    size_t carry_size(size_t size) {
        carry(size);
        if (reading_) expect(size);
        return size;
    }
    void carry_bytes(void* data, size_t size) {
        if (!reading_) {
            written_.append(static_cast<const char*>(data), size);
            return;
        }
        expect(size);
        std::memcpy(data, unread_.data(), size);
        unread_.remove_prefix(size);
    }
    void expect(size_t size) const {
        if (size > unread_.size()) throw std::out_of_range("a message between processes was cut short");
    }

    bool reading_ = false;
    std::string written_;
    std::string_view unread_;
};

}  // namespace sluice
