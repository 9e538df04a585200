#include <sluice/arena.h>

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <ranges>

namespace sluice {

Arena::~Arena() {
    for (const Destructor& destructor : std::views::reverse(destructors_)) {
        destructor.destroy(destructor.object);
    }
    for (void* block : blocks_) {
        std::free(block);
    }
}

void* Arena::allocate(size_t size, size_t alignment) {
    if (std::align(alignment, size, next_, left_) == nullptr) {
        constexpr size_t huge_page = size_t{2} << 20;
        const size_t wanted = std::max(size, std::clamp(total_, size_t{4096}, 2 * huge_page));
        const size_t unit = wanted >= huge_page ? huge_page : std::max<size_t>(alignment, 64);
        left_ = (wanted + unit - 1) / unit * unit;
        next_ = std::aligned_alloc(unit, left_);
        if (next_ == nullptr) {
            left_ = 0;
            throw std::bad_alloc();
        }
        if (unit == huge_page) {
            // Events hop all over a large model, so with small pages each would also miss the address cache.
            madvise(next_, left_, MADV_HUGEPAGE);
        }
        blocks_.push_back(next_);
        total_ += left_;
    }
    left_ -= size;
    return std::exchange(next_, static_cast<char*>(next_) + size);
}

}  // namespace sluice
