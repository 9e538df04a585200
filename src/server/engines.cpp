#include "server/engines.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include "server/channel.h"

namespace sluice::server {

class Engines::Process {
public:
    explicit Process(const std::string& folder) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);
        channel_.emplace(ends[0]);
        const Channel theirs(ends[1]);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
        std::array<const char*, 4> words{"sluice-studio", "engine", folder.c_str(), nullptr};
        const int error =
            posix_spawn(&id_, "/proc/self/exe", &actions, nullptr, const_cast<char**>(words.data()), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) fail(error);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        end();
        waitpid(id_, nullptr, 0);
    }

    void end() const { kill(id_, SIGKILL); }
    std::optional<std::string> ask(std::string_view request) {
        const std::lock_guard lock(turn_);
        return channel_->send(request) ? channel_->receive() : std::nullopt;
    }

    uint64_t last_use = 0;

private:
    [[noreturn]] static void fail(int code) {
        throw std::system_error(code, std::generic_category(), "cannot start the engine");
    }

    pid_t id_ = 0;
    std::optional<Channel> channel_;
    std::mutex turn_;
};

std::shared_ptr<Engines::Process> Engines::find_or_start(const std::string& name) {
    constexpr size_t most_processes = 16;  // A page that crashed leaves its own behind.
    const std::lock_guard lock(mutex_);
    if (!processes_.contains(name)) {
        if (processes_.size() == most_processes) {
            const auto oldest =
                std::ranges::min_element(processes_, {}, [](const auto& entry) { return entry.second->last_use; });
            oldest->second->end();
            processes_.erase(oldest);
        }
        processes_.emplace(name, std::make_shared<Process>(folder_));
    }
    const std::shared_ptr<Process>& process = processes_.at(name);
    process->last_use = ++uses_;
    return process;
}

std::optional<std::string> Engines::ask(const std::string& name, std::string_view request) {
    const std::shared_ptr<Process> process = find_or_start(name);
    std::optional<std::string> reply = process->ask(request);
    if (!reply) {
        const std::lock_guard lock(mutex_);
        std::erase_if(processes_, [&](const auto& entry) { return entry.second == process; });
    }
    return reply;
}

void Engines::end(const std::string& name) {
    const std::lock_guard lock(mutex_);
    if (const auto entry = processes_.extract(name)) entry.mapped()->end();
}

}  // namespace sluice::server
