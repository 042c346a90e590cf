#include "repair/src/steps.hpp"

#include "navmesh/src/vectors.hpp"

#include <deque>

namespace navcheck {
namespace {

/// Flips and the removal of inner vertices keep the outline, so they neither add ground nor fill holes.
/// Each move lessens the area that points down.
class FoldRemover {
public:
    FoldRemover(EditMesh& mesh, RepairLog& log) : mesh_(mesh), log_(log) {}

    void run() {
        for (const FaceId face : mesh_.face_ids()) {
            if (is_fold(face)) {
                log_.change("remove-fold", mesh_.source(face), "retriangulated round face {}, which was folded over",
                            mesh_.source(face).index());
                waiting_[0].push_back(face);
            }
        }
        std::size_t moves_left = 10'000 + 200 * waiting_[0].size();
        // Every fold gets the gentler means before any gets a harsher one.
        for (std::size_t means = 0; means < waiting_.size() && !log_.has_refused();) {
            if (waiting_[means].empty()) {
                ++means;
                continue;
            }
            const FaceId face = waiting_[means].front();
            waiting_[means].pop_front();
            if (!is_fold(face)) {
                continue;
            }
            const auto chosen = moves_left == 0 ? Means::removal : static_cast<Means>(means);
            if (try_means(chosen, face)) {
                moves_left -= moves_left > 0 ? 1 : 0;
                settle();
                means = 0;
            } else {
                waiting_[means + 1].push_back(face);
            }
        }
    }

private:
    enum class Means : std::uint8_t { curing_flip, partial_flip, collapse, detour, removal };
    static constexpr std::size_t largest_fan = 64;

    [[nodiscard]] bool is_fold(FaceId face) const { return mesh_.is_live(face) && mesh_.cross_of(face) > 0; }
    static double down_area(const Triangle& corners) {
        return static_cast<double>(std::max<std::int64_t>(cross(corners), 0));
    }

    bool try_means(Means means, FaceId face) {
        switch (means) {
        case Means::curing_flip:
            return flip_best(face, true);
        case Means::partial_flip:
            return flip_best(face, false);
        case Means::collapse:
            return collapse_best(face);
        case Means::detour:
            return flip_neighbour_first(face);
        default:
            touch(face);
            mesh_.remove(face);
            return true;
        }
    }

    void touch(FaceId face) {
        touched_.push_back(face);
        for (const HalfEdgeId edge : half_edges(face)) {
            if (mesh_.twin(edge)) {
                touched_.push_back(face_of(mesh_.twin(edge)));
            }
        }
    }

    void settle() {
        std::ranges::copy(remove_flat_faces(mesh_, touched_, log_), std::back_inserter(touched_));
        std::ranges::sort(touched_);
        touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
        std::ranges::copy_if(touched_, std::back_inserter(waiting_[0]), [&](FaceId face) { return is_fold(face); });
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
    RepairLog& log_;
    std::array<std::deque<FaceId>, 5> waiting_;
    std::vector<FaceId> touched_;
};

} // namespace

void remove_folds(EditMesh& mesh, RepairLog& log) {
    FoldRemover{mesh, log}.run();
}

} // namespace navcheck
