// What all river elements share: a water balance, and the peak of their outflow.
#pragma once

#include <sluice/stepped.h>

namespace sluice {

class WaterElement : public Stepped {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

protected:
    /// The volumes that one step has moved, and the outflow that it has sent.
    struct Moved {
        double in = 0;
        double out = 0;
        double lost = 0;
        double outflow = 0;
    };

    virtual Moved move_water() = 0;
    /// What it holds. It is worked out from the state, not from the volumes moved, so the balance is a real check.
    [[nodiscard]] virtual double stored() const = 0;
    /// Its step at T moves the water of the interval that ends at T, not of the one that starts then.
    void look_back() { balance_from_ = after(warmup_, step_length()); }

    /// Come before and after steps that are made in a batch.
    void open_balance();
    void add_to_balance(std::span<const Moved> steps);
    [[nodiscard]] bool is_warm() const { return time() >= warmup_; }
    void report_steps(Results& results) override;

private:
    void step() final;

    Tick warmup_ = 0;
    Tick balance_from_ = 0;
    double stored_at_first_ = undefined;
    double in_ = 0;
    double out_ = 0;
    double lost_ = 0;
    double peak_ = undefined;
    double peak_time_ = undefined;
};

/// A property that must be more than 0, and finite. It gives 1 after a mistake.
double positive(const Setup& property);
/// The same in `unit`, unless the model writes another after the number, as in `12 mi2`.
double quantity(const Setup& property, std::string_view unit);
/// A duration that need not fall on a step, in seconds.
double seconds_in(const Setup& property);
/// A whole number from 1 to `most`.
size_t count_in(const Setup& property, size_t most);

}  // namespace sluice
