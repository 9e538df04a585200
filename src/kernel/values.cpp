#include <sluice/value.h>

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
    auto found = list_index_.find(bytes_of(items));
    if (found == list_index_.end()) {
        lists_.push_back({std::move(items), false});
        found = list_index_.emplace(bytes_of(lists_.back().items), static_cast<uint32_t>(lists_.size() - 1)).first;
    }
    return box(ValueKind::list, found->second);
}

double Values::mutable_list(std::vector<double> items) {
    lists_.push_back({std::move(items), true});
    return box(ValueKind::list, static_cast<uint32_t>(lists_.size() - 1));
}

}  // namespace sluice
