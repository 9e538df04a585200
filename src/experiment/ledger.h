// Folds replications, given in order, into an Outcome.
#pragma once

#include <string>
#include <unordered_map>

#include "experiment/curves.h"

namespace sluice {

class Ledger {
public:
    Ledger(const std::vector<std::string>& sampled, Tick until) : sampled_(sampled), curves_(until) {
        outcome_.samples.resize(sampled.size());
    }

    void add(const Batch& batch);
    /// Without histograms and curves.
    [[nodiscard]] Outcome so_far() const;
    Outcome finish() &&;

private:
    Outcome::Owner& owner_of(const Batch::Group& group);
    uint32_t number_of(Batch::Name& name);
    void add_group(Outcome::Owner& owner, std::span<const Batch::Value> values);

    [[nodiscard]] Outcome with_absences(Outcome outcome) const;

    const std::vector<std::string>& sampled_;
    CurveKeeper curves_;
    Outcome outcome_;
    std::vector<uint32_t> by_element_;  // One more than the index of its owner, or 0.
    std::unordered_map<std::string_view, uint32_t> by_name_;
    std::unordered_map<std::string_view, uint32_t> numbers_;
};

}  // namespace sluice
