#include "experiment/plan.h"

#include <fmt/format.h>
#include <sluice/random.h>

#include <cmath>
#include <numeric>

#include "base/text.h"

namespace sluice {
namespace {

/// A number, or a length of time such as `2 h` in the model's unit.
std::optional<double> read_quantity(const Model& model, std::string_view text) {
    text = trim(text);
    if (const std::optional<double> number = parse_number(text)) return number;
    if (text.empty() || !is_digit(text.front())) return std::nullopt;
    try {
        return to_units(model.parse_time(text));
    } catch (const ModelError&) {
        return std::nullopt;
    }
}

const Model::Parameter* find_parameter(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.parameters(), name, &Model::Parameter::name);
    return found == model.parameters().end() ? nullptr : &*found;
}

bool is_output(const Model& model, std::string_view name) {
    const Node* outputs = model.document().root().find("outputs");
    return outputs != nullptr && outputs->find(name) != nullptr;
}

void read_range(Factor& factor, const Model& model, std::string_view text) {
    const auto refuse = [&](std::string_view cause, std::string hint) {
        throw ModelError(fmt::format("{}={} {}", factor.name, text, cause), std::move(hint));
    };
    const size_t dots = text.find("..");
    const size_t colon = text.find(':', dots);
    const auto low = read_quantity(model, text.substr(0, dots));
    const auto high = read_quantity(model, text.substr(0, colon).substr(dots + 2));
    const auto step = colon == std::string_view::npos ? 0 : read_quantity(model, text.substr(colon + 1));
    if (!low || !high || !step || text.substr(dots).starts_with("...") || !std::isfinite(*high - *low)) {
        refuse("is not a range", "write LOW..HIGH or LOW..HIGH:STEP, such as 1..9:1");
    }
    if (*low > *high) refuse("runs backward", "write the lower end first");
    if (colon != std::string_view::npos && *step <= 0) refuse("has no step above 0", "write it like 1..9:1");
    factor.low = *low;
    factor.high = *high;
    factor.step = *step;
    // A step such as 0.1 is not exact, and must still reach the end.
    const double count = *step > 0 ? std::floor((*high - *low) / *step + 1e-9) + 1 : *low == *high ? 1 : 0;
    if (count > 1e12) refuse("has too many steps", "use a larger step, or none");
    factor.count = static_cast<uint64_t>(count);
}

}  // namespace

