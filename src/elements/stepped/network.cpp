#include "elements/stepped/network.h"

#include <fmt/core.h>

#include <algorithm>

#include "script/lists.h"

namespace sluice {
namespace {

/// Counts calls that are inside one another, whichever way they end.
class Nesting {
public:
    explicit Nesting(uint32_t& depth) : depth_(depth) { ++depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

private:
    uint32_t& depth_;
};

}  // namespace

Network::Network(Run& run) : run_(run) { timer_.owner = this; }

void Network::reset() {
    timer_.state = Timer::State::idle;
    next_sweep_ = 0;
    slowest_paced_ = paced_.empty() ? never : 0;
    prepared_ = {-1, 0};
    beyond_since_ = -1;
    started_ = finishing_ = beyond_ = false;
    demands_.clear();
    note_change();
}

void Network::start() {
    started_ = true;
    wake();
}

void Network::save(Archive& archive) {
    archive("next_sweep", next_sweep_);
    if (archive.loading()) {
        start();
    }
}

void Network::wake() {
    note_change();
    if (started_ && !finishing_) {
        run_.cancel(timer_);
        run_.schedule(timer_, run_.now(), 0);
    }
}

bool Network::advance(Runner& runner, Tick through) {
    if (runner.clock > through) {
        return true;
    }
    if (runner.stepping || runner.dead || runner.stuck_in == epoch_) {
        return false;
    }
    constexpr uint32_t deepest = 100;
    const Nesting nesting(depth_);
    if (depth_ > deepest) {
        throw RunError(fmt::format("steps read one another's outputs more than {} deep", deepest),
                       "join the elements with links");
    }
    const size_t base = demands_.size();
    demands_.push_back({&runner, through, std::exchange(runner.search_depth, depth_)});
    try {
        return search(base);
    } catch (...) {
        for (; demands_.size() > base; demands_.pop_back()) {
            demands_.back().runner->search_depth = demands_.back().outer_depth;
        }
        throw;
    }
}

/// Works through the demands above `base`. It keeps its own stack, since a river may have any number of reaches.
bool Network::search(size_t base) {
    for (;;) {
        Runner& runner = *demands_.back().runner;
        runner.wait = runner.run_through(demands_.back().through);
        if (Runner* provider = provider_to_ask(demands_.back())) {
            demands_.push_back({provider, runner.wait.through, std::exchange(provider->search_depth, depth_)});
            continue;
        }
        if (runner.wait) {
            note_blocked(runner);
        }
        runner.search_depth = demands_.back().outer_depth;
        demands_.pop_back();
        if (demands_.size() == base) {
            return !runner.wait;
        }
    }
}

Runner* Network::provider_to_ask(Demand& demand) {
    const Wait& wait = demand.runner->wait;
    if (wait.reason != Wait::For::provider) {
        return nullptr;
    }
    Runner& provider = wait.link->track.owner;
    const bool in_vain = demand.asked == &provider && demand.asked_at == provider.clock;
    if (in_vain || provider.stepping || provider.search_depth == depth_ || provider.stuck_in == epoch_) {
        return nullptr;
    }
    demand.asked = &provider;
    demand.asked_at = provider.clock;
    return &provider;
}

void Network::note_blocked(Runner& runner) const {
    const Wait& wait = runner.wait;
    if (wait.reason == Wait::For::no_data || (wait.reason == Wait::For::ready && !runner.paced)) {
        runner.dead = true;
    } else if (wait.reason != Wait::For::provider || wait.link->track.owner.stuck_in == epoch_) {
        runner.stuck_in = epoch_;
    }
}

/// Brings it up to the event clock, and fails if it can never get there.
void Network::require(Runner& runner) {
    if (!advance(runner, runner.settled_through()) && (runner.dead || runner.stuck_in != epoch_)) {
        if (runner.dead || root_of_wait(runner) == nullptr) {
            throw stall_error(runner);
        }
    }
}

void Network::catch_up(Runner& runner) {
    if (started_) {
        advance(runner, runner.settled_through());
    }
}

Tick Network::script_time(const Frame& frame) const {
    return depth_ == 0 ? run_.now() : std::min(frame.now, run_.now());
}

void Network::serve_script(Track& track, Tick time, bool insist) {
    Runner& runner = track.owner;
    const Tick through = track.script_link().last_step_seen(time);
    if (runner.clock > through || runner.stepping || runner.halted) {
        return;
    }
    const Nesting nesting(scripts_served_);
    if (advance(runner, through) || !insist) {
        return;
    }
    // Whoever is stopped or not ready may be waiting for the very script that reads it.
    const Runner* root = root_of_wait(runner);
    if (runner.dead || root == nullptr || root->stepping || root->wait.reason == Wait::For::event_clock) {
        throw stall_error(runner, fmt::format("a script needs {} at {}, but ", track.name(), time_text(time)));
    }
}

void Network::before_a_change() {
    if (!started_ || prepared_ == std::pair(run_.now(), epoch_)) {
        return;
    }
    for (Runner* runner : runners_) {
        advance(*runner, std::min(run_.now(), runner->last_step));
    }
    prepared_ = {run_.now(), epoch_};
}

void Network::list_punctual() {
    listed_for_observer_ = run_.recording();
    punctual_.clear();
    std::ranges::copy_if(runners_, std::back_inserter(punctual_),
                         [&](const Runner* runner) { return synchronized_ || runner->punctual(); });
}

void Network::on_timer(Timer& /*timer*/) {
    const Tick now = run_.now();
    note_change();
    if (listed_for_observer_ != run_.recording()) {
        list_punctual();
    }
    // Those that act on the model go first, so that their order does not depend on who else is punctual.
    Tick slowest = never;
    for (Runner* runner : paced_) {
        require(*runner);
        slowest = std::min(slowest, runner->halted ? never : runner->clock);
    }
    slowest_paced_ = slowest;
    const bool sweeps = now >= next_sweep_;
    for (Runner* runner : sweeps ? runners_ : punctual_) {
        require(*runner);
    }
    if (sweeps) {
        next_sweep_ = after(now, sweep_interval_);
    }
    Tick next = run_.settings().until == never && now < last_row_ ? std::min(next_sweep_, last_row_) : next_sweep_;
    for (Runner* runner : punctual_) {
        next = std::min(next, runner->publish());
    }
    if (!timer_.pending()) {
        // Order 0 puts the steps before all else at their instant.
        run_.schedule(timer_, next, 0);
    }
}

void Network::finish() {
    finishing_ = true;
    note_change();
    for (const auto* group : {&paced_, &runners_}) {
        for (Runner* runner : *group) {
            require(*runner);
        }
    }
    const bool cut_short = run_.now() < run_.settings().until;
    for (Runner* runner : runners_) {
        if (runner->wait.reason == Wait::For::ready && runner->clock <= runner->settled_through() && !cut_short) {
            throw stall_error(*runner);
        }
    }
    for (Runner* runner : runners_) {
        runner->publish();
    }
    for (Runner* runner : runners_) {
        std::ranges::for_each(runner->tracks, &Track::show_final);
    }
}

void Network::swap_variables() {
    auto other = other_variables_.begin();
    for (Variable& variable : run_.variables()) {
        if (kind_of(variable.initial) == ValueKind::list) {
            run_.values().list_of(variable.value).swap(*other++);
        } else {
            std::swap(variable.value, other++->front());
        }
    }
}

bool Network::enter_the_beyond() {
    if (std::exchange(beyond_, true)) {
        return false;
    }
    if (std::exchange(beyond_since_, run_.now()) != run_.now()) {
        Values& values = run_.values();
        other_variables_.clear();
        for (const Variable& variable : run_.variables()) {
            const bool is_list = kind_of(variable.initial) == ValueKind::list;
            other_variables_.push_back(is_list ? values.list_of(freeze(values, variable.value))
                                               : std::vector{variable.value});
        }
    }
    swap_variables();
    return true;
}

void Network::leave_the_beyond() {
    swap_variables();
    beyond_ = false;
}

}  // namespace sluice
