#include "cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <ctime>

namespace sluice::cli {
namespace {

std::atomic<bool> interrupted;
std::atomic<int64_t> interrupted_at;

void on_interrupt(int signal) {
    // `timeout` and some shells send one signal twice, to the process and to its group.
    constexpr int64_t echo_milliseconds = 200;
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
    int64_t first = 0;
    if (interrupted_at.compare_exchange_strong(first, now)) {
        interrupted = true;
    } else if (now - first > echo_milliseconds) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

std::string rough_duration(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", seconds + 0.5);
    if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

const std::atomic<bool>* catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_interrupt);
    return &interrupted;
}

ProgressBar::ProgressBar(ReplicateOptions& options) {
    if (isatty(STDERR_FILENO) != 0) options.on_progress = [this](const Progress& progress) { show(progress); };
}

ProgressBar::~ProgressBar() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(const Progress& progress) {
    constexpr int width = 24;
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
    if (seconds < 0.5) return;
    const double fraction = std::min(progress.fraction, 1.0);
    const std::string bar(static_cast<size_t>(fraction * width), '#');
    std::string line = fmt::format("\r[{:.<{}}] {:3}%  {} of {} {}", bar, width, static_cast<int>(100 * fraction),
                                   progress.finished, progress.replications, progress.counted);
    if (fraction > 0) line += fmt::format(", {} left", rough_duration(seconds * (1 - fraction) / fraction));
    std::fputs((line + "\x1b[K").c_str(), stderr);
    shown_ = true;
}

}  // namespace sluice::cli
