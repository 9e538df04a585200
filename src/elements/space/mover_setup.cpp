// What a mover reads from the model, shows and saves.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "elements/factory/downtime.h"
#include "elements/space/mover.h"
#include "elements/space/network.h"
#include "elements/space/transport.h"

namespace sluice {
namespace {

constexpr std::array<ResultSpec, 7> activity_results{{
    {"activity.travel_empty", "The share of time travelling with nothing on board."},
    {"activity.travel_loaded", "The share travelling with a load."},
    {"activity.offset_travel", "The share going to offsets, and lifting."},
    {"activity.loading", "The share loading."},
    {"activity.unloading", "The share unloading."},
    {"activity.work", "The share working at a station."},
    {"activity.delay", "The share in delay tasks."},
}};

Expr read_speed(const Setup& setup) {
    const Expr speed = setup.expression();
    if (speed.constant()) {
        read_positive(setup);
    }
    return speed;
}

class Odometer final : public Op, public Motion {
public:
    explicit Odometer(const Mover& mover) : mover_(mover) {}
    double eval(Frame& frame) const override { return mover_.distance(std::max(frame.now, mover_.now())); }
    Range range(Frame& frame, Tick until) const override { return {eval(frame), mover_.distance(until)}; }
    [[nodiscard]] Tick known_until() const override { return never; }

private:
    const Mover& mover_;
};

}  // namespace

ElementType Mover::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Holder::declare();
    Downtime::declare(type);
    Crew::declare(type);
    type.name = "mover";
    type.help = "A vehicle or an operator. It carries items for connections that name it in `by`, and follows tasks.";
    type.traits.carries = type.traits.works = true;
    type.ports.clear();
    type.remove_properties({"accept", "release", "route", "take"});
    type.add_properties({
        {.name = "speed",
         .kind = expression,
         .help = "Its top speed, evaluated as each leg starts.",
         .required = true,
         .unit = "m per time unit"},
        {.name = "loaded_speed", .kind = expression, .help = "The same with a load.", .unit = "m per time unit"},
        {.name = "acceleration",
         .kind = number,
         .help = "Also its braking. By default it is instant.",
         .unit = "m per time unit²"},
        {.name = "lift_speed",
         .kind = number,
         .help = "With this it stays on the floor at offsets, and lifts to their height as it goes.",
         .unit = "m per time unit"},
        {"capacity", expression, "The items that it can carry. At 0 it is off shift, and starts nothing new.", "1"},
        {"load_time", duration, "For each item.", "0"},
        {"unload_time", duration, "For each item.", "0"},
        {"network", element, "The paths that it keeps to. Without one it goes in straight lines."},
        {"kind", choice, "How it is drawn.", "vehicle", {"vehicle", "operator"}},
        {"turns", flag, "It faces the way it goes. By default it does, unless a sphere stands off its upright axis."},
    });
    type.add_results({
        {"distance", "Metres travelled."},
        {"utilization", "Busy time over time on duty."},
        {"state.busy", "The share of time spent on tasks; the activities add up to it."},
        {"state.blocked", "The share waiting in traffic, for an item, or to load or unload."},
        {"state.idle", "The share on duty with nothing to do."},
    });
    type.add_results({activity_results.begin(), activity_results.end()});
    return type;
}

void Mover::shape(const Setup& setup) {
    Holder::shape(setup);
    form(*this, setup);
}

void Mover::configure(const Setup& setup) {
    Holder::configure(setup);
    space_ = &run().service<Space>();
    transport_ = &run().service<Transport>();
    body_ = &space_->body(*this);
    fleet().add(*this);
    follow_capacity(setup["capacity"]);
    speed_ = read_speed(setup["speed"]);
    loaded_speed_ = read_speed(setup["loaded_speed"]);
    lift_speed_ = setup["lift_speed"].given() ? read_positive(setup["lift_speed"]) : 0;
    setup["load_time"].duration(load_time_, {.item = true});
    setup["unload_time"].duration(unload_time_, {.item = true});
    is_operator_ = setup["kind"].choice() == 1;
    const auto is_upright = [](const Sphere& sphere) { return sphere.offset.x == 0 && sphere.offset.y == 0; };
    turns_ = setup["turns"].given() ? setup["turns"].flag() : std::ranges::all_of(body_->spheres, is_upright);
    Element* paths = setup["network"].element();
    auto* network = dynamic_cast<PathNetwork*>(paths);
    if (paths != nullptr && network == nullptr) {
        setup["network"].error(fmt::format("'{}' is a {}, not a network", paths->name(), paths->type().name));
    }
    driver_.configure(network, read_positive(setup["acceleration"], std::numeric_limits<double>::infinity()));
    downtime_ = Downtime::read(*this, setup);
}

