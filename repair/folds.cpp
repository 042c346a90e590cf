// Removes folds: faces that point down inside ground that points up, where the surface doubles back on itself.
//
// Seen from above, the faces over any point add up, as +1 for each that points up and -1 for each that points down, to
// a number that only the outline decides. Flipping an edge and merging an inner vertex both keep the outline. So once
// nothing points down, every point is covered as often as the outline says, and no hole has been filled.
//
// The best move is the curing flip. The fold abc lies inside its neighbour across ab, and flipping ab cuts it out of
// that neighbour, with c at the neighbour's own height. No ground moves, and a step is left along ac and cb:
//
//     a-----------b        a           b
//      \ '.   .' /          \ '.   .' /
//       \   c   /     ->     \   c   /
//        \     /              \  |  /
//           d                    d
//
// Other moves are bold: they can shift heights, or fail half way. They are made on a copy and measured afterwards, and
// where they did harm the copy is thrown away and that tangle of faces gets curing flips only.
//
// The flip is from C. L. Lawson, "Transforming Triangulations", Discrete Mathematics 3 (1972).

#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"
#include "repair/edit_mesh.hpp"
#include "repair/face_tree.hpp"
#include "repair/steps.hpp"

#include <deque>
#include <utility>

namespace navcheck {
namespace {

inline bool is_level(const Triangle& corners) {
    return height_span(corners) <= same_height;
}

struct GroundMove {
    /// The most that sound ground went up or down, and the face of the input where it did.
    double height = 0;
    FaceId face;
    /// Some of the ground that moved was level.
    bool tilts_a_floor = false;
};

/// The part of a piece of a face that is clear of folds. Where there are very many, it may leave in more.
std::vector<std::vector<Point>> clear_of_folds(std::vector<Point> piece, const Triangle& face, const FaceTree& folds) {
    constexpr std::size_t most_pieces = 256;
    std::vector<std::vector<Point>> pieces{std::move(piece)};
    folds.search(face, INFINITY, [&](FaceId, const Triangle& fold) {
        for (std::vector<Point>& whole : std::exchange(pieces, {})) {
            std::ranges::move(pieces_outside(std::move(whole), fold), std::back_inserter(pieces));
        }
        return pieces.empty() || pieces.size() > most_pieces;
    });
    return pieces;
}

/// Compares some faces before and after they were retriangulated among themselves. Sound ground is what pointed up,
/// was not upright, and had no fold over or under it.
GroundMove measure_ground_move(const EditMesh& before, const EditMesh& after, std::span<const FaceId> faces) {
    std::vector<FaceId> were_sound;
    std::vector<FaceId> were_folds;
    for (const FaceId face : faces) {
        if (before.cross_of(face) > 0) {
            were_folds.push_back(face);
        } else if (before.cross_of(face) < 0 && !is_upright(before.triangle(face))) {
            were_sound.push_back(face);
        }
    }
    const FaceTree sound{before, std::move(were_sound)};
    const FaceTree folds{before, std::move(were_folds)};
    GroundMove move;
    for (const FaceId face : faces) {
        const Triangle now = after.triangle(face);
        if (!after.is_live(face) || cross(now) >= 0 || now == before.triangle(face)) {
            continue;
        }
        sound.search(now, INFINITY, [&](FaceId old, const Triangle& was) {
            for (const std::vector<Point>& piece : clear_of_folds(common_piece(now, was), was, folds)) {
                const auto [least, most] = height_above(piece, was);
                const double height = std::max(most, -least);
                move.tilts_a_floor = move.tilts_a_floor || (is_level(was) && height > 2 * same_height);
                if (height > move.height) {
                    move.height = height;
                    move.face = before.source(old);
                }
            }
            return false;
        });
    }
    return move;
}

/// Each move lessens the area that points down. No bold one is made from a face that is marked as needing caution.
class FoldRemover {
public:
    FoldRemover(EditMesh& mesh, const std::vector<bool>& cautious, RepairLog& log)
        : mesh_(mesh), cautious_(cautious), log_(log), tangles_(cautious.size()) {}

    /// Returns the folds that are left.
    std::vector<FaceId> run(std::span<const FaceId> folds) {
        waiting_[0].assign(folds.begin(), folds.end());
        std::size_t moves_left = 10'000 + 200 * folds.size();
        // Every fold gets the gentler means before any gets a harsher one.
        for (std::size_t means = 0; means + 1 < waiting_.size() && !log_.has_refused();) {
            if (waiting_[means].empty()) {
                ++means;
                continue;
            }
            const FaceId face = waiting_[means].front();
            waiting_[means].pop_front();
            if (!is_fold(face)) {
                continue;
            }
            if (moves_left > 0 && try_means(static_cast<Means>(means), face)) {
                --moves_left;
                settle(face);
                means = 0;
            } else {
                waiting_[means + 1].push_back(face);
            }
        }
        return mesh_.faces_where([&](FaceId face) { return is_fold(face); });
    }

