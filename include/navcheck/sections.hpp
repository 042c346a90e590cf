#pragma once

#include <navcheck/document.hpp>
#include <navcheck/mesh.hpp>
#include <navcheck/result.hpp>

namespace navcheck {

/// A `poly` of `mappingTo2D`, by its number there. It is not a face.
using CellId = Id<struct CellTag>;

/// A point on the mesh as the engine saves it: `cell:x,y`.
struct Position {
    CellId cell;
    std::int32_t x = 0;
    std::int32_t y = 0;
    bool operator==(const Position&) const = default;
};

struct PlacedElement {
    ElementId element;
    Position position;
};

/// A one-way link, such as a jump or a lift.
struct OffMeshConnection {
    ElementId element;
    Position from;
    Position to;
    std::int32_t penalty = 0;
};

/// Reads a saved position. Nothing when the text is not of the form `cell:x,y`.
std::optional<Position> parse_position(std::string_view text);

/// Every element with a well-formed `position`: anchors, obstacles, end points and any other.
std::vector<PlacedElement> positions(const Document& document);

/// The off-mesh connections whose end points exist. `broken-reference` reports the rest.
std::vector<OffMeshConnection> off_mesh_connections(const Document& document);

/// Finds the height of each end. It fails if an end point does not exist, or lies on no face.
Result<std::vector<Link>> locate_off_mesh_connections(const Document& document);

} // namespace navcheck
