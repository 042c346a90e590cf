#pragma once

#include <cstddef>

namespace navcheck {

/// How many steps ahead of a loop its scattered reads are announced.
inline constexpr std::size_t prefetch_distance = 24;

/// Starts to load memory that is needed soon. Faces in no spatial order would otherwise stall on every read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace navcheck
