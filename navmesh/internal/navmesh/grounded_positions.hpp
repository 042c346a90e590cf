#pragma once

#include <navcheck/sections.hpp>

#include "navmesh/islands.hpp"

namespace navcheck {

/// A saved position with the height and the face that it stands for.
struct GroundedPosition {
    Point at;
    /// The face that it lies on or, failing that, one at its cell. None if there is neither.
    FaceId face;
    bool lies_on_face = false;
};

/// Of stacked floors, the one meant is on the island of the position's cell, and nearest in height to the nearest
/// corner of that cell. Where the cell is not known, it is the floor nearest height 0.
std::vector<GroundedPosition> ground_positions(const Document& document, const Links& links, const Islands& islands,
                                               std::span<const Position> positions);

struct GroundedLink {
    GroundedPosition from;
    GroundedPosition to;
};

std::size_t count_links(const Document& document);

/// One for each of `off_mesh_connections`, and then for each of the document's `links`.
std::vector<GroundedLink> ground_links(const Document& document, const Links& links, const Islands& islands);

} // namespace navcheck
