// Random small networks against the exact stationary solution of their Markov chains.
#include <sluice/random.h>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "support/models.h"

namespace sluice {
namespace {

/// Two classes share a priority queue, in which they may lose patience, and two stations follow it. The first station
/// blocks when the second is full, and a valve holds the queue while the second is crowded.
struct Tandem {
    explicit Tandem(uint64_t seed) {
        Stream stream(seed, 1, 1);
        for (double* rate : {&urgent_rate, &routine_rate, &first_rate, &second_rate}) {
            *rate = 0.5 + 0.25 * static_cast<double>(stream.below(6));
        }
        leaving_rate = 0.25 * static_cast<double>(stream.below(3));
        for (int* count : {&places, &first_servers, &second_servers, &crowd}) {
            *count = 1 + static_cast<int>(stream.below(3));
        }
    }

    [[nodiscard]] std::string text() const {
        return fmt::format(R"(
run: {{until: 3000, warmup: 50, replications: 10}}
elements:
  urgent: {{type: source, rate: {}, when_blocked: drop, on_create: item.rank = 1}}
  routine: {{type: source, rate: {}, when_blocked: drop, on_create: item.rank = 0}}
  line: {{type: queue, capacity: {}, priority: item.rank, patience: {}, release: second.content < {}}}
  first: {{type: server, capacity: {}, time: exponential(1 / {}), on_enter: 'record("urgent_in", item.rank)'}}
  second: {{type: server, capacity: {}, time: exponential(1 / {})}}
  done: {{type: sink}}
connect: [urgent -> line, routine -> line -> first -> second -> done]
outputs: {{urgent_flow: urgent_in.sum / 2950}}
)",
                           urgent_rate, routine_rate, places,
                           leaving_rate == 0 ? "inf" : fmt::format("exponential(1 / {})", leaving_rate), crowd,
                           first_servers, first_rate, second_servers, second_rate);
    }

    double urgent_rate = 0, routine_rate = 0, first_rate = 0, second_rate = 0, leaving_rate = 0;
    int places = 0, first_servers = 0, second_servers = 0, crowd = 0;
};

struct Counts {
    int urgent = 0, routine = 0, working = 0, blocked = 0, second = 0;
    auto operator<=>(const Counts&) const = default;
};

/// Makes the moves that take no time, downstream first.
Counts settled(const Tandem& net, Counts now) {
    for (; now.blocked > 0 && now.second < net.second_servers; --now.blocked) {
        ++now.second;
    }
    while (now.urgent + now.routine > 0 && now.working + now.blocked < net.first_servers && now.second < net.crowd) {
        --(now.urgent > 0 ? now.urgent : now.routine);
        ++now.working;
    }
    return now;
}

std::vector<std::pair<Counts, double>> transitions(const Tandem& net, const Counts& from) {
    const auto [urgent, routine, working, blocked, second] = from;
    const double room = urgent + routine < net.places ? 1 : 0;
    std::vector<std::pair<Counts, double>> all{
        {{urgent + 1, routine, working, blocked, second}, room * net.urgent_rate},
        {{urgent, routine + 1, working, blocked, second}, room * net.routine_rate},
        {{urgent - 1, routine, working, blocked, second}, urgent * net.leaving_rate},
        {{urgent, routine - 1, working, blocked, second}, routine * net.leaving_rate},
        {{urgent, routine, working - 1, blocked + 1, second}, working * net.first_rate},
        {{urgent, routine, working, blocked, second - 1}, second * net.second_rate},
    };
    std::erase_if(all, [](const auto& each) { return each.second == 0; });
    for (auto& [to, rate] : all) {
        to = settled(net, to);
    }
    return all;
}

/// Steps the uniformised chain until it stands still.
std::map<Counts, double> stationary(const Tandem& net) {
    constexpr double fastest = 16;
    std::map<Counts, double> shares{{Counts(), 1}};
    for (double change = 1; change > 1e-6;) {
        std::map<Counts, double> next = shares;
        for (const auto& [from, share] : shares) {
            for (const auto& [to, rate] : transitions(net, from)) {
                next[from] -= share * rate / fastest;
                next[to] += share * rate / fastest;
            }
        }
        change = 0;
        for (const auto& [state, share] : next) {
            change = std::max(change, std::abs(share - shares[state]));
        }
        shares = std::move(next);
    }
    return shares;
}

TEST(Markov, RandomNetworksMatchTheirExactSolutions) {
    for (uint64_t seed = 0; seed < 12; ++seed) {
        const Tandem net(seed);
        std::map<std::string, double> exact;
        for (const auto& [state, share] : stationary(net)) {
            const double room = state.urgent + state.routine < net.places ? 1 : 0;
            exact["line.content.mean"] += share * (state.urgent + state.routine);
            exact["first.utilization"] += share * state.working / net.first_servers;
            exact["first.content.mean"] += share * (state.working + state.blocked);
            exact["first.state.blocked"] += state.working == 0 && state.blocked > 0 ? share : 0;
            exact["done.throughput"] += share * state.second * net.second_rate;
            exact["urgent_flow"] += share * (room * net.urgent_rate - state.urgent * net.leaving_rate);
        }
        const test::Ran ran = test::run_text(net.text());
        for (const auto& [name, value] : exact) {
            const Estimate estimate = ran.estimate(name);
            EXPECT_NEAR(estimate.mean, value, 2.5 * estimate.half_width + 2e-4) << name << net.text();
        }
    }
}

}  // namespace
}  // namespace sluice
