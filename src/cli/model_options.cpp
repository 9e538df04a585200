#include "cli/model_options.h"

#include <fmt/core.h>

#include <cstdio>

#include "base/text.h"
#include "cli/answers.h"
#include "experiment/precision.h"

namespace sluice::cli {
namespace {

std::vector<Option> joined(std::vector<Option> first, const std::vector<Option>& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

}  // namespace

std::vector<Option> with_model_options(const std::vector<Option>& more) {
    return joined({{.name = "MODEL", .help = "The model file", .required = true},
                   {"--set", "NAME=VALUE", "Give a parameter another value; may be repeated", true},
                   {"--until", "TIME", "End at this time, such as 480, '8 h' or a date"},
                   {"--plugins", "FOLDER", "Let the model load plug-ins from here; may be repeated", true}},
                  more);
}

std::vector<Option> with_run_options(const std::vector<Option>& more) {
    return with_model_options(joined({{"--reps", "N", "The number of replications"},
                                      {"--seed", "S", "The seed of every random stream"},
                                      {"--threads", "N", "Replications to run at once (default: one a core)"}},
                                     more));
}

LoadOptions load_options(const Arguments& arguments) {
    LoadOptions options;
    options.plugin_folders = arguments.all("--plugins");
    options.until = arguments.text("--until");
    for (const std::string& setting : arguments.all("--set")) {
        const size_t equals = setting.find('=');
        if (equals == std::string::npos) {
            throw ModelError(fmt::format("--set {} has no value", setting), "write it as --set NAME=VALUE");
        }
        const std::string name(trim(std::string_view(setting).substr(0, equals)));
        std::erase_if(options.parameters, [&](const auto& earlier) { return earlier.first == name; });
        options.parameters.emplace_back(name, setting.substr(equals + 1));
    }
    return options;
}

std::shared_ptr<const Model> load_model(const Arguments& arguments) {
    auto model = Model::read(arguments.text("MODEL").value_or(""), load_options(arguments));
    for (const Diagnostic& warning : model->warnings()) std::fputs(warning.render().c_str(), stderr);
    return model;
}

ReplicateOptions replicate_options(const Arguments& arguments) {
    ReplicateOptions options;
    options.replications = arguments.whole("--reps", 1, ReplicateOptions::most_replications);
    options.seed = arguments.whole("--seed", 0, UINT64_MAX);
    options.threads = arguments.whole("--threads", 1, ReplicateOptions::most_threads).value_or(0);
    options.only = listed(arguments, "--only");
    for (const std::string& text : listed(arguments, "--precision")) options.precision.push_back(parse_precision(text));
    options.replication_limit =
        arguments.whole("--max-reps", 2, ReplicateOptions::most_replications).value_or(options.replication_limit);
    options.batches = arguments.whole("--batches", 2, 1000).value_or(0);
    options.charts = arguments.has("--report");
    if (arguments.enlist) arguments.enlist(options);
    return options;
}

void warn(const std::string& message, const std::string& hint) {
    std::fputs(Diagnostic{.message = message, .hint = hint, .warning = true}.render().c_str(), stderr);
}

}  // namespace sluice::cli
