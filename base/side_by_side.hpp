#pragma once

#include <future>
#include <utility>

namespace navcheck {

/// For std::async: on a thread if the system has one to give, and otherwise when the result is asked for.
#if defined(__EMSCRIPTEN__)
// It has none, and libc++ waits for ever for a thread that did not start.
inline constexpr std::launch on_a_thread_if_any = std::launch::deferred;
#else
inline constexpr std::launch on_a_thread_if_any = std::launch::async | std::launch::deferred;
#endif

/// Gives the results of two jobs that share nothing. With `uses_a_thread` the first gets one, if the system has any.
template <class First, class Second>
auto side_by_side(bool uses_a_thread, First first, Second second) {
    auto earlier = std::async(uses_a_thread ? on_a_thread_if_any : std::launch::deferred, std::move(first));
    auto later = second();
    return std::pair{earlier.get(), std::move(later)};
}

} // namespace navcheck
