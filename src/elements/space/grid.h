// Finds the boxes that are near a box.
#pragma once

#include <sluice/geometry.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace sluice {

struct Box {
    Vec low;
    Vec high;

    void cover(Vec point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

/// Square cells over the floor. It wraps around, so it needs no bounds.
class Grid {
public:
    void lay_out(double cell, size_t entries) {
        per_metre_ = 1 / cell;
        side_ = static_cast<int64_t>(std::bit_ceil(static_cast<size_t>(2 * std::sqrt(entries))));
        cells_.assign(side_ * side_, {});
    }
    void clear() { std::ranges::for_each(cells_, &std::vector<uint32_t>::clear); }

    /// Calls `visit` with the entries of each cell that `box` reaches.
    template <class Visit>
    void each_cell(const Box& box, Visit visit) {
        const int64_t left = cell_of(box.low.x);
        const int64_t bottom = cell_of(box.low.y);
        const int64_t right = std::min(cell_of(box.high.x), left + side_ - 1);
        const int64_t top = std::min(cell_of(box.high.y), bottom + side_ - 1);
        for (int64_t y = bottom; y <= top; ++y) {
            for (int64_t x = left; x <= right; ++x) {
                visit(cells_[(y & (side_ - 1)) * side_ + (x & (side_ - 1))]);
            }
        }
    }
    void add(uint32_t entry, const Box& box) {
        each_cell(box, [&](std::vector<uint32_t>& cell) { cell.push_back(entry); });
    }
    void remove(uint32_t entry, const Box& box) {
        each_cell(box, [&](std::vector<uint32_t>& cell) { std::erase(cell, entry); });
    }

private:
    [[nodiscard]] int64_t cell_of(double metres) const {
        const double cell = std::floor(metres * per_metre_);
        return static_cast<int64_t>(cell > -1e18 ? std::min(cell, 1e18) : -1e18);  // Unlike a clamp, it takes NaN.
    }

    double per_metre_ = 1;
    int64_t side_ = 1;
    std::vector<std::vector<uint32_t>> cells_;
};

}  // namespace sluice
