#include "server/playback.h"

#include <algorithm>

namespace sluice::server {

Playback::Playback(std::shared_ptr<const Model> model, uint64_t replication)
    : model_(std::move(model)),
      replication_(replication),
      run_(model_->make_run()),
      by_hand_(run_->state("stopped_by_hand")) {
    gauges_.emplace(*run_);
    restart();
}

Playback::Playback(const Playback& original, std::shared_ptr<const Model> model)
    : model_(std::move(model)),
      replication_(original.replication_),
      run_(model_->make_run()),
      by_hand_(run_->state("stopped_by_hand")),
      interventions_(original.interventions_) {
    if (model_ == original.model_) checkpoints_ = original.checkpoints_;
    restart();
}

void Playback::catching_failure(const std::function<void()>& action) {
    try {
        action();
    } catch (const RunError& error) {
        failure_ = error;
    }
}

void Playback::restart() { restore(nullptr); }

void Playback::restore(const Checkpoint* checkpoint) {
    failure_.reset();
    settled_ = false;
    made_ = checkpoint != nullptr ? checkpoint->interventions : 0;
    catching_failure([&] {
        if (checkpoint != nullptr) {
            checkpoint->state.restore(*run_);
        } else {
            run_->reset(model_->seed(), replication_);
        }
    });
}

void Playback::aim(Tick target) {
    target_ = std::clamp<Tick>(target, 0, model_->settings().until);
    const auto later = std::ranges::upper_bound(checkpoints_, target_, {}, &Checkpoint::time);
    const Checkpoint* nearest = later == checkpoints_.begin() ? nullptr : &*std::prev(later);
    const bool skips = nearest != nullptr && nearest->time > run_->now() && observer_ == nullptr;
    if (target_ < run_->now() || skips) restore(nearest);
}

void Playback::aim_at_next_event() {
    if (run_->over()) return;
    aim(std::min(run_->next_time(), made_ < interventions_.size() ? interventions_[made_].time : never));
}

void Playback::trace(Observer* observer) {
    observer_ = observer;
    run_->observe(observer, true);
}

void Playback::work(Clock::duration budget) {
    const Clock::time_point start = Clock::now();
    const Tick furthest_before = furthest_;
    catching_failure([&] {
        do {
            if (!working()) break;
            advance_a_little();
        } while (Clock::now() - start < budget);
    });
    furthest_ = std::max(furthest_, run_->now());
    if (!gauges_ || run_->over() || furthest_ == furthest_before) return;
    since_checkpoint_ += Clock::now() - start;
    if (since_checkpoint_ >= between_checkpoints_) keep_checkpoint();
}

void Playback::advance_a_little() {
    constexpr uint64_t instants = 1024;
    const Tick sample_time = gauges_ ? gauges_->next_time() : never;
    const Tick intervention_time = made_ < interventions_.size() ? interventions_[made_].time : never;
    const Tick stop = std::min({target_, sample_time, intervention_time});
    const bool going = run_->advance(stop, instants);
    settled_ = run_->now() >= stop && (!going || run_->next_time() > stop);
    if (settled_ && going && stop == intervention_time) {
        const Intervention& intervention = interventions_[made_++];
        Element& element = *run_->identity(intervention.element).element;
        settled_ = false;
        if (intervention.stops) {
            element.stop(by_hand_);
        } else if (element.stopped()) {
            element.resume();
        }
    } else if (settled_ && stop == sample_time) {
        gauges_->sample();
    }
}

/// Snapshots take at most a twentieth of the time, and are thinned when they grow too many or too large.
void Playback::keep_checkpoint() {
    constexpr size_t most_checkpoints = 128;
    constexpr size_t most_bytes = size_t{256} << 20U;
    const Clock::time_point start = Clock::now();
    checkpoints_.push_back({run_->now(), made_, Snapshot::take(*run_)});
    since_checkpoint_ = {};
    between_checkpoints_ = std::max(between_checkpoints_, 20 * (Clock::now() - start));
    size_t bytes = 0;
    for (const Checkpoint& checkpoint : checkpoints_) bytes += checkpoint.state.bytes();
    if (checkpoints_.size() > most_checkpoints || bytes > most_bytes) {
        size_t index = 0;
        std::erase_if(checkpoints_, [&](const Checkpoint& /*checkpoint*/) { return index++ % 2 == 0; });
        between_checkpoints_ *= 2;
    }
}

void Playback::set_stopped(Element& element, bool stopped) {
    if (run_->over()) return;
    const Tick now = run_->now();
    interventions_.resize(made_);
    interventions_.push_back({now, element.index(), stopped});
    std::erase_if(checkpoints_, [&](const Checkpoint& checkpoint) { return checkpoint.time >= now; });
    gauges_->forget_future();
    furthest_ = target_ = now;
    settled_ = false;
}

}  // namespace sluice::server
