// The daily rainfall-runoff model GR4J, of Perrin, Michel and Andréassian (2003).
#pragma once

#include "elements/water/gr4j_stores.h"
#include "elements/water/runoff.h"

namespace sluice {

class Gr4j : public Runoff {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    Moved move_water() override;
    void step_batch(size_t count) override;
    [[nodiscard]] double stored() const override;

    Input pet_{*this, depth()};
    double first_production_ = 0;
    double first_routing_ = 0;
    Gr4jStores stores_;
};

}  // namespace sluice