void Mover::check(const Setup& setup) {
    Holder::check(setup);
    enrol();
    if (body_->parent != nullptr && body_->parent->find_carrier() != nullptr) {
        setup["parent"].error("a mover cannot be nested in something else that moves", "remove its parent");
    }
}

void Mover::figures(Figures& figures) {
    Holder::figures(figures);
    figures.add("idle", [this] { return state() == State::idle; });
    if (figures.wants("distance")) {
        const auto* odometer = figures.arena().make<Odometer>(*this);
        figures.take({.read = odometer, .topic = &body_of(*this).moves, .motion = odometer});
    }
    fleet().figures(figures);
}

void Mover::clear_statistics() {
    Holder::clear_statistics();
    time_at_ = {};
    activity_since_ = clock();
    distance_before_ = driver_.odometer(clock());
    body_->moves.notify();
}

void Mover::report(Results& results) {
    Holder::report(results);
    std::array<Tick, 10> times = time_at_;
    times.at(static_cast<size_t>(activity_)) += clock() - activity_since_;
    const auto observed = static_cast<double>(run().observed());
    const Tick busy = std::accumulate(times.begin(), times.begin() + activity_results.size(), Tick{0});
    results.add("distance", distance(now()));
    results.add("utilization", static_cast<double>(busy) / (observed - static_cast<double>(times.back())));
    report_states(results);
    for (size_t index = 0; index < activity_results.size(); ++index) {
        results.add(activity_results.at(index).name, static_cast<double>(times.at(index)) / observed);
    }
    if (downtime_ != nullptr) {
        downtime_->report(results);
    }
}

bool Mover::task_is_sound() const {
    if (stage_ == Stage::fresh) {
        return true;
    }
    if (errand_->done()) {
        return false;
    }
    const Task& task = errand_->task();
    const bool loading = task.kind == Task::Kind::load && stage_ != Stage::gathering;
    if (!loading && task.kind != Task::Kind::unload) {
        return true;
    }
    return task.item != nullptr && task.item->list == Item::held && task.item->owner == (loading ? task.element : this);
}

void Mover::save(Archive& archive) {
    archive("task_phase", alarm_.phase);
    Holder::save(archive);
    save_crew(archive);
    bool has_errand = errand_ != nullptr;
    archive("has_errand", has_errand);
    if (has_errand) {
        archive.enter("errand", 0);
        transport_->save_errand(archive, errand_);
        archive.leave();
    }
    archive.sequence("interrupted", interrupted_, [&](Errand*& errand) { transport_->save_errand(archive, errand); });
    archive("stage", stage_);
    archive("activity", activity_);
    archive("travel", travel_);
    archive.require(std::max(activity_, travel_) <= Activity::off_shift && (has_errand || stage_ == Stage::fresh),
                    "a mover is doing something impossible");
    archive("giving_way", giving_way_);
    archive.within("clock_lag", stood_, 0, now());
    archive.within("stopped_clock", stopped_clock_, 0, now());
    archive.within("activity_since", activity_since_, 0, now());
    for (size_t index = 0; index < time_at_.size(); ++index) {
        archive.enter("time_at", index);
        archive.within("time", time_at_.at(index), 0, now());
        archive.leave();
    }
    archive("distance_before", distance_before_);
    archive("lift_from", lift_.from);
    archive("lift_to", lift_.to);
    archive.ticks("lift_started", lift_.started);
    archive.ticks("lift_ends", lift_.ends);
    archive("driver", driver_);
    if (archive.loading()) {
        archive.afterwards([this, &archive] { archive.require(task_is_sound(), "a mover has lost its item"); });
        body_->known_at = -1;
        if (errand_ != nullptr && !alarm_.pending()) {
            wake();  // What it waits for is not saved; trying again finds it.
        }
    }
}

}  // namespace sluice
