// Lists that change during a run.
#pragma once

#include <sluice/run.h>

#include "script/where.h"

#include <vector>

namespace sluice {

/// Lists behave as values: assigning one copies it. Constant lists are shared. A mutable one has a single owner (a
/// variable, an attribute, a `let` or another mutable list) and comes from this pool, so memory does not grow with
/// time.
class ListPool final : public Service {
public:
    explicit ListPool(Run& run) : run_(run), values_(run.values()) {}

    /// Puts `value` in `owner`, copying it if it is a mutable list, and frees what was there.
    void store(double& owner, double value, const Where& where) {
        if (std::isnan(value) || kind_of(owner) == ValueKind::list) [[unlikely]] {
            value = replace(owner, value, where);
        }
        owner = value;
    }
    /// The same for a list variable, which keeps its own list.
    void refill(double owner, double value, const Where& where);
    /// The entries of the list in `owner`, which first gets a copy of its own if that is shared.
    std::vector<double>& edit(double& owner, const Where& where);
    void release(double value);
    [[nodiscard]] double frozen(double value);
    /// A `let` keeps its list from one evaluation to the next, but not past a reset.
    void add_local(double& owner) { locals_.push_back(&owner); }

    [[nodiscard]] std::string_view name() const override { return "lists"; }
    void reset() override;
    void on_item_end(Item& item) override;

private:
    double replace(double old, double value, const Where& where);
    double copy(double value, int depth, size_t& entries, const Where& where);
    double take();
    void count_copy(size_t entries, const Where& where);

    Run& run_;
    Values& values_;
    std::vector<double> all_;
    std::vector<double> free_;
    std::vector<double*> locals_;
    size_t copied_ = 0;  // Entries since the lists were last added up.
};

/// `value`, with any mutable list replaced by a constant one, which is safe to keep anywhere.
double freeze(Values& values, double value);
/// What `==` means for values of any kind.
bool equal_values(const Values& values, double a, double b);

}  // namespace sluice
