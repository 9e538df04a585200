#pragma once

#include <sluice/signals.h>

#include "elements/flow/arrival_clock.h"

namespace sluice {

class Pulse final : public Element {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void connect(const Port& /*from*/, const Port& to, const Setup& setup) override { outlet_.connect(to, setup); }
    [[nodiscard]] bool endless() const override { return clock_.endless(); }
    [[nodiscard]] bool expects_more() const override { return clock_.expects_more(); }
    void reset() override;
    void start() override { clock_.wind(); }
    void on_timer(Timer& timer) override;
    void figures(Figures& figures) override;
    void report(Results& results) override;
    void clear_statistics() override;
    void save(Archive& archive) override;

private:
    Expr value_;
    int64_t emitted_ = 0;
    SignalOutlet outlet_;
    // Pulses come after the rules and before any signal is handled, so that a control can go before an input.
    ArrivalClock clock_{*this, Phase::rule};
};

}  // namespace sluice
