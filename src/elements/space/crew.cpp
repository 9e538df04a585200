#include "elements/space/crew.h"

#include <algorithm>

#include "elements/factory/claims.h"
#include "elements/space/mover.h"
#include "elements/space/transport.h"

namespace sluice {

void Crew::declare(ElementType& type) {
    type.family = "space";
    type.add_properties({
        {"preempt",
         PropertySpec::Kind::choice,
         "Where `needs` names it: whether a higher priority takes it from other work, and what becomes of that.",
         "never",
         {"never", "resume", "restart"}},
        {"at_shift_end",
         PropertySpec::Kind::choice,
         "Where `needs` names it: what becomes of that work when a mover goes off shift or is stopped.",
         "finish",
         {"finish", "resume", "restart"}},
    });
}

void Crew::form(Element& owner, const Setup& setup) {
    owner_ = &owner;
    preempt_ = setup["preempt"].choice<Interruption>();
    at_shift_end_ = setup["at_shift_end"].choice<Interruption>();
}

Fleet& Crew::fleet() {
    // Not made in `form`, since fleets are saved by number and shapes follow the order of the file.
    if (fleet_ == nullptr) {
        transport_ = &owner_->run().service<Transport>();
        fleet_ = &transport_->add_fleet();
    }
    return *fleet_;
}

Pool& Crew::pool() {
    if (pool_ == nullptr) {
        pool_ = owner_->run().arena().make<Pool>(*this);
        pool_->attach(*owner_, 0, true);
        pool_->set_escort(*this);
        pool_->set_rules(preempt_, at_shift_end_);
        claims_ = &owner_->run().service<Claims>();
    }
    return *pool_;
}

void Crew::enrol() {
    if (pool_ != nullptr) {
        for (Mover* mover : fleet().members()) {
            mover->report_duty_to(*this);
        }
    }
}

void Crew::count_duty() {
    pool_->set_capacity(static_cast<int32_t>(std::ranges::count_if(fleet_->members(), &Mover::is_on_duty)));
}

void Crew::call(Claim& claim, Element& site, int32_t units) {
    if (units == 0) {
        claims_->arrived(claim);
        return;
    }
    // A claim may ask twice, by two needs; each has its own visit, and arrivals count toward the first.
    visits_.push_back({claim.index, units});
    for (int32_t unit = 0; unit < units; ++unit) {
        Errand& errand = transport_->new_errand();
        errand.tasks.assign({{.kind = Task::Kind::travel, .element = &site, .point = {}},
                             {.kind = Task::Kind::attend, .element = &site, .point = {}}});
        errand.priority = claim.priority;
        errand.crew = owner_;
        errand.claim = claim.index;
        fleet_->submit(errand);
    }
}

void Crew::arrive(uint32_t claim) {
    const auto visit = std::ranges::find(visits_, claim, &Visit::claim);
    if (visit != visits_.end() && --visit->awaited == 0) {
        visits_.erase(visit);
        claims_->arrived(claims_->at(claim));
    }
}

void Crew::dismiss(Claim& claim) {
    std::erase_if(visits_, [&](const Visit& visit) { return visit.claim == claim.index; });
    const auto is_for_it = [&](const Errand& errand) { return errand.crew == owner_ && errand.claim == claim.index; };
    for (size_t index = fleet_->line().size(); index-- > 0;) {
        if (Errand& errand = *fleet_->line()[index]; is_for_it(errand)) {
            fleet_->remove(errand);
            transport_->end(errand);
        }
    }
    for (Mover* mover : fleet_->members()) {
        mover->call_off(owner_, claim.index);
    }
}

void Crew::save_crew(Archive& archive) {
    archive.sequence("visits", visits_, [&](Visit& visit) {
        archive("claim", visit.claim);
        archive.counter("awaited", visit.awaited);
    });
}

}  // namespace sluice
