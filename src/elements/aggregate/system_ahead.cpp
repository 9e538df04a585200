// A system that nothing else can change takes its steps up to the next firing in one event, while it is in the cache.
// If something looks at it meanwhile, it goes back and takes the same steps again, so no value depends on this.
#include "elements/aggregate/system.h"

namespace sluice {

void Piece::call_back() const { ahead->note_reader(); }

void System::keep_checkpoint() {
    checkpoint_.system = {piece_, ending_, stalls_, observed_from_};
    checkpoint_.solver = solver_;
    checkpoint_.coordinates.resize(moving_.size());
    checkpoint_.memories.resize(rules_.size());
    checkpoint_.ages.resize(members_.size());
    std::ranges::transform(moving_, checkpoint_.coordinates.begin(), [](const Coordinate* each) { return *each; });
    std::ranges::transform(rules_, checkpoint_.memories.begin(), &Rule::memory);
    std::ranges::transform(members_, checkpoint_.ages.begin(), &AggregateBody::age);
}

void System::restore_checkpoint() {
    std::tie(piece_, ending_, stalls_, observed_from_) = checkpoint_.system;
    solver_ = *checkpoint_.solver;
    for (size_t i = 0; i < moving_.size(); ++i) {
        *moving_[i] = checkpoint_.coordinates[i];
    }
    for (size_t i = 0; i < rules_.size(); ++i) {
        rules_[i]->memory = checkpoint_.memories[i];
    }
    for (size_t i = 0; i < members_.size(); ++i) {
        members_[i]->age = checkpoint_.ages[i];
    }
}

bool System::may_run_ahead() const {
    const auto is_left_alone = [](const AggregateBody* member) {
        return member->only_rules_act && !member->disturbed && !member->element.may_stop();
    };
    return !equations_.straight() && !follows_outside_ && others_.empty() && !open_ended_ && run_.settings().dt == 0 &&
           std::ranges::all_of(members_, is_left_alone);
}

void System::run_ahead() {
    constexpr int most_steps = 64;
    keep_checkpoint();
    try {
        for (int steps = 0; steps < most_steps && ending_ == Ending::step && piece_.end < run_.settings().until &&
                            piece_.end < last_tick;
             ++steps) {
            arrive();
            plan();
        }
        piece_.ahead = this;
    } catch (const RunError&) {
        restore_checkpoint();  // The run will meet it in its own time, if it gets there.
        runs_ahead_ = false;
    }
}

void System::come_back() {
    if (std::exchange(piece_.ahead, nullptr) == nullptr || piece_.origin <= run_.now()) {
        return;
    }
    restore_checkpoint();
    while (piece_.end <= run_.now()) {
        arrive();
        plan();
    }
    set_timer();
}

void System::note_reader() {
    runs_ahead_ = false;
    come_back();
}

void System::prefetch(const Timer& /*timer*/, int stage) const {
    constexpr size_t most = 4;  // A larger system has enough to do to hide the wait.
    const auto first_few = [](const auto& all) { return std::span(all).first(std::min(all.size(), size_t{most})); };
    if (stage == 0) {
        prefetch_lines<sizeof(System) / 64 + 1>(this);
    } else if (stage == 1) {
        for (const void* array : std::initializer_list<const void*>{
                 members_.data(), coordinates_.data(), moving_.data(), rules_.data(), checkpoint_.ages.data()}) {
            prefetch_lines<1>(array);
        }
        prefetch_lines<5>(checkpoint_.coordinates.data());
        prefetch_lines<2>(checkpoint_.memories.data());
        equations_.prefetch();
    } else if (stage == 2) {
        prefetch_lines<3>(members_.front());
        std::ranges::for_each(first_few(coordinates_), prefetch_lines<5>);
        std::ranges::for_each(first_few(rules_), prefetch_lines<5>);
    } else {
        std::ranges::for_each(first_few(rules_), &Rule::prefetch);
    }
}

}  // namespace sluice
