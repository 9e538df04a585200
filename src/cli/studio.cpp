#include <fmt/core.h>
#include <sluice/errors.h>
#include <unistd.h>

#include <filesystem>
#include <sstream>
#include <system_error>

#include "cli/command.h"

namespace sluice::cli {
namespace {

/// The engines run in the model's folder, and find plug-ins through the environment.
void pass_on_plugin_folders(const Arguments& arguments) {
    const char* const variable = "SLUICE_PLUGIN_PATH";
    std::vector<std::string> folders = arguments.all("--plugins");
    std::istringstream inherited(std::getenv(variable) != nullptr ? std::getenv(variable) : "");
    for (std::string folder; std::getline(inherited, folder, ':');) folders.push_back(folder);
    std::string list;
    for (const std::string& folder : folders) {
        if (!folder.empty()) list += std::filesystem::absolute(folder).native() + ":";
    }
    setenv(variable, list.c_str(), 1);
}

int start_studio(const Arguments& arguments) {
    namespace fs = std::filesystem;
    const std::string port = std::to_string(arguments.whole("--port", 0, UINT16_MAX).value_or(0));
    const std::string given = arguments.text("MODEL").value_or(".");
    std::error_code error;
    const fs::path path = fs::canonical(given, error);
    if (error) {
        throw ModelError(fmt::format("cannot open '{}': {}", given, error.message()),
                         "check the name, or leave it out to start a new model in the studio");
    }
    const bool is_folder = fs::is_directory(path);
    const fs::path folder = is_folder ? path : path.parent_path();
    const fs::path model = is_folder ? "" : path.filename();
    const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("sluice-studio");
    pass_on_plugin_folders(arguments);
    execl(program.c_str(), program.c_str(), arguments.has("--no-browser") ? "serve" : "browse", folder.c_str(),
          model.c_str(), port.c_str(), nullptr);
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(fmt::format("cannot start {}: {}\n  ./dev build makes it", program.native(), cause));
}

}  // namespace

Command studio_command() {
    return {"studio",
            "Draw a model and watch it run, in the browser",
            "sluice studio bank.yaml",
            {{"MODEL", "", "The model to open, or the folder to work in (default: this folder)"},
             {"--port", "N", "Listen on this port (default: any that is free)"},
             {"--no-browser", "", "Only print the address"},
             {"--plugins", "FOLDER", "Let models load plug-ins from here; may be repeated", true}},
            start_studio};
}

}  // namespace sluice::cli
