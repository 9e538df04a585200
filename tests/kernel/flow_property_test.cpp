// Laws that hold in every network.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "support/models.h"
#include "support/random_network.h"

namespace sluice {
namespace {

using test::RandomNetwork;

constexpr uint64_t network_count = 300;

/// Calls `check` for each random network that runs to its end.
void for_each_network(const std::function<void(RandomNetwork&, const test::Ran&)>& check, bool trace = false) {
    uint64_t finished = 0;
    for (uint64_t seed = 0; seed < network_count; ++seed) {
        RandomNetwork network(seed);
        SCOPED_TRACE(network.text());
        test::Ran ran;
        try {
            ran = test::run_model(test::load_text(network.text()), {}, trace);
        } catch (const RunError& error) {
            ASSERT_TRUE(error.cause.starts_with("deadlock")) << error.what();
            continue;
        }
        check(network, ran);
        ++finished;
    }
    EXPECT_GT(finished, network_count / 2);
}

void expect_same_results(const RandomNetwork& network, const test::Ran& one, const test::Ran& other) {
    for (const RandomNetwork::Part& part : network.elements) {
        for (const char* figure : {".entered", ".exited", ".content.mean", ".stay.max"}) {
            const std::string name = part.name + figure;
            ASSERT_TRUE(one[name] == other[name] || (std::isnan(one[name]) && std::isnan(other[name]))) << name;
        }
    }
}

TEST(FlowProperties, EveryItemIsAccountedFor) {
    for_each_network([](RandomNetwork& network, const test::Ran& ran) {
        double balance = -ran["done.entered"];
        for (const auto& [name, type, properties] : network.elements) {
            balance += type == "source" ? ran[name + ".created"] : 0;
            balance -= type == "source" || type == "server" ? ran[name + ".refused"] : 0;
            balance -= type == "queue" ? ran[name + ".reneged"] : 0;
            balance -= ran[name + ".content.final"];
        }
        EXPECT_EQ(balance, 0);
    });
}

TEST(FlowProperties, MeanContentIsTheIntegralOfTheTrace) {
    const auto check = [](RandomNetwork& network, const test::Ran& ran) {
        constexpr double until = 150;
        std::map<std::string, double> area;
        for (const test::Event& event : ran.trace) {
            if (event.moment == Moment::created || event.moment == Moment::entered) {
                area[event.element] += until - event.time;
            } else if (event.moment == Moment::left || event.moment == Moment::refused) {
                area[event.element] -= until - event.time;
            }
        }
        network.elements.pop_back();  // Nothing stays in the sink.
        for (const RandomNetwork::Part& part : network.elements) {
            EXPECT_NEAR(ran[part.name + ".content.mean"], area[part.name] / until, 1e-7) << part.name;
        }
    };
    for_each_network(check, true);
}

TEST(FlowProperties, TheOrderOfElementsChangesNothing) {
    for_each_network([](RandomNetwork& network, const test::Ran& ran) {
        std::ranges::reverse(network.elements);
        expect_same_results(network, ran, test::run_text(network.text()));
    });
}

TEST(FlowProperties, TracingChangesNothing) {
    for_each_network([](RandomNetwork& network, const test::Ran& ran) {
        expect_same_results(network, ran, test::trace_text(network.text()));
    });
}

// A valve sends every move the long way, through a poll, so this checks the shortcuts against the rule.
TEST(FlowProperties, ValvesThatAreAlwaysOpenChangeNothing) {
    for_each_network([](RandomNetwork& network, const test::Ran& ran) {
        for (RandomNetwork::Connection& connection : network.connections) {
            const auto from = std::ranges::find(network.elements, connection.from, &RandomNetwork::Part::name);
            if (connection.when.empty() && from->properties.find("route: random") == std::string::npos) {
                connection.when = "item.id > 0";
            }
        }
        expect_same_results(network, ran, test::run_text(network.text()));
    });
}

// Adding `item.id * 0` makes the valve depend on the item, so each sender then follows it alone.
TEST(FlowProperties, AValveThatManyShareActsLikeSeparateOnes) {
    const auto run = [](const std::string& gap, const std::string& release) {
        return test::run_text(R"yaml(
variables: {wip: 0}
run: {until: 300, replications: 2}
elements:
  door: {type: source, count: 12, interarrival: ")yaml" +
                              gap + R"yaml("}
  line: {type: queue, count: 12, patience: 40, priority: item.id % 3, release: )yaml" +
                              release + R"yaml(}
  shop: {type: delay, time: 2 + poisson(2), on_enter: 'wip += 1; record("in", item.id)', on_exit: wip -= 1}
  done: {type: sink}
connect:
  - door[i] -> line[i]
  - line -> shop -> done
)yaml");
    };
    for (const std::string gap : {"exponential(9)", "5 + poisson(3)"}) {
        const std::vector<double> shared = run(gap, "wip < 5").values("in");
        EXPECT_GT(shared.size(), 300);
        EXPECT_EQ(shared, run(gap, "wip < 5 + item.id * 0").values("in"));
    }
}

TEST(FlowProperties, AnUnconnectedPartChangesNothing) {
    for_each_network([](RandomNetwork& network, const test::Ran& ran) {
        if (network.text().find("item.id") != std::string::npos) {
            return;  // Items are numbered across the whole model.
        }
        RandomNetwork wider = network;
        wider.elements.push_back({"a_tick", "source", ", interarrival: 1"});
        wider.elements.push_back({"a_desk", "server", ", time: 2"});
        wider.elements.push_back({"a_end", "sink", ""});
        wider.connections.insert(wider.connections.begin(), {{"a_tick", "a_desk", ""}, {"a_desk", "a_end", ""}});
        expect_same_results(network, ran, test::run_text(wider.text()));
    });
}

}  // namespace
}  // namespace sluice
