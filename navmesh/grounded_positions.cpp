#include "navmesh/grounded_positions.hpp"
#include "base/refusal.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/one_way.hpp"
#include "navmesh/section_parts.hpp"

#include <algorithm>

namespace navcheck {
namespace {

GroundedPosition at_its_cell(const Document& document, const Links& links, const Mapping& mapping,
                             const Position& position) {
    const Vertex place{position.x, position.y};
    const std::span<const Vertex> outline = mapping.outline(position.cell);
    if (outline.empty()) {
        return {to_point(place), {}};
    }
    const float height =
        std::ranges::min(outline, {}, [&](const Vertex& corner) { return distance_from_above(corner, place); }).z;
    const Element& first_edge = document.tree[mapping.cells[position.cell.index()].edges.front()];
    const HalfEdgeId edge =
        links.vertex_edges()[static_cast<std::size_t>(integer_attribute(first_edge, "startVert").value_or(0))];
    return {to_point({place.x, place.y, std::isfinite(height) ? height : 0}), edge ? face_of(edge) : FaceId{}};
}

/// True for a cell that has just the vertices of a face, as all those do that we write.
bool is_the_cell(const Document& document, const Mapping& mapping, CellId cell, FaceId face) {
    const auto is_corner = [&](ElementId edge) {
        const VertexId vertex{
            static_cast<std::uint32_t>(integer_attribute(document.tree[edge], "startVert").value_or(-1))};
        return std::ranges::any_of(half_edges(face),
                                   [&](HalfEdgeId corner) { return document.mesh.start(corner) == vertex; });
    };
    return mapping.outline(cell).size() == 3 && std::ranges::all_of(mapping.cells[cell.index()].edges, is_corner);
}

} // namespace

std::vector<GroundedPosition> ground_positions(const Document& document, const Links& links, const Islands& islands,
                                               std::span<const Position> positions) {
    if (positions.empty()) {
        return {};
    }
    const Mapping mapping{document};
    std::vector<GroundedPosition> cells;
    std::vector<Point> points;
    for (const Position& position : positions) {
        points.push_back(cells.emplace_back(at_its_cell(document, links, mapping, position)).at);
    }
    std::vector<GroundedPosition> grounded = cells;
    std::vector<bool> is_settled(cells.size());
    for_each_face_at(document.mesh, points, [&](std::size_t index, FaceId face, double height) {
        const GroundedPosition& cell = cells[index];
        GroundedPosition& best = grounded[index];
        if (is_settled[index]) {
            return;
        }
        is_settled[index] = is_the_cell(document, mapping, positions[index].cell, face);
        if (is_settled[index] ||
            ((!cell.face || islands.of_face[face.index()] == islands.of_face[cell.face.index()]) &&
             (!best.lies_on_face || std::abs(height - cell.at.z) < std::abs(best.at.z - cell.at.z)))) {
            best = {{cell.at.x, cell.at.y, height}, face, true};
        }
    });
    return grounded;
}

std::size_t count_links(const Document& document) {
    return off_mesh_connections(document).size() + one_way_links(document.links).size();
}

std::vector<Link> stored_links(const Document& document, const Links& links, const Islands& islands, StrayEnd stray) {
    const std::vector<OffMeshConnection> connections = off_mesh_connections(document);
    std::vector<Position> ends;
    for (const OffMeshConnection& connection : connections) {
        ends.insert(ends.end(), {connection.from, connection.to});
    }
    const std::vector<GroundedPosition> grounded = ground_positions(document, links, islands, ends);
    const auto end_at = [&](std::size_t index) {
        const GroundedPosition& end = grounded[index];
        return GroundPoint{end.lies_on_face || stray == StrayEnd::face_at_its_cell ? end.face : FaceId{}, end.at};
    };
    std::vector<Link> found;
    found.reserve(connections.size());
    for (std::size_t index = 0; index < connections.size(); ++index) {
        found.push_back(
            {.from = end_at(2 * index), .to = end_at(2 * index + 1), .penalty = connections[index].penalty});
    }
    found.insert(found.end(), document.links.begin(), document.links.end());
    return found;
}

std::vector<Link> ground_links(const Document& document, const Links& links, const Islands& islands, StrayEnd stray) {
    return one_way_links(stored_links(document, links, islands, stray));
}

std::vector<SavedPlace> saved_places(const Document& document, const Links& twins) {
    const std::vector<PlacedElement> elements = positions(document);
    std::vector<Position> saved(elements.size());
    std::ranges::transform(elements, saved.begin(), &PlacedElement::position);
    const std::vector<GroundedPosition> grounded =
        ground_positions(document, twins, saved.empty() ? Islands{} : find_islands(document.mesh, twins), saved);
    std::vector<SavedPlace> places(elements.size());
    std::ranges::transform(elements, grounded, places.begin(),
                           [](const PlacedElement& placed, const GroundedPosition& at) {
                               return SavedPlace{placed.element, at};
                           });
    return places;
}

std::vector<Link> located_links(const Document& document, const Links& twins) {
    std::size_t listed = 0;
    std::ranges::for_each(off_mesh_sections(document.tree),
                          [&](const OffMeshSection& section) { listed += section.connections.size(); });
    if (const std::size_t sound = off_mesh_connections(document).size(); listed != sound) {
        refuse(FailureKind::structure, "{} off-mesh connections name end points that do not exist", listed - sound);
    }
    if (count_links(document) == 0) {
        return {};
    }
    std::vector<Link> located = stored_links(document, twins, find_islands(document.mesh, twins), StrayEnd::no_face);
    for (const Link& link : located) {
        for (const GroundPoint& end : {link.from, link.to}) {
            if (!end.face) {
                refuse(FailureKind::structure, "the off-mesh end point at ({}, {}) lies on no face", end.at.x,
                       end.at.y);
            }
        }
    }
    return located;
}

Result<std::vector<Link>> locate_off_mesh_connections(const Document& document) {
    return guarded([&] {
        // Most meshes have no link, and need not be linked to learn that.
        return located_links(document, count_links(document) == 0 ? Links{GroundMesh{}} : Links{document.mesh});
    });
}

} // namespace navcheck
