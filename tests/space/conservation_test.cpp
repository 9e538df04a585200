// However items are carried, none is lost or in two places, and looking changes nothing.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sluice/holder.h>
#include <sluice/random.h>
#include <sluice/snapshot.h>
#include <sluice/spatial.h>

#include <map>
#include <set>

#include "support/models.h"

namespace sluice::test {
namespace {

struct Everything final : Results {
    bool begin(std::string_view its_owner, const Element* /*element*/) override {
        owner = its_owner;
        return true;
    }
    void add(std::string_view name, double value, Absent /*absent*/) override {
        values[fmt::format("{}.{}", owner, name)] = fmt::format("{}", value);
    }
    std::string owner;
    std::map<std::string, std::string> values;
};

std::map<std::string, std::string> results_of(Run& run) {
    Everything results;
    run.report(results);
    return results.values;
}

/// Checks the state between two instants.
void audit(Run& run) {
    std::set<uint64_t> seen;
    int32_t reserved = 0;
    int32_t on_their_way = 0;
    for (Holder* holder : run.flow().holders()) {
        int32_t inside = 0;
        std::set<std::array<double, 3>> spots;
        each_placed_item(*holder, [&](const PlacedItem& placed) {
            EXPECT_TRUE(seen.insert(uint64_t{placed.item->id}).second) << "in two places";
            EXPECT_EQ(placed.item->owner, holder);
            const Vec at = placed.pose.position;
            EXPECT_TRUE(std::isfinite(norm(at)) && spots.insert({at.x, at.y, at.z}).second) << "where another is";
            on_their_way += placed.item->awaits_carrier() || holder->type().traits.carries ? 1 : 0;
            ++inside;
        });
        EXPECT_EQ(inside, holder->content()) << holder->name();
        EXPECT_LE(inside + holder->reserved(), holder->capacity()) << holder->name();
        EXPECT_EQ(drawing_of(*holder).error, "");
        reserved += holder->reserved();
    }
    EXPECT_EQ(seen.size(), run.items().alive());
    EXPECT_EQ(reserved, on_their_way);
}

TEST(Warehouse, LosesNoItemAndIsNotChangedByLooking) {
    const auto model = Model::read(SLUICE_SOURCE_DIR "/examples/warehouse.yaml", {.parameters = {}, .until = "75 min"});
    const auto watched = model->make_run();
    watched->reset(1, 1);
    for (Tick time = 0; watched->advance(time += to_ticks(7.3)) && !HasFailure();) {
        audit(*watched);
    }
    const auto plain = model->make_run();
    plain->reset(1, 1);
    plain->complete();
    EXPECT_GT(plain->items().made() - plain->items().alive(), 10U);
    EXPECT_EQ(results_of(*watched), results_of(*plain));
}

/// Movers of every sort, with stops, pre-emption and a one-way ring that cannot lock up.
std::string random_yard(uint64_t seed) {
    Stream stream;
    stream.seed(seed, 1, 1);
    const auto pick = [&](std::vector<std::string> options) { return options[stream.below(options.size())]; };
    const auto place = [&] { return fmt::format("[{}, {}]", stream.below(21), stream.below(21)); };
    return fmt::format(
        R"(
variables: {{hits: 0}}
elements:
  ring:
    type: network
    nodes: {{a: {{position: [0, 0], capacity: 1}}, b: [10, 0], c: {{position: [20, 0], capacity: 1}},
            d: {{position: [20, 20], capacity: 2}}, e: {{position: [0, 20], capacity: 1}}}}
    edges: [{{path: a -> b -> c, capacity: 1}}, {{path: c -> d -> e -> a, speed: 3}}]
  cart:
    type: mover
    count: 3
    speed: 4
    capacity: {}
    load_time: {}
    position: [3 * i, 1]
    spheres: [{{radius: 0.7}}]
    on_collision: hits += 1
    breakdowns: [{{uptime: exponential(40), repair: 3}}]
    {}
    {}
    {}
  crew: {{type: dispatcher, movers: cart, rule: {}, preempt: {}}}
  door: {{type: source, interarrival: {}, limit: 25, position: {}, when_blocked: backlog}}
  line: {{type: queue, order: {}, patience: 60, position: {}}}
  mill: {{type: server, count: 2, time: {}, position: [5 + 10 * i, 18], needs: {{crew: 1}}, priority: i}}
  shelves: {{type: rack, bays: 2, levels: 2, time: 5, position: {}}}
  belt: {{type: conveyor, length: 4, speed: 1, position: {}, breakdowns: [{{uptime: 17, repair: 2}}]}}
  done: {{type: sink, accept: now % 10 < 7}}
connect:
  - door -> line
  - {{from: line, to: mill, by: crew}}
  - {{from: mill, to: shelves, by: cart, priority: 1, preempt: true}}
  - {{from: shelves, to: belt, by: crew, priority: item.id % 3, preempt: true}}
  - belt -> done
actions:
  - {{every: 23, until: 300, do: 'dispatch(crew, work(door, 2), priority = now % 4, preempt = true, resume = now % 2)'}}
)",
        pick({"1", "2", "3"}), pick({"0", "1", "exponential(1)"}), pick({"", "acceleration: 2"}),
        pick({"", "network: ring"}), pick({"", "lift_speed: 1"}), pick({"nearest", "first_free"}),
        pick({"never", "resume"}), pick({"2", "exponential(10)"}), place(), pick({"fifo", "lifo", "random"}), place(),
        pick({"3", "exponential(4)"}), place(), place());
}

TEST(RandomYards, DeliverEverythingAndResumeExactly) {
    for (uint64_t seed = 1; seed <= 24 && !HasFailure(); ++seed) {
        const std::string text = random_yard(seed);
        SCOPED_TRACE(text);
        const auto model = load_text(text);
        auto run = model->make_run();
        auto other = model->make_run();
        run->reset(seed, 1);
        for (int steps = 1; run->advance(never, 3) && !HasFailure(); ++steps) {
            audit(*run);
            if (steps % 40 == 0) {
                Snapshot::take(*run).restore(*other);
                std::swap(run, other);
            }
        }
        EXPECT_EQ(run->items().made(), 25U);
        EXPECT_EQ(run->items().alive(), 0U);
        other->reset(seed, 1);
        other->complete();
        EXPECT_EQ(results_of(*run), results_of(*other));
    }
}

}  // namespace
}  // namespace sluice::test
