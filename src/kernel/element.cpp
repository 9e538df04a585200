// An element's life: loading, resetting, messages and saving.
#include <sluice/element.h>

#include <fmt/format.h>

#include "kernel/blame.h"
#include "kernel/element_extras.h"
#include "kernel/mail.h"

namespace sluice {

Alarm::Alarm(Element& element, const char* its_name, Phase its_phase)
    : name(its_name), next_alarm(std::exchange(element.alarms_, this)) {
    owner = &element;
    phase = its_phase;
}

ElementType Element::declare() {
    using enum PropertySpec::Kind;
    ElementType type;
    type.add_properties({
        {"on_reset", hook, "Runs at the start of each replication, after the model's own on_reset."},
        {"on_message", hook, "Runs for each message. It reads msg.sender, msg[0], msg[1], ... and may return a reply."},
    });
    return type;
}

Element::Extras& Element::extras() {
    if (extras_ == nullptr) {
        extras_ = run_->arena().make<Extras>();
    }
    return *extras_;
}

void Element::configure(const Setup& setup) {
    if (const Expr hook = setup["on_reset"].hook({.own_names = shows_own_names()})) {
        extras().on_reset = hook;
    }
    if (const Expr hook =
            setup["on_message"].hook({.any_value = true, .message = true, .own_names = shows_own_names()})) {
        extras().on_message = hook;
    }
}

void Element::connect(const Port& /*from*/, const Port& /*to*/, const Setup& setup) {
    setup.error(fmt::format("'{}' cannot send along this connection", name()));
}

void Element::clear_for_reset() {
    for (Alarm* alarm = alarms_; alarm != nullptr; alarm = alarm->next_alarm) {
        alarm->state = Timer::State::idle;
    }
    state_ = State::idle;
    stopped_ = false;
    special_state_ = watched_;
    if (extras_ != nullptr) {
        extras_->stops.clear();
        extras_->stood = 0;
    }
    Element::clear_statistics();
}

void Element::run_reset_hook() {
    if (extras_ != nullptr && extras_->on_reset) {
        run_script(*this, extras_->on_reset, nullptr);
    }
}

Topic& Element::changes() {
    if (!watched_) {
        watched_ = special_state_ = true;
    }
    return extras().changes;
}

double Element::deliver(const Message& message) {
    constexpr int32_t deepest = 200;
    return on_behalf_of(*this, [&] {
        if (++run_->message_depth_ > deepest) {
            throw RunError(fmt::format("messages answer one another more than {} deep", deepest),
                           "end the exchange with a condition, or send one of them with a delay");
        }
        double reply = on_message(message);
        if (extras_ != nullptr && extras_->on_message) {
            const double returned = extras_->on_message({now(), nullptr, &message});
            reply = kind_of(returned) == ValueKind::unset ? reply : returned;
        }
        --run_->message_depth_;
        return reply;
    });
}

void Element::post(const Message& message, Tick delay, bool pausable) {
    run_->mail_->post(*this, message, delay, pausable);
}

void Element::each_timer(const std::function<void(Timer&)>& visit) {
    for (Alarm* alarm = alarms_; alarm != nullptr; alarm = alarm->next_alarm) {
        visit(*alarm);
    }
    run_->mail_->each_pausable(*this, visit);
}

void Element::figures(Figures& figures) {
    figures.add("stopped", [this] { return stopped(); });
    figures.add("state", [this] { return run_->state_text(state()); }, true);
    if (figures.wants("name")) {
        figures.add("name", [text = run_->values().text(name())] { return text; }, true);
    }
}

void Element::save(Archive& archive) {
    save_states(archive);
    archive.enter("alarms", 0);
    for (Alarm* alarm = alarms_; alarm != nullptr; alarm = alarm->next_alarm) {
        archive.field(alarm->name, *alarm);
    }
    archive.leave();
}

}  // namespace sluice
