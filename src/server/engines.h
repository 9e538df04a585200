// Models load and run in child processes, so one that hangs, crashes or eats memory cannot harm the server.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace sluice::server {

class Engines {
public:
    explicit Engines(std::string folder) : folder_(std::move(folder)) {}

    /// The reply of the engine of this name, which is started if need be. None if it ended first.
    std::optional<std::string> ask(const std::string& name, std::string_view request);
    /// Ends it at once, whatever it is doing.
    void end(const std::string& name);

private:
    class Process;
    std::shared_ptr<Process> find_or_start(const std::string& name);

    std::string folder_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Process>> processes_;
    uint64_t uses_ = 0;
};

/// The main loop of an engine process, whose standard input is its channel.
int serve_engine(const std::string& folder);

}  // namespace sluice::server
