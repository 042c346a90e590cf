// Each vertex is slid onto a neighbour if the ground can spare it: a half-edge collapse (Kobbelt, Campagna and Seidel,
// "A general framework for mesh decimation", 1998). Every face carries how much further its height may stray, from
// which each change takes the most that it moves the surface. A vertex on a wall, a step or a change of surface type
// slides only along that line, which remembers the points that it has lost and stays near all of them.

#include "generate/patch.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"

namespace navcheck::generate {
namespace {

/// On planes in units, and on terrain in cells.
constexpr double most_plane_error = 1.75;
constexpr double most_terrain_error = 0.7;
/// Enough to straighten what rounding has done to a straight wall.
constexpr double most_line_error = 1.2;
constexpr double most_flip_move = 0.05;
constexpr float same_height = 0.01F;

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

class Simplifier {
public:
    Simplifier(Patch& patch, const Scenery& scenery, const LineRange& tile)
        : patch_(patch), scenery_(scenery), changed_in_(patch.sources.size()), lost_(patch.corners.size(), none) {
        for (const FaceId source : patch.sources) {
            const double allowed = scenery.facts(source).is_terrain ? most_terrain_error * scenery.cell : 0;
            leeways_.push_back(
                static_cast<float>(std::max(allowed, std::min(most_plane_error, most_terrain_error * scenery.cell))));
        }
        for (const Axis axis : {x_axis, y_axis}) {
            borders_[axis] = {grid_line(tile.first[axis], scenery.cell), grid_line(tile.last[axis], scenery.cell)};
        }
    }

    /// Makes every change that moves the surface by at most this much.
    void run(double largest_move) {
        largest_move_ = largest_move;
        std::vector<FaceId> faces;
        std::ranges::copy_if(patch_.face_ids(), std::back_inserter(faces),
                             [&](FaceId face) { return bool{patch_.sources[face.index()]}; });
        std::ranges::fill(changed_in_, 0);
        for (round_ = 1; !faces.empty(); ++round_) {
            next_faces_.clear();
            for (const FaceId face : faces) {
                for (const HalfEdgeId edge : half_edges(face)) {
                    if (patch_.source(edge) && changed_in_[face.index()] != round_ && !try_to_remove(edge)) {
                        try_to_flip(edge);
                    }
                }
            }
            std::ranges::sort(next_faces_);
            next_faces_.erase(std::unique(next_faces_.begin(), next_faces_.end()), next_faces_.end());
            faces.swap(next_faces_);
        }
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// The faces of a fan between two lines, or all of them, with the corner that the vertex would have there.
    struct Side {
        std::span<const HalfEdgeId> corners;
        Vertex target;
        double leeway = 0;
    };

    /// True for a wall, a step, or a change of surface type.
    [[nodiscard]] bool is_line(HalfEdgeId edge) const {
        const HalfEdgeId twin = patch_.twin(edge);
        return !twin || std::abs(patch_.at(edge).z - patch_.at(next(twin)).z) > same_height ||
               std::abs(patch_.at(next(edge)).z - patch_.at(twin).z) > same_height ||
               scenery_.type_of(patch_.source(edge)) != scenery_.type_of(patch_.source(twin));
    }

    [[nodiscard]] bool is_on_border(const Vertex& at) const {
        return std::ranges::count(borders_[x_axis], at.x) + std::ranges::count(borders_[y_axis], at.y) != 0;
    }

    void touch(FaceId face) {
        changed_in_[face.index()] = round_;
        next_faces_.push_back(face);
    }

    /// Finds `side.leeway`. False if there is none, or if a face would fold or be steeper than any was.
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
            const Triangle made{side.target, patch_.at(next(corner)), patch_.at(previous(corner))};
            if (same_from_above(made[0], made[1]) || same_from_above(made[0], made[2])) {
                continue;
            }
            if (cross(made) >= 0) {
                return false;
            }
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
        for (std::size_t index = 0; !is_flat && index < side.corners.size() && moved <= std::min(leeway, largest_move_);
             ++index) {
            for (const HalfEdgeId corner : side.corners) {
                moved = std::max(moved, apart_at_crossing(old, patch_.at(next(side.corners[index])), side.target,
                                                          patch_.at(previous(corner))));
            }
        }
        side.leeway = leeway - moved;
        return moved <= std::min(leeway, largest_move_);
    }

