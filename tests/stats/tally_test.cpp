#include <gtest/gtest.h>
#include <sluice/random.h>
#include <sluice/tally.h>

#include <algorithm>
#include <any>
#include <cmath>
#include <map>
#include <string>

namespace sluice {
namespace {

double awkward_value(Stream& stream, int kind) {
    switch (kind) {
        case 0: return stream.exponential();
        case 1: return stream.normal();
        case 2: return stream.uniform() < 0.6 ? 0 : stream.exponential();
        case 3: return std::exp(100 * stream.normal());
        case 4: return -1000 - stream.uniform();
        default: return stream.uniform() < 0.1 ? std::copysign(INFINITY, stream.normal()) : stream.normal();
    }
}

TEST(Tally, PercentilesAreCloseAndIgnoreWhatCameBeforeClear) {
    Stream stream(1, 1, 1);
    Tally reused;
    for (int round = 0; round < 90; ++round) {
        const int kind = static_cast<int>(stream.below(6));
        std::vector<double> values(1 + stream.below(round % 2 == 0 ? 20 : 2000));
        Tally fresh;
        reused.clear();
        for (double& value : values) {
            value = awkward_value(stream, kind);
            fresh.add(value);
            reused.add(value);
        }
        std::sort(values.begin(), values.end());
        for (const size_t percent : {1, 7, 25, 50, 90, 95, 99, 100}) {
            const double exact = values[(percent * values.size() + 99) / 100 - 1];
            const double found = fresh.percentile(static_cast<double>(percent) / 100);
            ASSERT_TRUE(found == exact || std::abs(found / exact - 1) < 0.004) << found << " for " << exact;
            ASSERT_EQ(reused.percentile(static_cast<double>(percent) / 100), found);
        }
        const auto bins = fresh.bins();
        ASSERT_TRUE(std::ranges::equal(
            bins, reused.bins(), [](Tally::Bin a, Tally::Bin b) { return a.value == b.value && a.count == b.count; }));
        int64_t binned = 0;
        for (const Tally::Bin& bin : bins) binned += bin.count;
        ASSERT_EQ(binned, std::ssize(values));
        ASSERT_TRUE(std::ranges::is_sorted(bins, {}, &Tally::Bin::value));
    }
}

TEST(Tally, WholeNumbersAndConstantsAreExact) {
    Tally whole;
    Tally constant;
    for (int i = 0; i < 2000; ++i) {
        whole.add(i % 200);
        constant.add(0.3);
    }
    EXPECT_EQ(whole.percentile(0.5), 99);
    EXPECT_EQ(whole.percentile(0.99), 197);
    EXPECT_EQ(whole.mean(), 99.5);
    EXPECT_EQ(whole.sum(), 199'000);
    EXPECT_EQ(whole.min(), 0);
    EXPECT_EQ(whole.max(), 199);
    EXPECT_EQ(constant.percentile(0.9), 0.3);
}

TEST(Tally, ALongRunOfZerosStillCounts) {
    Tally tally;
    for (int i = 0; i < 1000; ++i) tally.add(i < 900 ? 0 : 1);
    EXPECT_EQ(tally.percentile(0.9), 0);
    EXPECT_EQ(tally.percentile(0.91), 1);
}

TEST(Tally, FiguresOfNothingAreUndefined) {
    const Tally tally;
    EXPECT_EQ(tally.count(), 0);
    EXPECT_EQ(tally.sum(), 0);
    for (const double figure : {tally.mean(), tally.min(), tally.max(), tally.percentile(0.5)}) {
        EXPECT_TRUE(std::isnan(figure));
    }
}

struct FieldArchive {
    template <class Field>
    void operator()(const char* name, Field& field) {
        if (loading) {
            field = std::any_cast<Field>(fields.at(name));
        } else {
            fields[name] = field;
        }
    }
    static void require(bool holds, const char* what) { EXPECT_TRUE(holds) << what; }

    std::map<std::string, std::any> fields;
    bool loading = false;
};

TEST(Tally, ARestoredTallyGoesOnTheSame) {
    for (const int before : {10, 3000}) {
        Stream stream;
        Tally original;
        for (int i = 0; i < before; ++i) original.add(stream.normal());
        FieldArchive archive;
        original.save(archive);
        archive.loading = true;
        Tally copy;
        copy.save(archive);
        for (int i = 0; i < 1000; ++i) {
            const double value = stream.normal();
            original.add(value);
            copy.add(value);
        }
        EXPECT_EQ(copy.mean(), original.mean());
        for (const double p : {0.0, 0.1, 0.5, 0.9, 1.0}) EXPECT_EQ(copy.percentile(p), original.percentile(p));
    }
}

}  // namespace
}  // namespace sluice
