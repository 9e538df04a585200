// An element's life: loading, resetting, messages and saving.
#include <sluice/element.h>
#include <sluice/spatial.h>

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

class Element::UserTimer final : public Actor {
public:
    UserTimer(Element& element, double name)
        : element_(element),
          name_(name),
          key_(fmt::format("timer {}", element.run().values().text_of(name))),
          alarm_(element, key_.c_str(), Phase::message) {
        alarm_.owner = this;
    }

    [[nodiscard]] bool is_called(double name) const { return same_value(name, name_); }
    Timer& timer() { return alarm_; }

private:
    void on_timer(Timer& /*timer*/) override {
        if (element_.extras_->on_timer) {
            element_.run_hook(element_.extras_->on_timer, name_);
        }
    }

    Element& element_;
    double name_;
    std::string key_;
    Alarm alarm_;
};

Timer& Element::user_timer(std::string_view name) {
    const double text = run_->values().text(name);
    for (UserTimer* each : extras().timers) {
        if (each->is_called(text)) {
            return each->timer();
        }
    }
    return extras_->timers.emplace_back(run_->arena().make<UserTimer>(*this, text))->timer();
}

ElementType Element::declare() {
    using enum PropertySpec::Kind;
    ElementType type;
    declare_place(type);
    type.add_properties({
        {"on_reset", hook, "Runs at the start of each replication, after the model's own on_reset."},
        {"on_message", hook, "Runs for each message. It reads msg.sender, msg[0], msg[1], ... and may return a reply."},
        {"on_timer", hook, "Runs when a timer from set_timer goes off. It reads the timer's name as `timer`."},
        {"on_stop", hook, "Runs after each stop, breakdowns included. It reads `reason`."},
        {"on_resume", hook, "Runs after each stop has ended. It reads `reason`."},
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
    configure_place(*this, setup);
    if (const Expr hook = setup["on_reset"].hook({.own_names = shows_own_names()})) {
        extras().on_reset = hook;
    }
    if (const Expr hook =
            setup["on_message"].hook({.any_value = true, .message = true, .own_names = shows_own_names()})) {
        extras().on_message = hook;
    }
    for (const auto& [key, hook, subject] :
         {std::tuple("on_timer", &Extras::on_timer, "timer"), std::tuple("on_stop", &Extras::on_stop, "reason"),
          std::tuple("on_resume", &Extras::on_resume, "reason")}) {
        if (setup.given() && setup.node()->find(key) != nullptr) {
            const Binding binding{subject, &extras().subject};
            extras().*hook = setup[key].hook({.own_names = shows_own_names(), .names = {&binding, 1}});
        }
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

/// Hooks set one another off, through messages, stops and resumes.
double Element::run_hook(const Expr& hook, double subject, const Message* message) {
    constexpr int32_t deepest = 200;
    if (++run_->message_depth_ > deepest) {
        fail_at(*this, fmt::format("messages or stops answer one another more than {} deep", deepest),
                "end the exchange with a condition, or send one of them with a delay");
    }
    const double outer = std::exchange(extras_->subject, subject);
    const double returned = on_behalf_of(*this, [&] { return hook({now(), nullptr, message}); });
    extras_->subject = outer;
    --run_->message_depth_;
    return returned;
}

double Element::deliver(const Message& message) {
    if (run_->acting_ == run_->mail_) {
        run_->acting_ = this;  // A delayed message counts as a firing of its receiver.
    }
    const double reply = on_behalf_of(*this, [&] { return on_message(message); });
    const double returned =
        extras_ != nullptr && extras_->on_message ? run_hook(extras_->on_message, unset, &message) : unset;
    return kind_of(returned) == ValueKind::unset ? reply : returned;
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
    list_location(*this, figures);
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
