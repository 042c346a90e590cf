#pragma once

#include <navcheck/validate.hpp>

namespace navcheck::godot {

// The rules that only Godot has.

Rule edge_merge();
Rule cell_size();
Rule huge_polygon();
Rule outline_covered();

/// A finding of `outline-covered` for each hole among a region's outlines, which are in the world, that its polygons
/// cover.
std::vector<Finding> covered_holes(const PolygonMesh& mesh, std::size_t group,
                                   std::span<const std::vector<Point>> outlines);

} // namespace navcheck::godot