std::vector<std::string> split_list(std::string_view text) {
    std::vector<std::string> parts(1);
    int depth = 0;
    bool quoted = false;
    for (const char c : text) {
        quoted = quoted != (c == '"');
        if (!quoted) depth += static_cast<int>(c == '[' || c == '(') - static_cast<int>(c == ']' || c == ')');
        if (c == ',' && depth == 0 && !quoted) {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    for (std::string& part : parts) part = std::string(trim(part));
    return parts;
}

void check_parameter(const Model& model, std::string_view name) {
    if (find_parameter(model, name) != nullptr) return;
    std::vector<std::string_view> names;
    for (const Model::Parameter& parameter : model.parameters()) names.push_back(parameter.name);
    throw ModelError(fmt::format("the model has no parameter '{}'", name),
                     names.empty() ? "declare it under `parameters`" : suggest(name, names));
}

std::string written_out(const Node& node) {
    if (!node.is_list()) return std::string(node.text());
    std::vector<std::string> items;
    for (const Node& item : node.items()) items.push_back(written_out(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

Assignment assign(std::string name, std::string text) {
    const std::optional<double> number = parse_number(text);
    return {std::move(name), std::move(text), number};
}

std::string describe(std::span<const Assignment> parameters) {
    std::string text;
    for (const Assignment& one : parameters) {
        const bool rounded = one.text.size() > 12 && parse_number(one.text);
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", one.name,
                            rounded ? fmt::format("{:.6g}", *one.number) : one.text);
    }
    return text;
}

Factor::Factor(const Model& model, std::string_view text) {
    const size_t equals = text.find('=');
    const std::string_view values = trim(text.substr(equals + 1));
    if (equals == std::string_view::npos || values.empty()) {
        throw ModelError(fmt::format("--vary {} has no values", text), "write NAME=1,2,3 or NAME=LOW..HIGH:STEP");
    }
    name = trim(text.substr(0, equals));
    check_parameter(model, name);
    const size_t dots = values.find("..");
    if (dots != std::string_view::npos && read_quantity(model, values.substr(0, dots))) {
        read_range(*this, model, values);
        return;
    }
    list = split_list(values);
    count = list.size();
    if (std::ranges::find(list, "") != list.end()) {
        throw ModelError(fmt::format("{}={} has an empty value", name, values), "remove the extra comma");
    }
}

Assignment Factor::level(uint64_t index) const {
    if (!list.empty()) return assign(name, list[index]);
    const double value = low + static_cast<double>(index) * step;
    // Fourteen digits make 0.1 + 0.2 the 0.3 that was meant.
    const double scale = std::max(std::abs(low), std::abs(high));
    if (step == 0 || value == std::floor(value)) return at(value);
    const int decimals = std::max(0, 13 - static_cast<int>(std::floor(std::log10(scale))));
    return at(parse_number(fmt::format("{:.{}f}", value, decimals)).value_or(value));
}

Assignment Factor::at(double value) const { return {name, fmt::format("{}", value + 0), value + 0}; }

Limit::Limit(const Model& model, std::string_view written) : text(trim(written)) {
    const size_t sign = written.find_first_of("<>");
    std::optional<double> number;
    if (sign != std::string_view::npos) {
        name = trim(written.substr(0, sign));
        upper = written[sign] == '<';
        strict = !written.substr(sign + 1).starts_with('=');
        std::string_view rest = trim(written.substr(sign + (strict ? 1 : 2)));
        const bool share = rest.ends_with('%');
        number = read_quantity(model, rest.substr(0, rest.size() - (share ? 1 : 0)));
        if (number && share) *number /= 100;
    }
    if (!number || name.empty()) {
        throw ModelError(fmt::format("'{}' is not a limit", text),
                         "write a result, <= or >=, and a number, in quotes: 'line.stay.mean <= 2'");
    }
    bound = *number;
}

double Limit::excess(double value) const {
    if (std::isnan(value)) return INFINITY;
    if (strict && value == bound) return 1e-12 * std::max(std::abs(bound), 1.0);
    return upper ? value - bound : bound - value;
}

ExperimentPlan::ExperimentPlan(const Model& model, const Experiment& experiment, const ResultNames& results)
    : goal(trim(experiment.maximize.empty() ? experiment.minimize : experiment.maximize)),
      sign(experiment.maximize.empty() ? 1 : -1) {
    if (!experiment.maximize.empty() && !experiment.minimize.empty()) {
        throw ModelError("an experiment cannot both maximize and minimize",
                         "make one of them a limit with --subject-to, or weigh the two in an output");
    }
    for (const std::string& text : experiment.vary) {
        const Factor& added = factors.emplace_back(model, text);
        if (std::ranges::count(factors, added.name, &Factor::name) > 1) {
            throw ModelError(fmt::format("'{}' is varied twice", added.name), "give all its values in one list");
        }
    }
    const auto need = [&](const std::string& name) {
        if (find_parameter(model, name) != nullptr && !is_output(model, name)) return;
        results.check_name(name);
        if (std::ranges::find(results_needed, name) == results_needed.end()) results_needed.push_back(name);
    };
    if (!goal.empty()) need(goal);
    for (const std::string& text : experiment.subject_to) need(limits.emplace_back(model, text).name);
}

std::vector<std::vector<double>> latin_hypercube(size_t count, size_t axes, uint64_t seed) {
    std::vector<std::vector<double>> points(count);
    for (size_t axis = 0; axis < axes; ++axis) {
        Stream stream(seed, 0, stream_key(axis, "latin hypercube"));
        std::vector<double> slices(count);
        std::iota(slices.begin(), slices.end(), 0.0);
        for (size_t i = 0; i < count; ++i) {
            std::swap(slices[i], slices[i + stream.below(count - i)]);
            points[i].push_back((slices[i] + stream.uniform()) / static_cast<double>(count));
        }
    }
    return points;
}

std::shared_ptr<const Model> variant_of(const Model& model, std::vector<Assignment>& parameters,
                                        std::optional<Tick> warmup) {
    LoadOptions options;
    options.warmup = warmup;
    for (const Assignment& one : parameters) options.parameters.emplace_back(one.name, one.text);
    std::shared_ptr<const Model> variant = model.with(options);
    for (Assignment& one : parameters) one.number = find_parameter(*variant, one.name)->number;
    return variant;
}

Estimate measure(std::string_view name, const Model& model, const Outcome& outcome) {
    if (const std::optional<Estimate> result = outcome.find(name)) return *result;
    if (const Model::Parameter* parameter = find_parameter(model, name)) return {parameter->number.value_or(NAN), 0};
    // A state that no replication saw took no time.
    return {name.find(".state.") != std::string_view::npos ? 0 : NAN, NAN};
}

}  // namespace sluice