    /// Each group of faces that were changed together, with a bold move among the changes.
    std::vector<std::vector<FaceId>> bold_tangles() {
        std::map<std::uint32_t, std::size_t> numbers;
        for (const FaceId face : bold_moves_) {
            numbers.try_emplace(tangles_.find(face.index()), numbers.size());
        }
        std::vector<std::vector<FaceId>> tangles(numbers.size());
        for (const FaceId face : mesh_.face_ids()) {
            if (const auto found = numbers.find(tangles_.find(face.index())); found != numbers.end()) {
                tangles[found->second].push_back(face);
            }
        }
        return tangles;
    }

private:
    enum class Means : std::uint8_t { curing_flip, partial_flip, collapse, detour };
    static constexpr std::size_t largest_fan = 64;

    [[nodiscard]] bool is_fold(FaceId face) const { return mesh_.is_live(face) && mesh_.cross_of(face) > 0; }
    static double down_area(const Triangle& corners) {
        return static_cast<double>(std::max<std::int64_t>(cross(corners), 0));
    }

    bool try_means(Means means, FaceId face) {
        if (means == Means::curing_flip) {
            return flip_best(face, true);
        }
        const bool moved = !cautious_[face.index()] && (means == Means::partial_flip ? flip_best(face, false)
                                                        : means == Means::collapse   ? collapse_best(face)
                                                                                     : flip_neighbour_first(face));
        if (moved) {
            bold_moves_.push_back(face);
        }
        return moved;
    }

    void touch(FaceId face) {
        touched_.push_back(face);
        for (const HalfEdgeId edge : half_edges(face)) {
            if (mesh_.twin(edge)) {
                touched_.push_back(face_of(mesh_.twin(edge)));
            }
        }
    }

    void settle(FaceId fold) {
        std::ranges::copy(remove_flat_faces(mesh_, touched_, log_), std::back_inserter(touched_));
        std::ranges::sort(touched_);
        touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
        std::ranges::copy_if(touched_, std::back_inserter(waiting_[0]), [&](FaceId face) { return is_fold(face); });
        std::ranges::for_each(touched_, [&](FaceId face) { tangles_.unite(fold.index(), face.index()); });
        touched_.clear();
    }

    /// The area that points down across an edge now, and after flipping it.
    [[nodiscard]] std::pair<double, double> flip_effect(HalfEdgeId edge) const {
        const HalfEdgeId twin = mesh_.twin(edge);
        const auto [a, b] = mesh_.segment(edge);
        const Vertex c = mesh_.at(previous(edge));
        const Vertex d = mesh_.at(previous(twin));
        return {down_area({a, b, c}) + down_area({b, a, d}), down_area({d, c, a}) + down_area({c, d, b})};
    }

    /// The height that the corner facing an edge gets when that is flipped.
    [[nodiscard]] float apex_height(HalfEdgeId edge) const {
        const Triangle neighbour = mesh_.triangle(mesh_.twin(edge));
        const Triangle own = mesh_.triangle(edge);
        const bool cures = cross(own) > 0 && flip_effect(edge).second == 0;
        if (cross(neighbour) < 0 && (cures || is_level(neighbour))) {
            const double height = height_at(neighbour, to_point(own[2]));
            return std::abs(height - own[2].z) <= same_height ? own[2].z : shifted(0, height);
        }
        // Across a step, the new faces stay on the neighbour's side of it.
        return shifted(own[2].z, (double{neighbour[0].z} - own[1].z + neighbour[1].z - own[0].z) / 2);
    }

    void flip(HalfEdgeId edge) {
        const HalfEdgeId twin = mesh_.twin(edge);
        EditMesh::Corner apex = mesh_.corner(previous(edge));
        apex.z = apex_height(edge);
        for (const HalfEdgeId side : {next(edge), previous(edge)}) {
            const auto moved = apex.z == mesh_.corner(previous(edge)).z ? EditMesh::Seam::plain : EditMesh::Seam::fold;
            mesh_.mark(side, std::max(moved, mesh_.corner(edge).seam));
        }
        mesh_.flip(edge, apex);
        touch(face_of(edge));
        touch(face_of(twin));
    }

    static float shifted(float height, double by) {
        constexpr double highest = std::numeric_limits<float>::max();
        return static_cast<float>(std::clamp(height + by, -highest, highest));
    }

    bool flip_best(FaceId face, bool must_cure) {
        HalfEdgeId best;
        std::pair<double, double> best_merit{0, INFINITY};
        for (const HalfEdgeId edge : half_edges(face)) {
            if (!mesh_.twin(edge)) {
                continue;
            }
            // Of two layers, the lower is cut back: it is the upper that can be stood on.
            const auto [before, after] = flip_effect(edge);
            const std::pair merit{before - after, double{mesh_.at(previous(edge)).z} - apex_height(edge)};
            if (merit > best_merit && (after == 0 || !must_cure)) {
                best = edge;
                best_merit = merit;
            }
        }
        if (best) {
            flip(best);
        }
        return bool{best};
    }

