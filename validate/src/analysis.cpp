#include "validate/src/analysis.hpp"

#include "navmesh/src/topology.hpp"
#include "navmesh/src/vectors.hpp"

namespace navcheck {

JoinTolerance tolerance_of(const ValidateOptions& options) {
    const double gap = options.gap > 0 ? options.gap : 0;
    return {gap, std::max(gap, options.max_step.value_or(0))};
}

namespace detail {

Analysis::Analysis(const Document& checked, const Links& linked, const ValidateOptions& chosen)
    : document(checked), mesh(checked.mesh), links(linked), options(chosen),
      max_coord(std::clamp(chosen.max_coord, 0, largest_max_coord)),
      upward(chosen.winding == Winding::clockwise ? FaceShape::clockwise : FaceShape::counter_clockwise),
      downward(chosen.winding == Winding::clockwise ? FaceShape::counter_clockwise : FaceShape::clockwise),
      tolerance(tolerance_of(chosen)), shapes_(mesh.face_count()), winding_is_on_(chosen.rules.is_on("face-winding")),
      has_bad_connection_(mesh.face_count()) {
    const auto is_usable = [&](const Vertex& vertex) { return in_range(vertex, max_coord) && std::isfinite(vertex.z); };
    const auto is_finite_corner = [](const Vertex& corner) { return std::isfinite(corner.z); };
    const bool all_usable = std::ranges::all_of(mesh.vertices(), is_usable);
    const auto starts_at_usable = [&](HalfEdgeId edge) { return is_usable(mesh.vertex(mesh.start(edge))); };
    for (const FaceId face : mesh.face_ids()) {
        if (has_missing_vertex(mesh, face) ||
            !(all_usable || std::ranges::all_of(half_edges(face), starts_at_usable))) {
            continue;
        }
        if (const Triangle corners = mesh.triangle(face); std::ranges::all_of(corners, is_finite_corner)) {
            shapes_[face.index()] = cross(corners) < 0            ? FaceShape::clockwise
                                    : repeated_vertex(mesh, face) ? FaceShape::zero_area
                                                                  : shape_of(corners);
        }
    }
    for (const UnpairedConnection& connection : links.unpaired()) {
        if (connection.cause != UnpairedConnection::Cause::broken_face && !follows_from_winding(connection)) {
            has_bad_connection_[face_of(connection.edge).index()] = true;
        }
        if (connection.cause == UnpairedConnection::Cause::crowded) {
            has_bad_connection_[face_of(connection.other).index()] = true;
        }
    }
}

const Joins& Analysis::joins() {
    if (!joins_) {
        joins_ = find_joins(*this);
    }
    return *joins_;
}

const Joins& Analysis::joins_for(std::string_view rule) {
    if (!joins().complete) {
        incomplete_rules.push_back(rule);
    }
    return joins();
}

bool Analysis::follows_from_winding(const UnpairedConnection& connection) const {
    return winding_is_on_ && connection.cause == UnpairedConnection::Cause::same_way &&
           is_reversed(face_of(connection.edge)) != is_reversed(face_of(connection.other));
}

} // namespace detail
} // namespace navcheck
