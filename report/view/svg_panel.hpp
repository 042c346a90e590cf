#pragma once

#include "report/view/scene.hpp"

#include <cmath>

namespace navcheck {

inline constexpr std::array<std::string_view, 3> marker_colours{"#dc2626", "#d97706", "#2563eb"};
inline constexpr std::string_view kept_route_colour = "#047857";
inline constexpr std::string_view broken_route_colour = "#be123c";
inline constexpr std::string_view cut_route_style = R"(stroke-dasharray="8 6")";
inline constexpr std::string_view measure_colour = "#c026d3";
inline constexpr std::string_view link_colour = "#0e7490";
inline constexpr std::string_view wall_style = R"(stroke="#1e293b")";
inline constexpr std::string_view broken_connection_style = R"(stroke="#dc2626" stroke-dasharray="4")";

/// One storey, seen from above.
struct SvgPanel {
    /// In pixels: where the top left of the scene's frame goes, and the size of a mesh unit.
    double left = 0;
    double top = 0;
    double scale = 1;
    /// It has what is at least as high as the one, and lower than the other.
    double floor = -INFINITY;
    double ceiling = INFINITY;
};

/// The value for a `fill` of a rule's ground. It may refer to a pattern that has the rule's name.
std::string ground_paint(std::string_view rule);
std::string_view island_fill(const Scene& scene, std::uint32_t island);

/// The elements of one panel. Arrows refer to a marker called "head".
std::string paint_panel(const Scene& scene, const SvgPanel& panel);

} // namespace navcheck
