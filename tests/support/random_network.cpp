#include "support/random_network.h"

#include <sluice/random.h>

#include <fmt/format.h>

#include <initializer_list>

namespace sluice::test {
namespace {

class NetworkDice {
public:
    explicit NetworkDice(uint64_t seed) : whole_times_(seed % 2 == 0) { stream_.seed(seed, 1, 1); }

    size_t below(size_t count) { return stream_.below(count); }
    std::string pick(std::initializer_list<const char*> options) { return options.begin()[below(options.size())]; }
    /// Half of the networks run on whole numbers, so that ties are the rule.
    std::string time() {
        return whole_times_ ? pick({"1", "2", "3", "1 + poisson(1)"}) : pick({"exponential(1)", "exponential(2)", "1"});
    }

    RandomNetwork::Part station(std::string name) {
        const std::string take = pick({"", "", ", take: listed"});
        if (const size_t kind = below(5); kind < 2) {
            std::string properties = take + pick({"", ", capacity: 2", ", capacity: 4"});
            properties +=
                pick({"", "", ", order: lifo", ", order: random", ", priority: item.id % 3", ", overtake: true"});
            properties += below(3) == 0 ? ", patience: " + time() : "";
            return {std::move(name), "queue", properties + pick({"", "", "", ", release: now % 7 < 5"})};
        } else if (kind < 4) {
            std::string properties = take + ", time: " + time();
            properties += pick({"", ", capacity: 2", ", capacity: staff"});
            return {std::move(name), "server", properties + pick({"", "", "", ", when_blocked: drop"})};
        }
        return {std::move(name), "delay", take + ", time: " + time()};
    }

private:
    Stream stream_;
    bool whole_times_;
};

}  // namespace

RandomNetwork::RandomNetwork(uint64_t seed) {
    NetworkDice dice(seed);
    const size_t stations = 2 + dice.below(6);
    const auto station = [&](size_t index) { return index < stations ? fmt::format("s{}", index) : "done"; };
    for (size_t index = 1 + dice.below(2); index-- > 0;) {
        const std::string gap = dice.time();
        elements.push_back(
            {fmt::format("in{}", index), "source",
             fmt::format(", interarrival: {}, when_blocked: {}", gap, dice.pick({"drop", "backlog", "pause"}))});
        connections.push_back({elements.back().name, station(index), ""});
    }
    for (size_t index = 0; index < stations; ++index) {
        Part& part = elements.emplace_back(dice.station(station(index)));
        if (dice.below(2) == 0) {
            // Only what takes time leads back, so that no loop is instant.
            const size_t first = part.type == "queue" ? index + 1 : 0;
            const std::string target = station(first + dice.below(stations + 1 - first));
            const std::string route = dice.pick({"first", "random", "shortest", "round_robin"});
            part.properties += ", route: " + route;
            connections.push_back(
                {part.name, target, route == "first" ? dice.pick({"item.id % 2 == 0", "s0.content < 2"}) : ""});
        }
        connections.push_back({part.name, station(index + 1), ""});
    }
    elements.push_back({"done", "sink", ""});
}

std::string RandomNetwork::text() const {
    std::string text = fmt::format(
        "sluice: 1\nprofiles:\n  staff: {{steps: [[0, 2], [5, 0], [7, 1]], repeat: 12}}\nrun: {{{}}}\nelements:\n",
        run);
    for (const Part& part : elements) {
        text += fmt::format("  {}: {{type: {}{}}}\n", part.name, part.type, part.properties);
    }
    text += "connect:\n";
    for (const Connection& each : connections) {
        text += fmt::format("  - {{from: {}, to: {}{}}}\n", each.from, each.to,
                            each.when.empty() ? "" : ", when: " + each.when);
    }
    return text;
}

}  // namespace sluice::test
