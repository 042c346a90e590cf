#pragma once

#include <navcheck/pathfinder.hpp>

namespace navcheck {

/// What keeps an agent off a face, an edge or a link.
enum class Bar : std::uint8_t { none, map, layers, surface, slope, step };

/// What a filter bars on one mesh. The mesh need not be valid, and it and the filter must outlive this.
class Barriers {
public:
    Barriers(const HalfEdgeMesh& mesh, const Filter& filter);

    /// False if the agent may use every face and cross every edge.
    [[nodiscard]] bool bars_ground() const { return bars_ground_; }
    [[nodiscard]] Bar on(FaceId face) const { return faces_.empty() ? Bar::none : faces_[face.index()]; }
    /// Whether a connected edge is too high a step.
    [[nodiscard]] bool is_too_high(HalfEdgeId edge) const {
        return filter_.max_step && step_at(edge) > *filter_.max_step;
    }
    /// Whether the agent gets from the face of a connected edge to the other.
    [[nodiscard]] bool is_open(HalfEdgeId edge) const {
        return on(face_of(edge)) == Bar::none && on(face_of(mesh_.twin(edge))) == Bar::none && !is_too_high(edge);
    }
    /// The link's ends must have faces.
    [[nodiscard]] bool is_open(const Link& link) const {
        return filter_.admits(link) && on(link.from.face) == Bar::none && on(link.to.face) == Bar::none;
    }

    /// The greater of the steps at the two ends of a connected edge.
    [[nodiscard]] double step_at(HalfEdgeId edge) const;
    /// In degrees; 0 for a face that has a corner missing.
    [[nodiscard]] double slope_of(FaceId face) const;
    [[nodiscard]] const HalfEdgeMesh& mesh() const { return mesh_; }
    [[nodiscard]] const Filter& filter() const { return filter_; }

private:
    [[nodiscard]] Bar judge(FaceId face) const;
    [[nodiscard]] bool is_steep(FaceId face) const;
    [[nodiscard]] double rise_from(FaceId face, double sense, double enough) const;

    HalfEdgeMesh mesh_;
    const Filter& filter_;
    /// Empty if none is barred.
    std::vector<Bar> faces_;
    bool bars_ground_ = false;
};

} // namespace navcheck
