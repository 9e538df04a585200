#include "elements/factory/resource.h"

#include "elements/factory/downtime.h"
#include "kernel/places.h"

namespace sluice {

ElementType Resource::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Element::declare();
    type.name = "resource";
    type.family = "factory";
    type.help = "Units that servers and repairs need and share: staff, tools, beds, cards.";
    type.traits.works = true;
    type.add_properties({
        {"capacity", expression, "Units on duty.", "1"},
        {"preempt",
         choice,
         "Whether a higher priority takes units from work under way, which later resumes or starts again.",
         "never",
         {"never", "resume", "restart"}},
        {"at_shift_end",
         choice,
         "What becomes of work under way when the capacity falls or the resource stops.",
         "finish",
         {"finish", "resume", "restart"}},
    });
    type.add_results({
        {"utilization", "Unit-time in use over unit-time on duty."},
        {"granted", "Requests served, those of interrupted work included."},
        {"interrupted", "Times that work lost its units."},
        {"wait.mean", "Mean time from asking to being served."},
        {"wait.max", "The longest such time."},
        {"state.busy", "The share of time with at least one unit in use."},
    });
    Downtime::declare(type);
    return type;
}

void Resource::configure(const Setup& setup) {
    Element::configure(setup);
    const std::optional<int32_t> fixed =
        follow_places(*this, setup["capacity"], [this](int32_t units) { pool_.set_capacity(units); });
    pool_.attach(*this, fixed.value_or(0), !fixed);
    pool_.set_rules(setup["preempt"].choice<Interruption>(), setup["at_shift_end"].choice<Interruption>());
    downtime_ = Downtime::read(*this, setup);
}

void Resource::on_use() {
    const State empty = pool_.capacity() == 0 ? State::off_shift : State::idle;
    set_state(pool_.in_use() != 0 ? State::busy : empty);
    if (downtime_ != nullptr) {
        downtime_->set_busy(pool_.in_use() != 0);
    }
    changed();
}

void Resource::on_stop() {
    Element::on_stop();
    pool_.set_stopped(true);
}

void Resource::on_resume() {
    Element::on_resume();
    pool_.set_stopped(false);
}

void Resource::figures(Figures& figures) {
    Element::figures(figures);
    const auto or_infinite = [this](int32_t units) {
        return pool_.capacity() == Holder::unlimited ? std::numeric_limits<double>::infinity() : units;
    };
    figures.add("capacity", [this, or_infinite] { return or_infinite(pool_.capacity()); });
    figures.add("in_use", [this] { return pool_.in_use(); });
    figures.add("free", [this, or_infinite] { return stopped() ? 0 : or_infinite(std::max(pool_.free(), 0)); });
}

void Resource::report(Results& results) {
    pool_.report(results);
    report_states(results);
    if (downtime_ != nullptr) {
        downtime_->report(results);
    }
}

}  // namespace sluice
