// `sluice._core`: the library as Python sees it. The only file that compiles pybind11; _core.pyi gives the types.
#include <sluice/element.h>
#include <sluice/experiment_report.h>
#include <sluice/version.h>

#include "convert.h"
#include "live.h"
#include "report/output_file.h"

namespace sluice::python {
namespace {

using ModelHandle = std::shared_ptr<const Model>;
using Settings = std::vector<std::pair<std::string, std::string>>;

struct CoreModel {
    ModelHandle model;
};

/// Anything that the library can write out.
struct Report {
    template <class... Subject>
    static std::function<void(std::string_view, const TextSink&)> writer(Subject... subject) {
        return [=](std::string_view format, const TextSink& sink) {
            if (format == "json") return write_json(*subject..., sink);
            write_summary(*subject..., sink);
        };
    }

    std::function<void(std::string_view, const TextSink&)> write;
    std::function<void(const TextSink&)> write_page;
    std::function<std::vector<Chart>()> charts;
    std::shared_ptr<const Outcome> outcome;
};

Report report_of(const ModelHandle& model, const std::shared_ptr<const Outcome>& outcome) {
    return {Report::writer(model, outcome), [=](const TextSink& sink) { write_html(*model, *outcome, sink); },
            [=] { return charts_of(*model, *outcome); }, outcome};
}

template <class Fit>
Report report_of(Fit made) {
    const auto fit = std::make_shared<const Fit>(std::move(made));
    return {Report::writer(fit), [=](const TextSink& sink) { write_html(*fit, sink); },
            [=] { return charts_of(*fit); }};
}

LoadOptions options_from(Settings parameters, std::optional<std::string> until, const py::dict& tables,
                         std::vector<std::string> plugins, const Model* base = nullptr) {
    LoadOptions options{.parameters = std::move(parameters), .until = std::move(until)};
    options.plugin_folders = std::move(plugins);
    if (tables.empty()) return options;
    options.tables = std::make_shared<TableCache>();
    for (size_t index = 0; base != nullptr && index < base->tables().size(); ++index) {
        options.tables->supply(base->tables()[index].first, base->tables()[index].second);
    }
    for (const auto& [key, columns] : tables) {
        const auto name = key.cast<std::string>();
        options.tables->supply(name, to_table(name, columns));
    }
    return options;
}

/// For work that cannot be cancelled.
template <class Work>
auto released(Work work) {
    const py::gil_scoped_release release;
    return work();
}

py::dict facts_of(const CoreModel& core) {
    const Model& model = *core.model;
    py::dict parameters;
    for (const Model::Parameter& each : model.parameters()) parameters[to_str(each.name)] = each.number;
    py::list warnings;
    for (const Diagnostic& each : model.warnings()) warnings.append(to_str(each.render()));
    py::list tables;
    for (const auto& each : model.tables()) tables.append(to_str(each.first));
    using namespace py::literals;
    return py::dict("name"_a = to_str(model.name()), "time_unit"_a = model.time_unit(), "parameters"_a = parameters,
                    "warnings"_a = warnings, "tables"_a = tables, "start"_a = model.settings().start,
                    "seconds_per_unit"_a = model.settings().seconds_per_unit);
}

void bind_models(py::module_& module) {
    py::class_<CoreModel>(module, "Model")
        .def(py::init([](const std::string& path, std::optional<std::string> text, Settings parameters,
                         std::optional<std::string> until, const py::dict& tables, std::vector<std::string> plugins) {
            const LoadOptions options =
                options_from(std::move(parameters), std::move(until), tables, std::move(plugins));
            return CoreModel{released([&] {
                return Model::load(text ? Document::parse(std::move(*text), path) : Document::read(path), options);
            })};
        }))
        .def("replace",
             [](const CoreModel& core, Settings parameters, std::optional<std::string> until, const py::dict& tables) {
                 const LoadOptions options =
                     options_from(std::move(parameters), std::move(until), tables, {}, core.model.get());
                 return CoreModel{released([&] { return core.model->with(options); })};
             })
        .def("facts", facts_of);
}

ReplicateOptions job_from(const py::dict& given) {
    ReplicateOptions job;
    for (const auto& [key, value] : given) {
        const auto name = key.cast<std::string_view>();
        if (name == "seed") job.seed = value.cast<uint64_t>();
        if (name == "reps") job.replications = value.cast<uint64_t>();
        if (name == "threads") job.threads = value.cast<unsigned>();
        if (name == "batches") job.batches = value.cast<unsigned>();
        if (name == "charts") job.charts = value.cast<bool>();
        if (name == "only") job.only = value.cast<std::vector<std::string>>();
        if (name != "precision") continue;
        for (const py::handle each : value) {
            const auto [result, half_width, relative] = each.cast<std::tuple<std::string, double, bool>>();
            job.precision.push_back({result, half_width, relative});
        }
    }
    return job;
}

Report run_job(const CoreModel& core, const py::dict& given, const Snapshot* from, Rows* records, Rows* trace) {
    ReplicateOptions job = job_from(given);
    if (from != nullptr) resume_from(job, *from);
    if (records != nullptr) job.on_records = [=](std::span<const RecordRow> rows) { records->add(rows); };
    if (trace != nullptr) job.on_trace = [=](std::span<const TraceRow> rows) { trace->add(rows); };
    return report_of(core.model, unlocked([&](const std::atomic<bool>* cancel) {
                         job.cancel = cancel;
                         return std::make_shared<const Outcome>(replicate(*core.model, job));
                     }));
}

Experiment experiment_from(const Model& model, const py::dict& given) {
    Experiment experiment;
    if (given.contains("name")) {
        const auto name = given["name"].cast<std::string>();
        const std::vector<Experiment> all = experiments_of(model);
        const auto found = std::ranges::find(all, name, &Experiment::name);
        if (found == all.end()) throw ModelError("the model has no experiment '" + name + "'");
        experiment = *found;
    }
    const auto take = [&]<class Field>(const char* key, Field& field) {
        if (given.contains(key)) field = given[key].cast<Field>();
    };
    take("vary", experiment.vary);
    take("maximize", experiment.maximize);
    take("minimize", experiment.minimize);
    take("subject_to", experiment.subject_to);
    take("samples", experiment.samples);
    take("baseline", experiment.baseline);
    take("compare", experiment.compare);
    take("budget", experiment.budget);
    if (given.contains("scenarios")) experiment.scenarios = to_table("scenarios", given["scenarios"]);
    return experiment;
}

template <auto Ask>
auto ask(const Model& model, const py::dict& question, const py::dict& given) {
    ReplicateOptions job = job_from(given);
    const Experiment experiment = experiment_from(model, question);
    return unlocked([&](const std::atomic<bool>* cancel) {
        job.cancel = cancel;
        return std::make_shared<const decltype(Ask(model, experiment, job))>(Ask(model, experiment, job));
    });
}

void bind_jobs(py::module_& module) {
    module.def("run", run_job);
    module.def("sweep", [](const CoreModel& core, const py::dict& question, const py::dict& job) {
        const auto made = ask<sweep>(*core.model, question, job);
        return Report{Report::writer(core.model, made),
                      [=](const TextSink& sink) { write_html(*core.model, *made, sink); },
                      [=] { return charts_of(*made); }};
    });
    module.def("optimize", [](const CoreModel& core, const py::dict& question, const py::dict& job) {
        const auto made = ask<optimize>(*core.model, question, job);
        const Report search{Report::writer(made), [=](const TextSink& sink) { write_html(*core.model, *made, sink); },
                            [=] { return charts_of(*made); }};
        return py::make_tuple(search, CoreModel{made->model}, report_of(made->model, {made, &made->outcome}));
    });
    module.def("fit", [](const std::string& path, const py::object& columns, const std::string& column, bool arrivals,
                         double step, double period) {
        const auto table = columns.is_none() ? Table::read(path, column) : to_table(path, columns);
        return unlocked([&](const std::atomic<bool>* cancel) {
            return arrivals ? report_of(fit_arrivals(*table, column, {}, {step, period}))
                            : report_of(fit_column(*table, column, {}, cancel));
        });
    });
}

void bind_reports(py::module_& module) {
    py::class_<Report>(module, "Report")
        .def("text",
             [](const Report& report, std::string_view format) {
                 std::string text;
                 const TextSink sink = [&](std::string_view piece) { text += piece; };
                 format == "html" ? report.write_page(sink) : report.write(format, sink);
                 return to_str(text);
             })
        .def("charts",
             [](const Report& report) {
                 py::list charts;
                 for (const Chart& each : report.charts()) {
                     charts.append(to_strs(std::array{each.kind, each.title, each.note, each.svg}));
                 }
                 return charts;
             })
        .def("find",
             [](const Report& report, std::string_view name) -> py::object {
                 const std::optional<Estimate> found = report.outcome->find(name);
                 return found ? py::object(py::make_tuple(found->mean, found->half_width)) : py::none();
             })
        .def("estimates",
             [](const Report& report) {
                 py::list all;
                 report.outcome->each([&](std::string_view name, Estimate each) {
                     all.append(py::make_tuple(to_str(name), each.mean, each.half_width));
                 });
                 return all;
             })
        .def("facts", [](const Report& report) {
            return py::make_tuple(report.outcome->seed, report.outcome->replications,
                                  to_strs(report.outcome->warnings));
        });
    py::class_<Buffer>(module, "Buffer", py::buffer_protocol()).def_buffer([](Buffer& buffer) {
        return py::buffer_info(reinterpret_cast<uint8_t*>(buffer.data()), static_cast<py::ssize_t>(buffer.size()));
    });
    py::class_<Rows>(module, "Rows").def(py::init()).def("take", [](Rows& rows) {
        return py::make_tuple(std::move(rows.replications), std::move(rows.times), std::move(rows.names),
                              std::move(rows.values), std::move(rows.kinds), std::move(rows.text_rows),
                              to_strs(rows.name_labels.all), to_strs(rows.kind_labels.all));
    });
}

void bind_snapshots(py::module_& module) {
    py::class_<Snapshot>(module, "Snapshot")
        .def("facts",
             [](const Snapshot& snapshot) { return py::make_tuple(to_units(snapshot.time()), snapshot.over()); })
        .def("save", [](const Snapshot& snapshot, const CoreModel& core, const std::string& path) {
            const py::gil_scoped_release release;
            OutputFile file(path);
            file.write(pack_snapshot(*core.model, snapshot));
            file.commit();
        });
    module.def("read_snapshot", [](const std::string& path, std::vector<std::string> plugins) {
        const LoadOptions options = options_from({}, {}, {}, std::move(plugins));
        const SavedRun saved = released([&] { return read_snapshot(path, options); });
        return py::make_tuple(CoreModel{saved.model}, saved.snapshot);
    });
}

void bind_live(py::module_& module) {
    using Number = std::optional<uint64_t>;
    module.def("with_warmup_found", [](const CoreModel& core) {
        const ModelHandle found = unlocked([&](const auto* cancel) { return with_warmup_found(*core.model, cancel); });
        return CoreModel{found ? found : core.model};
    });
    module.def("parse_time", [](const CoreModel& core, std::string_view text) { return core.model->parse_time(text); });
    module.def("to_ticks", to_ticks);
    py::class_<Live>(module, "Live")
        .def(py::init([](const CoreModel& core, const Snapshot* from, Number seed, Number replication, bool records) {
            auto live = std::make_unique<Live>(core.model, records);
            from != nullptr ? live->restore(*from, seed, replication)
                            : live->run().reset(seed.value_or(core.model->seed()), replication.value_or(1));
            return live;
        }))
        .def("restore", &Live::restore)
        .def("advance",
             [](Live& live, Tick time) {
                 return unlocked([&](const auto* cancel) { return live.advance(time, cancel); });
             })
        .def("clock",
             [](Live& live) { return py::make_tuple(live.run().now(), to_units(live.run().now()), live.run().over()); })
        .def("next_time", [](Live& live) { return live.run().next_time(); })
        .def("snapshot", [](Live& live) { return released([&] { return Snapshot::take(live.run()); }); })
        .def("results", &Live::results)
        .def("take_records", &Live::take_records)
        .def("get",
             [](Live& live, const std::string& name) {
                 const std::optional<double> value = live.get(name);
                 return value ? to_python(live.run(), *value) : throw py::key_error(name);
             })
        .def("set",
             [](Live& live, const std::string& name, py::handle value) { live.set(name, to_value(live.run(), value)); })
        .def("stop", [](Live& live, std::string_view name,
                        std::string_view reason) { live.element(name).stop(live.run().state(reason)); })
        .def("resume", [](Live& live, std::string_view name, std::optional<std::string_view> reason) {
            live.element(name).resume(reason ? std::optional(live.run().state(*reason)) : std::nullopt);
        });
}

}  // namespace
}  // namespace sluice::python

PYBIND11_MODULE(_core, module) {
    using namespace sluice::python;
    py::register_local_exception_translator(translate_error);
    module.attr("version") = sluice::version();
    module.attr("never") = sluice::never;
    bind_models(module);
    bind_jobs(module);
    bind_reports(module);
    bind_snapshots(module);
    bind_live(module);
}
