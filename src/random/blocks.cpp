// Exponential draws, eight at a time.
#include <sluice/random.h>

#include <cstring>
#include <numbers>

namespace sluice::draw {
namespace {

using Words [[gnu::vector_size(block * sizeof(uint64_t))]] = uint64_t;
using Wholes [[gnu::vector_size(block * sizeof(uint64_t))]] = int64_t;
using Numbers [[gnu::vector_size(block * sizeof(double))]] = double;

constexpr uint64_t bits_of_one = std::bit_cast<uint64_t>(1.0);
constexpr unsigned fraction_bits = 52;

/// Replaces each number, above 0, by its logarithm, to 13 digits. It takes only operations that IEEE 754 defines
/// exactly, so the result is the same with any instructions.
[[gnu::always_inline]] inline void take_logarithms(Numbers& x) {
    // x = m 2^e, with m between the roots of 1/2 and 2.
    const auto bits = reinterpret_cast<Words>(x);
    const Words biased = (bits + (bits_of_one - std::bit_cast<uint64_t>(std::numbers::sqrt2 / 2))) >> fraction_bits;
    const Numbers e = reinterpret_cast<Numbers>(biased | std::bit_cast<uint64_t>(0x1p52)) - (0x1p52 + 1023);
    const auto m = reinterpret_cast<Numbers>(bits + bits_of_one - (biased << fraction_bits));
    // log m = 2 atanh s, by its series.
    const Numbers s = (m - 1) / (m + 1);
    const Numbers z = s * s;
    const Numbers z2 = z * z;
    const Numbers low = (2 + 2.0 / 3 * z) + (2.0 / 5 + 2.0 / 7 * z) * z2;
    const Numbers high = (2.0 / 9 + 2.0 / 11 * z) + (2.0 / 13 + 2.0 / 15 * z) * z2;
    x = e * std::numbers::ln2 + s * (low + high * (z2 * z2));
}

[[gnu::always_inline]] inline void fill_block(const Stream& stream, double mean, double most, std::span<int64_t> out) {
    Words counters = Words{0, 1, 2, 3, 4, 5, 6, 7} * detail::golden_step + stream.state()[0];
    const uint64_t key = stream.state()[1];
    for (size_t at = 0; at < out.size(); at += block, counters += block * detail::golden_step) {
        Words bits = counters;
        detail::mix(bits, key);
        Numbers x = reinterpret_cast<Numbers>(bits >> (64 - fraction_bits) | bits_of_one) - (1 - 0x1p-53);
        take_logarithms(x);
        x = 0.5 - mean * x;
        const auto rounded = __builtin_convertvector(x < most ? x : most, Wholes);
        std::memcpy(&out[at], &rounded, sizeof rounded);
    }
}

#ifdef __x86_64__
[[gnu::target("avx512f,avx512dq")]] void fill_block_avx512(const Stream& stream, double mean, double most,
                                                           std::span<int64_t> out) {
    fill_block(stream, mean, most, out);
}

[[gnu::target("avx2")]] void fill_block_avx2(const Stream& stream, double mean, double most, std::span<int64_t> out) {
    fill_block(stream, mean, most, out);
}
#endif

}  // namespace

void exponentials_portably(const Stream& stream, double mean, double most, std::span<int64_t> out) {
    fill_block(stream, mean, most, out);
}

void exponentials(const Stream& stream, double mean, double most, std::span<int64_t> out) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq")) {
        return fill_block_avx512(stream, mean, most, out);
    }
    if (__builtin_cpu_supports("avx2")) {
        return fill_block_avx2(stream, mean, most, out);
    }
#endif
    exponentials_portably(stream, mean, most, out);
}

}  // namespace sluice::draw
