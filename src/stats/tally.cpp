#include <sluice/tally.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace sluice {
namespace {

/// A list this long takes about half the memory of typical bins.
constexpr size_t most_listed = 512;
constexpr int64_t bins_per_doubling = 128;
constexpr int64_t infinite_key = 2047 * bins_per_doubling;

/// How many of `counts` are passed before their running sum exceeds `rank`.
template <class Iterator>
int64_t bins_before(Iterator begin, Iterator end, int64_t rank) {
    // Whole blocks first: their sums vectorise, and short replications ask for percentiles thousands of times a second.
    constexpr int block = 16;
    Iterator at = begin;
    for (; end - at >= block; at += block) {
        const int64_t inside = std::accumulate(at, at + block, int64_t{0});
        if (inside > rank) break;
        rank -= inside;
    }
    for (; at != end && *at <= rank; ++at) rank -= *at;
    return at - begin;
}

}  // namespace

void Tally::Side::add(double magnitude) {
    const int64_t key = key_of(magnitude);
    if (key >= infinite_key) {
        ++infinite;
        return;
    }
    if (counts.empty()) first = key;
    const auto size = static_cast<int64_t>(counts.size());
    const int64_t slack = 4 + size / 8;
    if (key < first) {
        const int64_t lowest = std::max<int64_t>(1, key - slack);
        counts.reserve(size + first - lowest);
        counts.insert(counts.begin(), first - lowest, 0);
        first = lowest;
    } else if (key >= first + size) {
        const int64_t needed = std::min(infinite_key, key + slack) - first;
        counts.reserve(needed);
        counts.resize(needed);
    }
    ++counts[key - first];
}

void Tally::Side::clear() {
    // One freak observation should not slow every later replication.
    if (counts.size() > 64 * bins_per_doubling) counts = std::vector<int64_t>();
    std::fill(counts.begin(), counts.end(), 0);
    infinite = 0;
}

int64_t Tally::Side::total() const { return std::accumulate(counts.begin(), counts.end(), infinite); }

double Tally::Side::from_low(int64_t rank) const {
    const int64_t index = bins_before(counts.begin(), counts.end(), rank);
    return index == std::ssize(counts) ? infinity : value_of(first + index);
}

double Tally::Side::from_high(int64_t rank) const {
    if (rank < infinite) return infinity;
    return value_of(first + std::ssize(counts) - 1 - bins_before(counts.rbegin(), counts.rend(), rank - infinite));
}

double Tally::bin_of(double value) {
    if (std::isnan(value)) return infinity;
    const int64_t key = key_of(std::abs(value));
    return key == 0 ? 0 : std::copysign(value_of(key), value);
}

void Tally::add_elsewhere(double value) {
    const bool all_listed = std::ssize(listed_) == count_ - 1;
    if (!binned() && all_listed && listed_.size() < most_listed) {
        listed_.push_back(bin_of(value));
        return;
    }
    if (!listed_.empty()) {
        for (const double earlier : listed_) add_to_bins(earlier);
        listed_ = std::vector<double>();
    }
    add_to_bins(bin_of(value));
}

void Tally::add_to_bins(double value) {
    if (value == 0) {
        ++zeros_;
    } else {
        (value > 0 ? positive_ : negative_).add(std::abs(value));
    }
}

bool Tally::is_sound() const {
    const auto in_range = [](const Side& side) {
        return side.first >= 0 && side.first <= infinite_key - std::ssize(side.counts);
    };
    const bool all_listed = std::ssize(listed_) == count_ && listed_.size() <= most_listed && !binned() &&
                            std::ranges::all_of(listed_, [](double bin) { return bin_of(bin) == bin; });
    __int128_t in_bins = 0;
    bool negative = false;
    const auto count_bin = [&](int64_t count) {
        in_bins += count;
        negative = negative || count < 0;
    };
    std::ranges::for_each(positive_.counts, count_bin);
    std::ranges::for_each(negative_.counts, count_bin);
    std::ranges::for_each(std::array{zeros_, positive_.infinite, negative_.infinite}, count_bin);
    return !negative && count_ < INT64_MAX / 2 && in_range(positive_) && in_range(negative_) &&
           (listed_.empty() ? in_bins == count_ : all_listed && in_bins <= count_);
}

void Tally::clear() {
    count_ = 0;
    sum_ = 0;
    min_ = infinity;
    max_ = -infinity;
    zeros_ = 0;
    listed_.clear();
    positive_.clear();
    negative_.clear();
}

double Tally::bin_at(int64_t rank) const {
    if (!listed_.empty()) {
        std::array<double, most_listed> copy;
        auto* const end = std::copy_n(listed_.begin(), std::min(listed_.size(), most_listed), copy.begin());
        std::nth_element(copy.begin(), copy.begin() + rank, end);
        return copy[rank];
    }
    const int64_t negatives = min_ < 0 ? negative_.total() : 0;
    if (rank < negatives) return -negative_.from_high(rank);
    if (rank < negatives + zeros_) return 0;
    // Times spread over far more bins below their median than above it.
    const int64_t above = count_ - 1 - rank;
    return above <= 2 * rank ? positive_.from_high(above) : positive_.from_low(rank - negatives - zeros_);
}

double Tally::percentile(double p) const {
    if (count_ == 0 || min_ > max_) return undefined;
    // The allowance keeps 0.07 * 100, which is a hair over 7, from counting as 8.
    const double wanted = std::ceil(p * static_cast<double>(count_) * (1 - 1e-15));
    if (!(wanted > 1)) return min_;
    if (wanted >= static_cast<double>(count_)) return max_;
    return std::clamp(bin_at(static_cast<int64_t>(wanted) - 1), min_, max_);
}

std::vector<Tally::Bin> Tally::bins() const {
    std::vector<Bin> found;
    const auto put = [&](double value, int64_t count) {
        if (count == 0) return;
        if (found.empty() || found.back().value != value) found.push_back({value, 0});
        found.back().count += count;
    };
    std::vector<double> sorted = listed_;
    std::sort(sorted.begin(), sorted.end());
    for (const double value : sorted) put(value, 1);

    put(-infinity, negative_.infinite);
    for (int64_t i = std::ssize(negative_.counts) - 1; i >= 0; --i) {
        put(-value_of(negative_.first + i), negative_.counts[i]);
    }
    put(0, zeros_);
    for (int64_t i = 0; i < std::ssize(positive_.counts); ++i) put(value_of(positive_.first + i), positive_.counts[i]);
    put(infinity, positive_.infinite);
    return found;
}

}  // namespace sluice
