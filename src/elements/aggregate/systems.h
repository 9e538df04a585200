// Sorts a Run's aggregates into systems.
#pragma once

#include "elements/aggregate/system.h"

namespace sluice {

class Systems final : public Service {
public:
    explicit Systems(Run& run) : run_(run) {}

    /// In the order of the elements.
    void add(AggregateBody& body);
    /// Once every script of the aggregates is compiled. Gives false if a mistake has left a law out.
    bool form();
    /// An order among ties for a pulse: after every system, and after the pulses before it.
    uint32_t next_pulse_order() { return (1U << 31) + pulses_++; }

private:
    [[nodiscard]] std::string_view name() const override { return "aggregates"; }
    void check(Diagnostics& /*diagnostics*/) override { form(); }
    void reset() override { std::ranges::for_each(systems_, &System::reset); }
    void clear_statistics() override { std::ranges::for_each(systems_, &System::clear_statistics); }
    void finish() override { std::ranges::for_each(systems_, &System::catch_up); }
    void save(Archive& archive) override;

    Run& run_;
    std::vector<AggregateBody*> bodies_;
    std::vector<System*> systems_;
    Steppers steppers_;
    uint32_t pulses_ = 0;
    bool formed_ = false;
};

}  // namespace sluice
