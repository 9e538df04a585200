// Belts and contacts against plain simulations in small steps.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sluice/element.h>
#include <sluice/random.h>
#include <sluice/spatial.h>

#include <deque>

#include "support/models.h"

namespace sluice::test {
namespace {

struct Belt {
    int length;
    int item_length;
    int sensor;
    bool accumulating;
    std::vector<int> arrivals;
};

/// Moves each item a metre at a time. The exit is shut while `time % 20 < 11`.
std::array<std::vector<double>, 3> on_seen_off(const Belt& belt) {
    std::array<std::vector<double>, 3> times;
    std::deque<int> fronts;
    for (int time = 0; times[2].size() < belt.arrivals.size(); ++time) {
        if (!fronts.empty() && fronts[0] == belt.length && time % 20 >= 11) {
            fronts.pop_front();
            times[2].push_back(time);
        }
        if (times[0].size() < belt.arrivals.size() && belt.arrivals[times[0].size()] <= time &&
            std::ssize(fronts) < belt.length / belt.item_length &&
            (fronts.empty() || fronts.back() >= belt.item_length)) {
            fronts.push_back(0);
            times[0].push_back(time);
        }
        const bool stands = !belt.accumulating && !fronts.empty() && fronts[0] == belt.length;
        for (size_t i = 0; i < fronts.size() && !stands; ++i) {
            const bool moves = fronts[i] < (i == 0 ? belt.length : fronts[i - 1] - belt.item_length);
            fronts[i] += moves ? 1 : 0;
            if (moves && fronts[i] == belt.sensor) {
                times[1].push_back(time + 1);
            }
        }
    }
    return times;
}

TEST(Conveyor, AgreesWithMovingEveryItem) {
    Stream stream;
    stream.seed(1, 1, 1);
    const auto from = [&](int low, int high) { return low + static_cast<int>(stream.below(high - low + 1)); };
    for (int round = 0; round < 80; ++round) {
        Belt belt{from(3, 12), from(1, 3), 0, round % 2 == 0, {}};
        belt.sensor = from(1, belt.length);
        for (int time = 0; belt.arrivals.size() < 20;) {
            belt.arrivals.push_back(time += from(0, 6));
        }
        const std::string text = fmt::format(R"(
variables: {{pace: 1}}
elements:
  door: {{type: source, times: [{}]}}
  belt: {{type: conveyor, length: {}, item_length: {}, speed: {}, accumulating: {}, on_enter: 'record("on", 1)',
         on_exit: 'record("off", 1)', sensors: [{{at: {}, on_pass: 'record("seen", 1)'}}]}}
  done: {{type: sink, accept: now % 20 >= 11}}
connect: [door -> belt -> done]
)",
                                             fmt::join(belt.arrivals, ", "), belt.length, belt.item_length,
                                             round % 4 < 2 ? "1" : "pace", belt.accumulating, belt.sensor);
        const Ran ran = run_text(text);
        ASSERT_EQ((std::array{ran.times("on"), ran.times("seen"), ran.times("off")}), on_seen_off(belt)) << text;
    }
}

struct Contacts final : Observer {
    void on_record(Tick time, std::string_view /*name*/, double pair) override { found.emplace_back(time, pair); }
    std::vector<std::pair<Tick, double>> found;
};

TEST(Collisions, AreExactAndNoneIsMissed) {
    constexpr int count = 14;
    const auto run = load_text(R"(
run: {until: 40}
elements:
  cart:
    type: mover
    count: 14
    speed: 1 + i / 4
    acceleration: 0.5 + i if i % 3 else inf
    position: [4 * (i % 4), 4 * floor(i / 4)]
    spheres: [{radius: 0.75}]
    on_reset: dispatch(self, call(self))
    on_message: subtasks(self, travel([uniform(0, 14), uniform(0, 14)]), delay(exponential(0.5)), call(self))
    on_collision: 'for k in range(14) { if cart[k] == other and k > i { record("pair", 14 * i + k) } }'
    breakdowns: [{uptime: exponential(10), repair: 1}]
)")
                         ->make_run();
    const auto gap = [&](int pair) {
        const auto at = [&](int index) { return pose_of(*run->identity(index).element).position; };
        return norm(at(pair / count) - at(pair % count)) - 1.5;
    };
    Contacts contacts;
    run->observe(&contacts, false);
    run->reset(3, 1);
    std::vector<bool> touching(size_t{count} * count);
    std::vector<bool> announced(touching.size());
    size_t read = 0;
    for (Tick time = 0; run->advance(time += to_ticks(0.04));) {
        for (; read < contacts.found.size(); ++read) {
            announced[static_cast<size_t>(contacts.found[read].second)] = true;
        }
        for (int pair = 0; pair < count * count; ++pair) {
            const bool touches = pair / count < pair % count && gap(pair) < 0;
            ASSERT_TRUE(!touches || touching[pair] || announced[pair]) << pair << " at " << to_units(time);
            touching[pair] = touches;
            announced[pair] = false;
        }
    }
    const auto found = contacts.found;
    ASSERT_GT(found.size(), 50U);
    run->reset(3, 1);
    for (const auto& [time, pair] : found) {
        run->advance(time - 100'000);
        EXPECT_GT(gap(static_cast<int>(pair)), 0);
        run->advance(time);
        EXPECT_NEAR(gap(static_cast<int>(pair)), 0, 1e-8);
    }
}

}  // namespace
}  // namespace sluice::test
