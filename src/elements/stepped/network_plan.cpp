// The network while the model loads: its order, its loops, and how often it is swept.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "elements/stepped/network.h"

namespace sluice {
namespace {

using RunnerSet = std::unordered_set<const Runner*>;

bool closes_a_loop(const RecordLink& link) { return link.track.owner.forecasts || link.tolerance != 0; }

/// Those that `start` feeds, or is fed by, along the links that `passes` picks; and `start` itself.
template <class Passes>
RunnerSet reachable(const Runner& start, Direction direction, Passes passes) {
    RunnerSet found{&start};
    std::vector<const Runner*> open{&start};
    const auto visit = [&](const RecordLink* link) {
        const Runner* other = direction == Direction::input ? &link->track.owner : link->reader;
        if (other != nullptr && passes(*link) && found.insert(other).second) {
            open.push_back(other);
        }
    };
    while (!open.empty()) {
        const Runner& runner = *open.back();
        open.pop_back();
        if (direction == Direction::input) {
            std::ranges::for_each(runner.links, visit);
            continue;
        }
        for (const auto& track : runner.tracks) {
            std::ranges::for_each(track->links, visit);
        }
    }
    return found;
}

/// A forecaster that waits for its own readers cannot be waited for in turn.
void mark_forecast_loops(const Runner& runner) {
    if (!runner.forecasts || std::ranges::none_of(runner.tracks, &Track::revises)) {
        return;
    }
    const RunnerSet upstream = reachable(runner, Direction::input, [](const RecordLink&) { return true; });
    for (const auto& track : runner.tracks) {
        for (RecordLink* link : track->links) {
            link->skips_forecast_step = upstream.contains(link->reader);
        }
    }
}

}  // namespace

void Network::add(Runner& runner, Diagnostics& diagnostics) {
    diagnostics_ = &diagnostics;
    runner.network = this;
    runners_.push_back(&runner);
}

RecordLink& Network::join(Track& from, Runner& to, Input& input, const Setup& setup) {
    return *to.links.emplace_back(&links_.emplace_back(from, to, input, setup));
}

void Network::check(Diagnostics& /*diagnostics*/) {
    // Ports may be missing after a mistake, and what followed from that would mislead.
    if (diagnostics_ == nullptr || diagnostics_->has_errors() || !put_in_order()) {
        return;
    }
    if (!std::ranges::all_of(runners_, [&](Runner* runner) { return runner->settle(*diagnostics_); })) {
        return;
    }
    for (RecordLink& link : links_) {
        if (closes_a_loop(link)) {
            link.bind(*diagnostics_);  // Its provider may have settled after its reader.
        }
        link.check_recording(*diagnostics_);
    }
    for (const Runner* runner : runners_) {
        mark_forecast_loops(*runner);
    }
    plan_iterations();
    plan_sweeps();
    diagnostics_ = nullptr;
}

bool Network::put_in_order() {
    std::vector<size_t> waiting(run_.elements().size());
    for (const RecordLink& link : links_) {
        waiting[link.reader->element.index()] += closes_a_loop(link) ? 0 : 1;
    }
    const auto is_free = [&](const Runner* runner) { return waiting[runner->element.index()] == 0; };
    std::vector<Runner*> order;
    std::ranges::copy_if(runners_, std::back_inserter(order), is_free);
    for (size_t next = 0; next < order.size(); ++next) {
        for (const auto& track : order[next]->tracks) {
            for (const RecordLink* link : track->links) {
                if (link->reader != nullptr && !closes_a_loop(*link) && --waiting[link->reader->element.index()] == 0) {
                    order.push_back(link->reader);
                }
            }
        }
    }
    if (order.size() != runners_.size()) {
        refuse_loop(**std::ranges::find_if_not(runners_, is_free), waiting);
        return false;
    }
    runners_ = std::move(order);
    return true;
}

void Network::refuse_loop(Runner& start, const std::vector<size_t>& waiting) {
    const auto link_into = [&](const Runner* runner) {
        return *std::ranges::find_if(runner->links, [&](const RecordLink* link) {
            return !closes_a_loop(*link) && waiting[link->track.owner.element.index()] != 0;
        });
    };
    const Runner* member = &start;
    for (RunnerSet seen; seen.insert(member).second;) {
        member = &link_into(member)->track.owner;
    }
    std::vector<std::string_view> names{member->element.name()};
    for (const Runner* each = member; each != member || names.size() == 1;) {
        each = &link_into(each)->track.owner;
        names.push_back(each->element.name());
    }
    std::ranges::reverse(names);
    if (constexpr size_t most_named = 12; names.size() > most_named) {
        names.resize(most_named);
        names.back() = "...";
    }
    diagnostics_->error(link_into(member)->place,
                        fmt::format("each element in the loop {} waits for the one before", fmt::join(names, " -> ")),
                        "give a stepper in it timing: forecast and an initial output, or give one link iterate: 1e-9");
}

void Network::plan_iterations() {
    const auto within_a_step = [](const RecordLink& link) { return !link.track.owner.forecasts; };
    for (const RecordLink& link : links_) {
        if (link.tolerance == 0 ||
            (link.reader->iteration != nullptr && link.reader->iteration == link.track.owner.iteration)) {
            continue;
        }
        const RunnerSet below = reachable(*link.reader, Direction::output, within_a_step);
        const RunnerSet above = reachable(*link.reader, Direction::input, within_a_step);
        if (!below.contains(&link.track.owner) || !within_a_step(link)) {
            diagnostics_->error(link.place, "this link closes no loop within a step, so there is nothing to iterate",
                                "remove 'iterate'");
            continue;
        }
        std::vector<Runner*> members;
        std::ranges::copy_if(runners_, std::back_inserter(members),
                             [&](const Runner* runner) { return below.contains(runner) && above.contains(runner); });
        iterations_.emplace_back(std::move(members)).check(*diagnostics_, link.place);
    }
}

void Network::plan_sweeps() {
    double steps_per_tick = 0;
    for (Runner* runner : runners_) {
        steps_per_tick += runner->step != 0 ? 1 / static_cast<double>(runner->step) : 0;
        if (runner->paced) {
            paced_.push_back(runner);
        }
        for (const auto& track : runner->tracks) {
            last_row_ = track->recording != nullptr ? std::max(last_row_, track->records.last_stamp()) : last_row_;
        }
    }
    // Enough steps for the visit to each element to cost little, and few enough for their records to stay in cache.
    const double steps_in_sweep = std::max(1024.0, 32 * static_cast<double>(runners_.size()));
    sweep_interval_ = steps_per_tick == 0 ? never : std::max<Tick>(round_ticks(steps_in_sweep / steps_per_tick), 1);
    list_punctual();
}

}  // namespace sluice
