// Poisson arrivals at a rate that changes.
#pragma once

#include <sluice/element.h>

namespace sluice {

class ArrivalClock;

/// Candidates come at a rate `bound_`. A rate that only events change is its own bound, and the wait for the next
/// candidate is stretched when it changes. A rate that moves with time is bounded over a window, and each candidate is
/// kept with the odds of the rate to the bound. Both are exact.
class ChangingRate final : public Watch {
public:
    ChangingRate(ArrivalClock& clock, const Expr& rate, uint64_t stream_key);

    void reset();
    void wind();
    bool arrives(const Timer& timer);
    [[nodiscard]] bool endless() const;
    [[nodiscard]] bool expects_more() const;
    void save(Archive& archive);

private:
    void refresh() override;
    [[nodiscard]] double rate_now() const;
    [[nodiscard]] Range range(Tick from, Tick until) const;
    double open_window();
    void set_bound(double bound);
    void use_up_wait();
    void aim();

    ArrivalClock& clock_;
    Expr rate_;
    Stream stream_;
    Alarm window_;
    Tick window_length_ = 0;
    double bound_ = 0;
    double wait_ = 0;  // Until the next candidate, at rate 1.
    Tick since_ = 0;   // When `wait_` was right, on a clock that stands while the element does.
    bool wound_ = false;
    bool just_loaded_ = false;
};

}  // namespace sluice
