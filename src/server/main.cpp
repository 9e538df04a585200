// `sluice studio` hands over to this program, so that other commands do not load the HTTP libraries.
#include <fmt/core.h>
#include <sluice/errors.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <vector>

#include "report/output_file.h"
#include "server/engines.h"
#include "server/site.h"

namespace sluice::server {
namespace {

std::string find_pages() {
    const std::filesystem::path home = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    for (const char* place : {"studio", SLUICE_INSTALLED_PAGES}) {
        if (std::filesystem::exists(home / place / "index.html")) return home / place;
    }
    throw std::runtime_error("this build lacks the studio's pages\n  run ./dev build, which makes them");
}

void open_browser(const std::string& address) {
    std::array<const char*, 3> words{"xdg-open", address.c_str(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    pid_t child = 0;
    if (posix_spawnp(&child, words[0], &actions, nullptr, const_cast<char**>(words.data()), environ) != 0) {
        print_out("Open that address in a browser.\n");
    }
    posix_spawn_file_actions_destroy(&actions);
}

int start(const std::vector<std::string>& words) {
    if (words.size() == 2 && words[0] == "engine") return serve_engine(words[1]);
    if (words.size() != 4) throw ModelError("this program is a part of `sluice studio`", "run that instead");
    const SiteOptions options{words[1], words[2], find_pages(), std::stoi(words[3])};
    serve_site(options, [&](const std::string& address, const std::string& invitation) {
        print_out(fmt::format("The studio is at {}\nPress Ctrl+C to stop it.\n", address));
        if (words[0] == "browse") open_browser(invitation);
    });
    return 0;
}

}  // namespace
}  // namespace sluice::server

int main(int count, char** words) {
    std::signal(SIGPIPE, SIG_IGN);
    try {
        return sluice::server::start({words + 1, words + count});
    } catch (const sluice::ModelError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return sluice::ModelError::status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
