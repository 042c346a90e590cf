// Every face carries how much further its height may stray, from which each change takes the most that it moves the
// surface. That is quick, and exact on planes. On terrain the changes seldom add up as badly as it assumes, so there
// the last of them are measured against the level's own heights.

#include "generate/collapser.hpp"
#include "generate/height_check.hpp"

namespace navcheck::generate {
namespace {

/// Enough to straighten what rounding has done to a straight wall.
constexpr double rounding_error = 1.2;
constexpr double most_flip_move = 0.05;

/// How far apart in height two edges are where they cross; 0 if they do not.
double apart_at_crossing(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
    const auto left_c = static_cast<double>(cross(a, b, c));
    const auto left_d = static_cast<double>(cross(a, b, d));
    if (left_c * left_d >= 0) {
        return 0;
    }
    const auto left_a = static_cast<double>(cross(c, d, a));
    const auto left_b = static_cast<double>(cross(c, d, b));
    if (left_a * left_b >= 0) {
        return 0;
    }
    return std::abs(a.z + (double{b.z} - a.z) * left_a / (left_a - left_b) - c.z -
                    (double{d.z} - c.z) * left_c / (left_c - left_d));
}

class HeightJudge {
public:
    HeightJudge(const Patch& patch, const Lattice& lattice, const LineRange& tile)
        : patch_(patch), lattice_(lattice), scenery_(lattice.scenery) {
        const Scenery& scenery = lattice.scenery;
        for (const FaceId source : patch.sources) {
            leeways_.push_back(static_cast<float>(allowed_height_error(scenery, source)));
            types_.push_back(scenery.type_of(source));
        }
        for (const Axis axis : {x_axis, y_axis}) {
            borders_[axis] = {grid_line(tile.first[axis], scenery.cell), grid_line(tile.last[axis], scenery.cell)};
        }
    }

    /// By one change.
    double largest_move = 0;
    bool measures_terrain = false;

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
            const Point normal = normal_of(made);
            if (squared(from_above(normal)) > steepest * steepest * normal.z * normal.z) {
                for (const HalfEdgeId other : side.corners) {
                    steepest = std::max(steepest, slope_of(patch_.triangle(other)) + 1e-4);
                }
                if (slope_of(made) > steepest) {
                    return false;
                }
            }
            const double miss = std::abs(dot(to_point(old) - to_point(made[0]), normal)) / normal.z;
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
        if (moved <= std::min(leeway, largest_move)) {
            return true;
        }
        if (!measures_terrain ||
            !std::ranges::all_of(side.corners, [&](HalfEdgeId corner) { return is_terrain(corner); })) {
            return false;
        }
        side.account = allowed_height_error(scenery_, patch_.source(side.corners.front()));
        // A change that moves the surface further than that cannot be right on both sides of it.
        return moved <= 2 * side.account && std::ranges::all_of(side.corners, [&](HalfEdgeId corner) {
                   const std::optional<Triangle> made = side.made_of(patch_, corner);
                   side.account = made ? std::min(side.account, leeway_over(lattice_, *made)) : side.account;
                   return side.account >= 0;
               });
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
        double leeway = std::min(leeways_[face_of(edge).index()], leeways_[face_of(twin).index()]) - moved;
        const bool is_measured = moved > most_flip_move || leeway < 0;
        if ((is_measured && !(measures_terrain && is_terrain(edge) && is_terrain(twin))) ||
            std::max(slope_of({d, c, a}), slope_of({c, d, b})) >
                std::max({scenery_.steepest, slope_of({a, b, c}), slope_of({b, a, d})}) + 1e-4) {
            return false;
        }
        if (is_measured) {
            const double allowed = allowed_height_error(scenery_, patch_.source(edge));
            leeway = moved > allowed
                         ? -1
                         : std::min({allowed, leeway_over(lattice_, {d, c, a}), leeway_over(lattice_, {c, d, b})});
            if (leeway < 0) {
                return false;
            }
        }
        leeways_[face_of(edge).index()] = leeways_[face_of(twin).index()] = static_cast<float>(leeway);
        return true;
    }

private:
    [[nodiscard]] bool is_terrain(HalfEdgeId corner) const { return scenery_.facts(patch_.source(corner)).is_terrain; }

    const Patch& patch_;
    const Lattice& lattice_;
    const Scenery& scenery_;
    std::array<std::array<double, 2>, 2> borders_{};
    /// For each face.
    std::vector<float> leeways_;
    std::vector<std::optional<std::int32_t>> types_;
};

} // namespace

void simplify(Patch& patch, const Lattice& lattice, const LineRange& tile) {
    const Scenery& scenery = lattice.scenery;
    HeightJudge judge{patch, lattice, tile};
    Collapser collapser{patch, judge};
    // Small changes first, so that large ones do not use up the leeway that they need, and straight walls stay put.
    for (const double largest_move : {0.2, scenery.cell}) {
        judge.largest_move = largest_move;
        judge.measures_terrain = largest_move == scenery.cell;
        collapser.run({rounding_error, rounding_error, rounding_error, rounding_error});
    }
    // The outline is true to a cell, and the margin of an agent with no radius is a part of that. Outwards it takes
    // only a little of the agent's radius, so it never reaches a wall.
    const double inwards = 0.85 * scenery.cell - (scenery.margin - scenery.radius);
    const double outwards = std::min(0.4 * scenery.cell, scenery.radius / 5);
    for (const double share : {0.25, 0.5, 1.0}) {
        collapser.run_along_lines({std::max(rounding_error, share * inwards),
                                   std::max(rounding_error, share * outwards),
                                   std::max(rounding_error, share * scenery.cell / 2), rounding_error});
    }
}

} // namespace navcheck::generate
