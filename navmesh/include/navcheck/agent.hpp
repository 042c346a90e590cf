#pragma once

#include <optional>

namespace navcheck {

/// How far from the ground a place may be, in mesh units, unless the caller says otherwise.
inline constexpr double default_reach = 100;

/// A character, as a route, a bake or a comparison takes it. Lengths are in mesh units. What was not given is empty,
/// and then the file's own bake or the default stands in. A Pathfinder heeds only the radius and the reach.
struct Agent {
    /// From above it is a disc that may touch a wall, so it fits a door of just its diameter. In a route, a radius
    /// below 0.01 counts as 0.
    std::optional<double> radius{};
    /// An end of a route that is too near a wall is moved to where the agent fits, in a straight line of at most
    /// radius + reach.
    std::optional<double> reach{};
    /// The headroom that it needs.
    std::optional<double> height{};
    /// The highest step that it takes.
    std::optional<double> max_step{};
    /// The steepest slope that it walks, in degrees.
    std::optional<double> max_slope{};
    bool operator==(const Agent&) const = default;

    [[nodiscard]] double radius_or_default() const { return radius.value_or(0); }
    [[nodiscard]] double reach_or_default() const { return reach.value_or(default_reach); }
    [[nodiscard]] double height_or_default() const { return height.value_or(180); }
    [[nodiscard]] double step_or_default() const { return max_step.value_or(50); }
    [[nodiscard]] double slope_or_default() const { return max_slope.value_or(45); }
};

/// What is known of how a mesh was baked or generated.
struct Bake {
    Agent agent{};
    /// The spacing of its samples, in mesh units; 0 if that is not known.
    double cell_size = 0;
    /// The step is just the engine's default, so the mesh may never have been baked, and have higher ones.
    bool step_is_assumed = false;
    /// The baker drops islands of less than this area, but keeps them at the border of a tile. 0 if it has no tiles.
    double scrap_area = 0;
};

} // namespace navcheck
