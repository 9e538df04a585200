#include <sluice/signals.h>

#include <fmt/core.h>

#include <algorithm>

#include "kernel/blame.h"

namespace sluice {

/// Signals on their way.
class SignalPost final : public Service {
public:
    explicit SignalPost(Run& run) : run_(run), list_(run.values().mutable_list()) {}

    /// What the keys of a connection read as `value`.
    double sent = 0;

    void post(Element& target, SignalReceiver& receiver, uint32_t port, double value, Tick delay) {
        if (delay == never) {
            return;
        }
        Signal& signal = blank_signal();
        signal.target = &target;
        signal.receiver = &receiver;
        signal.port = port;
        signal.value = value;
        if (kind_of(value) == ValueKind::list) {
            pack(signal);
        }
        // A delayed control first joins its receiver's due controls, before any input of that instant is handled.
        const bool is_control = receiver.is_control(port);
        signal.phase = is_control && delay != 0 ? Phase::rule : Phase::message;
        run_.schedule(signal, after(run_.now(), delay));
        if (is_control && delay == 0) {
            receiver.due_controls_.push_back(&signal);
        }
    }

private:
    struct Signal : Timer {
        Element* target = nullptr;  // Null while it is spare.
        SignalReceiver* receiver = nullptr;
        uint32_t port = 0;
        double value = 0;
        std::vector<double> fields;  // A copy of a list, which the sender may change meanwhile.
    };

    [[nodiscard]] std::string_view name() const override { return "signals"; }

    Signal& blank_signal() {
        if (!spare_.empty()) {
            Signal& signal = *spare_.back();
            spare_.pop_back();
            return signal;
        }
        if (signals_.size() >= run_.settings().max_items) {
            throw RunError(fmt::format("more than {} signals are on their way at once", signals_.size()),
                           "look for a signal that is answered with several more, or raise run.max_items");
        }
        Signal& signal = signals_.emplace_back();
        signal.owner = this;
        return signal;
    }

    void pack(Signal& signal) {
        signal.fields = run_.values().list_of(signal.value);
        signal.value = unset;
        for (double& field : signal.fields) {
            field = frozen(field);
        }
    }

    double frozen(double value) {
        Values& values = run_.values();
        if (kind_of(value) != ValueKind::list || !values.is_mutable(value)) {
            return value;
        }
        std::vector<double> items = values.list_of(value);
        std::ranges::transform(items, items.begin(), [this](double item) { return frozen(item); });
        return values.list(std::move(items));
    }

    static void list_as_due(Signal& control) {
        std::vector<Timer*>& due = control.receiver->due_controls_;
        due.insert(std::ranges::upper_bound(due, control.order, {}, &Timer::order), &control);
    }

    void on_timer(Timer& timer) override {
        auto& signal = static_cast<Signal&>(timer);
        std::vector<Timer*>& controls = signal.receiver->due_controls_;
        if (signal.phase == Phase::rule) {
            signal.phase = Phase::message;
            run_.schedule(signal, run_.now(), signal.order);
            list_as_due(signal);
        } else if (controls.empty()) {
            deliver(signal);
        } else {
            auto& control = static_cast<Signal&>(*controls.front());
            controls.erase(controls.begin());
            if (&control != &signal) {
                run_.cancel(control);
                run_.schedule(signal, run_.now(), signal.order);
            }
            deliver(control);
        }
    }

    void deliver(Signal& signal) {
        double value = signal.value;
        if (kind_of(value) == ValueKind::unset) {
            run_.values().list_of(list_) = signal.fields;
            value = list_;
        }
        Element& target = *std::exchange(signal.target, nullptr);
        if (std::exchange(instant_, run_.now()) != run_.now()) {
            delivered_ = 0;
        }
        on_behalf_of(target, [&] {
            count_delivery();
            signal.receiver->on_signal(signal.port, value, false);
        });
        spare_.push_back(&signal);
    }

