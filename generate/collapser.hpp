#pragma once

// Each vertex is slid onto a neighbour if the ground can spare it: a half-edge collapse (Kobbelt, Campagna and Seidel,
// "A general framework for mesh decimation", 1998). A vertex on a line, which is a wall, a step or a change of surface
// type, slides only along that. The line remembers the points that it has lost, and stays near all of them.

#include "generate/patch.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::generate {

/// How far each kind of line may move from above. One with less than 0 keeps all its vertices.
struct LineLeeway {
    /// A wall, so that there is less ground, or more.
    double inwards = 0;
    double outwards = 0;
    double step = 0;
    /// Between two surface types.
    double seam = 0;
};

/// The faces of a fan between two lines, or all of them, with the corner that the vertex would have there.
struct Side {
    std::span<const HalfEdgeId> corners;
    Vertex target;
    /// The judge's own figure, from weighing the side until it is accepted.
    double account = 0;

    /// What a corner's face becomes. Nothing for one that is squeezed away.
    [[nodiscard]] std::optional<Triangle> made_of(const Patch& patch, HalfEdgeId corner) const {
        const Triangle made{target, patch.at(next(corner)), patch.at(previous(corner))};
        return same_from_above(made[0], made[1]) || same_from_above(made[0], made[2]) ? std::nullopt
                                                                                      : std::optional{made};
    }
};

/// What may become of the faces is for the judge to say. It is asked only about changes that fold no face, and has:
///
///     bool are_alike(FaceId, FaceId)    false if a line must stay between them
///     bool is_on_border(const Vertex&)  true if the vertex may slide only along a line that is quite straight
///     bool weigh(Side&)                 true if the collapse may be made
///     void accept(const Side&)          just before it is
///     bool accepts_flip(HalfEdgeId)     if so, the flip is made
template <class Judge>
class Collapser {
public:
    Collapser(Patch& patch, Judge& judge)
        : patch_(patch), judge_(judge), changed_in_(patch.sources.size()), tried_in_(patch.corners.size()),
          lost_(patch.corners.size(), none) {}

