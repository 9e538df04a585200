// The input is a CSV file, which goes to each of the readers of tables.
#include <sluice/experiment_report.h>
#include <sluice/table.h>

#include <array>

#include "experiment/scenarios.h"
#include "fuzz/target.h"

namespace sluice::fuzz {
namespace {

/// Each with a column without which it would only be refused.
constexpr std::array<std::array<std::string_view, 2>, 4> table_readers{{
    {"time", "  door: {type: source, arrivals: t}\n  done: {type: sink}\nconnect: [door -> done]"},
    {"rain", R"(  gauge: {type: series, file: t, columns: {rain: {kind: total, fill: linear}}}
  user: {type: stepper, step: 1, inputs: [rain], on_step: 'record("rain", rain)'}
connect: [gauge.rain -> user.rain])"},
    {"storage", R"(  river: {type: stepper, step: 1, outputs: {flow: {unit: m3/s}}, on_step: 'send(flow, 5)'}
  lake:
    type: reservoir
    step: 1
    initial_level: 1
    curve: {file: t, level: {unit: m}, storage: {unit: m3}, outflow: {unit: m3/s}}
connect: [river.flow -> lake.inflow])"},
    {"minutes", R"(  door: {type: source, interarrival: 'empirical("t", "minutes") + 1'}
  done: {type: sink}
connect: [door -> done])"},
}};

void read_in_model(const std::shared_ptr<const Table>& table, std::string_view elements) {
    const LoadOptions options{.tables = std::make_shared<TableCache>()};
    options.tables->supply("t", table);
    const std::string head = "sluice: 1\ntime_unit: d\nrun: {start: 2024-02-20, until: 4}\nelements:\n";
    run_briefly(*load(head + std::string(elements), options));
}

void read_as_scenarios(const std::shared_ptr<const Table>& table) {
    static const auto model = load("sluice: 1\nparameters: {level: 1, rain: 2, kind: a}\nelements: {q: {type: queue}}");
    const Experiment experiment{.scenarios = table};
    list_scenarios(*model, experiment, ExperimentPlan(*model, experiment, ResultNames(*model)), 1);
}

void feed_table(std::string_view input) {
    const auto table = Table::parse(std::string(input), "t", input.size() % 2 == 0 ? "time" : "");
    for (size_t column = 0; column < table->names().size(); ++column) {
        allowing_refusal([&] { std::ignore = table->numbers(column); });
        allowing_refusal([&] { std::ignore = table->dates(column); });
    }
    allowing_refusal([&] { write_summary(fit_arrivals(*table), discard); });
    allowing_refusal([&] { write_summary(fit_column(*table), discard); });
    allowing_refusal([&] { read_as_scenarios(table); });
    for (const auto& reader : table_readers) {
        if (table->find(reader[0])) allowing_refusal([&] { read_in_model(table, reader[1]); });
    }
}

std::vector<std::string> table_seeds() {
    std::vector<std::string> seeds = sample_texts(".csv");
    seeds.insert(seeds.end(), {"scenario,level,kind\nlow,\"1,234.5\",a\nhigh,2 h,[1]\n",
                               "time\tsize\n3/31/2024 2:05 PM\t(2)\n2024-03-31T14:05:30.25+02:00\t1e3\n31-Mar-24\tNA\n",
                               "minutes\n1\n2.5\n3\n0.5\n8\n2\n4\n1.5\n9\n3\n2\n"});
    return seeds;
}

}  // namespace

Target table_target() { return {"table", feed_table, table_seeds, alter_words}; }

}  // namespace sluice::fuzz
