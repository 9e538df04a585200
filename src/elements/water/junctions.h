// Where rivers join and part. Neither holds any water.
#pragma once

#include "elements/water/water_element.h"

namespace sluice {

/// Its outputs are means if all its inflows cover intervals, and else instants.
class Junction : public WaterElement {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

protected:
    /// Gives the inflows, and the outputs after them, one kind and one unit.
    void unify(std::span<Input* const> inflows, std::string unit);
    /// The volumes of a step with these flows.
    Moved volumes(double in, double out, double aside);

    RecordFormat flow_format;

private:
    [[nodiscard]] double stored() const override { return 0; }

    double step_volume_ = 1;
    std::vector<double> last_flows_;
};

class Confluence : public Junction {
public:
    static ElementType declare();
    void configure(const Setup& setup) override;

private:
    Input& input_for(uint32_t index) override;
    void adapt() override;
    Moved move_water() override;

    Input first_{*this};
    Output outflow_{*this};
    std::vector<Input*> inflows_;
    std::string unit_;
};

class Diversion : public Junction {
public:
    static ElementType declare();
    void configure(const Setup& setup) override;

private:
    void adapt() override;
    Moved move_water() override;

    Input inflow_{*this};
    Input demand_{*this};
    Output outflow_{*this};
    Output diverted_{*this};
    std::string unit_;
    double share_ = 1;
    double threshold_ = 0;
    double capacity_ = 0;
};

}  // namespace sluice
