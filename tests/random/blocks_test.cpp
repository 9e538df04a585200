#include <gtest/gtest.h>
#include <sluice/random.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace sluice {
namespace {

constexpr double block_mean = 1e12;

std::vector<int64_t> draw_block(const Stream& stream, size_t count, double most = 1e18) {
    std::vector<int64_t> draws(count);
    draw::exponentials(stream, block_mean, most, draws);
    return draws;
}

TEST(Blocks, FollowTheExponentialIntoBothTails) {
    const std::vector<int64_t> draws = draw_block(Stream(1, 1, 1), 2'000'000);
    for (const double x : {1e-5, 0.001, 0.1, 0.34, 0.69, 1.0, 2.0, 5.0, 9.0, 12.0}) {
        const auto seen =
            std::ranges::count_if(draws, [x](int64_t each) { return each <= std::llround(x * block_mean); });
        const double p = -std::expm1(-x);
        EXPECT_NEAR(static_cast<double>(seen), 2e6 * p, 4.5 * std::sqrt(2e6 * p * (1 - p))) << "at " << x;
    }
}

TEST(Blocks, AgreeWithTheLibraryLogarithm) {
    const Stream stream(3, 2, 1);
    const std::vector<int64_t> draws = draw_block(stream, 80'000);
    for (size_t i = 0; i < draws.size(); ++i) {
        uint64_t bits = stream.state()[0] + i * detail::golden_step;
        detail::mix(bits, stream.state()[1]);
        const double uniform = (static_cast<double>(bits >> 12U) + 0.5) * 0x1p-52;
        ASSERT_NEAR(static_cast<double>(draws[i]), -block_mean * std::log(uniform), 0.6) << "draw " << i;
    }
}

TEST(Blocks, AreTheSameWithAnyInstructions) {
    const Stream stream(5, 1, 9);
    std::vector<int64_t> portable(80'000);
    draw::exponentials_portably(stream, block_mean, 1e18, portable);
    EXPECT_EQ(portable, draw_block(stream, portable.size()));
}

TEST(Blocks, DoNotDependOnWhereOneEnds) {
    Stream stream(7, 1, 1);
    const std::vector<int64_t> whole = draw_block(stream, 64);
    draw::skip_exponentials(stream, 20);
    draw::skip_exponentials(stream, -7);
    EXPECT_EQ(draw_block(stream, 16), std::vector(whole.begin() + 13, whole.begin() + 29));
}

TEST(Blocks, StopAtTheMost) { EXPECT_EQ(std::ranges::max(draw_block(Stream(1, 1, 1), 64, 1e12)), 1'000'000'000'000); }

TEST(Blocks, AreUncorrelatedWithinAndBetweenStreams) {
    constexpr size_t count = 400'000;
    const std::vector<int64_t> first = draw_block(Stream(1, 1, 1), count + 8);
    const auto correlation = [&](const std::vector<int64_t>& other, size_t lag) {
        double sum = 0;
        for (size_t i = 0; i < count; ++i) {
            sum += (static_cast<double>(first[i]) / block_mean - 1) *
                   (static_cast<double>(other[i + lag]) / block_mean - 1);
        }
        return sum / count;
    };
    const double allowed = 4.5 / std::sqrt(count);
    for (const size_t lag : {1, 2, 8}) {
        EXPECT_NEAR(correlation(first, lag), 0, allowed) << "lag " << lag;
    }
    for (const Stream& neighbour : {Stream(2, 1, 1), Stream(1, 2, 1), Stream(1, 1, 2)}) {
        EXPECT_NEAR(correlation(draw_block(neighbour, count), 0), 0, allowed);
    }
}

}  // namespace
}  // namespace sluice
