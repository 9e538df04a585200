#include <gtest/gtest.h>
#include <sluice/estimate.h>

#include <initializer_list>

namespace sluice {
namespace {

Estimate estimate_of(std::initializer_list<double> values) {
    Moments moments;
    for (const double value : values) moments.add(value);
    return moments.estimate();
}

TEST(Estimate, UsesStudentsQuantile) {
    EXPECT_NEAR(estimate_of({1, 3}).half_width, 12.7062, 1e-4);
    const Estimate five = estimate_of({1e9 + 1, 1e9 + 2, 1e9 + 3, 1e9 + 4, 1e9 + 5});
    EXPECT_EQ(five.mean, 1e9 + 3);
    EXPECT_NEAR(five.half_width, 2.776445 * std::sqrt(2.5 / 5), 1e-6);
}

TEST(Estimate, EqualValuesHaveNoWidth) {
    const Estimate same = estimate_of({0.1, 0.1, 0.1});
    EXPECT_EQ(same.mean, 0.1);
    EXPECT_EQ(same.half_width, 0);
}

TEST(Estimate, UndefinedValuesAreLeftOut) {
    EXPECT_TRUE(std::isnan(estimate_of({NAN}).mean));
    EXPECT_EQ(estimate_of({NAN, 4}).mean, 4);
    EXPECT_TRUE(std::isnan(estimate_of({NAN, 4}).half_width));
}

TEST(Estimate, ZerosCanBeAddedTogether) {
    Moments moments;
    moments.add(3);
    moments.add(8);
    moments.add_zeros(3);
    EXPECT_DOUBLE_EQ(moments.estimate().mean, 2.2);
    EXPECT_DOUBLE_EQ(moments.estimate().half_width, estimate_of({0, 3, 0, 0, 8}).half_width);
}

TEST(Estimate, InfinityStaysInfinite) {
    EXPECT_EQ(estimate_of({1, INFINITY, 2, INFINITY}).mean, INFINITY);
    EXPECT_TRUE(std::isnan(estimate_of({1, INFINITY}).half_width));
}

}  // namespace
}  // namespace sluice
