#pragma once

#include "navmesh/holes.hpp"

namespace navcheck {

struct CarvedPolygons {
    /// Convex pieces of at most six corners, with detail meshes. Where two are joined they are twins, whose ends are
    /// the same from above. Only where one edge leads to two floors is there a contact.
    PolygonMesh mesh;
    /// For each piece, the polygon that it is or is a part of.
    std::vector<PolygonId> sources;
    std::shared_ptr<const detail::Holes> holes;

    /// Gives a link between pieces their sources instead.
    void trace(Link& link) const {
        link.from_polygon = sources[link.from_polygon.index()];
        link.to_polygon = sources[link.to_polygon.index()];
    }
};

/// The ground of a mesh without what its obstacles cut out. The mesh has y up, and detail meshes. A link that ends in a
/// hole moves to its rim if its radius reaches that far, and is left out otherwise.
CarvedPolygons carve(const PolygonMesh& mesh);

} // namespace navcheck
