// A summary of any number of observations, in bounded memory.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

namespace sluice {

/// Keeps the count, sum and extremes exactly, and percentiles within 0.4%.
///
/// An observation's bin is the observation rounded to 8 significant bits, so whole numbers up to 256 keep their value.
/// The first few hundred are only listed, which keeps a little-used tally small. Figures never depend on which form
/// is in use, nor on what the tally held before `clear`.
class Tally {
public:
    struct Bin {
        double value;  ///< Every observation in the bin is within 0.4% of this.
        int64_t count;
    };

    void add(double value) {
        if (!add_if_quick(value)) [[unlikely]] {
            count_in(value);
            add_elsewhere(value);
        }
    }
    /// Adds nothing, and gives false, if the value has no bin ready for it.
    bool add_if_quick(double value) {
        const auto index = static_cast<uint64_t>(key_of(value) - positive_.first);
        if (index >= positive_.counts.size()) [[unlikely]] {
            return false;
        }
        ++positive_.counts[index];
        count_in(value);
        return true;
    }

    /// Forgets the observations and keeps the memory.
    void clear();

    int64_t count() const { return count_; }
    double sum() const { return sum_; }
    /// This and the figures below are NaN when there are no observations.
    double mean() const { return count_ == 0 ? undefined : sum_ / static_cast<double>(count_); }
    double min() const { return count_ == 0 ? undefined : min_; }
    double max() const { return count_ == 0 ? undefined : max_; }
    /// The least observation that a share `p` (0 to 1) of them do not exceed.
    double percentile(double p) const;
    /// The bins that hold anything, lowest first.
    std::vector<Bin> bins() const;

    /// Writes the state to an archive, or reads it from one.
    template <class Archive>
    void save(Archive& archive) {
        archive("count", count_);
        archive("sum", sum_);
        archive("min", min_);
        archive("max", max_);
        archive("zeros", zeros_);
        archive("listed", listed_);
        archive("positive_first", positive_.first);
        archive("positive_counts", positive_.counts);
        archive("positive_infinite", positive_.infinite);
        archive("negative_first", negative_.first);
        archive("negative_counts", negative_.counts);
        archive("negative_infinite", negative_.infinite);
        archive.require(is_sound(), "a tally does not add up");
    }

private:
    static constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
    static constexpr double infinity = std::numeric_limits<double>::infinity();
    /// Of a double's 52 fraction bits, all but 7.
    static constexpr unsigned dropped_bits = 45;

    /// The bins of one sign, by magnitude.
    struct Side {
        void add(double magnitude);
        void clear();
        int64_t total() const;
        /// The bin of the observation that has `rank` others before it, counting from the low or the high end.
        double from_low(int64_t rank) const;
        double from_high(int64_t rank) const;

        int64_t first = 0;  ///< The key of counts[0].
        std::vector<int64_t> counts;
        int64_t infinite = 0;
    };

    /// Rises with a positive value. Zero's is below every bin's, and a negative value's is above.
    static int64_t key_of(double value) {
        return static_cast<int64_t>((std::bit_cast<uint64_t>(value) + (uint64_t{1} << (dropped_bits - 1))) >>
                                    dropped_bits);
    }
    static double value_of(int64_t key) { return std::bit_cast<double>(static_cast<uint64_t>(key) << dropped_bits); }
    static double bin_of(double value);

    bool is_sound() const;
    void count_in(double value) {
        ++count_;
        sum_ += value;
        min_ = value < min_ ? value : min_;
        max_ = value > max_ ? value : max_;
    }
    void add_elsewhere(double value);
    void add_to_bins(double value);
    bool binned() const { return !positive_.counts.empty() || !negative_.counts.empty(); }
    double bin_at(int64_t rank) const;

    int64_t count_ = 0;
    double sum_ = 0;
    double min_ = infinity;
    double max_ = -infinity;
    Side positive_;
    int64_t zeros_ = 0;
    Side negative_;
    std::vector<double> listed_;  ///< When not empty, holds the bin of every observation.
};

}  // namespace sluice
