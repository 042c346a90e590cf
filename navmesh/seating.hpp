#pragma once

#include <navcheck/document.hpp>
#include <navcheck/sections.hpp>

namespace navcheck {

// Changes to the sections that place things on a ground mesh. A saved position means something only beside the cells of
// `mappingTo2D`, which PathEngine makes in a way that is not published. Ours are simply the faces.

/// The position with whole numbers that is nearest to a point of a valid mesh, in the cell of its face or of a
/// neighbour.
std::string position_text(const GroundMesh& mesh, const Links& twins, const GroundPoint& point);

/// Gives a document whose mesh is valid one cell for each face, in place of any that it had.
void make_cells(Document& document, const Links& twins);

/// Removes elements, each with all that lies inside it.
void remove_elements(ElementTree& tree, std::span<const ElementId> elements);

/// Sets an attribute that the element has.
void set_attribute(Element& element, std::string_view name, std::string value);

/// Adds `anchors` and `offMeshConnections` to a document whose mesh is valid, with the cells that they need. A link
/// that leads both ways becomes two connections.
void add_placed_sections(Document& document, const Links& twins, std::span<const Link> links,
                         std::span<const std::pair<std::string, GroundPoint>> anchors);

/// Takes out the links, in `links` and in the tree alike.
void remove_links(Document& document);
/// The same for markers and anchors.
void remove_markers(Document& document);

} // namespace navcheck
