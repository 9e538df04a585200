// Random streams and the draws made from them. Written here because the standard library's differ between platforms.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace sluice {

namespace detail {

constexpr uint64_t golden_step = 0x9E3779B97F4A7C15U;

/// SplitMix64's mix, for a word or a vector of them: one to one, and every bit of the input reaches every bit of the
/// output. Each `key` gives another such function.
template <class Word>
[[gnu::always_inline]] constexpr void mix(Word& x, uint64_t key) {
    x = ((x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U) ^ key;
    x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
    x ^= x >> 31U;
}

constexpr uint64_t scramble(uint64_t x) {
    x += golden_step;
    mix(x, 0);
    return x;
}

/// A falling density covered by layers of equal area (Marsaglia and Tsang). Layer i is `edge[i]` wide and lies
/// wholly under the density as far as `edge[i + 1]`. Layer 0 includes the tail.
struct Ziggurat {
    static constexpr size_t layers = 512;
    std::array<double, layers + 1> edge;
    std::array<double, layers + 1> density;
};

extern const Ziggurat exponential_ziggurat;

/// The top 53 bits as a number in [0, 1).
inline double fraction(uint64_t bits) { return static_cast<double>(static_cast<int64_t>(bits >> 11U)) * 0x1p-53; }

}  // namespace detail

/// The key of a stream's child, by name or by number. The same on every platform.
uint64_t stream_key(uint64_t parent, std::string_view text);
constexpr uint64_t stream_key(uint64_t parent, uint64_t n) { return detail::scramble(detail::scramble(parent) ^ n); }

/// One sequence of random numbers: xoroshiro128++ (Blackman and Vigna). Small, so that every draw can have its own.
class Stream {
public:
    Stream() = default;
    Stream(uint64_t base, uint64_t replication, uint64_t key) { seed(base, replication, key); }

    void seed(uint64_t base, uint64_t replication, uint64_t key) {
        const uint64_t run = stream_key(base, replication);
        state_[0] = detail::scramble(run + key);
        state_[1] = detail::scramble(run ^ state_[0]) | static_cast<uint64_t>(state_[0] == 0);  // never all zero
    }

    /// What `next` will give.
    [[nodiscard]] uint64_t peek() const { return std::rotl(state_[0] + state_[1], 17) + state_[0]; }

    uint64_t next() {
        const uint64_t first = state_[0];
        const uint64_t mixed = state_[1] ^ first;
        const uint64_t result = peek();
        state_[0] = std::rotl(first, 49) ^ mixed ^ (mixed << 21U);
        state_[1] = std::rotl(mixed, 28);
        return result;
    }

    /// In [0, 1).
    double uniform() { return detail::fraction(next()); }

    /// A whole number from 0 to n - 1, without bias (Lemire). n must be above 0.
    uint64_t below(uint64_t n) {
        auto product = static_cast<__uint128_t>(next()) * n;
        if (static_cast<uint64_t>(product) < n) [[unlikely]] {
            while (static_cast<uint64_t>(product) < (0 - n) % n) product = static_cast<__uint128_t>(next()) * n;
        }
        return static_cast<uint64_t>(product >> 64U);
    }

    /// With mean 1.
    [[gnu::always_inline]] double exponential() {
        const uint64_t bits = next();
        const size_t layer = bits % detail::Ziggurat::layers;
        const double x = detail::fraction(bits) * detail::exponential_ziggurat.edge[layer];
        return x < detail::exponential_ziggurat.edge[layer + 1] ? x : exponential_at_edge(layer, x);
    }

    /// With mean 0 and standard deviation 1.
    double normal();

    std::array<uint64_t, 2>& state() { return state_; }
    const std::array<uint64_t, 2>& state() const { return state_; }

private:
    [[gnu::noinline, gnu::cold]] double exponential_at_edge(size_t layer, double x);

    std::array<uint64_t, 2> state_ = {1, 2};
};

/// The draws of the script language. The caller checks that the arguments are finite and in range.
namespace draw {

inline double exponential(Stream& stream, double mean) { return mean * stream.exponential(); }
inline double uniform(Stream& stream, double low, double high) { return low + (high - low) * stream.uniform(); }
inline double normal(Stream& stream, double mean, double sd) { return mean + sd * stream.normal(); }
inline double bernoulli(Stream& stream, double p) { return stream.uniform() < p ? 1 : 0; }

/// Takes the mean and standard deviation of the variable itself. Keep one to convert them only once.
struct Lognormal {
    Lognormal(double mean, double sd);
    double operator()(Stream& stream) const;

    double median;
    double sigma;
};

inline double lognormal(Stream& stream, double mean, double sd) { return Lognormal(mean, sd)(stream); }
double triangular(Stream& stream, double low, double mode, double high);
/// The sum of k exponentials; `mean` is that of the sum.
double erlang(Stream& stream, double k, double mean);
double gamma(Stream& stream, double shape, double scale);
double weibull(Stream& stream, double shape, double scale);
double beta(Stream& stream, double a, double b);
double poisson(Stream& stream, double mean);

/// Fills `out`, whose size is a multiple of `block`, with exponential draws rounded to whole numbers, none above
/// `most`. They are made from the stream's state as a counter and a key, and `skip_exponentials` moves on, or back,
/// among them.
constexpr size_t block = 8;
void exponentials(const Stream& stream, double mean, double most, std::span<int64_t> out);
/// The same numbers, without the vector instructions that only some processors have.
void exponentials_portably(const Stream& stream, double mean, double most, std::span<int64_t> out);
inline void skip_exponentials(Stream& stream, int64_t count) {
    stream.state()[0] += static_cast<uint64_t>(count) * detail::golden_step;
}

/// An index, drawn in proportion to the weights. None may be negative, and their sum must be above 0.
size_t weighted(Stream& stream, std::span<const double> weights);
/// The same draw from the weights' running sums, in logarithmic time.
size_t cumulative(Stream& stream, std::span<const double> sums);

}  // namespace draw

}  // namespace sluice
