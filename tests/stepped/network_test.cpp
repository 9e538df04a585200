// Random networks of steppers: when their steps are made must never show.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sluice/random.h>
#include <sluice/stepped.h>

#include <algorithm>
#include <map>

#include "elements/stepped/track.h"
#include "support/models.h"

namespace sluice {
namespace {

constexpr int network_size = 6;

/// Each member reads an earlier one. Some draw, revise, forecast, record or read a variable, and the last feeds back.
std::string random_steppers(uint64_t seed) {
    Stream random;
    random.seed(seed, 1, 0);
    const auto pick = [&](std::initializer_list<const char*> options) {
        return std::string(options.begin()[random.below(options.size())]);
    };
    std::string elements = R"y(
  s0: {type: stepper, step: 1, timing: forecast, inputs: [x], outputs: {y: {initial: 1}}, state: {sum: 0},
       on_step: "sum += x; send(y, cos(x + now))"}
  side: {type: stepper, step: 2, inputs: {x: {ahead: 3}}, state: {sum: 0}, on_step: sum += x}
  root: {type: stepper, step: 1.5, outputs: [y], state: {sum: 0}, on_step: "sum += uniform(0, 1); send(y, sum)"}
)y";
    std::string links = fmt::format("  - s0 -> side\n  - s{} -> s0\n", network_size - 1);
    for (int index = 1; index < network_size; ++index) {
        const std::string step = pick({"0.5", "1", "2", "3"});
        const std::string ahead = pick({"0", "2.5"});
        const std::string extra = pick({"", "", "sum += uniform(0, 1);", "record(\"seen\", x);", "sum += v;"});
        const std::string more = pick({"", "", "; send(y, z, at = now + 0.25)", "; send(y, x, at = max(now - 1, 0))"});
        elements += fmt::format(
            "  s{}: {{type: stepper, step: {}, inputs: {{x: ~, z: {{ahead: {}}}}}, outputs: [y], state: {{sum: 0}},"
            " on_step: 'sum += x * z; {} send(y, sin(sum)){}'}}\n",
            index, step, ahead, extra, more);
        links += fmt::format("  - s{} -> s{}.x\n", random.below(index), index);
        links += fmt::format("  - {{from: root, to: s{}.z, interpolate: {}}}\n", index, pick({"hold", "linear"}));
    }
    return "variables: {v: 0}\nactions: [{every: 2.5, do: v += 1}]\nelements:" + elements + "connect:\n" + links;
}

struct Collected final : Results {
    bool begin(std::string_view its_owner, const Element* /*element*/) override {
        owner = its_owner;
        return true;
    }
    void add(std::string_view name, double value, Absent /*absent*/) override {
        text += fmt::format("{}.{} = {}\n", owner, name, value);
    }

    std::string owner;
    std::string text;
};

std::string results_of(Run& run) {
    Collected results;
    run.report(results);
    return results.text;
}

struct Ignoring final : Observer {};

/// With a `stride`, it pauses that often and looks at the results.
std::string final_results(const std::string& yaml, Tick stride = 0) {
    const std::unique_ptr<Run> run = test::load_text(yaml)->make_run();
    Ignoring observer;
    run->observe(&observer, false);
    run->reset(1, 1);
    while (run->advance(stride == 0 ? never : run->now() + stride)) {
        results_of(*run);
    }
    return results_of(*run);
}

TEST(SteppedNetworks, GiveTheSameResultsHoweverTheyAreDriven) {
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        const std::string body = random_steppers(seed);
        SCOPED_TRACE(body);
        const std::string plain = "run: {until: 300, warmup: 7}\n" + body;
        const std::string expected = final_results(plain);
        EXPECT_EQ(final_results("run: {until: 300, warmup: 7, control: sync}\n" + body), expected);
        EXPECT_EQ(final_results(plain, to_ticks(7.3)), expected);
        EXPECT_EQ(final_results(plain + "watch: [s1.y, s3.y, s2.sum, root.sum, 2 * s4.y]\n"), expected);
    }
}

