#include <sluice/errors.h>
#include <sluice/item.h>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace sluice {

uint32_t ItemPool::attribute(std::string_view name) {
    const auto found = std::ranges::find(names_, name);
    if (found != names_.end()) {
        return static_cast<uint32_t>(found - names_.begin());
    }
    if (!blocks_.empty()) {
        throw RunError(fmt::format("the attribute '{}' was added after the first item was made", name));
    }
    names_.emplace_back(name);
    return slots_++;
}

void ItemPool::grow() {
    if (alive_ >= limit_) {
        throw RunError(fmt::format("more than {} items are in the model at once", limit_),
                       "items arrive faster than they leave: give the queue a capacity, slow the source, or raise "
                       "run.max_items");
    }
    if (blocks_used_ == blocks_.size()) {
        const size_t count = std::min(std::clamp<size_t>(alive_, 32, 4096), limit_ - alive_);
        blocks_.push_back({static_cast<char*>(arena_.allocate(count * stride(), 64)), count});
    }
    const Block& block = blocks_[blocks_used_++];
    for (size_t i = block.count; i-- > 0;) {
        auto* item = new (block.memory + i * stride()) Item;
        item->is_item = true;
        clear_attributes(*item);
        item->next = std::exchange(free_, item);
    }
}

std::vector<Item*> ItemPool::loose_items() const {
    std::vector<std::pair<uint64_t, Item*>> found;
    for (const Block& block : std::span(blocks_).first(blocks_used_)) {
        for (size_t i = 0; i < block.count; ++i) {
            if (auto* item = reinterpret_cast<Item*>(block.memory + i * stride()); item->loose) {
                found.emplace_back(item->order, item);
            }
        }
    }
    std::ranges::sort(found, {}, [](const auto& each) { return each.first; });
    std::vector<Item*> items(found.size());
    std::ranges::transform(found, items.begin(), [](const auto& each) { return each.second; });
    return items;
}

void ItemPool::reset() {
    free_ = nullptr;
    made_ = alive_ = blocks_used_ = 0;
}

}  // namespace sluice
