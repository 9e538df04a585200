// Signals: values that pass between elements and take no time.
#pragma once

#include <sluice/element.h>

#include <vector>

namespace sluice {

class SignalPost;

/// The base of an element that has input ports which carry signals.
class SignalReceiver {
public:
    /// Whether this input's signals go before those of others that are due at the same instant.
    [[nodiscard]] virtual bool is_control(uint32_t /*port*/) const { return false; }
    /// While loading: a connection leads to this input.
    virtual void expect_signals(uint32_t /*port*/) {}
    /// `value` is a number, text, an element or a list, which lasts only for the call. If `alone`, nothing else that
    /// comes before item moves is due, so the receiver may do at once what it would otherwise set a timer for.
    virtual void on_signal(uint32_t port, double value, bool alone) = 0;

protected:
    ~SignalReceiver() = default;

private:
    friend class SignalPost;
    std::vector<Timer*> due_controls_;  // In the order sent.
};

/// An output port that carries signals. Its element passes it the connections made to that port.
class SignalOutlet {
public:
    /// The keys of a connection that carries signals, besides `from` and `to`.
    static const std::vector<PropertySpec>& connection_properties();

    void connect(const Port& to, const Setup& setup);
    [[nodiscard]] bool connected() const { return !links_.empty(); }

    /// Sends along each connection, in the order of `connect`. Receivers get it once the event under way is done.
    void send(double value) const;
    /// The same, as the last thing that `on_timer` does, when the receiver may get it at once.
    void send_last(double value) const {
        if (direct_ != nullptr && run_->may_hurry()) {
            deliver_directly(value);
        } else {
            send(value);
        }
    }

private:
    struct Link {
        Element* element;
        SignalReceiver* receiver;
        uint32_t port;
        Expr when;
        Duration* delay;  // Null for none.
    };

    void deliver_directly(double value) const;

    const Link* direct_ = nullptr;  // The only link, if it has no keys.
    Run* run_ = nullptr;
    SignalPost* post_ = nullptr;
    std::vector<Link> links_;
};

}  // namespace sluice
