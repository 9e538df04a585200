// How a command describes itself. A new command is one file, and one line in `commands()`.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sluice {
struct ReplicateOptions;
}

namespace sluice::cli {

/// Gives a job the threads of other processes.
using Enlist = std::function<void(ReplicateOptions&)>;

/// Besides ModelError::status and RunError::status.
constexpr int status_ok = 0;
constexpr int status_system_failure = 1;
constexpr int status_interrupted = 130;

struct Option {
    std::string name;   ///< `--reps`, or `MODEL` for one that is given by position.
    std::string value;  ///< What help calls its value. An option that starts with `--` and has none is a flag.
    std::string help;
    bool repeats = false;
    bool required = false;
};

/// The options that were given, by name.
class Arguments {
public:
    void set(const std::string& name, std::vector<std::string> values) { values_[name] = std::move(values); }

    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
    [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
    /// Throws ModelError unless it is a whole number from `least` to `most`.
    [[nodiscard]] std::optional<uint64_t> whole(const std::string& name, uint64_t least, uint64_t most) const;

    Enlist enlist;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Option> options;
    /// Gives the exit status.
    int (*run)(const Arguments& arguments);
};

Command run_command();
Command check_command();
Command sweep_command();
Command optimize_command();
Command fit_command();
Command new_command();
Command schema_command();
Command studio_command();
Command completion_command();

inline std::vector<Command> commands() {
    return {run_command(), check_command(),  sweep_command(),  optimize_command(),  fit_command(),
            new_command(), schema_command(), studio_command(), completion_command()};
}

/// Does what the command line asks, reports any failure, and gives the exit status.
int dispatch(const std::vector<Command>& known, int count, const char* const* words, const Enlist& enlist = {});

}  // namespace sluice::cli
