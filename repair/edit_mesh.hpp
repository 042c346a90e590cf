#pragma once

#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"
#include "geometry/winding_sweep.hpp"
#include "navmesh/topology.hpp"

#include <navcheck/mesh.hpp>

#include <algorithm>

namespace navcheck {

/// Heights this close differ only by rounding.
inline constexpr double same_height = 0.01;

/// A mesh under repair. Only places and twins matter here: two edges with the same ends from above can be glued,
/// whatever vertices they name. Which corners share a vertex is worked out afterwards, from the fans.
/// So the result is valid as soon as every face is clockwise.
class EditMesh {
public:
    /// What was taken from between an edge and its twin, leaving a step.
    enum class Seam : std::uint8_t { plain, fold, riser };

    struct Corner {
        /// A vertex of the input or an added one, for its x and y.
        VertexId vertex;
        float z = 0;
        /// The input gave this corner a height of its own.
        bool has_own_height = false;
        /// Of the edge that starts here.
        Seam seam = Seam::plain;
    };

    /// The twins must be mutual.
    EditMesh(const GroundMesh& input, std::span<const HalfEdgeId> twins);
    EditMesh(const GroundMesh& input, const Links& links) : EditMesh(input, links.twins()) {}

    [[nodiscard]] const GroundMesh& input() const { return *input_; }
    /// Removed faces keep their ids.
    [[nodiscard]] IdRange<FaceId> face_ids() const { return IdRange<FaceId>{faces_.size()}; }
    [[nodiscard]] IdRange<HalfEdgeId> half_edge_ids() const { return IdRange<HalfEdgeId>{corners_.size()}; }
    [[nodiscard]] std::size_t vertex_count() const { return input_->vertex_count() + added_vertices_.size(); }
    [[nodiscard]] bool is_live(FaceId face) const { return !faces_[face.index()].is_removed; }
    /// The face of the input that it is, or is a part of.
    [[nodiscard]] FaceId source(FaceId face) const { return faces_[face.index()].source; }
    [[nodiscard]] const Vertex& vertex(VertexId id) const {
        return input_->contains(id) ? input_->vertex(id) : added_vertices_[id.index() - input_->vertex_count()];
    }
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return twins_[edge.index()]; }
    [[nodiscard]] std::span<const HalfEdgeId> twins() const { return twins_; }
    [[nodiscard]] const Corner& corner(HalfEdgeId edge) const { return corners_[edge.index()]; }
    Corner& corner(HalfEdgeId edge) { return corners_[edge.index()]; }
    [[nodiscard]] VertexId start(HalfEdgeId edge) const { return corner(edge).vertex; }
    [[nodiscard]] VertexId end(HalfEdgeId edge) const { return start(next(edge)); }
    [[nodiscard]] Vertex at(HalfEdgeId edge) const {
        const Vertex& place = vertex(start(edge));
        return {place.x, place.y, corner(edge).z};
    }
    [[nodiscard]] Segment segment(HalfEdgeId edge) const { return {at(edge), at(next(edge))}; }
    /// The corners of a face, starting with this edge.
    [[nodiscard]] Triangle triangle(HalfEdgeId edge) const { return {at(edge), at(next(edge)), at(previous(edge))}; }
    [[nodiscard]] Triangle triangle(FaceId face) const { return triangle(half_edge(face, 0)); }
    [[nodiscard]] bool is_alone(FaceId face) const {
        return std::ranges::none_of(half_edges(face), [&](HalfEdgeId edge) { return bool{twin(edge)}; });
    }
    /// The live faces for which `wanted` holds.
    template <class Wanted>
    [[nodiscard]] std::vector<FaceId> faces_where(Wanted wanted) const {
        std::vector<FaceId> found;
        std::ranges::copy_if(face_ids(), std::back_inserter(found),
                             [&](FaceId face) { return is_live(face) && wanted(face); });
        return found;
    }
    /// The given faces, in groups that are connected among themselves.
    [[nodiscard]] std::vector<std::vector<FaceId>> patches_of(std::span<const FaceId> faces) const;
    /// The faces, in sets of those that are connected.
    [[nodiscard]] DisjointSets islands() const;
    /// For each face, the area of all that is connected to it.
    [[nodiscard]] std::vector<double> island_areas() const;
    /// Orders edges by the corners and attributes of their faces, which owes nothing to the numbering.
    [[nodiscard]] auto key_of(HalfEdgeId edge) const {
        return std::pair{std::array{place_key(at(edge)), place_key(at(next(edge))), place_key(at(previous(edge)))},
                         attributes_of(*input_, source(face_of(edge)))};
    }
    /// Negative for a sound face.
    [[nodiscard]] std::int64_t cross_of(FaceId face) const {
        const auto [a, b, c] = half_edges(face);
        return cross(vertex(start(a)), vertex(start(b)), vertex(start(c)));
    }
    /// The greater difference in height between the ends of two edges that run opposite ways.
    [[nodiscard]] double rise(HalfEdgeId edge, HalfEdgeId other) const;
    /// The corners that twins join to this one, itself included; empty when there are more than `most`.
    [[nodiscard]] std::vector<HalfEdgeId> fan(HalfEdgeId edge, std::size_t most) const;
    /// A corner at a vertex's x and y, whose height is taken along an edge.
    [[nodiscard]] Corner corner_on(const Segment& edge, VertexId at_vertex) const;
    [[nodiscard]] Corner corner_on(HalfEdgeId edge, HalfEdgeId at_corner) const;

    /// Makes two edges twins. Either may be none, which leaves the other external.
    void glue(HalfEdgeId a, HalfEdgeId b);
    /// Parts an edge from its twin, and remembers both faces as places where a route may have been cut.
    void sever(HalfEdgeId edge);
    void remove(FaceId face);
    /// Swaps two corners; twins stay on the same pairs of corners.
    void reverse(FaceId face);
    /// Replaces the faces on both sides of an edge by the two across the other diagonal. Both come from the twin's
    /// face and keep its corners; `apex` is their corner opposite the edge.
    void flip(HalfEdgeId edge, Corner apex);
    /// Splits a face at a new corner on an external edge, which then ends there. Returns the rest of that edge.
    HalfEdgeId split(HalfEdgeId edge, Corner middle);
    VertexId add_vertex(const Vertex& place);
    /// A face that is connected to nothing, as a part of `whole`.
    FaceId add_face(const std::array<Corner, 3>& corners, FaceId whole);
    /// Records on both sides of an edge what left its step, unless something graver is recorded.
    void mark(HalfEdgeId edge, Seam seam);

    /// Renumbers faces and corners by their places, so that whatever follows owes nothing to the order in the file.
    void sort_by_place();
    /// Goes back to the input's order, with added faces last.
    void restore_order();

    [[nodiscard]] const std::vector<FaceId>& severed_faces() const { return severed_; }

private:
    struct FaceRecord {
        FaceId source;
        /// What its first corner was numbered before sorting.
        HalfEdgeId home;
        bool is_removed = false;
    };

    /// Face f becomes the one that starts at `firsts[f]` now.
    void renumber(std::span<const HalfEdgeId> firsts);

    const GroundMesh* input_;
    std::vector<Vertex> added_vertices_;
    std::vector<Corner> corners_;
    std::vector<HalfEdgeId> twins_;
    std::vector<FaceRecord> faces_;
    std::vector<FaceId> severed_;
    bool is_sorted_ = false;
};

} // namespace navcheck
