#pragma once

#include <future>
#include <utility>

namespace navcheck {

/// Gives the results of two jobs that share nothing. With `uses_a_thread` the first gets one, if the system has any.
template <class First, class Second>
auto side_by_side(bool uses_a_thread, First first, Second second) {
    auto earlier = std::async(uses_a_thread ? std::launch::async | std::launch::deferred : std::launch::deferred,
                              std::move(first));
    auto later = second();
    return std::pair{earlier.get(), std::move(later)};
}

} // namespace navcheck
