// What a mover and a dispatcher have in common: they take task sequences, and `needs` can name them.
#pragma once

#include "elements/factory/pool.h"
#include "elements/space/fleet.h"

namespace sluice {

/// Its pool has a unit for each mover on duty. A granted unit becomes an errand: go there, and attend.
class Crew : public Provider, private Escort {
public:
    static void declare(ElementType& type);

    Fleet& fleet();
    Pool& pool() override;
    /// A member has come on duty or gone off.
    void count_duty();
    /// A member has reached the site of a claim.
    void arrive(uint32_t claim);

protected:
    ~Crew() = default;

    /// From `Element::shape`.
    void form(Element& owner, const Setup& setup);
    /// From `Element::check`.
    void enrol();
    void reset_crew() { visits_.clear(); }
    void save_crew(Archive& archive);

private:
    struct Visit {
        uint32_t claim;
        int32_t awaited;
    };

    void call(Claim& claim, Element& site, int32_t units) override;
    void dismiss(Claim& claim) override;

    Element* owner_ = nullptr;
    Transport* transport_ = nullptr;
    Fleet* fleet_ = nullptr;
    Pool* pool_ = nullptr;  // Only if something needs it.
    Claims* claims_ = nullptr;
    Interruption preempt_ = Interruption::none;
    Interruption at_shift_end_ = Interruption::none;
    std::vector<Visit> visits_;
};

}  // namespace sluice
