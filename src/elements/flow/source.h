#pragma once

#include <sluice/holder.h>

#include "elements/flow/arrival_clock.h"

namespace sluice {

class ArrivalLog;

class Source : public Holder {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void check(const Setup& setup) override;
    [[nodiscard]] bool endless() const override { return clock_.endless() && !may_pause_for_good_; }
    [[nodiscard]] bool expects_more() const override { return clock_.expects_more(); }
    void reset() override;
    void start() override { clock_.wind(); }
    void on_timer(Timer& timer) override;
    void figures(Figures& figures) override;
    void report(Results& results) override;
    void save(Archive& archive) override;

    // For `create()` in scripts.
    void create_extra() {
        pass(create(*on_create_, [](Item& /*item*/) {}));
    }
    [[nodiscard]] bool pauses() const { return when_blocked_ == WhenBlocked::pause; }
    [[nodiscard]] uint32_t clock_order() const { return clock_.order(); }

protected:
    void on_enter(Item& item) override { offer(item, outlet()); }
    void on_exit(Item& /*item*/) override { clock_.wind(); }
    [[nodiscard]] Entrance quiet_entrance() const override;

private:
    enum class WhenBlocked : uint8_t { backlog, drop, pause };

    [[gnu::noinline]] void arrive(const Timer& timer);
    void read_arrivals(const Setup& setup);

    [[no_unique_address]] ArrivalClock clock_{*this, Phase::create};
    WhenBlocked when_blocked_ = WhenBlocked::backlog;
    bool may_pause_for_good_ = false;
    const Expr* on_create_ = nullptr;
    const ArrivalLog* log_ = nullptr;
};

}  // namespace sluice
