// Muskingum routing, and Cunge's way of finding its parameters from the channel.
#pragma once

#include "elements/water/routing.h"

namespace sluice {

/// A chain of equal subreaches, each holding k (x inflow + (1 - x) outflow).
class MuskingumChain : public Routing {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

protected:
    static constexpr size_t most_subreaches = 100'000;

    /// `k` is for one subreach, in steps.
    void divide(size_t subreaches, double k, double x);

private:
    double begin(double first) override;
    Flow route(Flow in) override;
    [[nodiscard]] double stored() const override;

    double k_ = 1;
    double x_ = 0;
    // The weights of the inflow's change, the mean inflow and the last outflow.
    double of_change_ = 0;
    double of_mean_ = 0;
    double of_last_ = 0;
    std::vector<double> outflows_;
    std::optional<double> initial_outflow_;
};

class Muskingum : public MuskingumChain {
public:
    static ElementType declare();
    void configure(const Setup& setup) override;
};

class MuskingumCunge : public MuskingumChain {
public:
    static ElementType declare();
    void configure(const Setup& setup) override;
};

}  // namespace sluice
