// A stop by the calendar, or for as long as a condition holds.
#pragma once

#include <sluice/element.h>

namespace sluice {

/// It keeps to its times whatever else stops the element.
class PlannedStop final : public Actor {
public:
    static std::vector<PropertySpec> fields();

    PlannedStop(Element& element, const Setup& setup);

    void reset();
    void start();
    void save(Archive& archive);

private:
    void read_times(const Setup& setup);
    void on_timer(Timer& timer) override;
    void set_in_force(bool in_force);

    Element& element_;
    State reason_;
    Tick first_ = never;
    Tick every_ = never;
    Duration duration_;

    bool in_force_ = false;
    Tick due_ = never;  // As written; on a fixed clock the timer comes later.
    Timer begin_;
    Timer end_;
};

}  // namespace sluice
