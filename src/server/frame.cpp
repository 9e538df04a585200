#include "server/frame.h"

#include <sluice/holder.h>

#include <bit>
#include <cmath>

#include "kernel/router.h"
#include "server/describe.h"

namespace sluice::server {
namespace {

/// Items that differ in their first attribute that looks like a kind get different colours.
float kind_of_item(const Item& item, std::span<const uint32_t> attributes) {
    constexpr double most_kinds = 16;
    for (const uint32_t slot : attributes) {
        const double value = item.attribute(slot);
        if (kind_of(value) == ValueKind::text) return static_cast<float>(most_kinds + index_of(value));
        if (value >= 0 && value < most_kinds && value == std::floor(value)) return static_cast<float>(value);
    }
    return 0;
}

Json describe_drawing(const Element& element, const Drawing& drawing) {
    Json marks = Json::array();
    for (const Mark& mark : drawing.marks) {
        const std::array<const char*, 3> kinds{"box", "line", "text"};
        marks.push_back({{"kind", kinds.at(static_cast<size_t>(mark.kind))},
                         {"at", describe_point(mark.at)},
                         {"extent", describe_point(mark.extent)},
                         {"text", mark.text},
                         {"color", mark.color}});
    }
    return {{"element", element.index()},
            {"marks", std::move(marks)},
            {"color", drawing.color},
            {"own", drawing.own_drawing},
            {"error", drawing.error}};
}

}  // namespace

std::string Reply::bytes() const {
    std::string text = to_text(head);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto length = static_cast<uint32_t>(text.size());
    text.insert(0, reinterpret_cast<const char*>(&length), sizeof length);
    if (!numbers.empty()) text.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
    return text;
}

Camera::Camera(Run& run) : run_(run) {
    for (const Run::Identity& each : run.elements()) {
        const Look look = look_of(*each.element);
        if (look.moves) moving_.push_back(each.element);
        if (look.draws) drawing_.push_back(each.element);
        holders_.push_back(dynamic_cast<Holder*>(each.element));
    }
    for (const Holder* holder : run.flow().holders()) {
        std::ranges::copy_if(run.flow().inputs(*holder), std::back_inserter(valves_),
                             [](const Link* link) { return Router::has_valve(*link); });
    }
    const std::vector<std::string>& names = run.items().attribute_names();
    for (uint32_t slot = 0; slot < names.size() && attributes_.size() < 3; ++slot) {
        if (!names[slot].starts_with('#')) attributes_.push_back(slot);
    }
}

void Camera::on_trace(Tick /*time*/, const Element& element, Moment moment, uint64_t item) {
    constexpr size_t most_arrivals = 1000;
    if ((moment == Moment::created || moment == Moment::entered) && arrivals_.size() < most_arrivals) {
        arrivals_.emplace_back(item, element.index());
    }
}

Reply Camera::take(const Playback& playback) {
    Json ends = Json::array();
    add_elements(playback.gauges());
    ends.push_back(numbers_.size());
    for (const auto add : {&Camera::add_movers, &Camera::add_valves, &Camera::add_items}) {
        (this->*add)();
        ends.push_back(numbers_.size());
    }
    add_trends(playback.gauges());
    ends.push_back(numbers_.size());
    for (const auto& [item, element] : std::exchange(arrivals_, {})) {
        add_whole(item);
        numbers_.push_back(static_cast<float>(element));
    }
    Json states = Json::array();
    for (size_t state = 0; state < run_.state_count(); ++state) {
        states.push_back(run_.state_name(static_cast<State>(state)));
    }
    return {{{"time", to_units(run_.now())},
             {"furthest", to_units(playback.furthest())},
             {"over", run_.over() || playback.failure()},
             {"failure", playback.failure() ? describe_failure(*playback.failure()) : Json()},
             {"states", std::move(states)},
             {"drawings", drawings()},
             {"ends", std::move(ends)}},
            std::exchange(numbers_, {})};
}

/// For each: its state, its main figure, and where that stands between the least and the most so far.
void Camera::add_elements(const Gauges& gauges) {
    for (const Run::Identity& each : run_.elements()) {
        const Gauges::Gauge* main = gauges.main_of(*each.element);
        const auto value = main == nullptr ? NAN : static_cast<float>(gauges.read(*main));
        const float share = main == nullptr ? 0 : main->share_of(value);
        numbers_.insert(numbers_.end(), {static_cast<float>(each.element->state()), value, share});
    }
}

/// Levels and flows up to now. Each point is the highest sample of its stretch, so that no flood is lost.
void Camera::add_trends(const Gauges& gauges) {
    constexpr size_t points = 96;
    size_t room = 24;
    for (const Run::Identity& each : run_.elements()) {
        const Gauges::Gauge* main = gauges.main_of(*each.element);
        if (main == nullptr || !(each.type->traits.steps || each.type->traits.takes_signals)) continue;
        const std::span<const float> past = gauges.past(*main);
        if (past.size() < 2 || room-- == 0) break;
        numbers_.push_back(static_cast<float>(each.element->index()));
        for (size_t point = 0; point < points; ++point) {
            const size_t first = point * past.size() / points;
            const size_t count = std::max<size_t>(1, (point + 1) * past.size() / points - first);
            numbers_.push_back(main->share_of(std::ranges::max(past.subspan(first, count))));
        }
    }
}

void Camera::add_movers() {
    for (Element* element : moving_) {
        numbers_.push_back(static_cast<float>(element->index()));
        add_pose(pose_of(*element));
    }
}

void Camera::add_valves() {
    for (const Link* link : valves_) {
        bool open = true;
        try {
            open = !Router::shut_valve(*link, link->from->ready.first());
        } catch (const RunError&) {
            open = false;  // The run itself will say why, if it ever asks.
        }
        numbers_.insert(numbers_.end(), {static_cast<float>(link->from->owner->index()),
                                         static_cast<float>(link->to->index()), open ? 1.0F : 0.0F});
    }
}

void Camera::add_items() {
    constexpr size_t most_in_a_pile = 48;
    size_t room = 50'000;
    for (Holder* holder : holders_) {
        if (holder == nullptr || holder->content() == 0) continue;
        const Traits& traits = holder->type().traits;
        const bool piles = (traits.buffers || traits.creates_items) && holder->capacity() == Holder::unlimited;
        const auto add = [&](const PlacedItem& placed) {
            add_whole(placed.item->id);
            numbers_.push_back(static_cast<float>(holder->index()));
            add_pose(placed.pose);
            for (const int axis : {0, 1, 2}) numbers_.push_back(static_cast<float>(placed.size[axis]));
            numbers_.push_back(kind_of_item(*placed.item, attributes_));
            --room;
        };
        each_placed_item(*holder, add, piles ? std::min(room, most_in_a_pile) : room);
    }
}

void Camera::add_pose(const Pose& pose) {
    for (const int axis : {0, 1, 2}) numbers_.push_back(static_cast<float>(pose.position[axis]));
    numbers_.push_back(static_cast<float>(heading_of(pose)));
}

/// Its low 32 bits, which a float could not hold.
void Camera::add_whole(uint64_t number) { numbers_.push_back(std::bit_cast<float>(static_cast<uint32_t>(number))); }

Json Camera::drawings() const {
    Json list = Json::array();
    for (Element* element : drawing_) {
        const Drawing drawing = drawing_of(*element);
        if (!drawing.marks.empty() || !drawing.color.empty() || !drawing.own_drawing || !drawing.error.empty()) {
            list.push_back(describe_drawing(*element, drawing));
        }
    }
    return list;
}

}  // namespace sluice::server
