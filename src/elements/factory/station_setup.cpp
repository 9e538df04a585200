// What a station reads from the model.
#include "elements/factory/station.h"

#include "elements/factory/changeover.h"
#include "elements/factory/claims.h"
#include "elements/factory/downtime.h"
#include "elements/factory/processors.h"
#include "kernel/places.h"

namespace sluice {
namespace {

std::vector<PropertySpec> station_properties() {
    using enum PropertySpec::Kind;
    ElementType part;
    part.add_properties({
        {"needs", map,
         "Resources and their units, as in {crew: 2}. An item enters only when it can have them all, and returns them "
         "when its work ends. In place of a number: {units, keep, same, any_of}."},
        {"priority", expression,
         "Higher gets resources first; 0 by default. Evaluated once, when the item first asks."},
        {"at_shift_end",
         choice,
         "What becomes of work under way when the capacity falls.",
         "finish",
         {"finish", "resume", "restart"}},
        {"processors", expression,
         "The items inside share this many processors, equally or by time slices. The capacity is then inf by "
         "default."},
        {"time_slice", duration, "Items take turns of this length on the processors, of which there is 1 by default."},
    });
    part.add_properties(Changeover::properties());
    Downtime::declare(part);
    return part.properties;
}

Element* make_server(Run& run, const Node& written) {
    static const std::vector<PropertySpec> special = station_properties();
    const bool plain = std::ranges::none_of(written.entries(), [](const Entry& entry) {
        return std::ranges::count(special, entry.key.text(), &PropertySpec::name) != 0;
    });
    return plain ? run.make_element<Server>() : run.make_element<Station>();
}

}  // namespace

ElementType Station::declare() {
    ElementType type = Server::declare();
    type.add_properties(station_properties());
    Downtime::declare(type);
    type.add_results({
        {"state.setup", "The share with places being set up and none at work. Setups count toward utilization."},
        {"state.waiting", "The share when all work inside waits for resources."},
        {"setups", "Setups that took any time, if it has a setup."},
        {"interrupted", "Times that work lost its place or its resources, if it can."},
    });
    return type;
}

ElementType Station::server_type() {
    ElementType type = type_of<Station>();
    type.create_for = make_server;
    return type;
}

void Station::shape(const Setup& setup) {
    Server::shape(setup);
    has_families_ = setup["setup_by"].given();
}

void Station::configure(const Setup& setup) {
    Server::configure(setup);
    slot_ = run().items().attribute("#job");
    at_shift_end_ = setup["at_shift_end"].choice<Interruption>();
    needs_ = Needs::read(setup, *this, this, *this);
    if (needs_ != nullptr) {
        claims_ = &run().service<Claims>();
        needs_->takes_listed = setup["take"].choice() == 1;
        waiting_state_ = run().state("waiting");
        be_choosy(needs_->vary_by_item());
    }
    if (setup["setup"].given() || setup["setup_by"].given() || setup["set_up_for"].given()) {
        changeover_ = run().arena().make<Changeover>(*this, setup);
        setup_state_ = run().state("setup");
        expect_state(setup_state_);
    }
    downtime_ = Downtime::read(*this, setup);
    read_sharing(setup);
}

void Station::read_sharing(const Setup& setup) {
    const Setup slice = setup["time_slice"];
    shares_ = slice.given() || setup["processors"].given();
    if (!shares_) {
        if (downtime_ != nullptr) {
            one_clock_ = run().arena().make<EqualShares>(*this);
            fixed_processors_ = unlimited;
        }
        return;
    }
    if (slice.given()) {
        const Tick length = slice.ticks(1);
        if (length == 0) {
            slice.error("a time slice must be more than 0", "for equal shares, give only 'processors'");
        }
        processors_ = run().arena().make<TimeSlices>(*this, length);
    } else {
        processors_ = run().arena().make<EqualShares>(*this);
    }
    const auto apply = [this](int32_t count) {
        if (count != processors_->count()) {
            processors_->set_count(count);
            take_stock();
        }
    };
    fixed_processors_ = setup["processors"].given() ? follow_places(*this, setup["processors"], apply) : 1;
    if (!setup["capacity"].given()) {
        set_capacity(unlimited);
    }
}

}  // namespace sluice
