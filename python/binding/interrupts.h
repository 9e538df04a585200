// Hearing Ctrl-C while the interpreter lock is released.
#pragma once

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace sluice::python {

/// While it lives on the main thread, SIGINT sets its flag and then goes on to Python's own handler. That takes two
/// system calls, where asking Python now and then would take a thread for every run.
class Interrupts {
public:
    Interrupts() {
        if (gettid() != getpid() || sigaction(SIGINT, nullptr, &pythons) != 0) return;
        listening_ =
            pythons.sa_handler != SIG_IGN && pythons.sa_handler != SIG_DFL && (pythons.sa_flags & SA_SIGINFO) == 0;
        if (!listening_) return;
        heard = false;
        struct sigaction ours = pythons;
        ours.sa_handler = [](int signal) {
            heard = true;
            pythons.sa_handler(signal);
        };
        sigaction(SIGINT, &ours, nullptr);
    }
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;
    ~Interrupts() {
        if (listening_) sigaction(SIGINT, &pythons, nullptr);
    }

    [[nodiscard]] const std::atomic<bool>* flag() const { return listening_ ? &heard : nullptr; }
    [[nodiscard]] bool came() const { return listening_ && heard; }

private:
    static inline std::atomic<bool> heard;
    static inline struct sigaction pythons;
    bool listening_ = false;
};

}  // namespace sluice::python
