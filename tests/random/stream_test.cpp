#include <gtest/gtest.h>
#include <sluice/random.h>

#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <type_traits>

namespace sluice {
namespace {

static_assert(sizeof(Stream) == 16 && std::is_trivially_copyable_v<Stream>);

TEST(Stream, FollowsXoroshiro128PlusPlus) {
    Stream stream;
    stream.state() = {1, 2};
    EXPECT_EQ(stream.next(), 393217U);
    EXPECT_EQ(stream.next(), 669327710093319U);
    EXPECT_EQ(stream.next(), 1732421326133921491U);
}

TEST(Stream, NeighbouringSeedsReplicationsAndKeysAllDiffer) {
    std::set<uint64_t> firsts;
    for (uint64_t i = 0; i < 27'000; ++i) firsts.insert(Stream(i % 30, i / 30 % 30, i / 900).next());
    EXPECT_EQ(firsts.size(), 27'000U);
}

// Short replications use only the start of each stream, so the first draws of neighbours must look independent.
TEST(Stream, FirstDrawsOfNeighboursAreIndependent) {
    const std::function<Stream(uint64_t)> families[] = {
        [](uint64_t i) { return Stream(i, 1, 1); },
        [](uint64_t i) { return Stream(1, i, 1); },
        [](uint64_t i) { return Stream(1, 1, i); },
        [](uint64_t i) { return Stream(1, 1, stream_key(0, "desk" + std::to_string(i))); },
    };
    for (const auto& family : families) {
        constexpr int pairs = 25'600;
        std::array<double, 256> cells{};
        for (uint64_t i = 0; i < pairs; ++i) ++cells[family(2 * i).below(16) * 16 + family(2 * i + 1).below(16)];
        double chi_square = 0;
        for (const double seen : cells) chi_square += (seen - 100) * (seen - 100) / 100;
        EXPECT_NEAR(chi_square, 255, 4 * std::sqrt(2 * 255));
    }
}

TEST(Stream, KeysTellPathsApart) {
    const std::set<uint64_t> keys = {
        stream_key(stream_key(0, "ab"), "c"),
        stream_key(stream_key(0, "a"), "bc"),
        stream_key(stream_key(0, "c"), "ab"),
        stream_key(0, "abc"),
        stream_key(1, "abc"),
        stream_key(0, ""),
        stream_key(0, uint64_t{0}),
        stream_key(0, "a long name of an element 1"),
        stream_key(0, "a long name of an element 2"),
    };
    EXPECT_EQ(keys.size(), 9U);
}

}  // namespace
}  // namespace sluice
