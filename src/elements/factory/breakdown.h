// One way in which an element fails.
#pragma once

#include "elements/factory/claim.h"

namespace sluice {

class Claims;

/// It counts down the uptime, then the repair, and so on. A count that pauses leaves its timer alone, which then fires
/// early and is set again, so wear by use costs no event for each item.
class Breakdown final : public Actor, public Claimant {
public:
    static std::vector<PropertySpec> fields();

    Breakdown(Element& element, const Setup& setup);

    /// Call also when the element's stops have changed.
    void set_busy(bool busy);
    [[nodiscard]] int64_t failures() const { return failures_; }

    void reset();
    void start();
    void clear_statistics() { failures_ = 0; }
    void save(Archive& archive);

private:
    enum class Stage : uint8_t { unstarted, up, awaiting_crew, repair };

    void on_timer(Timer& timer) override;
    void on_granted(Claim& claim) override;
    void on_interrupted(Claim& claim, Interruption rule) override;
    [[nodiscard]] bool has_work_for(const Claim& claim) const override { return &claim == claim_; }

    void catch_up();
    void update();
    void begin(Stage stage, Tick length);
    Tick draw(Duration& duration);
    void fail();
    void end_repair();

    Element& element_;
    Stage stage_ = Stage::unstarted;
    bool by_use_;
    bool busy_ = false;
    bool counting_ = false;
    State reason_;
    Tick left_ = never;
    Tick since_ = 0;
    Timer timer_;

    Tick repair_length_ = 0;
    int64_t failures_ = 0;
    Duration first_;
    Duration uptime_;
    Duration repair_;
    Needs* needs_;
    Claims* claims_;
    Claim* claim_ = nullptr;
};

}  // namespace sluice
