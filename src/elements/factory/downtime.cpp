#include "elements/factory/downtime.h"

#include "elements/factory/breakdown.h"
#include "elements/factory/planned_stop.h"

namespace sluice {

class Downtimes final : public Service {
public:
    explicit Downtimes(Run& /*run*/) {}

    void add(Downtime& part) { parts_.push_back(&part); }

private:
    [[nodiscard]] std::string_view name() const override { return "downtime"; }
    void reset() override { std::ranges::for_each(parts_, &Downtime::reset); }
    void start() override { std::ranges::for_each(parts_, &Downtime::start); }
    void clear_statistics() override {
        for (const Downtime* part : parts_) {
            std::ranges::for_each(part->breakdowns_, &Breakdown::clear_statistics);
        }
    }
    void save(Archive& archive) override {
        for (Downtime* part : parts_) {
            archive.enter(part->element_.name(), 0);
            part->save(archive);
            archive.leave();
        }
    }

    std::vector<Downtime*> parts_;
};

void Downtime::declare(ElementType& type) {
    type.add_properties({
        {.name = "breakdowns",
         .kind = PropertySpec::Kind::list,
         .help = "Ways to fail, each with its own wear and repair. Interrupted work resumes.",
         .fields = Breakdown::fields()},
        {.name = "planned_stops",
         .kind = PropertySpec::Kind::list,
         .help = "Stops by the calendar, such as breaks and maintenance.",
         .fields = PlannedStop::fields()},
    });
    type.add_results({
        {"state.breakdown", "The share of time broken, waiting for repair included."},
        {"breakdowns", "Failures, if it has breakdowns."},
    });
}

Downtime* Downtime::read(Element& element, const Setup& setup) {
    const std::vector<Setup> breakdowns = setup["breakdowns"].items();
    const std::vector<Setup> planned = setup["planned_stops"].items();
    if (breakdowns.empty() && planned.empty()) {
        return nullptr;
    }
    Arena& arena = setup.run().arena();
    Downtime& part = *arena.make<Downtime>(element);
    for (const Setup& entry : breakdowns) {
        part.breakdowns_.push_back(arena.make<Breakdown>(element, entry));
    }
    for (const Setup& entry : planned) {
        part.planned_.push_back(arena.make<PlannedStop>(element, entry));
    }
    element.listen_to_stops(part);
    setup.run().service<Downtimes>().add(part);
    return &part;
}

void Downtime::update() {
    for (Breakdown* breakdown : breakdowns_) {
        breakdown->set_busy(busy_);
    }
}

void Downtime::reset() {
    busy_ = false;
    std::ranges::for_each(breakdowns_, &Breakdown::reset);
    std::ranges::for_each(planned_, &PlannedStop::reset);
}

void Downtime::start() {
    std::ranges::for_each(breakdowns_, &Breakdown::start);
    std::ranges::for_each(planned_, &PlannedStop::start);
}

void Downtime::report(Results& results) const {
    int64_t failures = 0;
    for (const Breakdown* breakdown : breakdowns_) {
        failures += breakdown->failures();
    }
    if (!breakdowns_.empty()) {
        results.add("breakdowns", static_cast<double>(failures));
    }
}

void Downtime::save(Archive& archive) {
    const auto save_each = [&](std::string_view name, auto& parts) {
        for (size_t index = 0; index < parts.size(); ++index) {
            archive.enter(name, index);
            parts[index]->save(archive);
            archive.leave();
        }
    };
    archive("busy", busy_);
    save_each("breakdown", breakdowns_);
    save_each("planned", planned_);
}

}  // namespace sluice
