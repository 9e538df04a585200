#include "elements/stepped/records.h"

#include <algorithm>

namespace sluice {

void Records::borrow(std::span<const Tick> stamps, std::span<const double> values) {
    stamps_ = stamps.data();
    values_ = values.data();
    size_ = stamps.size();
}

size_t Records::count_through(Tick time, size_t guess) const {
    guess = std::min(guess, size_);
    if (guess != 0 && stamps_[guess - 1] > time) {
        return static_cast<size_t>(std::upper_bound(stamps_, stamps_ + guess, time) - stamps_);
    }
    constexpr size_t near = 4;
    for (const size_t last = std::min(guess + near, size_); guess < last; ++guess) {
        if (stamps_[guess] > time) {
            return guess;
        }
    }
    return static_cast<size_t>(std::upper_bound(stamps_ + guess, stamps_ + size_, time) - stamps_);
}

void Records::reserve(size_t capacity) {
    if (capacity > capacity_) {
        capacity_ = capacity;
        own_stamps_.resize(capacity);
        own_values_.resize(capacity * width_);
        stamps_ = own_stamps_.data();
        values_ = own_values_.data();
    }
}

void Records::append(Tick stamp, std::span<const double> values) {
    if (size_ == capacity_) {
        reserve(2 * size_ + 2);
    }
    own_stamps_[size_] = stamp;
    std::ranges::copy(values, own_values_.data() + size_++ * width_);
}

void Records::put(Tick stamp, std::span<const double> values) {
    size_ = count_through(stamp - 1, size_);
    append(stamp, values);
}

void Records::drop(size_t count) {
    if (count != 0) {
        std::copy(stamps_ + count, stamps_ + size_, own_stamps_.data());
        std::copy(values_ + count * width_, values_ + size_ * width_, own_values_.data());
        size_ -= count;
    }
    constexpr size_t fewest_scalars = 16;
    reserve(std::max(2 * size_, fewest_scalars / width_));
}

void Records::save(Archive& archive) {
    std::vector<Tick> stamps(stamps_, stamps_ + size_);
    std::vector<double> values(values_, values_ + size_ * width_);
    archive("stamps", stamps);
    archive("values", values);
    if (!archive.loading()) {
        return;
    }
    archive.require(values.size() == stamps.size() * width_, "its records have another shape");
    archive.require(std::ranges::is_sorted(stamps) && std::ranges::all_of(stamps, is_stamp),
                    "a record's stamp is wrong");
    clear();
    for (size_t index = 0; index < stamps.size(); ++index) {
        append(stamps[index], std::span(values).subspan(index * width_, width_));
    }
}

}  // namespace sluice