    /// Makes every change that the judge and the lines allow.
    void run(const LineLeeway& leeway) {
        run_from(leeway, [](HalfEdgeId) { return true; });
    }
    /// The same after a run in which only the lines had less leeway.
    void run_along_lines(const LineLeeway& leeway) {
        run_from(leeway, [&](HalfEdgeId edge) { return is_line(edge); });
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    template <class Choose>
    void run_from(const LineLeeway& leeway, Choose is_chosen) {
        leeway_ = leeway;
        std::vector<HalfEdgeId> corners;
        std::ranges::copy_if(patch_.half_edge_ids(), std::back_inserter(corners),
                             [&](HalfEdgeId edge) { return patch_.source(edge) && is_chosen(edge); });
        while (!corners.empty()) {
            ++round_;
            for (const HalfEdgeId corner : corners) {
                if (patch_.source(corner) && changed_in_[face_of(corner).index()] != round_ && !try_to_remove(corner)) {
                    try_to_flip(corner);
                }
            }
            corners.clear();
            for (const FaceId face : changed_) {
                if (patch_.sources[face.index()]) {
                    std::ranges::copy(half_edges(face), std::back_inserter(corners));
                }
            }
            changed_.clear();
        }
    }

    [[nodiscard]] bool weigh(Side& side) const {
        const auto folds = [&](HalfEdgeId corner) {
            const std::optional<Triangle> made = side.made_of(patch_, corner);
            return made && cross(*made) >= 0;
        };
        return std::ranges::none_of(side.corners, folds) && judge_.weigh(side);
    }

    [[nodiscard]] bool is_step(HalfEdgeId edge) const {
        const HalfEdgeId twin = patch_.twin(edge);
        return are_apart_in_height(patch_.at(edge), patch_.at(next(twin))) ||
               are_apart_in_height(patch_.at(next(edge)), patch_.at(twin));
    }

    [[nodiscard]] bool is_line(HalfEdgeId edge) const {
        const HalfEdgeId twin = patch_.twin(edge);
        return !twin || is_step(edge) || !judge_.are_alike(face_of(edge), face_of(twin));
    }

    void touch(FaceId face) {
        if (std::exchange(changed_in_[face.index()], round_) != round_) {
            changed_.push_back(face);
        }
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
        judge_.accept(side);
        for (const HalfEdgeId corner : side.corners) {
            const bool towards_next = same_from_above(side.target, patch_.at(next(corner)));
            if (towards_next || same_from_above(side.target, patch_.at(previous(corner)))) {
                squeeze(corner, towards_next);
            }
            patch_.at(corner) = side.target;
            touch(face_of(corner));
        }
    }

    bool try_to_remove(HalfEdgeId corner) {
        if (tried_in_[corner.index()] == round_) {
            return false;
        }
        patch_.gather_fan(corner, fan_);
        bool has_changed = false;
        for (const HalfEdgeId other : fan_) {
            tried_in_[other.index()] = round_;
            has_changed = has_changed || changed_in_[face_of(other).index()] == round_;
        }
        // It waits for the next round, so that no vertex swallows one neighbour after another.
        if (has_changed) {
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
        const Vec old = from_above(patch_.at(fan_.front()));
        targets_.clear();
        for (const HalfEdgeId corner : fan_) {
            targets_.emplace_back(squared(from_above(patch_.at(next(corner))) - old), next(corner));
        }
        // The nearest first. One of those mostly serves, so the rest are not sorted.
        for (auto target = targets_.begin(); target != targets_.end(); ++target) {
            std::iter_swap(target, std::min_element(target, targets_.end()));
            if (Side side{fan_, patch_.at(target->second)}; weigh(side)) {
                collapse(side);
                return true;
            }
        }
        return false;
    }

    /// The line comes in along the last edge of `right` and goes on along its first. `left` is empty for a wall.
    bool try_on_line(std::span<const HalfEdgeId> right, std::span<const HalfEdgeId> left) {
        const HalfEdgeId out = right.front();
        const HalfEdgeId in = previous(right.back());
        const Vertex old = patch_.at(out);
        const Vertex ahead = patch_.at(next(out));
        const Vertex behind = patch_.at(in);
        if (same_from_above(ahead, behind) || (judge_.is_on_border(old) && cross(behind, old, ahead) != 0) ||
            (right.size() == 1 && is_line(next(out))) || (left.size() == 1 && is_line(next(left.front())))) {
            return false;
        }
        // The ground lies to the right of a wall.
        const double sideways = left.empty() ? 0 : is_step(in) || is_step(out) ? leeway_.step : leeway_.seam;
        const auto is_near = [&](const Vec& point) {
            const bool is_cut_off = leftward(from_above(ahead) - from_above(behind), point - from_above(behind)) >= 0;
            const double most = !left.empty() ? sideways : is_cut_off ? leeway_.inwards : leeway_.outwards;
            return most >= 0 && squared_distance(point, from_above(behind), from_above(ahead)) <= most * most + 1e-12;
        };
        if (!is_near(from_above(old))) {
            return false;
        }
        std::vector points{from_above(old)};
        for (const std::uint32_t list : {lost_[in.index()], lost_[out.index()]}) {
            if (list != none) {
                points.insert(points.end(), lost_points_[list].begin(), lost_points_[list].end());
            }
        }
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

    /// Fattens two faces, which also frees vertices that slivers would hold.
    void try_to_flip(HalfEdgeId edge) {
        const HalfEdgeId twin = patch_.twin(edge);
        if (!twin || changed_in_[face_of(twin).index()] == round_) {
            return;
        }
        const auto [a, b, c] = patch_.triangle(edge);
        const Vertex d = patch_.at(previous(twin));
        // The two angles across from the edge come to more than half a turn if their cotangents sum to less than 0.
        const auto scaled_cotangent = [&](const Vertex& apex, const Vertex& other) {
            return along(from_above(a) - from_above(apex), from_above(b) - from_above(apex)) *
                   std::abs(static_cast<double>(cross(a, b, other)));
        };
        const double scale = -static_cast<double>(cross(a, b, c)) * static_cast<double>(cross(a, b, d));
        if (scaled_cotangent(c, d) + scaled_cotangent(d, c) > -1e-6 * scale || cross(d, c, a) >= 0 ||
            cross(c, d, b) >= 0 || is_line(edge) || !judge_.accepts_flip(edge)) {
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
        touch(face_of(edge));
        touch(face_of(twin));
    }

    Patch& patch_;
    Judge& judge_;
    LineLeeway leeway_;
    /// For each face the last round that changed it, and for each corner the last that tried its vertex.
    std::vector<std::uint32_t> changed_in_;
    std::vector<std::uint32_t> tried_in_;
    std::uint32_t round_ = 0;
    std::vector<FaceId> changed_;
    /// For each edge of a line, its entry of `lost_points_`.
    std::vector<std::uint32_t> lost_;
    std::vector<std::vector<Vec>> lost_points_;
    std::vector<HalfEdgeId> fan_;
    std::vector<std::pair<double, HalfEdgeId>> targets_;
};

} // namespace navcheck::generate