    /// Takes away a face that has lost an edge. The two that are left of it become one.
    void squeeze(HalfEdgeId corner, bool towards_next) {
        const HalfEdgeId spoke = towards_next ? previous(corner) : corner;
        const HalfEdgeId rim = next(corner);
        // The face that was across the spoke takes the rim's place, with the points that the rim has lost.
        if (const HalfEdgeId heir = patch_.twin(spoke)) {
            lost_[heir.index()] = lost_[rim.index()];
        }
        patch_.glue(patch_.twin(spoke), patch_.twin(rim));
        patch_.sources[face_of(corner).index()] = {};
    }

    void collapse(const Side& side) {
        for (const HalfEdgeId corner : side.corners) {
            const bool towards_next = same_from_above(side.target, patch_.at(next(corner)));
            if (towards_next || same_from_above(side.target, patch_.at(previous(corner)))) {
                squeeze(corner, towards_next);
            }
            patch_.at(corner) = side.target;
            leeways_[face_of(corner).index()] = static_cast<float>(side.leeway);
            touch(face_of(corner));
        }
    }

    bool try_to_remove(HalfEdgeId corner) {
        const auto is_waiting = [&](HalfEdgeId other) {
            // Of the faces that changed in the last round, only the first tries the vertex.
            const std::uint32_t changed = changed_in_[face_of(other).index()];
            return changed == round_ || (other < corner && changed + 1 == round_);
        };
        // Most corners are ruled out by those beside them.
        const HalfEdgeId before = patch_.twin(corner);
        const HalfEdgeId after = patch_.twin(previous(corner));
        if ((before && is_waiting(next(before))) || (after && is_waiting(after))) {
            return false;
        }
        patch_.gather_fan(corner, fan_);
        if (std::ranges::any_of(fan_, is_waiting)) {
            return false;
        }
        const auto starts_line = [&](HalfEdgeId edge) { return is_line(edge); };
        const bool is_at_wall = !patch_.twin(fan_.front());
        const auto lines = std::ranges::count_if(fan_, starts_line) + (is_at_wall ? 1 : 0);
        if (lines == 0) {
            return try_in_the_open();
        }
        std::ranges::rotate(fan_, std::ranges::find_if(fan_, starts_line));
        const auto first_side =
            static_cast<std::size_t>(std::find_if(fan_.begin() + 1, fan_.end(), starts_line) - fan_.begin());
        return lines == 2 && try_on_line(std::span{fan_}.first(first_side), std::span{fan_}.subspan(first_side));
    }

    bool try_in_the_open() {
        targets_.clear();
        std::ranges::transform(fan_, std::back_inserter(targets_),
                               [&](HalfEdgeId corner) { return patch_.at(next(corner)); });
        const Vertex old = patch_.at(fan_.front());
        std::ranges::sort(targets_, {}, [&](const Vertex& at) {
            return std::tuple{squared(from_above(at) - from_above(old)), at.x, at.y};
        });
        return std::ranges::any_of(targets_, [&](const Vertex& target) {
            Side side{fan_, target};
            const bool is_sound = weigh(side);
            if (is_sound) {
                collapse(side);
            }
            return is_sound;
        });
    }

    /// The line comes in along the last edge of `right` and goes on along its first. `left` is empty for a wall.
    bool try_on_line(std::span<const HalfEdgeId> right, std::span<const HalfEdgeId> left) {
        const HalfEdgeId out = right.front();
        const HalfEdgeId in = previous(right.back());
        const Vertex old = patch_.at(out);
        const Vertex ahead = patch_.at(next(out));
        const Vertex behind = patch_.at(in);
        if (same_from_above(ahead, behind) || (is_on_border(old) && cross(behind, old, ahead) != 0) ||
            (right.size() == 1 && is_line(next(out))) || (left.size() == 1 && is_line(next(left.front())))) {
            return false;
        }
        std::vector points{from_above(old)};
        for (const std::uint32_t list : {lost_[in.index()], lost_[out.index()]}) {
            if (list != none) {
                points.insert(points.end(), lost_points_[list].begin(), lost_points_[list].end());
            }
        }
        const auto is_near = [&](const Vec& point) {
            return squared_distance(point, from_above(behind), from_above(ahead)) <= most_line_error * most_line_error;
        };
        if (!std::ranges::all_of(points, is_near)) {
            return false;
        }
        return try_to_slide(right, left, true, points) || try_to_slide(right, left, false, points);
    }

