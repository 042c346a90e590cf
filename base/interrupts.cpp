#include "base/interrupts.hpp"

#include <atomic>
#include <csignal>

namespace navcheck {
namespace {

// A signal handler can reach nothing but globals. It sets `waiting_signal` and then looks at `guards`, and a guard does
// the reverse, so one of the two always sees the other.
std::atomic<int> waiting_signal = 0;
std::atomic<int> guards = 0;

void end_by(int signal) {
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

void on_interrupt(int signal) {
    waiting_signal = signal;
    if (guards == 0) {
        end_by(signal);
    }
}

void defer(int signal) {
    // What was started with a signal ignored, as by nohup, keeps it so.
    if (std::signal(signal, on_interrupt) == SIG_IGN) {
        static_cast<void>(std::signal(signal, SIG_IGN));
    }
}

} // namespace

void defer_interrupts() {
    defer(SIGINT);
    defer(SIGTERM);
#if defined(SIGHUP)
    defer(SIGHUP);
#endif
}

InterruptGuard::InterruptGuard() {
    ++guards;
}

InterruptGuard::~InterruptGuard() {
    if (--guards == 0 && waiting_signal != 0) {
        end_by(waiting_signal);
    }
}

bool InterruptGuard::is_interrupted() {
    return waiting_signal != 0;
}

} // namespace navcheck
