// What a flow element reads from the model.
#include <sluice/holder.h>
#include <sluice/spatial.h>

#include <fmt/format.h>

#include <cmath>

#include "kernel/blame.h"
#include "kernel/holder_options.h"
#include "kernel/places.h"

namespace sluice {
namespace {

size_t count_item_ports(const Element& element, Direction direction) {
    return static_cast<size_t>(std::ranges::count_if(element.ports(), [&](const PortSpec& port) {
        return port.carries == Carries::items && port.direction == direction;
    }));
}

}  // namespace

ElementType Holder::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Element::declare();
    type.family = "flow";
    type.traits.holds_items = true;
    type.add_properties({
        {"accept", condition, "A valve on the way in: an item enters only while this is true."},
        {"release", condition, "A valve on the way out: an item leaves only while this is true."},
        {"route",
         choice,
         "Which connection an item leaves by.",
         "first",
         {"first", "random", "shortest", "round_robin"}},
        {"take", choice, "Which sender gets a free place.", "longest_waiting", {"longest_waiting", "listed"}},
        {"split_by", expression,
         "Also reports stays by this value of the item, as stay[VALUE].mean; `port` splits by the exit port."},
        {"on_enter", hook, "Runs as an item enters, before any of its times are drawn."},
        {"on_exit", hook, "Runs as an item leaves by any port."},
    });
    type.ports = {{"in", Direction::input, Carries::items, "Items come in."},
                  {"out", Direction::output, Carries::items, "Items go on."}};
    type.add_results({
        {"entered", "Items that came in."},
        {"exited", "Items that left by any port."},
        {"throughput", "Exits per time unit."},
        {"content.mean", "Items inside, averaged over time."},
        {"content.max", "The most items inside at once."},
        {"content.final", "Items inside at the end."},
        {"stay.mean", "Mean time inside, for items that have left."},
        {"stay.max", "The longest such time."},
    });
    return type;
}

const std::vector<PropertySpec>& Holder::connection_properties() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> properties{
        {"when", condition, "A valve: items pass only while this is true."},
        {.name = "weight", .kind = expression, .help = "Its odds in a random route, which it implies.", .min = 0},
        {"by", any, "What carries its items: a mover, an array or a list of movers, or a dispatcher."},
        {"priority", expression, "With `by`: movers take higher ones first. It may read the item; 0 by default."},
        {"preempt", flag, "With `by`: it interrupts a mover whose work has a lower priority.", "false"},
    };
    return properties;
}

Holder::Options& Holder::options() {
    if (options_ == nullptr) {
        options_ = run().arena().make<Options>();
    }
    return *options_;
}

void Holder::shape(const Setup& setup) {
    Element::shape(setup);
    outlet_.owner = this;
    const size_t count = count_item_ports(*this, Direction::output);
    if (count > Item::unlisted) {
        setup.error(fmt::format("an element can have at most {} output ports", Item::unlisted));
    } else if (count > 1 && uses_further_ports(setup)) {
        options().further_outlets = {run().arena().make_array<Outlet>(count - 1), count - 1};
        for (size_t index = 1; index < count; ++index) {
            outlet(index).owner = this;
            outlet(index).index = static_cast<uint8_t>(index);
        }
    }
}

size_t Holder::outlet_count() const { return options_ == nullptr ? 1 : 1 + options_->further_outlets.size(); }

Outlet& Holder::further_outlet(size_t index) { return options_->further_outlets[index - 1]; }

std::string_view Holder::port_name(const Outlet& outlet) const {
    size_t index = 0;
    for (const PortSpec& port : ports()) {
        if (port.carries == Carries::items && port.direction == Direction::output && index++ == outlet.index) {
            return port.name;
        }
    }
    return "out";
}

void Holder::configure(const Setup& setup) {
    Element::configure(setup);
    const auto read = [&](std::string_view key, Expr Options::* field, const Use& use) {
        if (const Setup property = setup[key]; property.given()) {
            options().*field = property.expression(use);
        }
    };
    read("on_enter", &Options::on_enter, {.item = true, .statements = true});
    read("on_exit", &Options::on_exit, {.item = true, .statements = true});
    read("on_refuse", &Options::on_refuse, {.item = true, .statements = true});
    read("accept", &Options::accept, {.item = true, .watched = true});
    read("release", &Options::release, {.item = true, .watched = true});
    if (const Node* split = setup["split_by"].node(); split != nullptr && split->text() == "port") {
        options().split_by_port = true;
    } else {
        read("split_by", &Options::split_by, {.item = true, .watched = true, .any_value = true});
    }
    if (const Setup take = setup["take"]; take.given()) {
        options().take_listed = take.choice() == 1;
    }
    if (const Setup route = setup["route"]; route.given()) {
        for (size_t index = 0; index < outlet_count(); ++index) {
            outlet(index).route = route.choice<Route>();
        }
        route_given_ = true;
    }
    if (count_item_ports(*this, Direction::input) > 1) {
        options().several_inlets = true;
    }
}

void Holder::connect(const Port& from, const Port& to, const Setup& setup) {
    auto* receiver = dynamic_cast<Holder*>(to.element);
    if (from.carries != Carries::items || receiver == nullptr || from.index >= outlet_count()) {
        Element::connect(from, to, setup);
        return;
    }
    Outlet& sender = outlet(from.index);
    LinkDetails details{.inlet = static_cast<uint8_t>(to.index)};
    if (const Setup when = setup["when"]; when.given()) {
        details.when = when.expression({.item = true, .watched = true});
    }
    if (const Setup weight = setup["weight"]; weight.given()) {
        details.weight = weight.expression({.item = true});
        if (const auto constant = details.weight.constant();
            constant && !(*constant >= 0 && std::isfinite(*constant))) {
            weight.error("a weight must be a finite number, 0 or more");
        }
        if (sender.route != Route::random && route_given_ && sender.index == 0) {
            weight.error(fmt::format("a weight asks for a random route, but '{}' has another route", name()),
                         "remove the weight, or write route: random");
        }
        sender.route = Route::random;
    }
    details.carrier = setup.given() ? read_carrier(setup) : nullptr;
    run().flow().add_link(sender, *receiver, details, setup.place());
}

void Holder::check(const Setup& setup) {
    if (outlet_.link_count == 0 && !outlet_.drops && !type().traits.ends_items && !type().traits.buffers &&
        !type().traits.carries && (options_ == nullptr || !options_->picked_up)) {
        setup.warning(fmt::format("nothing is connected after '{}', so its items stay in it", name()),
                      fmt::format("connect it, as in: {} -> done", name()));
    }
}

void Holder::be_choosy(bool by_item) {
    options().choosy = true;
    options().choosy_by_item = by_item;
}

bool Holder::capacity_varies() const { return options_ != nullptr && options_->capacity_varies; }

bool Holder::may_refuse() const {
    return capacity_ != unlimited || may_stop() ||
           (options_ != nullptr && (options_->capacity_varies || options_->accept || options_->choosy));
}

void Holder::follow_capacity(const Setup& property) {
    const std::optional<int32_t> fixed = follow_places(*this, property, [this](int32_t now) { set_capacity(now); });
    if (fixed) {
        capacity_ = *fixed;
    } else {
        options().capacity_varies = true;
    }
}

}  // namespace sluice
