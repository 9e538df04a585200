// When something arrives: after gaps, at a rate, or at listed times.
#pragma once

#include <sluice/element.h>

#include <vector>

namespace sluice {

class ChangingRate;

/// It owns the alarm of the next arrival. The element's `on_timer` asks `arrives`, and later calls `wind` again.
class ArrivalClock {
public:
    ArrivalClock(Element& owner, Phase phase) : alarm_(owner, "arrival", phase) {}

    /// Takes whichever one of `keys` the element has. Gives that key if it is not one of the three below.
    std::string_view read(const Setup& setup, std::initializer_list<std::string_view> keys, std::string_view things);
    void set_gaps(const Setup& interarrival);
    void set_rate(const Setup& rate);
    /// `times` must be sorted.
    void set_times(std::vector<Tick> times);
    /// Gives ties with other clocks to the lower `order`, and not to the alarm that was set first.
    void set_order(uint32_t order) { order_ = order + 1; }
    [[nodiscard]] uint32_t order() const { return order_; }
    void set_limit(const Setup& limit);

    void reset();
    /// Sets the alarm for the next arrival, if there is one.
    void wind() {
        if (count_ < limit_) {
            wind_in_general();
        }
    }
    /// Whether it runs on gaps alone, with a fixed order and a clock that jumps.
    [[nodiscard]] bool is_simple() const { return gap_ && order_ != 0 && owner().run().settings().dt == 0; }
    /// `arrives` and `wind` for a simple clock whose element is not stopped. It does nothing, and gives false, where
    /// that would take a call.
    [[gnu::always_inline]] bool tick_if_quick(Run& run, Tick now) {
        const Tick gap = gap_.peek();
        const int64_t count = count_ + 1;
        if (count >= limit_ || gap <= 0) [[unlikely]] {
            return false;
        }
        if (!run.schedule_if_quick(alarm_, now, gap, order_)) [[unlikely]] {
            return false;
        }
        count_ = count;
        gap_.pop();
        return true;
    }
    /// Whether `timer`, which has just fired, means an arrival.
    bool arrives(const Timer& timer) {
        if (rate_ != nullptr && !rate_gives_arrival(timer)) [[unlikely]] {
            return false;
        }
        ++count_;
        return true;
    }

    /// Arrivals so far in this replication, the warm-up included.
    [[nodiscard]] int64_t count() const { return count_; }
    [[nodiscard]] bool endless() const;
    [[nodiscard]] bool expects_more() const;
    void save(Archive& archive);

private:
    friend class ChangingRate;

    [[nodiscard]] Element& owner() const { return static_cast<Element&>(*alarm_.owner); }
    void wind_in_general();
    void set_alarm(Tick delay);
    bool rate_gives_arrival(const Timer& timer);

    int64_t count_ = 0;
    int64_t limit_ = INT64_MAX;
    Duration gap_;
    Alarm alarm_;
    ChangingRate* rate_ = nullptr;
    const std::vector<Tick>* times_ = nullptr;
    Tick lateness_ = 0;  // How long the last arrival waited for a fixed clock. The next gap is that much shorter.
    uint32_t order_ = 0;
    bool gaps_may_end_ = false;
};

}  // namespace sluice
