// Script values. Each is a double; text, elements and lists ride in the payload of a NaN.
#pragma once

#include <bit>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sluice {

enum class ValueKind : uint8_t { number, unset, text, element, list };

/// Arithmetic only ever makes the NaN with an empty payload, which stays a number.
constexpr uint64_t boxed_prefix = 0x7ffc'0000;

constexpr double box(ValueKind kind, uint32_t index) {
    return std::bit_cast<double>((boxed_prefix + static_cast<uint64_t>(kind)) << 32 | index);
}

constexpr ValueKind kind_of(double value) {
    const uint64_t tag = (std::bit_cast<uint64_t>(value) >> 32) - boxed_prefix;
    return tag <= static_cast<uint64_t>(ValueKind::list) ? static_cast<ValueKind>(tag) : ValueKind::number;
}

/// Which text, list or element (`Element::index`) a boxed value stands for.
constexpr uint32_t index_of(double value) { return static_cast<uint32_t>(std::bit_cast<uint64_t>(value)); }

/// What an attribute holds until something assigns it, and what a script with no value gives.
constexpr double unset = box(ValueKind::unset, 0);

constexpr bool same_value(double a, double b) {
    return a == b || std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b);
}

/// The texts and lists of one Run.
class Values {
public:
    /// Equal texts give equal values.
    double text(std::string_view text);
    [[nodiscard]] std::string_view text_of(double value) const { return texts_[index_of(value)]; }

    /// A list that never changes. Equal contents give equal values, so it is safe to keep in an attribute.
    double list(std::vector<double> items);
    /// A list that its owner changes in place, such as a list variable. The owner resets it.
    double mutable_list(std::vector<double> items = {});
    [[nodiscard]] bool is_mutable(double list) const { return lists_[index_of(list)].is_mutable; }
    [[nodiscard]] std::vector<double>& list_of(double value) { return lists_[index_of(value)].items; }
    [[nodiscard]] const std::vector<double>& list_of(double value) const { return lists_[index_of(value)].items; }

    /// Constant lists made from now on belong to a replication, and not to the model.
    void seal() { sealed_ = true; }
    /// Frees those, when nothing will read them again.
    void forget_replication();

private:
    struct List {
        std::vector<double> items;
        bool is_mutable;
    };

    std::deque<std::string> texts_;
    std::unordered_map<std::string_view, uint32_t> text_index_;
    std::deque<List> lists_;
    std::unordered_map<std::string_view, uint32_t> list_index_;  // Keyed by the bytes of the items.
    std::vector<uint32_t> passing_;                              // Constant lists made since the seal.
    size_t passing_used_ = 0;                                    // The rest are empty, for reuse.
    size_t passing_bytes_ = 0;
    bool sealed_ = false;
};

}  // namespace sluice
