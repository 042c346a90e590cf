#include "repair/src/joining.hpp"
#include "repair/src/steps.hpp"

#include "navmesh/src/vectors.hpp"

namespace navcheck {
namespace {

/// Copies are neighbours in a mesh that is sorted by place. The last stays, as a later material would in a merge.
void drop_copies(EditMesh& mesh, RepairLog& log) {
    FaceId before;
    for (const FaceId face : mesh.faces_where([](FaceId) { return true; })) {
        if (before && mesh.triangle(before) == mesh.triangle(face)) {
            for (unsigned k = 0; k < 3; ++k) {
                if (!mesh.twin(half_edge(face, k))) {
                    mesh.glue(half_edge(face, k), mesh.twin(half_edge(before, k)));
                }
            }
            mesh.remove(before);
            log.change("drop-duplicate", mesh.source(before), "dropped face {}, a duplicate of face {}",
                       mesh.source(before).index(), mesh.source(face).index());
        }
        before = face;
    }
}

/// What a merge has cut off under other ground, such as the foot of a ramp that was sunk into the floor.
void drop_buried_islands(EditMesh& mesh, RepairLog& log) {
    const auto leads_out = [&](FaceId face) {
        return std::ranges::any_of(half_edges(face), [&](HalfEdgeId edge) {
            return mesh.twin(edge) && !mesh.is_buried(face_of(mesh.twin(edge)));
        });
    };
    for (const std::vector<FaceId>& patch :
         mesh.patches_of(mesh.faces_where([&](FaceId face) { return mesh.is_buried(face); }))) {
        if (std::ranges::none_of(patch, leads_out)) {
            std::ranges::for_each(patch, [&](FaceId face) { mesh.remove(face); });
            log.change("merge-overlap", mesh.source(patch.front()),
                       "dropped what was left of face {}, just under other ground", mesh.source(patch.front()).index());
        }
    }
}

} // namespace

void join_floors(EditMesh& mesh, const ValidateOptions& options, RepairLog& log) {
    mesh.sort_by_place();
    drop_copies(mesh, log);
    close_joins(mesh, options, log);
    // Closing a crack can make a small overlap, and merging one a small crack. Both die out at once, or are reported.
    constexpr int most_rounds = 12;
    for (int round = 0; round < most_rounds && !log.has_refused() && merge_overlaps(mesh, options, log); ++round) {
        remove_flat_faces(mesh, mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) == 0; }), log);
        remove_folds(mesh, options.max_step.value_or(default_tallest_step), log);
        if (!log.has_refused()) {
            close_joins(mesh, options, log);
            drop_buried_islands(mesh, log);
        }
    }
}

} // namespace navcheck
