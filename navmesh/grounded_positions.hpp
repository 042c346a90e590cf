#pragma once

#include "navmesh/islands.hpp"

#include <navcheck/sections.hpp>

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

struct SavedPlace {
    ElementId element;
    GroundedPosition position;
};

/// Every element of a document that has a `position`, with what that stands for.
std::vector<SavedPlace> saved_places(const Document& document, const Links& twins);

/// How many one-way links a document has.
std::size_t count_links(const Document& document);

/// Which face the end of a saved connection gets if it lies on none.
enum class StrayEnd : std::uint8_t { no_face, face_at_its_cell };

/// All of a document's links: its `off_mesh_connections`, and then its `links`.
std::vector<Link> stored_links(const Document& document, const Links& links, const Islands& islands, StrayEnd stray);
/// The same, with one for each direction.
std::vector<Link> ground_links(const Document& document, const Links& links, const Islands& islands,
                               StrayEnd stray = StrayEnd::face_at_its_cell);

/// As `locate_off_mesh_connections`, for a mesh that is linked already. It refuses instead of failing.
std::vector<Link> located_links(const Document& document, const Links& twins);

} // namespace navcheck
