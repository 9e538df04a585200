#include "experiment/result_names.h"

#include <fmt/core.h>
#include <sluice/element.h>

#include "experiment/selection.h"

namespace sluice {

ResultNames::ResultNames(const Model& model) {
    const std::unique_ptr<Run> run = model.make_run();
    random_ = run->is_random();
    try {
        run->reset(model.seed(), 1);
        run->report(*this);
    } catch (const RunError&) {
        // An output may have no value yet, and other parameters may mend a start that fails.
        complete_ = false;
    }
}

bool ResultNames::begin(std::string_view owner, const Element* element) {
    prefix_.assign(owner).append(owner.empty() ? "" : ".");
    element_ = element;
    return true;
}

void ResultNames::add(std::string_view name, double /*value*/, Absent /*absent*/) {
    names_.push_back(prefix_ + std::string(name));
    ranks_.push_back(rank_of(name));
}

ResultNames::Rank ResultNames::rank_of(std::string_view name) const {
    const auto rank_if = [](bool wanted, Rank rank) { return wanted ? rank : Rank::minor; };
    if (prefix_.empty()) return rank_if(name.find_first_of(".@") == std::string_view::npos, Rank::output);
    if (element_ == nullptr) return rank_if(name == "mean" || name == "final", Rank::other);
    const Traits& traits = element_->type().traits;
    if (traits.ends_items) return rank_if(name == "throughput" || name == "flow_time.mean", Rank::sink);
    if (traits.buffers) return rank_if(name == "stay.mean", Rank::station);
    if (traits.holds_items || traits.works) return rank_if(name == "utilization", Rank::station);
    return rank_if(name.ends_with(".mean") || name.find('.') == std::string_view::npos, Rank::other);
}

std::vector<std::string> ResultNames::first_of(std::initializer_list<Rank> ranks) const {
    constexpr size_t most = 8;
    std::vector<std::string> names;
    for (const Rank rank : ranks) {
        for (size_t i = 0; i < names_.size() && names.size() < most; ++i) {
            if (ranks_[i] == rank) names.push_back(names_[i]);
        }
    }
    return names;
}

std::vector<std::string> ResultNames::headline() const {
    const std::vector<std::string> names = first_of({Rank::output, Rank::sink});
    return names.empty() ? main() : names;
}

std::vector<std::string> ResultNames::main() const {
    return first_of({Rank::output, Rank::sink, Rank::station, Rank::other});
}

std::vector<std::string> ResultNames::matching(const std::string& pattern) const {
    if (std::ranges::find(names_, pattern) != names_.end()) return {pattern};
    const Selection selection(std::span(&pattern, 1));
    std::vector<std::string> found;
    std::ranges::copy_if(names_, std::back_inserter(found), [&](const auto& name) { return selection.wants(name); });
    if (!found.empty()) return found;
    const bool comes_later =
        pattern.find_first_of("[@") != std::string::npos || pattern.find(".state.") != std::string::npos;
    if (comes_later || !complete_) return {pattern};
    const std::string near = did_you_mean(pattern, names_);
    throw ModelError(fmt::format("the model has no result '{}'", pattern),
                     near.empty() ? "`sluice run MODEL --only '*'` lists them; add your own under `outputs`" : near);
}

void ResultNames::check_name(const std::string& name) const {
    const std::vector<std::string> found = matching(name);
    if (found.front() == name) return;
    const std::vector<std::string_view> views(found.begin(), found.end());
    throw ModelError(fmt::format("'{}' is not the whole name of a result", name), suggest(name, views));
}

}  // namespace sluice