TEST(SteppedNetworks, ReportNothingOfTheFuture) {
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        // This reader may wait for the event clock, and so is behind until the run ends.
        std::string body = random_steppers(seed);
        body.replace(body.find("s0 -> side"), 2, "root");
        SCOPED_TRACE(body);
        const std::string expected = final_results("run: {until: 20.2}\n" + body);
        EXPECT_EQ(final_results("run: {until: 100, stop_when: now >= 20.2}\n" + body), expected);
        const std::unique_ptr<sluice::Run> run = test::load_text("run: {until: 100}\n" + body)->make_run();
        run->reset(1, 1);
        run->advance(to_ticks(20.2));
        EXPECT_EQ(results_of(*run), expected);
    }
}

TEST(SteppedNetworks, PullAlongAChainOfAnyLength) {
    const test::Ran ran = test::run_text(R"y(
run: {until: 2}
variables: {seen: 0}
elements:
  spring: {type: stepper, step: 1, outputs: [q], on_step: "send(q, now)"}
  reach: {type: lag, count: 10000, step: 1, lag: 0}
connect: ["spring -> reach[0]", "reach[i] -> reach[i + 1]"]
actions: [{at: 1.5, do: "seen = reach[9999].outflow"}]
)y");
    EXPECT_EQ(ran["seen.final"], 1);
}

/// Sums its input. It tightens the test of readiness, and shows how many records its output holds.
class Summer final : public Stepped {
public:
    static ElementType declare() {
        ElementType type = Stepped::declare();
        type.name = "summer";
        type.add_properties({{"limit", PropertySpec::Kind::number, "It will not take more than this.", "inf"}});
        type.ports = {{"x", Direction::input, Carries::records}, {"sum", Direction::output, Carries::records}};
        return type;
    }

    void configure(const Setup& setup) override {
        Stepped::configure(setup);
        set_step(ticks_per_unit);
        limit_ = setup["limit"].number();
        sum_.habit = Output::Habit::any_stamp;
        keep("total", total_);
    }
    void reset() override {
        Stepped::reset();
        total_ = 0;
    }

private:
    bool ready() override { return x_.value() <= limit_; }
    void step() override {
        total_ += x_.value();
        sum_.send_at(time(), std::array{total_});
    }
    void report_steps(Results& results) override {
        results.add("total", total_);
        results.add("room", static_cast<double>(sum_.track().records.capacity()));
    }

    Input x_{*this, {.unit = "cm"}};
    Output sum_{*this};
    double limit_ = 0;
    double total_ = 0;
};

test::Ran run_summer(int until, const std::string& limit) {
    static const ElementType type = type_of<Summer>();
    const std::string yaml = fmt::format(R"y(
run: {{until: {}}}
elements:
  ramp: {{type: stepper, step: 1, outputs: {{y: {{unit: m}}}}, on_step: "send(y, now)"}}
  summer: {{type: summer, limit: {}}}
  rare: {{type: stepper, step: 1e6, inputs: [x]}}
connect: [ramp -> summer -> rare]
)y",
                                         until, limit);
    return test::run_model(test::load_text(yaml, {.types = {&type}}));
}

TEST(SteppedSubclass, ReadsConvertedInputs) { EXPECT_DOUBLE_EQ(run_summer(4, "inf")["summer.total"], 1000); }

TEST(SteppedSubclass, KeepsOnlyTheRecordsThatSomeoneCanNeed) {
    EXPECT_LT(run_summer(30'000, "inf")["summer.room"], 3000);
}

TEST(SteppedSubclass, MayRefuseToStep) {
    try {
        run_summer(4, "250");
        ADD_FAILURE() << "the run did not fail";
    } catch (const RunError& error) {
        EXPECT_EQ(error.time, 3);
        EXPECT_EQ(error.elements, std::vector<std::string>{"summer"});
    }
}

}  // namespace
}  // namespace sluice
