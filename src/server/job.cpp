#include "server/job.h"

#include <fmt/core.h>
#include <sluice/experiment_report.h>

#include <charconv>

#include "report/csv.h"

namespace sluice::server {
namespace {

std::optional<uint64_t> whole_in(const Json& request, const char* key, uint64_t least, uint64_t most) {
    const std::string text = request.value(key, "");
    if (text.empty()) return std::nullopt;
    uint64_t value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc() || end != text.data() + text.size() || value < least || value > most) {
        throw ModelError(fmt::format("{} cannot be '{}'", key, text),
                         fmt::format("write a whole number from {} to {}", least, most));
    }
    return value;
}

std::string collected(const std::function<void(const TextSink&)>& write) {
    std::string text;
    write([&](std::string_view piece) { text += piece; });
    return text;
}

void write_results_csv(const Outcome& outcome, const TextSink& sink) {
    TextBuffer out(sink);
    out.put("result,mean,half_width");
    out.end_line();
    outcome.each([&](std::string_view name, Estimate estimate) {
        put_csv_text(out, name);
        for (const double value : {estimate.mean, estimate.half_width}) {
            out.put(',');
            put_csv_number(out, value);
        }
        out.end_line();
    });
    out.flush();
}

/// `Result` is an Outcome or a Sweep.
template <class Result>
Json describe_result(const Model& model, const Result& result, const std::vector<Chart>& charts, std::string csv) {
    Json pictures = Json::array();
    for (const Chart& chart : charts) {
        pictures.push_back({{"kind", chart.kind}, {"title", chart.title}, {"note", chart.note}, {"svg", chart.svg}});
    }
    return {{"cancelled", result.cancelled},
            {"json", collected([&](const TextSink& sink) { write_json(model, result, sink); })},
            {"report", collected([&](const TextSink& sink) { write_html(model, result, sink); })},
            {"csv", std::move(csv)},
            {"charts", std::move(pictures)}};
}

Json describe_table(const Sweep& sweep) {
    Json parameters = Json::array();
    Json rows = Json::array();
    for (const Scenario& scenario : sweep.scenarios) {
        Json values = Json::array();
        for (const Assignment& assignment : scenario.parameters) {
            if (rows.empty()) parameters.push_back(assignment.name);
            values.push_back(assignment.text);
        }
        Json results = Json::array();
        for (const std::string& name : sweep.compared) {
            const Estimate estimate = scenario.outcome.find(name).value_or(Estimate{undefined, undefined});
            results.push_back({{"mean", estimate.mean}, {"half_width", estimate.half_width}});
        }
        rows.push_back({{"values", std::move(values)},
                        {"results", std::move(results)},
                        {"failure", scenario.failure ? scenario.failure->message : ""},
                        {"best", sweep.best == rows.size()},
                        {"contender", scenario.contender}});
    }
    return {{"parameters", std::move(parameters)}, {"compared", sweep.compared}, {"rows", std::move(rows)}};
}

Json run_replications(const Model& model, ReplicateOptions options) {
    options.charts = true;
    const Outcome outcome = replicate(model, options);
    if (outcome.replications == 0) throw std::runtime_error("Cancelled before any replication had finished.");
    return describe_result(model, outcome, charts_of(model, outcome),
                           collected([&](const TextSink& sink) { write_results_csv(outcome, sink); }));
}

Json run_sweep(const Model& model, const Experiment& experiment, const ReplicateOptions& options) {
    const Sweep done = sweep(model, experiment, options);
    Json result =
        describe_result(model, done, charts_of(done), collected([&](const TextSink& sink) { write_csv(done, sink); }));
    result["table"] = describe_table(done);
    return result;
}

}  // namespace

Job::Job(std::shared_ptr<const Model> model, const Json& request) {
    ReplicateOptions options;
    options.replications = whole_in(request, "replications", 1, ReplicateOptions::most_replications);
    options.seed = whole_in(request, "seed", 0, UINT64_MAX);
    options.cancel = &cancelled_;
    options.on_progress = [this](const Progress& progress) { fraction_ = progress.fraction; };
    Experiment experiment;
    experiment.vary = request.value("vary", experiment.vary);
    experiment.minimize = request.value("minimize", "");
    experiment.maximize = request.value("maximize", "");
    result_ = std::async(std::launch::async, [model = std::move(model), options, experiment] {
        return experiment.vary.empty() ? run_replications(*model, options) : run_sweep(*model, experiment, options);
    });
}

Json Job::status() {
    if (result_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        return {{"fraction", fraction_.load()}};
    }
    return {{"fraction", 1}, {"result", result_.get()}};
}

}  // namespace sluice::server
