// Records in the order of their stamps.
#pragma once

#include <sluice/archive.h>
#include <sluice/ticks.h>

#include <span>
#include <vector>

namespace sluice {

/// Within these bounds the difference of two stamps cannot overflow.
constexpr bool is_stamp(Tick time) { return time >= -last_tick / 20 && time <= too_late; }

/// They are its own, or borrowed from a table that all Runs share.
class Records {
public:
    Records() = default;
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    void set_width(size_t width) { width_ = width; }
    void borrow(std::span<const Tick> stamps, std::span<const double> values);

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] size_t width() const { return width_; }
    [[nodiscard]] size_t capacity() const { return capacity_; }
    [[nodiscard]] Tick stamp(size_t index) const { return stamps_[index]; }
    [[nodiscard]] Tick last_stamp() const { return stamps_[size_ - 1]; }
    /// For records of one number.
    [[nodiscard]] double scalar(size_t index) const { return values_[index]; }
    [[nodiscard]] std::span<const double> values(size_t index) const { return {values_ + index * width_, width_}; }
    /// How many are stamped `time` or earlier. It is quickest if the answer is near `guess`.
    [[nodiscard]] size_t count_through(Tick time, size_t guess) const;

    /// Adds a scalar if there is room and it discards nothing.
    bool try_append(Tick stamp, double value) {
        if (size_ == capacity_ || (size_ != 0 && last_stamp() >= stamp)) [[unlikely]] {
            return false;
        }
        own_stamps_[size_] = stamp;
        own_values_[size_++] = value;
        return true;
    }
    void append(Tick stamp, std::span<const double> values);
    /// Discards those stamped `stamp` or later, and appends.
    void put(Tick stamp, std::span<const double> values);
    /// Drops the first `count`, and leaves as much room again as the rest take, so that dropping stays cheap.
    void drop(size_t count);
    void clear() { size_ = 0; }
    void save(Archive& archive);

private:
    void reserve(size_t capacity);

    const Tick* stamps_ = nullptr;
    const double* values_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
    size_t width_ = 1;
    std::vector<Tick> own_stamps_;
    std::vector<double> own_values_;
};

}  // namespace sluice
