// A number of items or units that a script gives.
#pragma once

#include <sluice/holder.h>

namespace sluice {

/// A whole number from some least one up, checked at load if it is known then.
class Count {
public:
    Count() = default;
    /// Infinity counts as `Holder::unlimited`, if `may_be_infinite`.
    Count(const Setup& setup, int32_t least, bool may_be_infinite = false, bool has_item = true);

    explicit operator bool() const { return static_cast<bool>(expr_); }
    [[nodiscard]] const Expr& expr() const { return expr_; }
    [[nodiscard]] std::optional<int32_t> fixed() const { return fixed_; }
    int32_t operator()(const Element& element, Item* item) const { return fixed_ ? *fixed_ : evaluate(element, item); }

private:
    [[nodiscard]] std::optional<int32_t> whole(double value) const;
    [[nodiscard]] int32_t evaluate(const Element& element, Item* item) const;
    [[nodiscard]] std::string complaint(double value) const;
    [[nodiscard]] std::string hint() const;

    Expr expr_;
    std::optional<int32_t> fixed_;
    std::string_view key_;
    int32_t least_ = 0;
    bool may_be_infinite_ = false;
};

}  // namespace sluice
