#pragma once

#include "report/view/scene.hpp"

namespace navcheck {

/// The height by which a face is put on a storey: that of its middle.
double storey_height(std::span<const Vertex> corners);

/// The heights, from the lowest up, at which to cut a mesh so that no part hides much of itself from above.
/// None for a mesh with one storey, and at most eight.
std::vector<double> find_storey_cuts(const Scene& scene);

} // namespace navcheck
