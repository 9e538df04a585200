#include <fmt/core.h>
#include <sluice/errors.h>
#include <sluice/examples.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/output_file.h"
#include "report/text_table.h"

namespace sluice::cli {
namespace {

int list_examples() {
    std::vector<TextRow> rows;
    for (const Example& example : examples()) rows.push_back({std::string(example.name), std::string(example.summary)});
    print_out(format_table(rows));
    return status_ok;
}

const Example& example_named(const std::string& name) {
    std::vector<std::string_view> names;
    for (const Example& example : examples()) {
        if (example.name == name || example.model.path == name) return example;
        names.push_back(example.name);
    }
    throw ModelError(fmt::format("there is no example '{}'", name), suggest(name, names));
}

/// Data that another copy of the example left there is shared, not refused.
bool already_holds(const std::string& path, std::string_view text) {
    std::error_code ignored;
    return std::filesystem::file_size(path, ignored) == text.size() && read_file(path, text.size()) == text;
}

int write_example(const Arguments& arguments) {
    if (arguments.has("--list")) return list_examples();
    const Example& example = example_named(arguments.text("--example").value_or("starter"));
    const std::string path =
        arguments.text("FILE").value_or(arguments.has("--example") ? std::string(example.model.path) : "model.yaml");

    std::vector<std::pair<std::string, std::string_view>> files = {{path, example.model.text}};
    for (const Example::File& data : example.data) {
        const std::string place = folder_of(path).append(data.path);
        if (!already_holds(place, data.text)) files.emplace_back(place, data.text);
    }
    for (const auto& [place, text] : files) {
        std::error_code ignored;
        if (std::filesystem::exists(std::filesystem::symlink_status(place, ignored))) {
            throw ModelError(fmt::format("'{}' already exists", place), "name another place: sluice new FILE");
        }
    }
    for (const auto& [place, text] : files) {
        std::error_code reported_on_opening;
        std::filesystem::create_directories(folder_of(place), reported_on_opening);
        OutputFile file(place);
        file.write(text);
        file.commit();
        print_out(fmt::format("Wrote {}\n", printable(place)));
    }
    print_out(fmt::format("To run it: sluice run {}\n", printable(path)));
    return status_ok;
}

}  // namespace

Command new_command() {
    return {"new",
            "Write a starter model, or one of the examples",
            "sluice new --example bank",
            {{"FILE", "", "Where to write it (default: model.yaml, or the example's name)"},
             {"--example", "NAME", "Start from this example"},
             {"--list", "", "List the examples"}},
            write_example};
}

}  // namespace sluice::cli
