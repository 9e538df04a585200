#include "elements/factory/needs.h"

#include <fmt/format.h>

#include <cmath>

#include "elements/factory/claims.h"
#include "kernel/blame.h"

namespace sluice {
namespace {

const std::vector<PropertySpec>& need_fields() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> fields{
        {"units", expression, "How many.", "1"},
        {"keep", flag, "The item holds on to them until give_back, or the end of its life.", "false"},
        {"same", flag, "The unit that served this item before, if that is on duty.", "false"},
        {"any_of", list, "Resources of which one will do, the preferred one first."},
    };
    return fields;
}

void add_pool(Need& need, Element* element, const Setup& setup) {
    if (auto* provider = dynamic_cast<Provider*>(element)) {
        need.pools.push_back(&provider->pool());
    } else if (element != nullptr) {
        setup.error(fmt::format("'{}' is a {}, and cannot be needed", element->name(), element->type().name),
                    "name an element of type resource");
    }
}

}  // namespace

Needs* Needs::read(const Setup& setup, Element& site, Holder* station, Claimant& claimant) {
    Needs& needs = *setup.run().arena().make<Needs>(site, station, claimant);
    for (const Setup& entry : setup["needs"].entries()) {
        needs.add(entry);
    }
    needs.priority_ = setup["priority"].expression({.item = station != nullptr});
    if (needs.priority_ && !setup["needs"].given()) {
        setup["priority"].warning("this priority has no effect, since it only orders requests for resources",
                                  "to serve urgent items first, give the queue ahead a priority");
    }
    if (needs.needs_.empty()) {
        return nullptr;
    }
    for (const Need& need : needs.needs_) {
        for (Pool* pool : need.pools) {
            pool->kept_with_others |= need.keep && needs.needs_.size() > 1;
        }
    }
    setup.run().service<Claims>().add(needs);
    return &needs;
}

void Needs::add(const Setup& entry) {
    const bool detailed = entry.node()->is_map();
    const Setup details = detailed ? entry.with_fields(need_fields()) : entry;
    const Setup units = detailed ? details["units"] : entry;
    Need need{.units = Count(units, 0, false, station != nullptr), .place = entry.place()};
    if (!detailed || !details["any_of"].given()) {
        add_pool(need, entry.key_element(), entry);
    }
    if (detailed) {
        read_details(need, entry, details);
    }
    if (!need.units || need.pools.empty()) {
        return;
    }
    needs_.push_back(std::move(need));
}

void Needs::read_details(Need& need, const Setup& entry, const Setup& details) {
    const Setup any_of = details["any_of"];
    const std::vector<Setup> alternatives = any_of.items();
    for (const Setup& each : alternatives) {
        add_pool(need, each.element(), each);
    }
    need.keep = details["keep"].flag();
    need.same = details["same"].flag();
    if (any_of.given() && any_of.node()->is_list() && alternatives.empty()) {
        any_of.error("'any_of' is empty", "list the resources that will do");
    } else if (station == nullptr && (need.keep || need.same)) {
        entry.error("a repair has no item, so 'keep' and 'same' do not apply", "remove them");
    } else if (need.same && (any_of.given() || need.units.fixed() != 1)) {
        entry.error("'same' is for one unit of one resource", "remove 'units' and 'any_of'");
    } else if (need.same && !need.pools.empty()) {
        need.pools.front()->number_units(entry.run().arena());
    }
    if (station != nullptr && (need.same || any_of.given())) {
        need.note = entry.provide_attribute(entry.key());
    }
}

void Needs::check(Diagnostics& diagnostics) const {
    for (const Need& need : needs_) {
        const Pool& first = *need.pools.front();
        const auto too_small = [&](const Pool* pool) { return pool->is_too_small_for(need.units.fixed().value_or(0)); };
        const auto shares_first = [&](const Need& other) { return std::ranges::count(other.pools, &first) != 0; };
        // A capacity of 0 is how a scenario switches a resource off.
        if (first.capacity() != 0 && std::ranges::all_of(need.pools, too_small)) {
            diagnostics.error(need.place,
                              fmt::format("'{}' needs {} units of '{}', which has only {}", site.name(),
                                          *need.units.fixed(), first.name(), first.capacity()),
                              "raise its capacity, or need fewer");
        } else if (need.same && std::ranges::count_if(needs_, shares_first) > 1) {
            diagnostics.error(need.place, fmt::format("'{}' is needed with 'same', and again", first.name()),
                              "take it out of the other need");
        } else if (need.keep && std::ranges::any_of(need.pools, &Pool::escort)) {
            diagnostics.error(need.place, "an item cannot keep an operator who walks", "remove 'keep'");
        }
    }
}

bool Needs::vary_by_item() const {
    const auto varies = [](const Expr& expr) { return expr && (expr.reads().item || expr.reads().draws); };
    return varies(priority_) ||
           std::ranges::any_of(needs_, [&](const Need& need) { return need.same || varies(need.units.expr()); });
}

std::vector<Pool*> Needs::pools() const {
    std::vector<Pool*> all;
    for (const Need& need : needs_) {
        all.insert(all.end(), need.pools.begin(), need.pools.end());
    }
    return all;
}

void Needs::lay_out(Claim& claim) {
    claim.needs = this;
    claim.shares.clear();
    for (const Need& need : needs_) {
        for (Pool* pool : need.pools) {
            claim.shares.push_back({&claim, &need, pool, 0});
        }
    }
}

void Needs::evaluate(Claim& claim) {
    if (claim.needs != this) {
        lay_out(claim);
    }
    claim.priority = priority_ ? run_script(site, priority_, claim.item) : 0;
    if (std::isnan(claim.priority)) {
        fail_at(site, "'priority' is not a number");
    }
    Share* share = claim.shares.data();
    for (const Need& need : needs_) {
        const int32_t units = need.units(site, claim.item);
        for (const Share* end = share + need.pools.size(); share != end; ++share) {
            share->units = units;
            share->chosen = false;
        }
    }
}

}  // namespace sluice
