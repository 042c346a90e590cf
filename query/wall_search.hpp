#pragma once

#include "query/floor_plan.hpp"

namespace navcheck {

/// An agent may touch a wall, so that one fits a door of just its width. This is the radius that it must keep.
inline double kept_radius(const FloorPlan& plan, double radius) {
    return radius * (1 - 1e-7) - 4 * plan.slack;
}

struct NearWall {
    double distance = 0;
    Vec start;
    Vec end;
};

/// The ground that a disc covers on its way from `a` to `b`.
struct Sweep {
    Vec a;
    Vec b;
    double radius = 0;
};

/// A *gate* is an edge that lies right across a sweep, well away from both its ends.
enum class SweptEnd : std::uint8_t { blocked, clear, clear_to_gate, unknown };

/// Looks for walls round a point or a line. It spreads only through edges that are nearer than any wall, and so never
/// meets the walls of another storey.
class WallSearch {
public:
    explicit WallSearch(const FloorPlan& plan) : plan_(plan) {}

    /// Nothing if none is nearer than `limit`.
    std::optional<NearWall> nearest(const Spot& spot, double limit);
    /// True when no wall is in a sweep, which must reach into `face`.
    bool is_clear(PlanFace face, const Sweep& sweep) { return spread(face, sweep, false) != SweptEnd::blocked; }
    /// The same, but it goes through no gate.
    SweptEnd sweep_to_gate(PlanFace face, const Sweep& sweep) { return spread(face, sweep, true); }
    /// The same as `is_clear`, but it gives up after so many faces.
    SweptEnd sweep_for(std::size_t faces, PlanFace face, const Sweep& sweep) {
        return spread(face, sweep, false, faces);
    }

private:
    SweptEnd spread(PlanFace face, const Sweep& sweep, bool stops_at_gates, std::size_t faces_left = SIZE_MAX);

    const FloorPlan& plan_;
    std::vector<PlanEdge> exits_;
};

} // namespace navcheck
