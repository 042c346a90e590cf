#pragma once

#include <navcheck/geometry.hpp>
#include <navcheck/ids.hpp>

#include <cstdint>
#include <optional>

namespace navcheck {

/// A point on the ground in mesh units, with the face that it is on.
struct GroundPoint {
    FaceId face{};
    Point at{};
    bool operator==(const GroundPoint&) const = default;
};

/// An off-mesh connection, such as a jump or a lift. In a route it costs its length from above, and takes an agent of
/// any width. Each format gives the members that it has, and the rest keep their defaults.
struct Link {
    /// The faces are none until the link has been placed on a mesh.
    GroundPoint from{};
    GroundPoint to{};
    bool both_ways = false;
    /// How far from an end the engine looks for ground, in mesh units.
    double radius = 0;
    /// One bit for each of Godot's navigation layers, or Detour's flags.
    std::uint32_t layers = 1;
    /// Detour's area.
    std::optional<std::int32_t> surface{};
    /// What PathEngine adds to the cost of a path that takes it.
    std::int32_t penalty = 0;
    /// Detour's user id.
    std::optional<std::uint32_t> id{};
    /// In another engine's file, the polygons to which that engine attaches the two ends.
    PolygonId from_polygon{};
    PolygonId to_polygon{};
    bool operator==(const Link&) const = default;
};

} // namespace navcheck
