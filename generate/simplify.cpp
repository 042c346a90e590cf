// Every face carries how much further its height may stray, from which each change takes the most that it moves the
// surface.

#include "generate/collapser.hpp"
#include "navmesh/face_search.hpp"

namespace navcheck::generate {
namespace {

/// On planes in units, and on terrain in cells.
constexpr double most_plane_error = 1.75;
constexpr double most_terrain_error = 0.7;
/// Enough to straighten what rounding has done to a straight wall.
constexpr double rounding_error = 1.2;
constexpr double most_flip_move = 0.05;

/// How far apart in height two edges are where they cross; 0 if they do not.
double apart_at_crossing(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
    const auto left_c = static_cast<double>(cross(a, b, c));
    const auto left_d = static_cast<double>(cross(a, b, d));
    const auto left_a = static_cast<double>(cross(c, d, a));
    const auto left_b = static_cast<double>(cross(c, d, b));
    if (left_c * left_d >= 0 || left_a * left_b >= 0) {
        return 0;
    }
    return std::abs(a.z + (double{b.z} - a.z) * left_a / (left_a - left_b) - c.z -
                    (double{d.z} - c.z) * left_c / (left_c - left_d));
}

class HeightJudge {
public:
    HeightJudge(const Patch& patch, const Scenery& scenery, const LineRange& tile) : patch_(patch), scenery_(scenery) {
        for (const FaceId source : patch.sources) {
            const double allowed = scenery.facts(source).is_terrain ? most_terrain_error * scenery.cell : 0;
            leeways_.push_back(
                static_cast<float>(std::max(allowed, std::min(most_plane_error, most_terrain_error * scenery.cell))));
            types_.push_back(scenery.type_of(source));
        }
        for (const Axis axis : {x_axis, y_axis}) {
            borders_[axis] = {grid_line(tile.first[axis], scenery.cell), grid_line(tile.last[axis], scenery.cell)};
        }
    }

    /// By one change.
    double largest_move = 0;

    [[nodiscard]] bool are_alike(FaceId one, FaceId other) const {
        return types_[one.index()] == types_[other.index()];
    }

    [[nodiscard]] bool is_on_border(const Vertex& at) const {
        return std::ranges::count(borders_[x_axis], at.x) + std::ranges::count(borders_[y_axis], at.y) != 0;
    }

    /// The account is the leeway that is left. False if there is none, or if a face would be steeper than any was.
    [[nodiscard]] bool weigh(Side& side) const {
        const Vertex& old = patch_.at(side.corners.front());
        double steepest = scenery_.steepest;
        double leeway = std::numeric_limits<double>::infinity();
        for (const HalfEdgeId corner : side.corners) {
            leeway = std::min<double>(leeway, leeways_[face_of(corner).index()]);
        }
        double deepest = -std::numeric_limits<double>::infinity();
        double moved = 0;
        bool is_flat = true;
        for (const HalfEdgeId corner : side.corners) {
            const std::optional<Triangle> kept = side.made_of(patch_, corner);
            if (!kept) {
                continue;
            }
            const Triangle& made = *kept;
            if (slope_of(made) > steepest) {
                for (const HalfEdgeId other : side.corners) {
                    steepest = std::max(steepest, slope_of(patch_.triangle(other)) + 1e-4);
                }
                if (slope_of(made) > steepest) {
                    return false;
                }
            }
            const double miss = std::abs(height_at(made, to_point(old)) - old.z);
            is_flat = is_flat && miss < 1e-3;
            const double depth =
                static_cast<double>(std::max(
                    {cross(made[0], made[1], old), cross(made[1], made[2], old), cross(made[2], made[0], old)})) /
                static_cast<double>(cross(made));
            moved = depth > deepest ? miss : moved;
            deepest = std::max(deepest, depth);
        }
        for (std::size_t index = 0; !is_flat && index < side.corners.size() && moved <= std::min(leeway, largest_move);
             ++index) {
            for (const HalfEdgeId corner : side.corners) {
                moved = std::max(moved, apart_at_crossing(old, patch_.at(next(side.corners[index])), side.target,
                                                          patch_.at(previous(corner))));
            }
        }
        side.account = leeway - moved;
        return moved <= std::min(leeway, largest_move);
    }

    void accept(const Side& side) {
        for (const HalfEdgeId corner : side.corners) {
            leeways_[face_of(corner).index()] = static_cast<float>(side.account);
        }
    }

    bool accepts_flip(HalfEdgeId edge) {
        const HalfEdgeId twin = patch_.twin(edge);
        const auto [a, b, c] = patch_.triangle(edge);
        const Vertex d = patch_.at(previous(twin));
        const double moved = apart_at_crossing(a, b, c, d);
        const double leeway = std::min(leeways_[face_of(edge).index()], leeways_[face_of(twin).index()]) - moved;
        if (moved > most_flip_move || leeway < 0 ||
            std::max(slope_of({d, c, a}), slope_of({c, d, b})) >
                std::max({scenery_.steepest, slope_of({a, b, c}), slope_of({b, a, d})}) + 1e-4) {
            return false;
        }
        leeways_[face_of(edge).index()] = leeways_[face_of(twin).index()] = static_cast<float>(leeway);
        return true;
    }

private:
    const Patch& patch_;
    const Scenery& scenery_;
    std::array<std::array<double, 2>, 2> borders_{};
    /// For each face.
    std::vector<float> leeways_;
    std::vector<std::optional<std::int32_t>> types_;
};

} // namespace

void simplify(Patch& patch, const Scenery& scenery, const LineRange& tile) {
    HeightJudge judge{patch, scenery, tile};
    Collapser collapser{patch, judge};
    // Small changes first, so that large ones do not use up the leeway that they need, and straight walls stay put.
    for (const double largest_move : {0.05, 0.7, scenery.cell}) {
        judge.largest_move = largest_move;
        collapser.run({rounding_error, rounding_error, rounding_error, rounding_error});
    }
    // The outline is true to a cell, and the margin of an agent with no radius is a part of that. Outwards it takes
    // only a little of the agent's radius, so it never reaches a wall.
    const double inwards = 0.85 * scenery.cell - (scenery.margin - scenery.radius);
    const double outwards = std::min(0.4 * scenery.cell, scenery.radius / 5);
    for (const double share : {0.25, 0.5, 1.0}) {
        collapser.run({std::max(rounding_error, share * inwards), std::max(rounding_error, share * outwards),
                       std::max(rounding_error, share * scenery.cell / 2), rounding_error});
    }
}

} // namespace navcheck::generate
