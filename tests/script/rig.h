// Compiles scripts with no model around them.
#pragma once

#include <sluice/run.h>

#include "script/compiler.h"

#include <deque>
#include <string>

namespace sluice::test {

/// Time is in minutes. There are variables `x` (2), `y` (0) and `xs` ([1, 2, 3]), and an item made at time 0.
class Rig final : public Scope {
public:
    Rig() {
        run.add_variable("x", 2);
        run.add_variable("y", 0);
        run.add_variable("xs", run.values().list({1, 2, 3}));
    }

    /// Throws ModelError.
    Expr compile(std::string text, const Use& use = {.item = true, .any_value = true}) {
        const Expr expr = compiler_.compile(Node::scalar(texts_.emplace_back(std::move(text)), {1, 1}), {*this}, use);
        compiler_.finish();
        diagnostics_.throw_if_errors();
        return expr;
    }

    /// Starts a replication, after the last script is compiled.
    Frame start(Tick now = 0) {
        run.seal(diagnostics_);
        run.reset(1, 1);
        return {now, &run.items().make(0)};
    }

    [[nodiscard]] Symbol find(std::string_view name) const override {
        for (Variable& variable : variables_) {
            if (variable.name == name) {
                return {.kind = Symbol::Kind::variable, .variable = &variable};
            }
        }
        return {};
    }
    [[nodiscard]] Symbol member(std::string_view /*name*/) const override { return {}; }
    [[nodiscard]] std::vector<std::string> names(bool /*members_only*/) const override { return {"x", "y", "xs"}; }
    [[nodiscard]] std::vector<double> column(std::string_view /*file*/, std::string_view /*column*/) const override {
        throw ModelError("there are no files");
    }

    Run run{RunSettings{.seconds_per_unit = 60}};

private:
    std::deque<Variable>& variables_ = run.variables();
    std::deque<std::string> texts_;
    Diagnostics diagnostics_{"script", ""};
    Compiler compiler_{run, diagnostics_};
};

}  // namespace sluice::test
