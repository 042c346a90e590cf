#pragma once

namespace navcheck {

/// Has Ctrl-C, and the other signals that ask a program to end, wait while an InterruptGuard lives. Only a program's
/// own `main` may call this, so the library by itself leaves all signals alone.
void defer_interrupts();

/// Covers work that must clean up after itself. When the last guard goes, a signal that came meanwhile ends the
/// program.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    /// Such a signal is waiting, so the work should be given up.
    [[nodiscard]] static bool is_interrupted();
};

} // namespace navcheck
