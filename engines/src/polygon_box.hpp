#pragma once

#include <navcheck/polygon_mesh.hpp>

#include "geometry/box_tree.hpp"

namespace navcheck {

/// The box of a polygon's corners, which must exist.
Box box_of(const PolygonMesh& mesh, PolygonId polygon);

} // namespace navcheck
