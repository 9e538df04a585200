#include <fmt/format.h>
#include <sluice/experiment.h>
#include <sluice/holder.h>

#include "base/text.h"
#include "cli/model_options.h"
#include "report/output_file.h"
#include "report/text_table.h"

namespace sluice::cli {
namespace {

std::string explanation(const Model& model, Run& run) {
    std::vector<TextRow> rows;
    for (const Holder* holder : run.flow().poll_order()) {
        const uint32_t loop = run.flow().position(*holder).loop;
        rows.push_back({fmt::format("  {}", rows.size() + 1), printable(holder->name()),
                        std::string(holder->type().name), loop == 0 ? "" : fmt::format("in loop {}", loop)});
    }
    std::string text = rows.empty() ? "\nPoll order: nothing sends items.\n" : "\nPoll order, downstream first:\n";
    text += format_table(rows);

    const auto duration = [&](Tick ticks) {
        return fmt::format("{} {}", plain_decimal(to_units(ticks)), model.time_unit());
    };
    const Tick step = model.smallest_step();
    text += fmt::format("\nSmallest time step: {}\n", step > 0 ? duration(step) : "none, as no duration is fixed");
    const Tick dt = model.settings().dt;
    return text + fmt::format("Clock: {}\n", dt == 0 ? "from event to event" : "fixed, every " + duration(dt));
}

int check_model(const Arguments& arguments) {
    const std::shared_ptr<const Model> model = load_model(arguments);
    std::ignore = experiments_of(*model);
    const std::unique_ptr<Run> run = model->make_run();
    const size_t warnings = model->warnings().size();
    print_out(fmt::format("{}: {}, no mistakes found{}\n", printable(model->document().path()),
                          format_count(run->elements().size(), "element"),
                          warnings == 0 ? "" : ", " + format_count(warnings, "warning")));
    if (arguments.has("--explain")) print_out(explanation(*model, *run));
    return status_ok;
}

}  // namespace

Command check_command() {
    return {"check", "Find a model's mistakes without running it", "sluice check bank.yaml --explain",
            with_model_options({{"--explain", "", "Print the poll order and the smallest time step"}}), check_model};
}

}  // namespace sluice::cli
