#include "experiment/ledger.h"

#include <algorithm>

namespace sluice {

void Ledger::add(const Batch& batch) {
    std::span<const Batch::Value> values = batch.values;
    for (const Batch::Group& group : batch.groups) {
        if (group.values == 0) continue;
        add_group(owner_of(group), values.first(group.values));
        values = values.subspan(group.values);
    }
    for (const Tick time : batch.end_times) outcome_.end_time.add(to_units(time));
    for (size_t i = 0; i < batch.samples.size(); ++i) outcome_.samples[i % sampled_.size()].push_back(batch.samples[i]);
    curves_.add(batch);
}

Outcome::Owner& Ledger::owner_of(const Batch::Group& group) {
    const bool is_element = group.element != Batch::Group::no_element;
    if (is_element && group.element >= by_element_.size()) by_element_.resize(size_t{group.element} + 1);
    uint32_t& place = is_element ? by_element_[group.element] : by_name_[group.owner];
    if (place == 0) {
        outcome_.owners.push_back({std::string(group.owner), group.type, group.bounded != 0, {}});
        outcome_.owners.back().figures.reserve(group.values);
        place = outcome_.owners.size();
    }
    return outcome_.owners[place - 1];
}

uint32_t Ledger::number_of(Batch::Name& name) {
    if (name.number == Batch::Name::unnumbered) {
        const auto [entry, added] = numbers_.try_emplace(name.text, outcome_.names.size());
        if (added) outcome_.names.push_back(name.text);
        name.number = entry->second;
    }
    return name.number;
}

void Ledger::add_group(Outcome::Owner& owner, std::span<const Batch::Value> values) {
    std::vector<Outcome::Figure>& figures = owner.figures;
    auto next = figures.begin();
    for (const Batch::Value& value : values) {
        const size_t known = outcome_.names.size();
        const uint32_t name = number_of(*value.name);
        const auto named = [name](const Outcome::Figure& figure) { return figure.name == name; };
        // Nearly always the very next one. A name that is new to this owner goes in where it was reported.
        auto found = name >= known ? figures.end() : std::find_if(next, figures.end(), named);
        if (found == figures.end()) {
            found = name >= known ? next : std::find_if(figures.begin(), next, named);
            if (found == next) found = figures.insert(next, {name, value.zero_if_absent, 0, {}});
        }
        ++found->reported;
        found->moments.add(value.value);
        next = found + 1;
    }
}

Outcome Ledger::with_absences(Outcome outcome) const {
    outcome.replications = outcome.end_time.count();
    for (Outcome::Owner& owner : outcome.owners) {
        for (Outcome::Figure& figure : owner.figures) {
            if (figure.zero_if_absent == 0 || figure.reported == outcome.replications) continue;
            figure.moments.add_zeros(outcome.end_time.count() - figure.reported);
            const auto found = std::ranges::find(sampled_, outcome.full_name(owner, figure));
            if (found == sampled_.end()) continue;
            for (double& value : outcome.samples[found - sampled_.begin()]) value = std::isnan(value) ? 0 : value;
        }
    }
    return outcome;
}

Outcome Ledger::so_far() const { return with_absences(outcome_); }

Outcome Ledger::finish() && {
    std::move(curves_).finish(outcome_);
    return with_absences(std::move(outcome_));
}

}  // namespace sluice