    /// The edge that stands for the line on one side after a slide. A side of one face leaves it to the face behind.
    [[nodiscard]] HalfEdgeId remaining_edge(std::span<const HalfEdgeId> side, bool keeps_last) const {
        if (side.size() <= 1) {
            return side.empty() ? HalfEdgeId{} : patch_.twin(next(side.front()));
        }
        return keeps_last ? previous(side.back()) : side.front();
    }

    bool try_to_slide(std::span<const HalfEdgeId> right, std::span<const HalfEdgeId> left, bool forwards,
                      std::vector<Vec>& lost) {
        const auto side_of = [&](std::span<const HalfEdgeId> corners, bool to_first) {
            return corners.empty()
                       ? Side{}
                       : Side{corners, patch_.at(to_first ? next(corners.front()) : previous(corners.back()))};
        };
        Side right_side = side_of(right, forwards);
        Side left_side = side_of(left, !forwards);
        if (!weigh(right_side) || (!left.empty() && !weigh(left_side))) {
            return false;
        }
        const std::array kept{remaining_edge(right, forwards), remaining_edge(left, !forwards)};
        collapse(right_side);
        collapse(left_side);
        for (const HalfEdgeId edge : kept) {
            if (edge) {
                lost_[edge.index()] = static_cast<std::uint32_t>(lost_points_.size());
                touch(face_of(edge));
            }
        }
        lost_points_.push_back(std::move(lost));
        return true;
    }

    /// Fattens two faces that lie in one plane, which also frees vertices that slivers would hold.
    void try_to_flip(HalfEdgeId edge) {
        const HalfEdgeId twin = patch_.twin(edge);
        if (is_line(edge) || changed_in_[face_of(twin).index()] == round_) {
            return;
        }
        const auto [a, b, c] = patch_.triangle(edge);
        const Vertex d = patch_.at(previous(twin));
        const auto cotangent = [&, a = a, b = b](const Vertex& apex) {
            return along(from_above(a) - from_above(apex), from_above(b) - from_above(apex)) /
                   std::abs(static_cast<double>(cross(a, b, apex)));
        };
        if (cotangent(c) + cotangent(d) > -1e-6 || cross(d, c, a) >= 0 || cross(c, d, b) >= 0) {
            return;
        }
        const double moved = apart_at_crossing(a, b, c, d);
        const double leeway = std::min(leeways_[face_of(edge).index()], leeways_[face_of(twin).index()]) - moved;
        const double steepest = std::max({scenery_.steepest, slope_of({a, b, c}), slope_of({b, a, d})}) + 1e-4;
        if (moved > most_flip_move || leeway < 0 || std::max(slope_of({d, c, a}), slope_of({c, d, b})) > steepest) {
            return;
        }
        const std::array from{previous(edge), next(twin), previous(twin), next(edge)};
        const std::array to{next(edge), previous(edge), next(twin), previous(twin)};
        std::array<std::pair<Patch::Corner, std::uint32_t>, 4> outer;
        std::ranges::transform(from, outer.begin(), [&](HalfEdgeId side) {
            return std::pair{patch_.corners[side.index()], lost_[side.index()]};
        });
        for (std::size_t k = 0; k < 4; ++k) {
            patch_.at(to[k]) = outer[k].first.at;
            patch_.glue(to[k], outer[k].first.twin);
            lost_[to[k].index()] = outer[k].second;
        }
        patch_.at(edge) = d;
        patch_.at(twin) = c;
        for (const FaceId face : {face_of(edge), face_of(twin)}) {
            leeways_[face.index()] = static_cast<float>(leeway);
            touch(face);
        }
    }

    Patch& patch_;
    const Scenery& scenery_;
    std::array<std::array<double, 2>, 2> borders_{};
    /// For each face: how much further it may stray, and the last round that changed it.
    std::vector<float> leeways_;
    std::vector<std::uint32_t> changed_in_;
    std::uint32_t round_ = 0;
    double largest_move_ = 0;
    std::vector<FaceId> next_faces_;
    /// For each edge of a line, its entry of `lost_points_`.
    std::vector<std::uint32_t> lost_;
    std::vector<std::vector<Vec>> lost_points_;
    std::vector<HalfEdgeId> fan_;
    std::vector<Vertex> targets_;
};

} // namespace

void simplify(Patch& patch, const Scenery& scenery, const LineRange& tile) {
    // Small changes first, so that large ones do not use up the leeway that they need.
    Simplifier simplifier{patch, scenery, tile};
    for (const double largest_move : {0.05, 0.7, scenery.cell}) {
        simplifier.run(largest_move);
    }
}

} // namespace navcheck::generate
