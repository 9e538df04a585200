#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sluice/random.h>

#include <cmath>
#include <map>
#include <numbers>

#include "elements/aggregate/polynomial.h"
#include "support/models.h"

namespace sluice::test {
namespace {

Stream seeded_stream() {
    Stream stream;
    stream.seed(4, 1, 0);
    return stream;
}

TEST(Polynomial, FindsEveryTurn) {
    Stream stream = seeded_stream();
    for (int round = 0; round < 200; ++round) {
        std::array<double, 6> nodes{0, 1, 2, 3, 4, 5};
        std::array<double, 6> values{};
        for (double& value : values) {
            value = draw::uniform(stream, -1, 1);
        }
        const Polynomial path = Polynomial::through(nodes, values);
        const Polynomial slope = path.derivative();
        size_t changes = 0;
        for (int i = 0; i < 2000; ++i) {
            changes += static_cast<size_t>((slope(i / 400.0) < 0) != (slope((i + 1) / 400.0) < 0));
        }
        EXPECT_NEAR(path(3), values[3], 1e-12);
        EXPECT_EQ(path.turns(5).count, changes);
        for (const double turn : path.turns(5)) {
            EXPECT_NEAR(slope(turn), 0, 1e-11);
        }
    }
}

/// The same crossings through a linear comparison, which is solved, and a curved one, which is searched for.
TEST(AggregateProperties, EachCrossingOfAWaveIsFoundOnce) {
    Stream stream = seeded_stream();
    for (int round = 0; round < 20; ++round) {
        const double size = std::pow(10, draw::uniform(stream, -6, 6));
        const double pace = std::pow(10, draw::uniform(stream, -2, 2));
        const double level = 1 - std::pow(10, draw::uniform(stream, -5, 0));
        const Ran ran = run_text(fmt::format(R"(
run: {{until: {3}}}
elements:
  wave:
    type: aggregate
    state: {{x: 0, v: {0} * {1}}}
    rates: {{x: v, v: -{1} * {1} * x}}
    rules:
      - {{when: x > {0} * {2}, edge: true, do: 'record("solved", 1)'}}
      - {{when: (x / {0})^3 > {2}^3, edge: true, do: 'record("searched", 1)'}}
)",
                                             size, pace, level, 6 * std::numbers::pi / pace));
        for (const char* way : {"solved", "searched"}) {
            const std::vector<double> times = ran.times(way);
            ASSERT_EQ(times.size(), 3U) << way << " in round " << round;
            for (size_t turn = 0; turn < times.size(); ++turn) {
                EXPECT_NEAR(std::sin(pace * times[turn]), level, 2e-8);
                EXPECT_NEAR(pace * times[turn], std::asin(level) + 2 * std::numbers::pi * turn, 1e-5);
            }
        }
        EXPECT_NEAR(ran["wave.x.min"], -size, 1e-8 * size);
    }
}

TEST(AggregateProperties, TheToleranceBoundsTheError) {
    for (const double tolerance : {1e-3, 1e-5, 1e-8, 1e-11}) {
        const Ran ran = run_text(fmt::format(R"(
run: {{until: 20, tolerance: {}}}
elements:
  herd: {{type: aggregate, state: {{n: 0.001}}, rates: {{n: n * (1 - n / 1000)}}}}
  decay: {{type: aggregate, state: {{x: 1}}, rates: {{x: -x / 2}}}}
)",
                                             tolerance));
        EXPECT_NEAR(ran["herd.n.final"], 1000 / (1 + 999'999 * std::exp(-20)), 1000 * tolerance);
        EXPECT_NEAR(ran["decay.x.final"] / std::exp(-10), 1, tolerance);
    }
}

struct AllResults final : Results {
    bool begin(std::string_view its_owner, const Element* /*element*/) override {
        owner = its_owner;
        return !owner.empty();  // Samples have none.
    }
    void add(std::string_view name, double value, Absent /*absent*/) override {
        bits[owner + "." + std::string(name)] = std::bit_cast<uint64_t>(value);
    }

    std::string owner;
    std::map<std::string, uint64_t> bits;
};

TEST(AggregateProperties, LookingChangesNoBit) {
    const std::string model = R"(
run: {until: 30, warmup: 2.5}
elements:
  kicks: {type: pulse, interarrival: 1.5, value: 'normal(0, 1)'}
  swing:
    type: aggregate
    state: {x: 1, v: 0, lag: 0}
    rates: {x: v, v: -sin(x) - 0.1 * v - 0.01 * line.content, lag: 1000 * (x - lag)}
    on_input: v += value
    rules: [{when: x >= 0.8 and v > 0, do: v = -v}]
  door: {type: source, rate: 1 + tanh(swing.x)}
  room:
    type: aggregate
    state: {heat: 20, on: 0}
    rates: {heat: 5 * on - 0.1 * heat}
    rules: [{when: not on and heat <= 18, do: on = 1}, {when: on and heat >= 22, do: on = 0}]
  line: {type: queue}
  done: {type: sink, accept: swing.lag < 0}
connect: [kicks -> swing, door -> line -> done]
)";
    const auto results = [](const std::string& text, bool pauses) {
        Stream stream = seeded_stream();
        const auto run = load_text(text)->make_run();
        AllResults all;
        run->reset(1, 1);
        while (run->advance(pauses ? run->now() + to_ticks(stream.uniform()) : never)) {
            run->report(all);
        }
        run->report(all);
        return all.bits;
    };
    const auto plain = results(model, false);
    EXPECT_GT(std::bit_cast<double>(plain.at("done.entered")), 5);
    EXPECT_EQ(results(model, true), plain);
    EXPECT_EQ(results(model + "watch: [line.content, {value: swing.x, every: 0.25}]\n", false), plain);
    EXPECT_EQ(results(model + "watch: [{value: room.heat, every: 0.7}]\n", false), plain);
}

}  // namespace
}  // namespace sluice::test
