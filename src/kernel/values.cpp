#include <sluice/errors.h>
#include <sluice/limits.h>
#include <sluice/value.h>

#include <fmt/core.h>

namespace sluice {
namespace {

std::string_view bytes_of(const std::vector<double>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(double)};
}

}  // namespace

double Values::text(std::string_view text) {
    auto found = text_index_.find(text);
    if (found == text_index_.end()) {
        found = text_index_.emplace(texts_.emplace_back(text), static_cast<uint32_t>(text_index_.size())).first;
    }
    return box(ValueKind::text, found->second);
}

double Values::list(std::vector<double> items) {
    if (const auto found = list_index_.find(bytes_of(items)); found != list_index_.end()) {
        return box(ValueKind::list, found->second);
    }
    auto index = static_cast<uint32_t>(lists_.size());
    if (sealed_) {
        constexpr size_t bookkeeping = 96;
        passing_bytes_ += bookkeeping + bytes_of(items).size();
        if (passing_bytes_ > limits::list_bytes) {
            throw RunError(fmt::format("the lists handed on in this replication pass {} MB", limits::list_bytes >> 20U),
                           "each different list in a message or a reply is kept: send its entries as separate values");
        }
        if (passing_used_ == passing_.size()) {
            passing_.push_back(index);
        }
        index = passing_[passing_used_++];
    }
    List& list = index == lists_.size() ? lists_.emplace_back() : lists_[index];
    list = {std::move(items), false};
    list_index_.emplace(bytes_of(list.items), index);
    return box(ValueKind::list, index);
}

void Values::forget_replication() {
    for (; passing_used_ != 0; --passing_used_) {
        List& list = lists_[passing_[passing_used_ - 1]];
        list_index_.erase(bytes_of(list.items));
        list = {};
    }
    passing_bytes_ = 0;
}

double Values::mutable_list(std::vector<double> items) {
    lists_.push_back({std::move(items), true});
    return box(ValueKind::list, static_cast<uint32_t>(lists_.size() - 1));
}

}  // namespace sluice
