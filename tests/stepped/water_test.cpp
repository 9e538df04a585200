// Water is neither made nor lost, whatever the parameters, the steps and the weather.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sluice/random.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/models.h"

namespace sluice {
namespace {

/// Every water element, with parameters that scale with `a` and `b`, which lie between 0 and 1.
constexpr std::string_view whole_river = R"y(
time_unit: h
elements:
  sky:
    type: stepper
    step: 3
    outputs: {rain: {kind: total, unit: mm}, pet: {kind: total, unit: mm}, air: ~, wish: ~}
    on_step: |
      send(rain, bernoulli(0.2) * exponential(8)); send(pet, uniform(0, 0.6))
      send(air, 8 * sin(now / 50)); send(wish, uniform(0, 30))
  snow: {type: snow, step: 6, melt_factor: 6 * a, initial: 30 * b}
  gr4j: {type: gr4j, area: 90, x1: 10 + 900 * a^3, x2: 16 * b - 12, x3: 5 + 200 * b, x4: 12 + 100 * a}
  kimura: {type: storage_function, area: 20, step: 2, k: 10 + 40 * a, p: 0.3 + 0.7 * b, lag: 7 * a, first_ratio: b,
           saturation: 60, baseflow: a / 10}
  tanks: {type: tanks, area: 30, step: 4, tanks: [{outlets: [{height: 9, rate: a}, {rate: b}], drain: 1}, {drain: b}]}
  scs: {type: curve_number, area: 15, step: 1, cn: 50 + 50 * a, lag: 9 * b}
  lag: {type: lag, step: 2, lag: 11 * a}
  muskingum: {type: muskingum, step: 1.5, k: 3 + a, x: 0.3 * b, subreaches: 2}
  wave: {type: kinematic_wave, step: 1, length: 2e4, width: 20, slope: 0.001 + a / 500, cells: 4}
  meeting: {type: confluence, step: 1}
  cunge: {type: muskingum_cunge, step: 1, length: 4e4, width: 30, slope: 0.001, reference_flow: 20 + 50 * b}
  late: {type: lag, step: 1, lag: 5 * b, initial_outflow: 3}
  weir: {type: diversion, step: 1, threshold: 5 * a, share: b}
  dam:
    type: reservoir
    step: 1
    initial_level: 110 + 18 * a
    curve:
      file: CURVE
      level: {column: level_m}
      storage: {column: storage_hm3, unit: hm3}
      outflow: {column: outlet_m3s, unit: m3/s}
      spill: {column: spillway_m3s}
connect:
  - {from: sky.rain, to: [snow, kimura, tanks, scs]}
  - {from: sky.pet, to: [gr4j.pet, tanks.pet]}
  - sky.air -> snow.temperature
  - snow -> gr4j
  - gr4j.discharge -> muskingum -> meeting
  - kimura.discharge -> lag -> meeting
  - tanks.discharge -> wave -> meeting
  - scs.discharge -> meeting -> cunge -> late -> weir -> dam
  - sky.wish -> dam.release
)y";

TEST(Water, EveryBalanceCloses) {
    std::string body(whole_river);
    body.replace(body.find("CURVE"), 5, SLUICE_SOURCE_DIR "/examples/data/dam_curve.csv");
    Stream random;
    for (int seed = 1; seed <= 12; ++seed) {
        random.seed(seed, 1, 0);
        const std::string head =
            fmt::format("parameters: {{a: {}, b: {}}}\nrun: {{until: 720, warmup: {}, seed: {}, replications: 1}}",
                        random.uniform(), random.uniform(), seed % 2 * 48, seed);
        SCOPED_TRACE(head);
        const test::Ran ran = test::run_text(head + body);
        for (const std::string name : {"snow", "gr4j", "kimura", "tanks", "scs", "lag", "muskingum", "wave", "meeting",
                                       "cunge", "late", "weir", "dam"}) {
            EXPECT_GT(ran[name + ".balance.inflow"], 0) << name;
            EXPECT_NEAR(ran[name + ".balance.error"], 0, 1e-9) << name;
        }
        // Links lose nothing either, between steps and kinds that differ.
        const auto expect_passed = [&](const std::string& from, const std::string& to, double scale) {
            EXPECT_NEAR(ran[to + ".balance.inflow"] / ran[from + ".balance.outflow"] / scale, 1, 1e-9) << to;
        };
        expect_passed("snow", "gr4j", 1);
        expect_passed("gr4j", "muskingum", 90'000);
        expect_passed("tanks", "wave", 30'000);
        expect_passed("cunge", "late", 1);
        expect_passed("weir", "dam", 1e-6);
    }
}

/// GR4J's equations as they are published, with none of the element's shortcuts.
std::vector<double> plain_gr4j(const std::array<double, 4>& x, const std::vector<double>& rain, double pet) {
    const auto slow_curve = [&](double t) { return std::pow(std::clamp(t / x[3], 0.0, 1.0), 2.5); };
    const auto quick_curve = [&](double t) { return t < x[3] ? slow_curve(t) / 2 : 1 - slow_curve(2 * x[3] - t) / 2; };
    double s = 0.3 * x[0];
    double r = 0.5 * x[2];
    std::vector<double> effective;
    std::vector<double> flows;
    for (const double p : rain) {
        const double t = std::tanh(std::abs(p - pet) / x[0]);
        const double fill = s / x[0];
        const double stored = p > pet ? x[0] * (1 - fill * fill) * t / (1 + fill * t) : 0;
        s += stored - (p > pet ? 0 : s * (2 - fill) * t / (1 + (1 - fill) * t));
        const double percolation = s * (1 - std::pow(1 + std::pow(4 * s / (9 * x[0]), 4), -0.25));
        s -= percolation;
        effective.insert(effective.begin(), percolation + std::max(p - pet, 0.0) - stored);
        double slow = 0;
        double quick = 0;
        for (int age = 0; age < std::ssize(effective) && age < 2 * x[3]; ++age) {
            slow += 0.9 * effective[age] * (slow_curve(age + 1) - slow_curve(age));
            quick += 0.1 * effective[age] * (quick_curve(age + 1) - quick_curve(age));
        }
        const double exchange = x[1] * std::pow(r / x[2], 3.5);
        r = std::max(r + slow + exchange, 0.0);
        const double routed = r * (1 - std::pow(1 + std::pow(r / x[2], 4), -0.25));
        r -= routed;
        flows.push_back(routed + std::max(quick + exchange, 0.0));
    }
    return flows;
}

TEST(Water, Gr4jFollowsItsEquations) {
    for (const std::array<double, 4>& x :
         {std::array<double, 4>{350, 0.5, 90, 1.7}, {10, -5, 10, 0.5}, {60, 5, 12, 9.3}, {2500, -5, 1000, 4}}) {
        const test::Ran ran = test::run_text(fmt::format(R"y(
time_unit: h
run: {{until: 400 d, replications: 1}}
elements:
  sky:
    type: stepper
    step: 1 d
    outputs: {{rain: {{kind: total}}, pet: {{kind: total}}}}
    on_step: send(rain, bernoulli(0.4) * exponential(15)); send(pet, 2)
  basin: {{type: gr4j, x1: {}, x2: {}, x3: {}, x4: {} d}}
connect: [sky.rain -> basin.rain, sky.pet -> basin.pet]
watch: [sky.rain, basin.flow]
)y",
                                                         x[0], x[1], x[2], x[3]));
        const std::vector<double> expected = plain_gr4j(x, ran.values("sky.rain"), 2);
        const std::vector<double> flows = ran.values("basin.flow");
        ASSERT_EQ(flows.size(), 400);
        for (size_t day = 0; day < flows.size(); ++day) {
            ASSERT_NEAR(flows[day], expected.at(day), 1e-10) << "x1 " << x[0] << ", day " << day;
        }
    }
}

TEST(Water, BatchesChangeNoBit) {
    const auto flows = [](const std::string& control) {
        const test::Ran ran =
            test::run_text("run: {until: 700, warmup: 101, replications: 1, control: " + control + R"y(}
time_unit: d
elements:
  sky:
    type: stepper
    step: 1
    outputs: {rain: {kind: total, unit: cm}, pet: {kind: total}}
    on_step: send(rain, bernoulli(0.4) * exponential(1)); send(pet, 2)
  basin: {type: gr4j, area: 7, x1: 200, x2: -1, x3: 80, x4: 2.3}
  reach: {type: lag, step: 1, lag: 2}
connect: [sky.rain -> basin.rain, sky.pet -> basin.pet, basin.discharge -> reach]
)y");
        return std::array{ran["basin.peak"], ran["basin.peak_time"], ran["basin.balance.loss"],
                          ran["basin.balance.storage_change"], ran["reach.balance.outflow"]};
    };
    EXPECT_EQ(flows("async"), flows("sync"));
}

}  // namespace
}  // namespace sluice
