#pragma once

#include "generate/lattice.hpp"

namespace navcheck::generate {

/// Clockwise triangles with their twins, and no vertices: those are the fans of corners that twins join.
struct Patch {
    struct Corner {
        Vertex at;
        /// Of the edge that starts here.
        HalfEdgeId twin{};
    };

    std::vector<Corner> corners;
    /// For each face, the level's face that it stands for; none once it is removed.
    std::vector<FaceId> sources;

    [[nodiscard]] IdRange<FaceId> face_ids() const { return IdRange<FaceId>{sources.size()}; }
    [[nodiscard]] IdRange<HalfEdgeId> half_edge_ids() const { return IdRange<HalfEdgeId>{corners.size()}; }
    [[nodiscard]] FaceId source(HalfEdgeId edge) const { return sources[face_of(edge).index()]; }
    [[nodiscard]] const Vertex& at(HalfEdgeId edge) const { return corners[edge.index()].at; }
    Vertex& at(HalfEdgeId edge) { return corners[edge.index()].at; }
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return corners[edge.index()].twin; }
    /// Starting with this edge.
    [[nodiscard]] Triangle triangle(HalfEdgeId edge) const { return {at(edge), at(next(edge)), at(previous(edge))}; }

    FaceId add(const Triangle& triangle, FaceId source) {
        corners.insert(corners.end(), {{triangle[0]}, {triangle[1]}, {triangle[2]}});
        sources.push_back(source);
        return FaceId{sources.size() - 1};
    }
    /// Either may be none, which leaves the other external.
    void glue(HalfEdgeId a, HalfEdgeId b) {
        for (const auto& [edge, other] : {std::pair{a, b}, std::pair{b, a}}) {
            if (edge) {
                corners[edge.index()].twin = other;
            }
        }
    }
    /// The corners at one vertex, clockwise, starting at the wall if there is one.
    void gather_fan(HalfEdgeId corner, std::vector<HalfEdgeId>& fan) const {
        HalfEdgeId first = corner;
        while (twin(first) && next(twin(first)) != corner) {
            first = next(twin(first));
        }
        fan.clear();
        for (HalfEdgeId edge = first; edge && (fan.empty() || edge != first); edge = twin(previous(edge))) {
            fan.push_back(edge);
        }
    }
    /// Adds the faces of another that are not removed.
    void append(const Patch& other);
};

/// For two corners at one vertex: there is a step between them.
inline bool are_apart_in_height(const Vertex& a, const Vertex& b) {
    return std::abs(a.z - b.z) > 0.01F;
}

/// Gives each fan of corners one vertex. The patch may have no faces that are removed.
GroundMesh mesh_of(const Patch& patch);

/// The ground of a tile's cells, with flat stretches as few faces.
Patch triangulate_cells(const Lattice& lattice, const LineRange& tile);

/// Removes the vertices that the ground does not need. Its edges on the tile's border stay on that.
void simplify(Patch& patch, const Lattice& lattice, const LineRange& tile);

/// Connects the edges that meet on the borders of tiles, which are so many cells wide.
void stitch(Patch& patch, const Scenery& scenery, std::int64_t tile_cells);

} // namespace navcheck::generate
