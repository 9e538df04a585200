// A stepped element whose step is a script.
#pragma once

#include <sluice/stepped.h>

#include "script/own_clock.h"

namespace sluice {

class Stepper : public Stepped, public OwnClock {
public:
    static ElementType declare();

    void shape(const Setup& setup) override;
    void configure(const Setup& setup) override;
    void reset() override;
    void figures(Figures& figures) override;

    /// The output of this name, or null.
    Output* find_output(std::string_view name);

    [[nodiscard]] bool compiling_step() const override { return compiling_; }
    Variable* find_state(std::string_view name) override;
    void expect_meddling() override { keep_pace(); }
    void expect_records() override;
    void hold_record(NamedTally& tally, double value, double key) override;
    [[nodiscard]] bool beyond_the_end() const override;

protected:
    [[nodiscard]] bool shows_own_names() const override { return true; }
    bool ready() override;
    void step() override;
    void report_steps(Results& results) override;

private:
    class ReadyWatch;
    struct StateAccess;

    void read_ports(const Setup& ports, Direction direction);
    void read_state(const Setup& state);
    bool take_name(const Setup& setup, std::string_view name, Direction direction);
    void compile_scripts(const Setup& setup);
    void check_lists();

    std::deque<Variable> state_;
    std::vector<Variable*> lists_;
    Expr ready_;
    Expr on_step_;
    ReadyWatch* ready_watch_ = nullptr;
    bool compiling_ = false;
};

}  // namespace sluice
