// Reads and assigns the figures of elements.
#include <sluice/element.h>

#include "script/interval.h"
#include "script/lists.h"
#include "script/members.h"
#include "script/own_clock.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

constexpr size_t most_dots = 4;

/// Takes the figure of one name, or with no name lists them all.
class FigureFinder final : public Figures {
public:
    FigureFinder(Element& element, std::string_view name) : arena_(element.run().arena()), name_(name) {
        element.figures(*this);
    }

    bool wants(std::string_view name) override {
        if (name_.empty()) {
            names.emplace_back(name);
        }
        return name == name_;
    }
    void take(const Figure& figure) override { found = figure; }
    Arena& arena() override { return arena_; }

    Figure found;
    std::vector<std::string> names;

private:
    Arena& arena_;
    std::string_view name_;
};

/// Reads a figure of an element that is picked during the run; or with a `value`, assigns it.
class PickedFigureOp final : public Op {
public:
    PickedFigureOp(const Op* element, std::span<const Figure> table, std::string_view name,
                   const Destination* assignment, Where where)
        : element_(element),
          table_(table),
          name_(name),
          value_(assignment != nullptr ? assignment->value.op : nullptr),
          op_(assignment != nullptr ? assignment->op : Operator::none),
          where_(where) {}

    double eval(Frame& frame) const override {
        const Figure& figure = figure_of(element_->eval(frame));
        if (value_ == nullptr) {
            return figure.read->eval(frame);
        }
        double value = value_->eval(frame);
        value = op_ == Operator::none ? value : assigned_value(op_, figure.read->eval(frame), value, where_);
        figure.write->set(frame, figure.any_value ? freeze(where_.run().values(), value) : where_.number(value));
        return unset;
    }

    Range range(Frame& frame, Tick until) const override {
        const Range element = element_->range(frame, until);
        return interval::is_point(element) ? figure_of(element.low).read->range(frame, until) : interval::anything;
    }

private:
    [[nodiscard]] const Figure& figure_of(double element) const {
        const Figure& figure = table_[index_of(where_.as(ValueKind::element, element))];
        if (figure.read == nullptr || (value_ != nullptr && figure.write == nullptr)) [[unlikely]] {
            where_.fail(fmt::format("{} has no '{}'{}", mention(where_.run(), element), name_,
                                    value_ != nullptr ? " to assign" : ""));
        }
        return figure;
    }

    const Op* element_;
    std::span<const Figure> table_;
    std::string_view name_;
    const Op* value_;
    Operator op_;
    Where where_;
};

/// State that moves has no past, so a stepped element that has waited reads it as it is on the event clock.
class PresentFigureOp final : public Op {
public:
    PresentFigureOp(const Run& run, const OwnClock& clock, const Op* read) : run_(run), clock_(clock), read_(read) {}

    double eval(Frame& frame) const override {
        Frame present = frame;
        present.now = clock_.beyond_the_end() ? run_.now() : std::max(frame.now, run_.now());
        return read_->eval(present);
    }
    Range range(Frame& frame, Tick until) const override { return read_->range(frame, until); }

private:
    const Run& run_;
    const OwnClock& clock_;
    const Op* read_;
};

const Op* in_the_present(Builder& builder, const Op* read) {
    const OwnClock* clock = stepping_element(builder);
    return clock != nullptr ? builder.make<PresentFigureOp>(builder.run, *clock, read) : read;
}

/// Empty if no element has such a figure.
std::span<const Figure> figure_table(Builder& builder, const std::string& name) {
    const auto [entry, is_new] = builder.program.figure_tables.try_emplace(name);
    if (is_new) {
        std::vector<Figure> table;
        for (const Run::Identity& each : builder.run.elements()) {
            table.push_back(FigureFinder(*each.element, name).found);
        }
        if (std::ranges::any_of(table, [](const Figure& figure) { return figure.read != nullptr; })) {
            entry->second = builder.keep(table);
        }
    }
    return entry->second;
}

[[noreturn]] void refuse_assignment(const Destination& assignment, std::string_view name) {
    throw ScriptError(assignment.offset, fmt::format("'{}' can be read but not assigned", name),
                      "to change a property during the run, make it an expression of a variable, and assign that");
}

}  // namespace

std::string dotted_name(Steps steps, size_t count) {
    std::string name;
    for (const Syntax* step : steps.first(count)) {
        if (step->kind == Syntax::Kind::index) {
            return "";
        }
        name += (name.empty() ? "" : ".") + step->text;
    }
    return name;
}

std::vector<std::string> figure_names(Element& element) { return FigureFinder(element, "").names; }

