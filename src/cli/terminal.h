// What a long job shows and hears at a terminal.
#pragma once

#include <sluice/replicate.h>

#include <chrono>

namespace sluice::cli {

/// From now on Ctrl-C, or a request to end the process, sets the flag. A second Ctrl-C ends the process at once.
const std::atomic<bool>* catch_interrupts();

/// A line on standard error that appears once a job has taken half a second, and is wiped at the end.
class ProgressBar {
public:
    /// Follows the job that is run with `options`, if standard error is a terminal.
    explicit ProgressBar(ReplicateOptions& options);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

private:
    void show(const Progress& progress);

    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    bool shown_ = false;
};

}  // namespace sluice::cli
