#pragma once

#include "generate/shells.hpp"
#include "geometry/plane.hpp"
#include "navmesh/draft.hpp"

#include <navcheck/document.hpp>

namespace navcheck::generate {

/// A face of the level over or under some point.
struct Hit {
    double z = 0;
    FaceId face;
};

/// The level's faces, and what an agent makes of them.
class Scenery {
public:
    struct Facts {
        ShellId shell;
        bool points_up = false;
        bool is_walkable = false;
        /// It is walkable only because it is lower than a step.
        bool is_low_facet = false;
        /// It slopes, and bends against the floor on two sides or more. A ramp does on one at most.
        bool is_terrain = false;
        /// It covers a few cells at most.
        bool is_small = false;
        /// It is walkable, and each of its edges leads straight on to one other walkable face.
        bool is_seamless = false;
        /// How a walkable face rises along x and y.
        Vec gradient{};
        std::optional<std::int32_t> type{};
    };

    /// `walkable` is by polygon.
    Scenery(const Draft& level, const std::vector<bool>& walkable, const ImportOptions& options);

    const GroundMesh& mesh;
    const double cell;
    const double headroom;
    const double radius;
    /// How far the ground keeps from where the floor ends. It is never 0, since floors on the two sides of a wall with
    /// no thickness must not look as if they were meant to meet.
    const double margin;
    /// The highest step. It is never 0, since rounding leaves tiny steps between floors that were built to meet.
    const double step;
    /// The tangent of the steepest walkable slope.
    const double steepest;

    [[nodiscard]] const Triangle& triangle(FaceId face) const { return triangles_[face.index()]; }
    [[nodiscard]] const Facts& facts(FaceId face) const { return facts_[face.index()]; }
    [[nodiscard]] std::optional<std::int32_t> type_of(FaceId face) const { return facts(face).type; }
    [[nodiscard]] std::span<const Shell> shells() const { return shells_; }
    [[nodiscard]] const Shell& shell_of(FaceId face) const { return shells_[facts(face).shell.index()]; }

    /// Of all the hits at one point, leaves those on which the agent can stand, from the top down.
    void keep_floors(std::vector<Hit>& hits) const;

private:
    void find_shells(std::span<const std::pair<FaceId, FaceId>> neighbours, std::span<const std::uint8_t> open_edges);
    void make_walkable(FaceId face, double most_slope);
    void find_terrain(std::span<const std::pair<FaceId, FaceId>> neighbours);
    [[nodiscard]] bool lies_on_top(FaceId one, FaceId other) const;

    std::vector<Triangle> triangles_;
    std::vector<Facts> facts_;
    std::vector<Shell> shells_;
    /// For each shell, the area of what is walkable.
    std::vector<double> shell_areas_;
};

} // namespace navcheck::generate
