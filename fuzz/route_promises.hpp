#pragma once

#include "floors.hpp"

#include <navcheck/pathfinder.hpp>

#include <string>

// Each asks the library and brute force the same question. It returns the promise that was broken, or "".
namespace navcheck::fuzz {

/// Inside a face, on one of its edges, or at a corner.
GroundPoint pick_point(const Pick& pick, const HalfEdgeMesh& mesh);

std::string broken_path_promise(const HalfEdgeMesh& mesh, std::span<const Link> links, const GroundPoint& from,
                                const GroundPoint& to);
std::string broken_radius_promise(const HalfEdgeMesh& mesh, const GroundPoint& from, const GroundPoint& to,
                                  const Agent& agent);
std::string broken_ray_promise(const HalfEdgeMesh& mesh, const GroundPoint& from, const Point& towards);

} // namespace navcheck::fuzz
