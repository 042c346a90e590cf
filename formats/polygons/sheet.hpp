#pragma once

// The stages between an engine's polygons and a ground mesh. Lengths here are in mesh units.

#include "geometry/triangulate.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <navcheck/document.hpp>
#include <navcheck/mesh.hpp>

#include <map>
#include <unordered_map>

namespace navcheck {

/// The polygons in mesh units, and which way round each is taken.
struct Sheet {
    /// Refuses ground that lies outside largest_max_coord.
    explicit Sheet(const PolygonMesh& polygons);

    const PolygonMesh& mesh;
    std::vector<Point> vertices;
    /// For each polygon, itself or the one that it is a joined copy of.
    std::vector<PolygonId> originals;
    bool has_copies = false;
    /// Its faces are to list its corners the other way round.
    std::vector<bool> is_reversed;
    /// The mesh's twins, without the pairs whose faces could not share an edge of the ground.
    std::vector<PolygonEdgeId> twins;
    /// The connections that the engine has and no edge of the ground can hold, each in one direction.
    std::vector<Link> loose_ways;

    [[nodiscard]] bool has_faces(PolygonId polygon) const {
        return mesh.is_ground(polygon) && originals[polygon.index()] == polygon;
    }
    [[nodiscard]] const Point& start(PolygonEdgeId edge) const { return vertices[mesh.corners[edge.index()]]; }
    [[nodiscard]] const Point& end(PolygonEdgeId edge) const { return start(mesh.next(edge)); }
    [[nodiscard]] Point at(PolygonEdgeId edge, double share) const {
        return start(edge) + (end(edge) - start(edge)) * share;
    }
    /// Whether the faces at two edges that meet would lie on either side of them.
    [[nodiscard]] bool can_glue(PolygonEdgeId edge, PolygonEdgeId other) const {
        return runs_opposite(mesh, edge, other) ==
               (is_reversed[mesh.owner(edge).index()] == is_reversed[mesh.owner(other).index()]);
    }
    /// Records a way from where one edge comes nearest to another.
    void loosen(PolygonEdgeId from, PolygonEdgeId to);
};

/// One polygon as triangles, which turn as it is listed.
struct PolygonPieces {
    struct RimNode {
        std::uint32_t node = 0;
        /// The edge that it starts or lies on, and how far along.
        PolygonEdgeId edge;
        double share = 0;
    };
    /// The corners come first.
    std::vector<Point> nodes;
    std::vector<CornerTriple> triangles;
    std::vector<RimNode> rim;

    /// Takes the detail mesh if there is one. False if that does not fit the polygon, which is then cut by itself.
    bool cut(const Sheet& sheet, PolygonId polygon);
};

/// Where the edges of polygons are cut, and which of the parts meet.
struct Seams {
    /// The part of an edge from one cut to the next.
    struct Part {
        bool is_taken = false;
        /// Once the faces are made: the half-edge along it, and the ends of that before they were rounded.
        HalfEdgeId half_edge{};
        std::array<Point, 2> ends{};
    };
    /// By share of the edge, with 0 and 1.
    using Cuts = std::map<double, Part>;
    struct Meeting {
        const Part* first;
        const Part* second;
        /// There may be a gap between the two.
        bool is_margin;
    };

    /// Only for edges that are cut, or have a contact.
    std::unordered_map<PolygonEdgeId, Cuts> cuts;
    /// For each edge, whether it is among those. Most are not, and on a large mesh each search would miss the cache.
    std::vector<bool> is_cut;
    std::vector<Meeting> meetings;
};

Seams plan_seams(Sheet& sheet);

/// The links of the polygons, the loose ways that make a difference, and ways across what curing has cut.
/// `polygons` has the polygon of each face.
std::vector<Link> place_links(const Sheet& sheet, const GroundMesh& ground, const Links& twins,
                              std::span<const std::uint32_t> polygons);

} // namespace navcheck
