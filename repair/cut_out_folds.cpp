// No flip cures a fold where the outline crosses itself, as when the corner of a step's nosing is rounded to just
// outside the tread below, and some cannot be cured without moving the ground. Such a fold is removed. The two layers
// that it lay between then overlap where it was, and are merged there as --join would.

#include "repair/face_tree.hpp"
#include "repair/joining.hpp"
#include "repair/steps.hpp"
#include "validate/overlap_geometry.hpp"

#include <set>

namespace navcheck {
namespace {

class LayerMerger {
public:
    LayerMerger(EditMesh& mesh, double level)
        : mesh_(mesh), level_(level), island_of_source_(mesh.input().face_count()) {
        DisjointSets islands = mesh.islands();
        for (const FaceId face : mesh.faces_where([](FaceId) { return true; })) {
            island_of_source_[mesh.source(face).index()] = islands.find(face.index());
        }
    }

    /// The folds are gone, and keep their corners. False if there was nothing to merge.
    bool merge_over(const std::vector<FaceId>& folds, RepairLog& log) {
        const FaceTree ground = ground_near(mesh_, folds, level_);
        WorkLimit work{ValidateOptions{}.max_work, mesh_.face_ids().size()};
        std::set<FacePair> overlaps;
        for (const FaceId fold : folds) {
            std::vector<FaceId> layers;
            ground.search(turned_up(mesh_.triangle(fold)), level_, [&](FaceId face, const Triangle& corners) {
                for (const FaceId other : layers) {
                    if (work.spend() && were_connected(face, other) &&
                        level_overlap(corners, mesh_.triangle(other), level_)) {
                        overlaps.insert(std::minmax(face, other));
                    }
                }
                layers.push_back(face);
                return work.is_passed();
            });
        }
        if (overlaps.empty()) {
            return false;
        }
        const std::size_t first_new = mesh_.face_ids().size();
        const std::size_t first_severed = mesh_.severed_faces().size();
        merge_overlaps(mesh_, std::vector<FacePair>{overlaps.begin(), overlaps.end()}, level_, work, log);
        std::set<FaceId> cut{mesh_.severed_faces().begin() + static_cast<std::ptrdiff_t>(first_severed),
                             mesh_.severed_faces().end()};
        for (const auto& [a, b] : overlaps) {
            cut.insert({a, b});
        }
        glue_among(mesh_.faces_where([&](FaceId face) { return face.index() >= first_new || cut.contains(face); }));
        return true;
    }

private:
    [[nodiscard]] bool were_connected(FaceId a, FaceId b) const {
        return island_of_source_[mesh_.source(a).index()] == island_of_source_[mesh_.source(b).index()];
    }

    void glue_among(std::span<const FaceId> faces) {
        for (const auto& [edge, other] : exact_partners(mesh_, faces, level_)) {
            if (!mesh_.twin(edge) && !mesh_.twin(other) && were_connected(face_of(edge), face_of(other))) {
                mesh_.glue(edge, other);
                mesh_.mark(edge, EditMesh::Seam::fold);
            }
        }
    }

    EditMesh& mesh_;
    double level_;
    /// While the folds were still there.
    std::vector<std::uint32_t> island_of_source_;
};

} // namespace

void cut_out_folds(EditMesh& mesh, std::span<const FaceId> folds, double tallest_step, RepairLog& log) {
    if (folds.empty()) {
        return;
    }
    LayerMerger merger{mesh, std::max(tallest_step, least_headroom)};
    std::ranges::for_each(folds, [&](FaceId face) { mesh.remove(face); });
    constexpr int most_rounds = 4;
    for (int round = 0; round < most_rounds && !log.has_refused(); ++round) {
        if (!merger.merge_over({folds.begin(), folds.end()}, log)) {
            break;
        }
    }
}

} // namespace navcheck
