#pragma once

#include <sluice/holder.h>

#include "elements/space/body.h"

namespace sluice {

/// Each item has a cell, which is settled when a mover first asks where to place it.
class Rack : public Holder, public Spatial {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;
    void on_timer(Timer& timer) override;
    void save(Archive& archive) override;

    Vec pick_offset(Item* item, Vec given) override;
    Vec place_offset(Item* item, Vec given) override;
    [[nodiscard]] std::optional<Pose> locate_item(const Item& item) const override;
    [[nodiscard]] Vec usual_size() const override { return {1.2 * bays_, 1, 1.2 * levels_}; }
    void describe(Look& look) const override;

protected:
    void on_enter(Item& item) override;
    void on_exit(Item& item) override;

private:
    struct Promise {
        uint64_t item;
        int64_t cell;
    };

    [[nodiscard]] bool has_free_cell() const { return !freed_.empty() || unused_ < int64_t{bays_} * levels_; }
    int64_t take_free_cell();
    /// The middle of a cell's floor.
    [[nodiscard]] Vec floor_of(int64_t cell) const;
    [[nodiscard]] Vec front_of(int64_t cell) const { return floor_of(cell) - Vec{0, body_->size().y / 2, 0}; }

    uint32_t bays_ = 1;
    uint32_t levels_ = 1;
    bool by_bay_ = false;
    uint32_t cell_slot_ = 0;
    Body* body_ = nullptr;
    Duration time_;

    int64_t unused_ = 0;          // No cell from this one on has been used. They are numbered in order of filling.
    std::vector<int64_t> freed_;  // A heap.
    std::vector<Promise> promises_;
};

}  // namespace sluice
