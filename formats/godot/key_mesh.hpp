#pragma once

#include "base/work_limit.hpp"
#include "formats/godot/target.hpp"
#include "repair/repair_level.hpp"

#include <unordered_map>

namespace navcheck::godot {

/// A valid mesh without steps, whose vertices can be moved and merged, with the cell of Godot's grid that each is in.
class KeyMesh {
public:
    KeyMesh(const GroundMesh& mesh, const Target& target);

    [[nodiscard]] const Vertex& at(VertexId vertex) const { return places_[vertex.index()]; }
    /// None once it has been merged into another.
    [[nodiscard]] std::span<const FaceId> faces_at(VertexId vertex) const { return faces_at_[vertex.index()]; }
    [[nodiscard]] std::vector<VertexId> neighbours(VertexId vertex) const;
    [[nodiscard]] bool shares_cell(VertexId a, VertexId b) const;
    /// Only such a vertex, or a neighbour of one, can clash.
    [[nodiscard]] bool is_crowded(VertexId vertex) const;

    /// True if an edge at the vertex has the key of another edge, so that Godot would refuse one or join them.
    [[nodiscard]] bool clashes(VertexId vertex) const;

    enum class Aim : std::uint8_t { no_clash, own_cell };
    /// Moves a vertex if that turns no face over and reaches the aim.
    bool try_move(VertexId vertex, const Vertex& to, Aim aim);
    /// Merges a vertex into a neighbour if that turns no face over, and changes nothing in what is connected to what.
    bool try_merge(VertexId vertex, VertexId into);

    /// Each vertex of a cell may be tried against all the others, so with thousands in one it has to stop.
    [[nodiscard]] bool has_given_up() const { return work_.is_passed(); }

    /// Its source faces are those of the mesh that was given.
    [[nodiscard]] Reshaped result() const;

private:
    using Corners = std::array<VertexId, 3>;

    void file(VertexId vertex);
    void unfile(VertexId vertex);
    [[nodiscard]] std::size_t faces_on(VertexId a, VertexId b) const;
    [[nodiscard]] bool is_on_outline(VertexId vertex) const;
    /// Whether the faces at a vertex stay clockwise and no slivers with it elsewhere, but for those that have `spared`
    /// too.
    [[nodiscard]] bool stays_clockwise(VertexId vertex, const Vertex& to, VertexId spared) const;
    [[nodiscard]] bool clashes_in(std::size_t view, VertexId vertex, std::span<const VertexId> around) const;

    const GroundMesh& given_;
    const Target& target_;
    /// One, or two where a region's transform makes its keys differ from its resource's.
    std::size_t views_;
    std::vector<Vertex> places_;
    std::vector<std::array<PointKey, 2>> keys_;
    std::array<std::unordered_multimap<PointKey, VertexId>, 2> cells_;
    std::vector<Corners> faces_;
    std::vector<std::vector<FaceId>> faces_at_;
    WorkLimit work_{2000, given_.face_count()};
};

} // namespace navcheck::godot
