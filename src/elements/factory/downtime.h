// Breakdowns and planned stops, for any element.
#pragma once

#include <sluice/element.h>

#include <vector>

namespace sluice {

class Breakdown;
class PlannedStop;

/// Each breakdown or planned stop is a stop of the element, so the element needs no more than `on_stop` and
/// `on_resume`. The Run resets and saves this part. None of its events keeps a finished run going.
class Downtime final : public StopListener {
public:
    /// Adds the properties `breakdowns` and `planned_stops`, and their results.
    static void declare(ElementType& type);
    /// Null if the element has neither.
    static Downtime* read(Element& element, const Setup& setup);

    explicit Downtime(Element& element) : element_(element) {}

    /// Whether the element has work under way, stopped or not. Wear by use follows it.
    void set_busy(bool busy) {
        if (busy != busy_) {
            busy_ = busy;
            update();
        }
    }
    void report(Results& results) const;

private:
    friend class Downtimes;

    void on_stops_changed() override { update(); }
    void update();
    void reset();
    void start();
    void save(Archive& archive);

    Element& element_;
    bool busy_ = false;
    std::vector<Breakdown*> breakdowns_;
    std::vector<PlannedStop*> planned_;
};

}  // namespace sluice
