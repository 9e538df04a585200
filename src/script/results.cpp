// Lets outputs read results, by having their owner report and picking one out.
#include <sluice/element.h>

#include "script/members.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

/// Takes the result of one name, or with no name lists them all.
class ResultFinder final : public Results {
public:
    explicit ResultFinder(std::string_view name = {}, double otherwise = undefined) : value(otherwise), name_(name) {}

    bool begin(std::string_view /*owner*/, const Element* /*element*/) override { return true; }
    void add(std::string_view name, double its_value, Absent /*absent*/) override {
        if (name_.empty()) {
            names.emplace_back(name);
        } else if (name == name_) {
            value = its_value;
        }
    }

    double value;
    std::vector<std::string> names;

private:
    std::string_view name_;
};

/// A result of an element, or else of a tally.
class ResultOp final : public Op {
public:
    ResultOp(const Run& run, Element* element, const NamedTally* tally, std::string name)
        : run_(run), element_(element), tally_(tally), name_(std::move(name)) {}

    double eval(Frame& /*frame*/) const override {
        // A state or a key that a replication never saw is not reported.
        const bool counts = name_.starts_with("state.") || name_.ends_with(".count") || name_.ends_with(".sum");
        ResultFinder finder(name_, counts ? 0 : undefined);
        if (element_ != nullptr) {
            element_->report(finder);
        } else {
            report_tally(finder, tally_->name, tally_->all);
            tally_->parts.report(run_, finder, tally_->name);
        }
        return finder.value;
    }

private:
    const Run& run_;
    Element* element_;
    const NamedTally* tally_;
    std::string name_;
};

std::string key_label(Builder& builder, const Syntax& key) {
    if (key.kind == Syntax::Kind::name && builder.find_local(key.text) == nullptr &&
        builder.scope().find(key.text).kind == Symbol::Kind::unknown) {
        return key.text;
    }
    const Operand value = builder.value(key);
    if (!value.known) {
        throw ScriptError(key.offset, "the key of a result must be known before the run", "write a number or text");
    }
    return builder.run.describe(value.value());
}

/// `start` and the steps, spelt as results are named.
std::string result_name(Builder& builder, std::string start, Steps steps) {
    for (const Syntax* step : steps) {
        if (step->kind == Syntax::Kind::index) {
            start += "[" + key_label(builder, step->children[1]) + "]";
        } else {
            start += (start.empty() ? "" : ".") + step->text;
        }
    }
    return start;
}

std::vector<std::string> tally_figures() {
    ResultFinder finder;
    report_tally(finder, "", Tally());
    return finder.names;
}

bool is_tally_figure(const Syntax& step) {
    return step.kind == Syntax::Kind::member && std::ranges::count(tally_figures(), step.text) != 0;
}

Operand result_operand(Builder& builder, Element* element, const NamedTally* tally, std::string name, Steps steps) {
    builder.note_read(steps[0]->offset, "a result");
    return {.op = builder.make<ResultOp>(builder.run, element, tally, std::move(name)),
            .type = Type::number,
            .offset = steps[0]->offset};
}

}  // namespace

std::vector<std::string> result_names(Element& element) {
    ResultFinder finder;
    element.report(finder);
    return finder.names;
}

std::optional<Operand> find_result(Builder& builder, Element& element, Steps steps) {
    const std::vector<std::string> known = result_names(element);
    const auto has = [&](const std::string& name) { return std::ranges::find(known, name) != known.end(); };
    const bool is_split = steps.size() == 3 && steps[1]->kind == Syntax::Kind::index && has(steps[0]->text + ".mean") &&
                          is_tally_figure(*steps[2]);
    const bool is_state =
        steps.size() == 2 && steps[0]->text == "state" && has("state.idle") && steps[1]->kind == Syntax::Kind::member;
    if (is_state) {
        builder.note_need(builder.program.states_named, steps[1]->text, steps[1]->offset);
    } else if (!is_split && !has(dotted_name(steps, steps.size()))) {
        return std::nullopt;
    }
    return result_operand(builder, &element, nullptr, result_name(builder, "", steps), steps);
}

std::optional<Operand> find_tally_result(Builder& builder, const Syntax& name, Steps steps) {
    if (steps.empty() || steps.back()->kind != Syntax::Kind::member) {
        return std::nullopt;
    }
    const bool is_split = steps.size() > 1 && steps[steps.size() - 2]->kind == Syntax::Kind::index;
    const size_t dots = steps.size() - (is_split ? 2 : 1);
    const std::string owner = dots == 0 ? name.text : name.text + "." + dotted_name(steps, dots);
    const auto tally = std::ranges::find(builder.run.tallies(), owner, &NamedTally::name);
    if (tally == builder.run.tallies().end()) {
        return std::nullopt;
    }
    if (is_tally_figure(*steps.back())) {
        return result_operand(builder, nullptr, &*tally, result_name(builder, name.text, steps), steps);
    }
    if (builder.scope().find(name.text).kind != Symbol::Kind::unknown) {
        return std::nullopt;
    }
    const std::vector<std::string> figures = tally_figures();
    throw ScriptError(steps.back()->offset, fmt::format("the tally '{}' has no '{}'", owner, steps.back()->text),
                      suggest(steps.back()->text, std::vector<std::string_view>(figures.begin(), figures.end())));
}

}  // namespace sluice
