#pragma once

#include "geometry/snap_rounding.hpp"

namespace navcheck {

/// Two points by their numbers, in order, as one sortable key.
constexpr std::uint64_t edge_key(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{from} << 32U | to;
}

/// Clockwise triangles that fill the hull of the points, have every link of every chain as an edge, and are otherwise
/// as fat as can be. The result is of no use once the limit of work is passed.
std::vector<std::array<std::uint32_t, 3>> triangulate_snapped(const Snapped& snapped, WorkLimit& work);

} // namespace navcheck
