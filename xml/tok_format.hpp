#pragma once

#include "navmesh/document_limits.hpp"

#include <cstddef>
#include <cstdint>

namespace navcheck {

constexpr bool is_signed(TokType type) {
    return type <= TokType::int8;
}

/// For the integer types.
constexpr std::size_t size_of(TokType type) {
    return std::size_t{4} >> ((static_cast<unsigned>(type) - 2) % 3);
}

constexpr bool fits(TokType type, std::int64_t value) {
    const std::int64_t range = std::int64_t{1} << (8 * size_of(type));
    return is_signed(type) ? value >= -range / 2 && value < range / 2 : value >= 0 && value < range;
}

} // namespace navcheck
