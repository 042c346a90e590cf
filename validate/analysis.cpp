#include <navcheck/profile.hpp>

#include "base/side_by_side.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/topology.hpp"
#include "validate/analysis.hpp"

#include <utility>

namespace navcheck {
namespace {

Overlaps first_overlaps(const detail::Analysis& analysis) {
    Overlaps made;
    made.complete =
        find_overlaps(analysis, OverlapPartners::one, [&](const Overlap& overlap) { made.found.push_back(overlap); });
    return made;
}

} // namespace

JoinTolerance tolerance_of(const ValidateOptions& options) {
    const double gap = options.gap > 0 ? options.gap : 0;
    return {gap, std::max(gap, options.max_step.value_or(0))};
}

namespace detail {

Analysis::Analysis(const GroundMesh& checked, const Links& linked, const ValidateOptions& chosen)
    : mesh(checked), links(linked), options(chosen),
      max_coord(std::clamp(chosen.max_coord.value_or(chosen.rules.profile().max_coord), 0, largest_max_coord)),
      upward(chosen.winding == Winding::clockwise ? FaceShape::clockwise : FaceShape::counter_clockwise),
      downward(chosen.winding == Winding::clockwise ? FaceShape::counter_clockwise : FaceShape::clockwise),
      tolerance(tolerance_of(chosen)), shapes_(mesh.face_count(), FaceShape::clockwise),
      winding_is_on_(chosen.rules.is_on("face-winding")), has_bad_connection_(mesh.face_count()) {
    judge_shapes();
    for (const UnpairedConnection& connection : links.unpaired()) {
        if (connection.cause != UnpairedConnection::Cause::broken_face && !follows_from_winding(connection)) {
            has_bad_connection_[face_of(connection.edge).index()] = true;
        }
        if (connection.cause == UnpairedConnection::Cause::crowded) {
            has_bad_connection_[face_of(connection.other).index()] = true;
        }
    }
}

void Analysis::judge_shapes() {
    const std::span<const Vertex> vertices = mesh.vertices();
    const std::span<const VertexId> corners = mesh.corners();
    const auto is_usable = [&](const Vertex& vertex) { return in_range(vertex, max_coord) && std::isfinite(vertex.z); };
    const auto is_finite_height = [](float height) { return std::isfinite(height); };
    const bool all_usable =
        std::ranges::all_of(vertices, is_usable) && std::ranges::all_of(mesh.corner_heights().values, is_finite_height);
    const auto is_usable_corner = [&](HalfEdgeId edge) {
        return is_usable(mesh.vertex(mesh.start(edge))) && std::isfinite(mesh.corner(edge).z);
    };
    for (std::size_t index = 0; index < shapes_.size(); ++index) {
        const std::uint32_t a = corners[3 * index].index();
        const std::uint32_t b = corners[3 * index + 1].index();
        const std::uint32_t c = corners[3 * index + 2].index();
        const FaceId face{index};
        if (std::max({a, b, c}) >= vertices.size() ||
            !(all_usable || std::ranges::all_of(half_edges(face), is_usable_corner))) {
            shapes_[index] = not_judged;
        } else if (cross(vertices[a], vertices[b], vertices[c]) >= 0) {
            shapes_[index] = repeated_vertex(mesh, face) ? FaceShape::zero_area : shape_of(mesh.triangle(face));
        } else {
            continue;
        }
        odd_faces_.push_back(face);
    }
}

const Joins& Analysis::joins() {
    if (!joins_) {
        joins_ = find_joins(*this);
    }
    return *joins_;
}

const Overlaps& Analysis::overlaps() {
    finish_searching_ahead();
    if (!overlaps_) {
        overlaps_ = first_overlaps(*this);
    }
    return *overlaps_;
}

Islands Analysis::take_islands() {
    finish_searching_ahead();
    std::optional<Islands> found = std::exchange(islands_, std::nullopt);
    return found ? std::move(*found) : find_islands(mesh, links);
}

void Analysis::search_ahead() {
    searching_ahead_ = std::async(on_a_thread_if_any, [this] {
        if (options.rules.is_on("overlap")) {
            overlaps_ = first_overlaps(*this);
        }
        if (options.rules.is_on("island")) {
            islands_ = find_islands(mesh, links);
        }
    });
}

void Analysis::finish_searching_ahead() {
    if (searching_ahead_.valid()) {
        searching_ahead_.get();
    }
}

bool Analysis::follows_from_winding(const UnpairedConnection& connection) const {
    return winding_is_on_ && connection.cause == UnpairedConnection::Cause::same_way &&
           is_reversed(face_of(connection.edge)) != is_reversed(face_of(connection.other));
}

} // namespace detail
} // namespace navcheck
