#include "server/inspect.h"

#include <sluice/holder.h>
#include <sluice/scene.h>

#include "kernel/router.h"

namespace sluice::server {
namespace {

/// The results of one element, or of all that is not one.
class OwnResults final : public Results {
public:
    explicit OwnResults(const Element* wanted) : wanted_(wanted) {}

    bool begin(std::string_view owner, const Element* element) override {
        prefix_ = wanted_ != nullptr || owner.empty() ? "" : std::string(owner) + ".";
        return element == wanted_;
    }
    void add(std::string_view name, double value, Absent /*absent*/) override {
        list.push_back(Json::array({prefix_ + std::string(name), value}));
    }

    Json list = Json::array();

private:
    const Element* wanted_;
    std::string prefix_;
};

Json shown_value(const Run& run, double value) {
    return std::isfinite(value) ? Json(value) : Json(run.describe(value));
}

Json results_so_far(Run& run, const Element* element) {
    OwnResults results(element);
    try {
        run.report(results);
    } catch (const RunError& error) {
        results.list.push_back(Json::array({"outputs", error.cause}));
    }
    return std::move(results.list);
}

Json first_items(Element* element) {
    constexpr size_t most_listed = 12;
    Json ids = Json::array();
    if (auto* holder = dynamic_cast<Holder*>(element)) {
        each_placed_item(
            *holder, [&](const PlacedItem& placed) { ids.push_back(static_cast<uint32_t>(placed.item->id)); },
            most_listed);
    }
    return ids;
}

std::pair<Holder*, Item*> find_item(Run& run, uint32_t id) {
    std::pair<Holder*, Item*> found{};
    for (Holder* holder : run.flow().holders()) {
        holder->each_item([&](Item& item) {
            if (static_cast<uint32_t>(item.id) == id) found = {holder, &item};
        });
    }
    return found;
}

Json describe_obstacles(Holder& holder, Item& item) {
    const std::array<const char*, 9> words{"in_hand", "behind", "no_route", "stopped",     "release",
                                           "when",    "accept", "full",     "not_admitted"};
    Json list = Json::array();
    for (const Router::Obstacle& obstacle : Router::obstacles(holder, item)) {
        list.push_back({{"kind", words.at(static_cast<size_t>(obstacle.kind))},
                        {"at", obstacle.at->name()},
                        {"state", holder.run().state_name(obstacle.at->state())},
                        {"content", obstacle.at->content()},
                        {"capacity", obstacle.at->places()}});
    }
    return list;
}

Json describe_item(Holder& holder, Item& item) {
    Run& run = holder.run();
    Json attributes = Json::array();
    const std::vector<std::string>& names = run.items().attribute_names();
    for (uint32_t slot = 0; slot < names.size(); ++slot) {
        if (!names[slot].starts_with('#') && kind_of(item.attribute(slot)) != ValueKind::unset) {
            attributes.push_back(Json::array({names[slot], shown_value(run, item.attribute(slot))}));
        }
    }
    Json description{{"holder", holder.name()},
                     {"age", to_units(run.now() - item.created)},
                     {"stay", to_units(run.now() - item.entered)},
                     {"remaining", item.pending() ? Json(to_units(run.remaining(item))) : Json()},
                     {"attributes", std::move(attributes)},
                     {"obstacles", describe_obstacles(holder, item)}};
    // What holds up the first in line holds up all.
    if (description["obstacles"][0]["kind"] == "behind") {
        description["ahead"] = describe_obstacles(holder, *holder.outlet(item.list).ready.first());
    }
    return description;
}

}  // namespace

Json inspect_element(const Playback& playback, Element* element) {
    constexpr size_t most_charts = 6;
    Run& run = playback.run();
    const Gauges& gauges = playback.gauges();
    Json figures = Json::array();
    Json charts = Json::array();
    for (const Gauges::Gauge& gauge : element != nullptr ? gauges.of(*element) : gauges.of_model()) {
        figures.push_back(Json::array({gauge.name, shown_value(run, gauges.read(gauge))}));
        if (gauge.charted && charts.size() < most_charts) {
            charts.push_back({{"name", gauge.name}, {"values", gauges.past(gauge)}});
        }
    }
    return {{"state", element != nullptr ? run.state_name(element->state()) : ""},
            {"stopped", element != nullptr && element->stopped()},
            {"figures", std::move(figures)},
            {"results", results_so_far(run, element)},
            {"interval", to_units(gauges.interval())},
            {"charts", std::move(charts)},
            {"items", first_items(element)}};
}

Json ItemTracker::inspect(uint32_t id) {
    const auto [holder, item] = find_item(main_.run(), id);
    if (id_ != id || replay_.run().now() > main_.run().now()) {
        if (id_ != id) created_ = item != nullptr ? item->created : 0;
        id_ = id;
        history_.clear();
        tracing_ = false;
        replay_.trace(nullptr);
        replay_.aim(std::min(created_ - 1, main_.run().now()));
    }
    const bool complete = catch_up();
    return {{"here", item != nullptr ? describe_item(*holder, *item) : Json()},
            {"history", history_},
            {"complete", complete}};
}

bool ItemTracker::catch_up() {
    constexpr auto budget = std::chrono::milliseconds(50);
    if (!tracing_) {
        if (created_ != 0) replay_.work(budget);
        if (created_ != 0 && replay_.working()) return false;
        tracing_ = true;
        replay_.trace(this);
        if (created_ == 0) replay_.restart();
    }
    replay_.aim(main_.run().now());
    replay_.work(budget);
    return !replay_.working();
}

void ItemTracker::on_trace(Tick time, const Element& element, Moment moment, uint64_t item) {
    constexpr size_t most_moments = 200;
    if (static_cast<uint32_t>(item) != id_) return;
    if (history_.size() == most_moments) history_.erase(1);
    history_.push_back({{"time", to_units(time)}, {"element", element.name()}, {"moment", to_string(moment)}});
}

}  // namespace sluice::server
