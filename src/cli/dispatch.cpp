// The one file that knows CLI11, which is slow to compile.

#include <fmt/core.h>
#include <sluice/errors.h>
#include <sluice/version.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "cli/command.h"
#include "report/output_file.h"

namespace sluice::cli {
namespace {

void declare(CLI::App& app, const Command& command) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) {
        if (option.name.starts_with("--") && option.value.empty()) {
            parser->add_flag(option.name)->description(option.help)->disable_flag_override();
            continue;
        }
        CLI::Option* added = parser->add_option(option.name)->description(option.help);
        added->type_name(option.value)->option_text(option.value.empty() ? " " : option.value);
        added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
}

template <class Named>
std::string hint_among(const std::string& word, const std::vector<Named>& known, const std::string& help_call) {
    std::vector<std::string_view> names;
    names.reserve(known.size());
    for (const Named& one : known) names.push_back(one.name);
    const std::string near = did_you_mean(word.substr(0, word.find('=')), names);
    return near.empty() ? fmt::format("see `{} --help`", help_call) : near;
}

Arguments arguments_for(const Command& command, const CLI::App& parser) {
    for (const std::string& word : parser.remaining()) {
        if (word == "--") continue;
        throw ModelError(fmt::format("`sluice {}` does not take '{}'", command.name, word),
                         hint_among(word, command.options, "sluice " + command.name));
    }
    Arguments arguments;
    for (const Option& option : command.options) {
        const std::vector<std::string>& values = parser.get_option(option.name)->results();
        if (values.empty() && option.required) {
            throw ModelError(fmt::format("`sluice {}` needs {}", command.name, option.name),
                             "for example: " + command.example);
        }
        if (values.size() > 1 && !option.repeats && !option.name.starts_with("--")) {
            throw ModelError(
                fmt::format("`sluice {}` takes one {}, not also '{}'", command.name, option.name, values[1]));
        }
        if (!values.empty()) arguments.set(option.name, values);
    }
    return arguments;
}

int parse_and_run(const std::vector<Command>& known, int count, const char* const* words, const Enlist& enlist) {
    CLI::App app("Sluice simulates the model in a YAML file.", "sluice");
    app.set_version_flag("--version", fmt::format("sluice {}", version()), "Print the version");
    app.allow_extras()->require_subcommand(0, 1);
    app.footer("Example:\n  sluice new model.yaml && sluice run model.yaml");
    for (const Command& command : known) declare(app, command);
    try {
        app.parse(count, words);
    } catch (const CLI::CallForVersion& call) {
        print_out(fmt::format("{}\n", call.what()));
        return status_ok;
    } catch (const CLI::CallForHelp&) {
        print_out(app.help());
        return status_ok;
    } catch (const CLI::ParseError& error) {
        throw ModelError(error.what(), "add --help to see the options");
    }
    if (const auto unknown = app.remaining(); !unknown.empty()) {
        const std::string& word = unknown.front();
        throw ModelError(fmt::format("there is no command '{}'", word),
                         word.ends_with(".yaml") || word.ends_with(".yml") ? "to run it: sluice run " + word
                                                                           : hint_among(word, known, "sluice"));
    }
    for (const Command& command : known) {
        const CLI::App& parser = *app.get_subcommand(command.name);
        if (!parser.parsed()) continue;
        Arguments arguments = arguments_for(command, parser);
        arguments.enlist = enlist;
        return command.run(arguments);
    }
    std::fputs(app.help().c_str(), stderr);
    return ModelError::status;
}

int complain(const char* prefix, const char* message, int status) {
    std::fprintf(stderr, "%s%s\n", prefix, message);
    return status;
}

}  // namespace

int dispatch(const std::vector<Command>& known, int count, const char* const* words, const Enlist& enlist) {
    // A closed pipe or a file-size limit then fails the write, so that temporary files are still removed.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return parse_and_run(known, count, words, enlist);
    } catch (const ModelError& error) {
        return complain("", error.what(), ModelError::status);
    } catch (const RunError& error) {
        return complain("", error.what(), RunError::status);
    } catch (const std::bad_alloc&) {
        return complain("error: ", "out of memory\n  fewer --threads need less", status_system_failure);
    } catch (const std::exception& error) {
        return complain("error: ", error.what(), status_system_failure);
    }
}

}  // namespace sluice::cli