    /// The kernel would find such a loop too, but could not name an element in it.
    void count_delivery() {
        if (++delivered_ > 900'000) {
            throw RunError("a loop that takes no time: signals answer one another without end",
                           "give a connection in the loop a delay, or a condition that ends it");
        }
    }

    void reset() override {
        spare_.clear();
        instant_ = never;
        for (Signal& signal : signals_) {
            if (std::exchange(signal.target, nullptr) != nullptr) {
                signal.receiver->due_controls_.clear();
            }
            signal.state = Timer::State::idle;
            spare_.push_back(&signal);
        }
    }

    void save(Archive& archive) override {
        std::vector<Signal*> pending;
        if (archive.loading()) {
            reset();
        }
        for (Signal& signal : signals_) {
            if (signal.target != nullptr) {
                pending.push_back(&signal);
            }
        }
        std::ranges::sort(pending, {}, &Signal::order);
        archive.sequence("signals", pending, [&](Signal*& signal) {
            signal = archive.loading() ? &blank_signal() : signal;
            save_signal(archive, *signal);
        });
    }

    static void save_signal(Archive& archive, Signal& signal) {
        std::vector<double> no_fields;
        archive("target", signal.target);
        archive("port", signal.port);
        archive("value", signal.value);
        archive("fields", kind_of(signal.value) == ValueKind::unset ? signal.fields : no_fields);
        bool arriving = signal.phase == Phase::rule;
        archive("arriving", arriving);
        signal.phase = arriving ? Phase::rule : Phase::message;
        archive.field("timer", signal);
        if (!archive.loading()) {
            return;
        }
        signal.receiver = dynamic_cast<SignalReceiver*>(signal.target);
        const auto takes_signals = [](const PortSpec& port) {
            return port.direction == Direction::input && port.carries == Carries::signals;
        };
        if (signal.receiver == nullptr || signal.port >= std::ranges::count_if(signal.target->ports(), takes_signals)) {
            signal.target = nullptr;
            throw ModelError("the snapshot holds a signal for a port that the model lacks");
        }
        if (!arriving && signal.receiver->is_control(signal.port)) {
            list_as_due(signal);
        }
    }

    Run& run_;
    double list_;
    std::deque<Signal> signals_;
    std::vector<Signal*> spare_;
    Tick instant_ = never;
    uint32_t delivered_ = 0;  // At that instant.
};

const std::vector<PropertySpec>& SignalOutlet::connection_properties() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> properties{
        {"when", condition, "A signal passes only if this holds as it is sent. It may read value."},
        {"delay", duration, "How long a signal takes to arrive. It may read value."},
    };
    return properties;
}

void SignalOutlet::connect(const Port& to, const Setup& setup) {
    auto* receiver = dynamic_cast<SignalReceiver*>(to.element);
    if (receiver == nullptr) {
        setup.error(fmt::format("'{}' cannot take signals", to.element->name()));
        return;
    }
    receiver->expect_signals(to.index);
    run_ = &setup.run();
    post_ = &run_->service<SignalPost>();
    const Binding value{"value", &post_->sent};
    const Use use{.names = {&value, 1}};
    Duration* delay = setup["delay"].given() ? run_->arena().make<Duration>() : nullptr;
    if (delay != nullptr) {
        setup["delay"].duration(*delay, use);
    }
    links_.push_back({to.element, receiver, to.index, setup["when"].expression(use), delay});
    direct_ = links_.size() == 1 && delay == nullptr && !links_[0].when ? links_.data() : nullptr;
}

void SignalOutlet::send(double value) const {
    for (const Link& link : links_) {
        post_->sent = value;
        if (!link.when || link.when({run_->now()}) != 0) {
            const Tick delay = link.delay != nullptr ? (*link.delay)(run_->now(), nullptr) : 0;
            post_->post(*link.element, *link.receiver, link.port, value, delay);
        }
    }
}

void SignalOutlet::deliver_directly(double value) const {
    on_behalf_of(*direct_->element, [&] { direct_->receiver->on_signal(direct_->port, value, true); });
}

}  // namespace sluice
