#pragma once

#include <navcheck/mesh.hpp>

#include <functional>

namespace navcheck::fuzz {

/// Gives a number from low to high, both included.
using Pick = std::function<int(int low, int high)>;

/// Takes its choices from bytes, which must outlive it. Past their end it goes on by itself.
Pick picking_from(std::span<const std::uint8_t> bytes);

enum class FloorKind : std::uint8_t {
    /// Rooms on a grid, square to the axes, where much is exactly in line.
    square,
    /// The same, uneven and turned by any angle.
    turned,
    /// A ramp that winds over itself, 1,000 higher with each turn.
    spiral,
    /// The same round a single vertex.
    newel,
};

/// A valid floor with pillars, slits, steps and long thin faces. Its cells are about `cell` units wide.
GroundMesh make_floor(const Pick& pick, FloorKind kind, int cell);

} // namespace navcheck::fuzz
