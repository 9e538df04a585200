// What a conveyor reads from the model, and shows.
#include <fmt/core.h>

#include <algorithm>

#include "elements/factory/downtime.h"
#include "elements/space/conveyor.h"
#include "elements/space/space_editors.h"
#include "kernel/blame.h"

namespace sluice {
namespace {

/// The slack keeps 0.3 / 0.1 at three.
double lengths_in(double room, double item_length) { return std::floor(room / item_length + 1e-9); }

}  // namespace

ElementType Conveyor::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Holder::declare();
    Downtime::declare(type);
    type.name = "conveyor";
    type.family = "space";
    type.help = "Carries items in line. One enters when the one before has cleared item_length.";
    type.editor = &conveyor_editor();
    type.add_properties({
        {.name = "length", .kind = number, .help = "Needed unless it has a path.", .unit = "m"},
        {.name = "speed",
         .kind = expression,
         .help = "It follows what it reads, in steps; at 0 the belt stands.",
         .required = true,
         .unit = "m per time unit",
         .min = 0},
        {.name = "item_length",
         .kind = number,
         .help = "The belt that an item takes up.",
         .fallback = "1",
         .unit = "m"},
        {"accumulating", flag, "Items close up behind one that cannot leave. If not, the whole belt stands.", "true"},
        {.name = "path",
         .kind = list,
         .help = "Points that it runs through, from its position. By default it runs along its x, centred there.",
         .unit = "m"},
        {.name = "sensors",
         .kind = list,
         .help = "Points that run a script for each item.",
         .fields =
             {{.name = "at", .kind = number, .help = "From the start.", .required = true, .unit = "m", .min = 0},
              {.name = "on_pass", .kind = hook, .help = "Runs as an item's front gets there.", .required = true}}},
    });
    type.add_results({
        {"state.busy", "The share of time with items on it, and none waiting at the end."},
        {"state.blocked", "The share with an item waiting at the end."},
        {"state.idle", "The share when it is empty."},
    });
    return type;
}

void Conveyor::configure(const Setup& setup) {
    Holder::configure(setup);
    body_ = &body_of(*this);
    entry_.owner = this;
    serial_slot_ = run().items().attribute("#on_belt");
    const size_t errors = setup.diagnostics().error_count();
    read_path(setup);
    item_length_ = read_positive(setup["item_length"]);
    accumulating_ = setup["accumulating"].flag();
    const double places = lengths_in(length_, item_length_);
    if (places < 1 && errors == setup.diagnostics().error_count()) {
        setup["item_length"].error(fmt::format("an item {} m long does not fit on {} m of belt", item_length_, length_),
                                   "shorten item_length, or lengthen the belt");
    }
    set_capacity(static_cast<int32_t>(std::min(places, 2e9)));
    read_speed(setup["speed"]);
    item_travel_ = travel_for(item_length_, setup["speed"]);
    add_post(length_, setup["speed"], {});
    for (const Setup& sensor : setup["sensors"].items()) {
        const double at = sensor["at"].number();
        if (at > length_ + 1e-9 && errors == setup.diagnostics().error_count()) {
            sensor["at"].error(fmt::format("this sensor lies past the end of the belt, at {} m", length_));
        }
        add_post(std::min(at, length_), setup["speed"], sensor["on_pass"].hook({.item = true}));
    }
    downtime_ = Downtime::read(*this, setup);
    want_exits();
    be_choosy();
}

void Conveyor::read_path(const Setup& setup) {
    double drawn = 0;
    for (const Setup& entry : setup["path"].items()) {
        if (const Vec point = read_point(entry); path_.empty() || point != path_.back()) {
            drawn += path_.empty() ? 0 : norm(point - path_.back());
            path_.push_back(point);
            shares_.push_back(drawn);
        }
    }
    if (setup["path"].given() && path_.size() < 2) {
        setup["path"].error("a path needs two different points or more", "write it as [[0, 0], [5, 0], [5, 3]]");
    } else if (!setup["path"].given() && !setup["length"].given()) {
        setup.error(fmt::format("conveyor '{}' needs 'length'", name()), "add a length in metres, or a path");
    }
    length_ = read_positive(setup["length"], drawn > 0 ? drawn : 1);
    if (path_.size() < 2) {
        path_ = {{-length_ / 2, 0, 0}, {length_ / 2, 0, 0}};
        shares_ = {0, drawn = length_};
    }
    for (double& share : shares_) {
        share /= drawn;
    }
}

void Conveyor::read_speed(const Setup& setup) {
    const Expr speed = setup.expression({.watched = true});
    if (!speed || speed.constant()) {
        unit_speed_ = speed ? read_positive(setup) : 1;
        return;
    }
    speed_varies_ = true;
    if (speed.reads().continuous) {
        setup.error("a belt's speed changes in steps, so it cannot read `now` or continuous state",
                    "read a profile, or a variable that an action or a rule sets");
    }
    const auto apply = [this](double value) {
        if (!(value >= 0 && std::isfinite(value))) {
            on_behalf_of(*this, [&] { throw RunError(fmt::format("its 'speed' is {}", value), "make it 0 or more"); });
        }
        if (std::exchange(speed_, value) != value) {
            update_rate();
            changed();
        }
    };
    run().arena().make<Follower<decltype(apply)>>(run(), speed, Change::whole_part, apply);
}

/// At a fixed speed it is a fixed duration, which the step of `dt: auto` must divide.
Tick Conveyor::travel_for(double metres, const Setup& speed) const {
    return speed_varies_ ? to_ticks(metres) : speed.counted_ticks(metres / unit_speed_).value_or(0);
}

void Conveyor::add_post(double at, const Setup& speed, const Expr& hook) {
    Post& post = posts_.emplace_back();
    post.owner = this;
    post.travel = travel_for(at, speed);
    post.ahead = static_cast<size_t>(std::clamp(lengths_in(length_ - at, item_length_), 0.0, 2e9));
    post.hook = hook;
}

void Conveyor::describe(Look& look) const {
    Pathway track{Pathway::Kind::belt, {}, look.size.y};
    for (const Vec point : path_) {
        track.points.push_back(body_->pose() * (point + Vec{0, 0, look.size.z}));
    }
    look.tracks.push_back(std::move(track));
}

void Conveyor::figures(Figures& figures) {
    Holder::figures(figures);
    figures.add("speed", [this] { return speed_ * unit_speed_; });
    figures.add("idle", [this] { return state() == State::idle; });
}

void Conveyor::report(Results& results) {
    Holder::report(results);
    report_states(results);
    if (downtime_ != nullptr) {
        downtime_->report(results);
    }
}

}  // namespace sluice
