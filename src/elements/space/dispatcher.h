#pragma once

#include "elements/space/crew.h"

namespace sluice {

class Dispatcher final : public Element, public Crew {
public:
    static ElementType declare();

    void shape(const Setup& setup) override { form(*this, setup); }
    void configure(const Setup& setup) override;
    void check(const Setup& /*setup*/) override { enrol(); }
    void reset() override { reset_crew(); }
    void on_resume() override;
    void figures(Figures& figures) override;
    void save(Archive& archive) override;
};

}  // namespace sluice
