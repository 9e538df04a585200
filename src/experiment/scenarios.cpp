#include "experiment/scenarios.h"

#include <fmt/core.h>
#include <sluice/table.h>

#include <cmath>

#include "base/text.h"

namespace sluice {
namespace {

using Settings = std::vector<Assignment>;

void check_scenario_count(double count) {
    if (count <= Experiment::most_scenarios) return;
    throw ModelError(
        fmt::format("a sweep of {:.0f} scenarios is over the limit of {}", count, Experiment::most_scenarios),
        "use larger steps, or --samples N, or `sluice optimize`");
}

std::vector<Settings> grid_of(const std::vector<Factor>& factors) {
    double count = 1;
    for (const Factor& factor : factors) {
        count *= static_cast<double>(factor.count);
        if (!factor.continuous()) continue;
        throw ModelError(
            fmt::format("a sweep cannot try every value of {} from {} to {}", factor.name, factor.low, factor.high),
            fmt::format("give a step, as in {}={}..{}:1, or add --samples N", factor.name, factor.low, factor.high));
    }
    check_scenario_count(count);
    std::vector<Settings> grid(static_cast<size_t>(count));
    size_t stride = grid.size();
    for (const Factor& factor : factors) {
        stride /= factor.count;
        for (size_t i = 0; i < grid.size(); ++i) grid[i].push_back(factor.level(i / stride % factor.count));
    }
    return grid;
}

std::vector<Settings> samples_of(const std::vector<Factor>& factors, uint64_t count, uint64_t seed) {
    if (factors.empty()) throw ModelError("there is nothing to sample", "add --vary NAME=LOW..HIGH");
    check_scenario_count(static_cast<double>(count));
    std::vector<Settings> samples;
    for (const std::vector<double>& point : latin_hypercube(count, factors.size(), seed)) {
        Settings& settings = samples.emplace_back();
        for (const Factor& factor : factors) {
            const double share = point[settings.size()];
            const auto level = static_cast<uint64_t>(share * static_cast<double>(factor.count));
            settings.push_back(factor.continuous() ? factor.at(std::lerp(factor.low, factor.high, share))
                                                   : factor.level(std::min(level, factor.count - 1)));
        }
    }
    return samples;
}

/// For each column, the parameter that it sets; empty for the scenarios' names and for columns with no heading.
std::vector<std::string> parameters_by_column(const Model& model, const Table& table) {
    std::vector<std::string> names(table.names().size());
    for (const Model::Parameter& parameter : model.parameters()) {
        const std::optional<size_t> column = table.find(parameter.name);
        if (column && (names[*column].empty() || table.names()[*column] == parameter.name))
            names[*column] = parameter.name;
    }
    for (size_t column = 0; column < names.size(); ++column) {
        if (!names[column].empty() || table.names()[column].empty() || column == table.find("scenario")) continue;
        try {
            check_parameter(model, table.names()[column]);
        } catch (const ModelError& error) {
            throw table.error_at(column, SIZE_MAX, "the model has no such parameter",
                                 error.diagnostics().front().hint + " (the column of names is called `scenario`)");
        }
    }
    return names;
}

/// A column may mix numbers with durations and expressions, which the model reads. Without those, the table knows
/// better how its numbers are spelled.
std::vector<std::string> cells_of(const Table& table, size_t column) {
    std::vector<std::string> cells;
    bool plain = table.kind(column) == Table::Kind::numbers;
    for (size_t row = 0; row < table.rows(); ++row) {
        cells.push_back(table.missing(column, row) ? "" : table.text(column, row));
        plain = plain && std::ranges::none_of(cells.back(), [](char c) {
                    return (is_letter(c) && c != 'e' && c != 'E') || c == '[' || c == '/' || c == '*' || c == ':';
                });
    }
    for (size_t row = 0; plain && row < table.rows(); ++row) {
        if (!cells[row].empty()) cells[row] = fmt::format("{}", table.numbers(column)[row]);
    }
    return cells;
}

/// What an empty cell stands for.
std::string own_value(const Model& model, const std::string& name) {
    for (const auto& [given, value] : model.options().parameters) {
        if (given == name) return value;
    }
    return written_out(*model.document().root().find("parameters")->find(name));
}

/// A first row that has a word where the model has a number, and no digit anywhere, is a second heading.
void refuse_row_of_units(const Model& model, const Table& table, const std::vector<std::string>& names) {
    const auto parameter = [&](std::string_view name) {
        const auto found = std::ranges::find(model.parameters(), name, &Model::Parameter::name);
        return found != model.parameters().end() ? &*found : nullptr;
    };
    std::optional<size_t> unit;
    for (size_t column = 0; column < names.size(); ++column) {
        if (names[column].empty() || table.missing(column, 0)) continue;
        const std::string cell = table.text(column, 0);
        if (!is_name(cell) && std::ranges::any_of(cell, is_digit)) return;
        const bool is_value = parameter(cell) != nullptr || cell == "inf" || cell == "true" || cell == "false";
        if (!unit && parameter(names[column])->number && is_name(cell) && !is_value) unit = column;
    }
    if (!unit) return;
    throw table.error_at(*unit, 0, fmt::format("'{}' is not a number", table.text(*unit, 0)),
                         "if this row holds units, delete it, and write them in the cells, as in 2 min");
}

std::vector<Scenario> rows_of(const Model& model, const Table& table) {
    if (table.rows() == 0) throw table.error_at(SIZE_MAX, SIZE_MAX, "there are no scenarios", "add a row for each");
    check_scenario_count(static_cast<double>(table.rows()));
    std::vector<Scenario> rows(table.rows());
    const std::vector<std::string> names = parameters_by_column(model, table);
    refuse_row_of_units(model, table, names);
    for (size_t column = 0; column < names.size(); ++column) {
        if (names[column].empty()) {
            if (column != table.find("scenario")) continue;
            for (size_t row = 0; row < rows.size(); ++row) rows[row].name = table.text(column, row);
            continue;
        }
        const std::vector<std::string> cells = cells_of(table, column);
        const std::string own = own_value(model, names[column]);
        for (size_t row = 0; row < rows.size(); ++row) {
            rows[row].parameters.push_back(assign(names[column], cells[row].empty() ? own : cells[row]));
        }
    }
    return rows;
}

bool has_settings(const Scenario& scenario, const std::vector<std::string>& settings) {
    return std::ranges::all_of(settings, [&](std::string_view setting) {
        const size_t equals = setting.find('=');
        const Assignment wanted =
            assign(std::string(trim(setting.substr(0, equals))), std::string(trim(setting.substr(equals + 1))));
        return std::ranges::any_of(scenario.parameters, [&](const Assignment& one) {
            return one.name == wanted.name && (one.text == wanted.text || (one.number && one.number == wanted.number));
        });
    });
}

}  // namespace

std::vector<Scenario> list_scenarios(const Model& model, const Experiment& experiment, const ExperimentPlan& plan,
                                     uint64_t seed) {
    if (plan.factors.empty() && !experiment.scenarios) {
        throw ModelError("the sweep varies nothing", "add --vary NAME=1,2,3 or --scenarios FILE.csv");
    }
    const std::vector<Settings> points =
        experiment.samples != 0 ? samples_of(plan.factors, experiment.samples, seed) : grid_of(plan.factors);
    const std::vector<Scenario> rows =
        experiment.scenarios ? rows_of(model, *experiment.scenarios) : std::vector<Scenario>(1);
    for (const Assignment& one : rows.front().parameters) {
        if (std::ranges::find(plan.factors, one.name, &Factor::name) == plan.factors.end()) continue;
        throw ModelError(fmt::format("'{}' is both varied and set by the table of scenarios", one.name), "keep one");
    }
    check_scenario_count(static_cast<double>(rows.size() * points.size()));
    std::vector<Scenario> scenarios;
    for (const Scenario& row : rows) {
        for (const Settings& point : points) {
            Settings& settings = scenarios.emplace_back(row).parameters;
            settings.insert(settings.end(), point.begin(), point.end());
        }
    }
    return scenarios;
}

size_t find_baseline(std::span<const Scenario> scenarios, const std::string& text) {
    if (text.empty()) return 0;
    auto found = std::ranges::find(scenarios, text, &Scenario::name);
    if (found == scenarios.end()) {
        const std::vector<std::string> settings = split_list(text);
        found = std::ranges::find_if(scenarios, [&](const Scenario& one) { return has_settings(one, settings); });
    }
    if (found != scenarios.end()) return found - scenarios.begin();
    const double number = parse_number(text).value_or(0);
    if (number >= 1 && number <= static_cast<double>(scenarios.size()) && number == std::floor(number)) {
        return static_cast<size_t>(number) - 1;
    }
    throw ModelError(fmt::format("no scenario matches the baseline '{}'", text),
                     fmt::format("give NAME=VALUE, a scenario's name, or its number from 1 to {}", scenarios.size()));
}

}  // namespace sluice
