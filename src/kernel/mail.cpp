#include "kernel/mail.h"

#include <fmt/format.h>

#include <algorithm>

namespace sluice {

Mail::Letter& Mail::blank_letter() {
    if (!spare_.empty()) {
        Letter& letter = *spare_.back();
        spare_.pop_back();
        return letter;
    }
    if (letters_.size() >= run_.settings().max_items) {
        throw RunError(fmt::format("more than {} messages are on their way at once", letters_.size()),
                       "look for a message that is answered with several more, or raise run.max_items");
    }
    Letter& letter = letters_.emplace_back();
    letter.owner = this;
    letter.phase = Phase::message;
    return letter;
}

void Mail::list_pausable(Letter& letter) {
    pausable_.resize(run_.elements().size());
    std::vector<Letter*>& list = pausable_[letter.target->index()];
    letter.place = list.size();
    list.push_back(&letter);
}

void Mail::post(Element& target, const Message& message, Tick delay, bool pausable) {
    if (delay == never) {
        return;
    }
    Letter& letter = blank_letter();
    letter.target = &target;
    letter.sender = message.sender;
    letter.parameters.assign(message.parameters.begin(), message.parameters.end());
    letter.pausable = pausable;
    if (pausable) {
        list_pausable(letter);
    }
    if (pausable && target.stopped()) {
        run_.schedule_suspended(letter, delay);
    } else {
        run_.schedule(letter, after(run_.now(), delay));
    }
}

void Mail::each_pausable(const Element& target, const std::function<void(Timer&)>& visit) {
    if (!pausable_.empty()) {
        for (Letter* letter : pausable_[target.index()]) {
            visit(*letter);
        }
    }
}

void Mail::on_timer(Timer& timer) {
    auto& letter = static_cast<Letter&>(timer);
    if (letter.pausable) {
        std::vector<Letter*>& list = pausable_[letter.target->index()];
        list.back()->place = letter.place;
        list[letter.place] = list.back();
        list.pop_back();
    }
    std::exchange(letter.target, nullptr)->deliver({letter.sender, letter.parameters});
    spare_.push_back(&letter);
}

void Mail::reset() {
    spare_.clear();
    pausable_.clear();
    for (Letter& letter : letters_) {
        letter.state = Timer::State::idle;
        letter.target = nullptr;
        spare_.push_back(&letter);
    }
}

void Mail::save(Archive& archive) {
    std::vector<Letter*> pending;
    if (archive.loading()) {
        reset();
    }
    for (Letter& letter : letters_) {
        if (letter.target != nullptr) {
            pending.push_back(&letter);
        }
    }
    std::ranges::sort(pending, {}, &Letter::order);
    archive.sequence("letters", pending, [&](Letter*& letter) {
        letter = archive.loading() ? &blank_letter() : letter;
        archive("target", letter->target);
        archive.require(letter->target != nullptr, "a message has no receiver");
        archive("sender", letter->sender);
        archive("parameters", letter->parameters);
        archive("pausable", letter->pausable);
        archive.field("timer", *letter);
        if (archive.loading() && letter->pausable) {
            list_pausable(*letter);
        }
    });
}

}  // namespace sluice
