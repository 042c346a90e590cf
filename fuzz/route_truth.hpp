#pragma once

#include <navcheck/pathfinder.hpp>

// Routes by brute force, on the mesh as it is given and with none of the library's geometry.
namespace navcheck::fuzz {

/// The length of the shortest way in the graph of all that sees each other. Infinite if there is none.
double shortest_by_sight(const HalfEdgeMesh& mesh, std::span<const Link> links, const GroundPoint& from,
                         const GroundPoint& to);

/// The length of a way that keeps a radius by turning at the corners of a polygon round each vertex. The shortest is
/// no longer. Infinite if it finds none.
double shortest_by_polygons(const HalfEdgeMesh& mesh, const GroundPoint& from, const GroundPoint& to, double radius);

/// The faces that come within `radius` of a straight line and are reached along it from its start. With a radius, it
/// is empty if a wall is that near.
std::vector<FaceId> faces_along(const HalfEdgeMesh& mesh, const GroundPoint& from, const Point& to, double radius = 0);

/// True when a face lies over or under a point, to within rounding.
bool holds(const HalfEdgeMesh& mesh, FaceId face, const Point& point);

/// The distance to the nearest wall whose height there is within `storey` of the point's.
double clearance_by_height(const HalfEdgeMesh& mesh, const Point& point, double storey);

/// The diameter of the widest agent that gets from one point to the other on a grid of this step, room at the ends
/// included. It is within three steps of the truth.
double widest_on_grid(const HalfEdgeMesh& mesh, const Point& from, const Point& to, double step, double storey);

} // namespace navcheck::fuzz
