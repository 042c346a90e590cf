#pragma once

#include "geometry/plane.hpp"

#include <navcheck/pathfinder.hpp>

#include <vector>

namespace navcheck {

using PlanVertex = Id<struct PlanVertexTag>;
using PlanFace = Id<struct PlanFaceTag>;
/// Numbered as in a mesh: edge `3f + k` is edge k of face f, and also names the corner where it starts.
using PlanEdge = Id<struct PlanEdgeTag>;

constexpr PlanEdge first_edge_of(PlanFace face) {
    return PlanEdge{3U * face.index()};
}
constexpr PlanFace face_of(PlanEdge edge) {
    return PlanFace{edge.index() / 3U};
}
constexpr PlanEdge next(PlanEdge edge) {
    return PlanEdge{next(HalfEdgeId{edge.index()}).index()};
}
constexpr PlanEdge previous(PlanEdge edge) {
    return PlanEdge{previous(HalfEdgeId{edge.index()}).index()};
}
constexpr std::array<PlanEdge, 3> edges_of(PlanFace face) {
    return {first_edge_of(face), next(first_edge_of(face)), previous(first_edge_of(face))};
}

/// How far the ground goes round a vertex.
enum class Bend : std::uint8_t {
    nook,     ///< less than half a turn
    straight, ///< half a turn
    jutting,  ///< up to a whole turn
    winding,  ///< more, as round the post of a spiral stair. It may have no wall, and is then in the way itself
    inner,    ///< a whole turn, with no wall
};

/// A point of the plan.
struct Spot {
    PlanFace face;
    Vec at;
};

/// The ground of a mesh from above, cut anew into clockwise triangles whose corners are all on walls. Storeys stay
/// apart, because faces are only ever reached through their twins. It is a constrained Delaunay triangulation in which
/// the narrowest line across every passage is an edge.
struct FloorPlan {
    struct Edge {
        PlanVertex start;
        PlanEdge twin;
    };
    struct Corner {
        /// An edge that starts here: the wall, if there is one.
        PlanEdge first_edge;
        /// The edge of the mesh that it starts, or lies on.
        HalfEdgeId source;
        /// The nearest vertices back and ahead along the walls that are not straight.
        PlanVertex before{};
        PlanVertex after{};
        Bend bend = Bend::inner;
    };

    std::vector<Edge> edges;
    std::vector<Vec> points;
    std::vector<Corner> corners;
    /// Far more than any rounding error, and far less than a unit.
    double slack = 0;

    [[nodiscard]] std::size_t face_count() const { return edges.size() / 3; }
    [[nodiscard]] IdRange<PlanFace> face_ids() const { return IdRange<PlanFace>{face_count()}; }
    [[nodiscard]] IdRange<PlanEdge> edge_ids() const { return IdRange<PlanEdge>{edges.size()}; }
    [[nodiscard]] IdRange<PlanVertex> vertex_ids() const { return IdRange<PlanVertex>{points.size()}; }

    [[nodiscard]] PlanVertex start(PlanEdge edge) const { return edges[edge.index()].start; }
    [[nodiscard]] PlanEdge twin(PlanEdge edge) const { return edges[edge.index()].twin; }
    [[nodiscard]] const Vec& at(PlanVertex vertex) const { return points[vertex.index()]; }
    [[nodiscard]] const Vec& at(PlanEdge edge) const { return at(start(edge)); }
    [[nodiscard]] Vec direction(PlanEdge edge) const { return at(next(edge)) - at(edge); }
    [[nodiscard]] const Corner& corner(PlanVertex vertex) const { return corners[vertex.index()]; }
    /// Only at such a vertex can a shortest way turn, or a passage be narrowest.
    [[nodiscard]] bool juts_out(PlanVertex vertex) const {
        return corner(vertex).bend == Bend::jutting || corner(vertex).bend == Bend::winding;
    }
    /// The two walls that leave a vertex, as directions.
    [[nodiscard]] std::array<Vec, 2> walls_at(PlanVertex vertex) const {
        return {at(corner(vertex).before) - at(vertex), at(corner(vertex).after) - at(vertex)};
    }
    /// The next corner at the same vertex, or none at a wall.
    [[nodiscard]] PlanEdge turn(PlanEdge edge, bool clockwise) const {
        const PlanEdge across = twin(clockwise ? previous(edge) : edge);
        return clockwise || !across ? across : next(across);
    }
    [[nodiscard]] Vec centre(PlanFace face) const {
        const auto [a, b, c] = edges_of(face);
        return (at(a) + at(b) + at(c)) * (1.0 / 3);
    }

    /// Writes one edge, and keeps its twin and its vertex pointing to it.
    void set(PlanEdge edge, Edge value) {
        edges[edge.index()] = value;
        Corner& from = corners[value.start.index()];
        if (value.twin) {
            edges[value.twin.index()].twin = edge;
        }
        if (!value.twin || !from.after) {
            from.first_edge = edge;
        }
    }
};

// The steps that make a plan, in order.

/// The mesh's ground with only the vertices at which a wall bends.
FloorPlan outline_of(const HalfEdgeMesh& mesh);
void make_delaunay(FloorPlan& plan);
/// Adds a vertex wherever a passage is narrowest between a corner and the middle of a wall.
void add_feet(const HalfEdgeMesh& mesh, FloorPlan& plan);

/// Flips these edges, and those that this disturbs, until all are Delaunay. It empties the list.
void restore_delaunay(FloorPlan& plan, std::vector<PlanEdge>& suspects);

} // namespace navcheck
