// The aggregate of model files, whose laws and rules are scripts.
#pragma once

#include <sluice/aggregate.h>

namespace sluice {

struct Coordinate;

class ScriptedAggregate final : public Aggregate {
public:
    static ElementType declare();

    void shape(const Setup& setup) override;
    void configure(const Setup& setup) override;
    void check(const Setup& setup) override;
    void reset() override;

    /// The number of the output port of that name; else none, with a hint that names the likely one.
    std::optional<uint32_t> find_output(std::string_view name, std::string& hint) const;

private:
    struct Handler {
        Expr script;
        std::span<double> fields;
    };

    void on_input(uint32_t port, double value) override;
    void unpack(uint32_t port, double value) const;

    void add_states(const Setup& setup);
    void add_ports(const Setup& setup);
    void add_handler(const Setup& script, const std::vector<Setup>& fields);
    void set_initial(const Setup& entry);
    void set_rate(const Setup& rate);
    void set_closed_forms(const Setup& forms);
    void add_scripted_rule(const Setup& rule);

    double value_ = 0;  // Of the signal at hand.
    std::vector<Handler> handlers_;
    std::vector<std::pair<Coordinate*, Expr>> drawn_;  // Initial values.
};

}  // namespace sluice
