#include "repair/src/steps.hpp"

#include "navmesh/src/disjoint_sets.hpp"
#include "navmesh/src/vectors.hpp"

#include <deque>

namespace navcheck {
namespace {

/// Flips and the removal of inner vertices keep the outline, and each move lessens the area that points down.
/// A *bold* move may cover new ground with one face that points up and one that points down. That is harmless
/// only if the fold is cured in the end, so it is not made from a face that is marked as needing caution.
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
        std::vector<FaceId> left;
        std::ranges::copy_if(waiting_.back(), std::back_inserter(left), [&](FaceId face) { return is_fold(face); });
        return left;
    }

    /// Marks every face that was changed together with one of these and by a bold move. False if there is none.
    bool mark_tangles(std::span<const FaceId> folds, std::vector<bool>& marks) {
        std::vector<bool> uncured(marks.size());
        std::vector<bool> failed(marks.size());
        for (const FaceId face : folds) {
            uncured[tangles_.find(face.index())] = true;
        }
        for (const FaceId face : bold_moves_) {
            failed[tangles_.find(face.index())] = uncured[tangles_.find(face.index())];
        }
        for (const FaceId face : mesh_.face_ids()) {
            marks[face.index()] = marks[face.index()] || failed[tangles_.find(face.index())];
        }
        return std::ranges::find(failed, true) != failed.end();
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

    void flip(HalfEdgeId edge) {
        const HalfEdgeId twin = mesh_.twin(edge);
        EditMesh::Corner apex = mesh_.corner(previous(edge));
        // Across a step, the new faces stay on the neighbour's side of it.
        const double step =
            (double{mesh_.at(twin).z} - mesh_.at(next(edge)).z + mesh_.at(next(twin)).z - mesh_.at(edge).z) / 2;
        apex.z = shifted(apex.z, step);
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
        double best_gain = 0;
        for (const HalfEdgeId edge : half_edges(face)) {
            if (mesh_.twin(edge)) {
                if (const auto [before, after] = flip_effect(edge);
                    before - after > best_gain && (after == 0 || !must_cure)) {
                    best = edge;
                    best_gain = before - after;
                }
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
            corner = {target.vertex, shifted(target.z, corner.z - base), false, corner.crosses_riser};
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

void remove_folds(EditMesh& mesh, RepairLog& log) {
    std::vector<FaceId> folds;
    for (const FaceId face : mesh.face_ids()) {
        if (mesh.is_live(face) && mesh.cross_of(face) > 0) {
            log.change("remove-fold", mesh.source(face), "retriangulated round face {}, which was folded over",
                       mesh.source(face).index());
            folds.push_back(face);
        }
    }
    constexpr int bold_attempts = 4;
    std::vector<bool> cautious(mesh.face_ids().size());
    for (int attempt = 0; !folds.empty(); ++attempt) {
        if (attempt == bold_attempts) {
            cautious.assign(cautious.size(), true);
        }
        EditMesh trial = mesh;
        FoldRemover remover{trial, cautious, log};
        if (const std::vector<FaceId> left = remover.run(folds);
            left.empty() || !remover.mark_tangles(left, cautious)) {
            std::ranges::for_each(left, [&](FaceId face) { trial.remove(face); });
            mesh = std::move(trial);
            return;
        }
    }
}

} // namespace navcheck