    /// How much less would point down if a closed fan's vertex moved onto the far end of one of its edges.
    [[nodiscard]] double collapse_gain(std::span<const HalfEdgeId> fan, HalfEdgeId towards) const {
        double gain = 0;
        for (const HalfEdgeId edge : fan) {
            const Vertex b = mesh_.at(next(edge));
            const Vertex c = mesh_.at(previous(edge));
            gain += down_area({mesh_.at(edge), b, c}) - down_area({mesh_.at(next(towards)), b, c});
        }
        return gain;
    }

    bool collapse_best(FaceId face) {
        HalfEdgeId best;
        double best_gain = 0;
        for (const HalfEdgeId corner : half_edges(face)) {
            const std::vector<HalfEdgeId> fan = mesh_.fan(corner, largest_fan);
            if (!std::ranges::all_of(fan, [&](HalfEdgeId edge) { return bool{mesh_.twin(edge)}; })) {
                continue;
            }
            for (const HalfEdgeId towards : fan) {
                if (const double gain = collapse_gain(fan, towards); gain > best_gain) {
                    best = towards;
                    best_gain = gain;
                }
            }
        }
        if (!best) {
            return false;
        }
        const EditMesh::Corner target = mesh_.corner(next(best));
        const double base = mesh_.corner(best).z;
        for (const HalfEdgeId edge : mesh_.fan(best, largest_fan)) {
            EditMesh::Corner& corner = mesh_.corner(edge);
            const float height = shifted(target.z, corner.z - base);
            const bool must_stay =
                height != corner.z && mesh_.cross_of(face_of(edge)) < 0 && is_level(mesh_.triangle(edge));
            corner = {target.vertex, must_stay ? corner.z : height, false, corner.seam};
            if (must_stay) {
                mesh_.mark(edge, EditMesh::Seam::fold);
                mesh_.mark(previous(edge), EditMesh::Seam::fold);
            }
            touch(face_of(edge));
        }
        return true;
    }

    /// Gives the fold a neighbour with another apex, where that lets the fold itself be flipped to advantage.
    bool flip_neighbour_first(FaceId face) {
        for (const HalfEdgeId edge : half_edges(face)) {
            const HalfEdgeId twin = mesh_.twin(edge);
            if (!twin) {
                continue;
            }
            for (const HalfEdgeId outer : {next(twin), previous(twin)}) {
                if (!mesh_.twin(outer) || face_of(mesh_.twin(outer)) == face) {
                    continue;
                }
                const auto [before, after] = flip_effect(outer);
                const auto [a, b] = mesh_.segment(edge);
                const Vertex c = mesh_.at(previous(edge));
                const Vertex d = mesh_.at(previous(mesh_.twin(outer)));
                if (after - before + down_area({d, c, a}) + down_area({c, d, b}) <
                    down_area({a, b, c}) + down_area({b, a, d})) {
                    flip(outer);
                    flip(edge);
                    return true;
                }
            }
        }
        return false;
    }

    EditMesh& mesh_;
    const std::vector<bool>& cautious_;
    RepairLog& log_;
    DisjointSets tangles_;
    std::vector<FaceId> bold_moves_;
    /// For each means, and last the folds that none helped.
    std::array<std::deque<FaceId>, 5> waiting_;
    std::vector<FaceId> touched_;
};

} // namespace

std::vector<FaceId> cure_folds(EditMesh& mesh, double tallest_step, RepairLog& log) {
    const std::vector<FaceId> folds = mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) > 0; });
    constexpr int bold_attempts = 4;
    std::vector<bool> cautious(mesh.face_ids().size());
    for (int attempt = 0; !folds.empty(); ++attempt) {
        if (attempt == bold_attempts) {
            cautious.assign(cautious.size(), true);
        }
        EditMesh trial = mesh;
        FoldRemover remover{trial, cautious, log};
        std::vector<FaceId> left = remover.run(folds);
        bool did_harm = false;
        std::vector<GroundMove> moves;
        for (const std::vector<FaceId>& tangle : remover.bold_tangles()) {
            const auto is_fold = [&](FaceId face) { return trial.is_live(face) && trial.cross_of(face) > 0; };
            const GroundMove& move = moves.emplace_back(measure_ground_move(mesh, trial, tangle));
            if (std::ranges::any_of(tangle, is_fold) || move.tilts_a_floor ||
                move.height >= std::max(tallest_step, same_height)) {
                std::ranges::for_each(tangle, [&](FaceId face) { cautious[face.index()] = true; });
                did_harm = true;
            }
        }
        if (did_harm) {
            continue;
        }
        for (const GroundMove& move : moves) {
            if (move.height > same_height) {
                log.change("move-ground", move.face,
                           "moved the ground of {}, beside a fold, up or down by as much as {}", move.face,
                           Length{move.height});
            }
        }
        mesh = std::move(trial);
        return left;
    }
    return {};
}

} // namespace navcheck
