#include "script/lists.h"

#include <sluice/limits.h>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace sluice {
namespace {

bool is_mutable_list(const Values& values, double value) {
    return kind_of(value) == ValueKind::list && values.is_mutable(value);
}

}  // namespace

double ListPool::take() {
    if (free_.empty()) {
        return all_.emplace_back(values_.mutable_list());
    }
    const double list = free_.back();
    free_.pop_back();
    return list;
}

/// Owners edit their lists in place, so no running total would be right. They are added up now and then instead.
void ListPool::count_copy(size_t entries, const Where& where) {
    constexpr size_t bookkeeping = 6;  // As entries, for each list.
    copied_ += entries + bookkeeping;
    if (copied_ < limits::list_entries) [[likely]] {
        return;
    }
    copied_ = 0;
    const auto add = [&](size_t sum, double list) { return sum + values_.list_of(list).size() + bookkeeping; };
    const size_t held = std::accumulate(all_.begin(), all_.end(), size_t{0}, add) -
                        std::accumulate(free_.begin(), free_.end(), size_t{0}, add);
    if (held * sizeof(double) > limits::list_bytes) {
        where.fail(fmt::format("the lists in the model take more than {} MB", limits::list_bytes >> 20U),
                   "each item has its own copy of a list: keep long lists in variables or parameters");
    }
}

double ListPool::copy(double value, int depth, size_t& entries, const Where& where) {
    if (kind_of(value) == ValueKind::unset) {
        where.refuse(value, "a value");
    }
    if (!is_mutable_list(values_, value)) {
        return value;
    }
    const std::vector<double>& from = values_.list_of(value);
    entries += from.size();
    if (depth > limits::script_nesting || entries > limits::list_entries) {
        where.fail(fmt::format("a list nests more than {} deep or holds more than {} entries", limits::script_nesting,
                               limits::list_entries),
                   "check that the list is not put inside itself again and again");
    }
    count_copy(from.size(), where);
    const double list = take();
    std::vector<double>& to = values_.list_of(list);
    to = from;
    for (double& entry : to) {
        entry = copy(entry, depth + 1, entries, where);
    }
    return list;
}

double ListPool::replace(double old, double value, const Where& where) {
    size_t entries = 0;
    const double fresh = copy(value, 0, entries, where);
    release(old);
    return fresh;
}

void ListPool::refill(double owner, double value, const Where& where) {
    double fresh = replace(0, where.as(ValueKind::list, value), where);
    std::swap(edit(fresh, where), values_.list_of(owner));
    release(fresh);
}

std::vector<double>& ListPool::edit(double& owner, const Where& where) {
    if (!values_.is_mutable(where.as(ValueKind::list, owner))) {
        count_copy(values_.list_of(owner).size(), where);
        const double list = take();
        values_.list_of(list) = values_.list_of(owner);
        owner = list;
    }
    return values_.list_of(owner);
}

void ListPool::release(double value) {
    if (is_mutable_list(values_, value)) {
        for (const double entry : values_.list_of(value)) {
            release(entry);
        }
        free_.push_back(value);
    }
}

double ListPool::frozen(double value) { return freeze(values_, value); }

void ListPool::reset() {
    free_ = all_;
    copied_ = 0;
    for (double* local : locals_) {
        *local = 0;
    }
}

void ListPool::on_item_end(Item& item) {
    for (uint32_t slot = 0; slot < run_.items().attribute_names().size(); ++slot) {
        release(item.attribute(slot));
    }
}

double freeze(Values& values, double value) {
    if (!is_mutable_list(values, value)) {
        return value;
    }
    std::vector<double> entries = values.list_of(value);
    for (double& entry : entries) {
        entry = freeze(values, entry);
    }
    return values.list(std::move(entries));
}

bool equal_values(const Values& values, double a, double b) {
    if (kind_of(a) == ValueKind::number) {
        return a == b;
    }
    if (same_value(a, b) || kind_of(a) != ValueKind::list || kind_of(b) != ValueKind::list) {
        return same_value(a, b);
    }
    return std::ranges::equal(values.list_of(a), values.list_of(b),
                              [&](double x, double y) { return equal_values(values, x, y); });
}

}  // namespace sluice