std::optional<Operand> find_figure(Builder& builder, Element& element, Steps& steps, const Destination* assignment) {
    for (size_t count = std::min(steps.size(), most_dots); count > 0; --count) {
        const std::string name = dotted_name(steps, count);
        const Figure figure = name.empty() ? Figure() : FigureFinder(element, name).found;
        if (figure.read == nullptr) {
            continue;
        }
        if (!figure.any_value && count < steps.size()) {
            return std::nullopt;
        }
        const Operand current{.op = figure.motion != nullptr ? in_the_present(builder, figure.read) : figure.read,
                              .type = figure.any_value ? Type::any : Type::number,
                              .pace = figure.motion != nullptr ? Pace::smooth : Pace::still,
                              .offset = steps[0]->offset,
                              .slot = figure.slot};
        steps = steps.subspan(count);
        builder.note_figure(element, figure);
        if (assignment == nullptr || !steps.empty()) {
            return current;
        }
        if (figure.write == nullptr) {
            refuse_assignment(*assignment, name);
        }
        figure.write->expect(builder.site.self);
        const Operand assigned = assign_figure(builder, figure, current, *assignment);
        return &element == builder.site.self ? assigned : within_the_run(builder, assigned);
    }
    return std::nullopt;
}

void refuse_figure(Builder& builder, Element& element, Steps steps) {
    size_t count = 1;
    while (count < steps.size() && steps[count]->kind == Syntax::Kind::member) {
        ++count;
    }
    const std::string name = dotted_name(steps, count);
    if (name.empty()) {
        throw ScriptError(steps[0]->offset, fmt::format("'{}' is one element, not an array", element.name()),
                          "give it a `count`");
    }
    std::vector<std::string> known = figure_names(element);
    // Only outputs are compiled late enough for every element to be able to report.
    if (builder.use.results) {
        const std::vector<std::string> results = result_names(element);
        known.insert(known.begin(), results.begin(), results.end());
    } else if (std::ranges::count(element.type().results, name, &ResultSpec::name) != 0) {
        throw ScriptError(steps[0]->offset, fmt::format("'{}' is a result, which only `outputs` can read", name),
                          "during the run, keep what you need in a variable");
    }
    const std::vector<std::string_view> views(known.begin(), known.end());
    throw ScriptError(steps[0]->offset,
                      fmt::format("the {} '{}' has no '{}'", element.type().name, element.name(), name),
                      suggest(name, views));
}

Operand picked_figure(Builder& builder, const Operand& element, Steps& steps, const Destination* assignment) {
    const uint32_t offset = steps[0]->offset;
    builder.note_read(offset, "an element's figures");
    builder.expect(Type::element, element);
    for (size_t count = std::min(steps.size(), most_dots); count > 0; --count) {
        const std::string name = dotted_name(steps, count);
        const std::span<const Figure> table = name.empty() ? std::span<const Figure>() : figure_table(builder, name);
        if (table.empty()) {
            continue;
        }
        steps = steps.subspan(count);
        assignment = steps.empty() ? assignment : nullptr;
        if (assignment != nullptr) {
            builder.note_effect(assignment->offset, "an assignment");
            if (std::ranges::none_of(table, [](const Figure& figure) { return figure.write != nullptr; })) {
                refuse_assignment(*assignment, name);
            }
            for (const Figure& figure : table) {
                if (figure.write != nullptr) {
                    figure.write->expect(nullptr);
                }
            }
        }
        Operand result{
            .type = assignment != nullptr ? Type::nothing : Type::any, .pace = element.pace, .offset = offset};
        builder.note_outside();
        for (size_t i = 0; builder.use.watched && i < table.size(); ++i) {
            if (table[i].read != nullptr) {
                builder.note_figure(*builder.run.elements()[i].element, table[i]);
                result.pace = table[i].motion != nullptr ? Pace::smooth : result.pace;
            }
        }
        Values& values = builder.run.values();
        result.op = builder.make<PickedFigureOp>(element.op, table, values.text_of(values.text(name)), assignment,
                                                 builder.where(offset));
        result.op = assignment != nullptr ? result.op : in_the_present(builder, result.op);
        return assignment != nullptr ? within_the_run(builder, result) : result;
    }
    std::set<std::string> known;
    for (const Run::Identity& each : builder.run.elements()) {
        std::ranges::move(figure_names(*each.element), std::inserter(known, known.end()));
    }
    throw ScriptError(offset, fmt::format("no element has a figure '{}'", steps[0]->text),
                      did_you_mean(steps[0]->text, known));
}

}  // namespace sluice
