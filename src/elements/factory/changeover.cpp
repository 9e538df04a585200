#include "elements/factory/changeover.h"

#include <algorithm>

#include "kernel/blame.h"

namespace sluice {

std::vector<PropertySpec> Changeover::properties() {
    using enum PropertySpec::Kind;
    return {
        {"setup", duration, "Comes before the work on each item. With setup_by, it may read `previous`."},
        {"setup_by", expression, "The item's family. The setup is then only needed when that differs from `previous`."},
        {"set_up_for", any, "The family that each place starts with. By default its first item needs no setup."},
    };
}

Changeover::Changeover(Element& station, const Setup& setup) : station_(station) {
    family_ = setup["setup_by"].expression({.item = true, .any_value = true});
    initial_ = setup["set_up_for"].value();
    const Binding previous{.name = "previous", .value = &previous_};
    setup["setup"].duration(time_, {.item = true, .names = {&previous, setup["setup_by"].given() ? 1U : 0U}});
    if (!setup["setup"].given()) {
        setup.error("'setup_by' and 'set_up_for' only go with 'setup'", "add setup: TIME");
    } else if (setup["set_up_for"].given() && !setup["setup_by"].given()) {
        setup["set_up_for"].error("'set_up_for' only goes with 'setup_by'", "add, for example, setup_by: item.kind");
    }
}

/// Gives the family that the place had: the item's own if possible, else a fresh place's, else the longest unused.
double Changeover::take_place(double family, int32_t places) {
    auto idle = std::ranges::find_if(idle_, [&](const Idle& each) { return same_value(each.family, family); });
    if (idle == idle_.end() && (used_ < places || idle_.empty())) {
        ++used_;
        return initial_;
    }
    idle = idle == idle_.end() ? idle_.begin() : idle;
    const double had = idle->family;
    if (--idle->places == 0) {
        idle_.erase(idle);
    }
    return had;
}

Tick Changeover::begin(StationJob& job, int32_t places) {
    if (family_) {
        latest_ = job.family = run_script(station_, family_, job.item);
        previous_ = take_place(job.family, places);
        if (kind_of(previous_) == ValueKind::unset || same_value(previous_, job.family)) {
            return 0;
        }
    }
    return time_(station_.now(), job.item);
}

void Changeover::end(const StationJob& job) {
    if (!family_) {
        return;
    }
    const auto idle =
        std::ranges::find_if(idle_, [&](const Idle& each) { return same_value(each.family, job.family); });
    if (idle == idle_.end()) {
        idle_.push_back({job.family, 1});
    } else {
        ++idle->places;
        std::rotate(idle, idle + 1, idle_.end());
    }
}

void Changeover::reset() {
    idle_.clear();
    used_ = 0;
    latest_ = initial_;
}

void Changeover::save(Archive& archive) {
    archive.counter("used", used_);
    archive("latest", latest_);
    archive.sequence("idle", idle_, [&](Idle& each) {
        archive("family", each.family);
        archive.counter("places", each.places);
    });
}

}  // namespace sluice
