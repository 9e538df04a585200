#include "experiment/workforce.h"

#include <sched.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <thread>

namespace sluice {
namespace {

/// How many jobs at once finish them all soonest. Among near ties the most, since threads that share a job wait for
/// one another at its end, and each loads the model again.
size_t jobs_at_once(size_t threads, size_t jobs, uint64_t width) {
    const auto rounds = [](uint64_t work, uint64_t hands) { return (work + hands - 1) / hands; };
    size_t best = 1;
    double least = INFINITY;
    for (size_t at_once = 1; at_once <= std::min(threads, jobs); ++at_once) {
        const auto time = static_cast<double>(rounds(jobs, at_once) * rounds(width, threads / at_once));
        least = std::min(least, time);
        if (time <= 1.05 * least) best = at_once;
    }
    return best;
}

}  // namespace

unsigned usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : std::thread::hardware_concurrency();
}

Workforce::Workforce(const ReplicateOptions& options) : remotes(options.remotes) {
    if (!options.local && !remotes.empty()) return;
    threads = std::clamp(options.threads != 0 ? options.threads : usable_cores(), 1U, ReplicateOptions::most_threads);
}

Workforce Workforce::here() const { return Workforce({.threads = std::max(threads, 1U)}); }

Workforce Workforce::part(size_t index, size_t parts) const {
    Workforce share({.threads = 1});
    share.threads = 0;
    for (size_t member = size() * index / parts; member < size() * (index + 1) / parts; ++member) {
        if (member < threads) {
            ++share.threads;
        } else {
            share.remotes.push_back(remotes[member - threads]);
        }
    }
    return share;
}

ReplicateOptions Workforce::assigned(ReplicateOptions options) const {
    options.threads = threads;
    options.local = threads != 0;
    options.remotes = remotes;
    options.on_progress = nullptr;
    options.on_records = nullptr;
    options.on_trace = nullptr;
    return options;
}

void share_out(const Workforce& crew, size_t jobs, uint64_t width,
               const std::function<void(size_t, const Workforce&)>& job) {
    const size_t parts = jobs_at_once(crew.size(), jobs, width);
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    std::pair<size_t, std::exception_ptr> first_error(jobs, nullptr);
    const auto work = [&](size_t part) {
        const Workforce share = crew.part(part, parts);
        for (size_t index = next++; index < jobs; index = next++) {
            try {
                job(index, share);
            } catch (...) {
                next = jobs;
                const std::lock_guard lock(mutex);
                if (index < first_error.first) first_error = {index, std::current_exception()};
            }
        }
    };
    {
        std::vector<std::jthread> threads;
        for (size_t part = 1; part < parts; ++part) threads.emplace_back(work, part);
        work(0);
    }
    if (first_error.second) std::rethrow_exception(first_error.second);
}

void supervise(const ReplicateOptions& options, const std::function<Progress()>& progress,
               const std::function<void(const std::atomic<bool>* cancel)>& job) {
    if (!options.on_progress) {
        job(options.cancel);
        return;
    }
    std::atomic<bool> stop = is_set(options.cancel);
    std::future<void> done = std::async(std::launch::async, job, &stop);
    try {
        while (done.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
            options.on_progress(progress());
            if (is_set(options.cancel)) stop = true;
        }
    } catch (...) {
        stop = true;
        throw;
    }
    done.get();
}

}  // namespace sluice
