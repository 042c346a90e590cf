#include "geometry/carver.hpp"
#include "repair/face_tree.hpp"
#include "repair/joining.hpp"
#include "repair/rebuild.hpp"
#include "repair/steps.hpp"
#include "validate/analysis.hpp"
#include "validate/overlaps.hpp"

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
            log.change("drop-duplicate", mesh.source(before), "dropped {}, a duplicate of {}", mesh.source(before),
                       mesh.source(face));
        }
        before = face;
    }
}

bool is_buried(const EditMesh& mesh, FaceId face, const FaceTree& ground) {
    const Triangle corners = mesh.triangle(face);
    std::vector<Triangle> just_over;
    ground.search(corners, least_headroom, [&](FaceId, const Triangle& over) {
        const auto [least, most] = height_above(common_piece(corners, over), over);
        if (most < -same_height && least > -least_headroom) {
            just_over.push_back(over);
        }
        return false;
    });
    return bare_area(corners, just_over) < 0.001 * area_from_above(corners);
}

/// What a merge has cut off just under other ground, such as the foot of a ramp that was sunk into the floor.
void drop_buried_islands(EditMesh& mesh, FaceId first_merged, RepairLog& log) {
    const std::vector<FaceId> faces = mesh.faces_where([](FaceId) { return true; });
    const FaceTree ground{mesh, faces};
    for (const std::vector<FaceId>& island : mesh.patches_of(faces)) {
        const auto is_covered = [&](FaceId face) { return is_buried(mesh, face, ground); };
        if (std::ranges::max(island) >= first_merged && std::ranges::all_of(island, is_covered)) {
            std::ranges::for_each(island, [&](FaceId face) { mesh.remove(face); });
            log.change("merge-overlap", mesh.source(island.front()),
                       "dropped what was left of {}, just under other ground", mesh.source(island.front()));
        }
    }
}

/// False if there are none.
bool merge_all_overlaps(EditMesh& mesh, const ValidateOptions& options, RepairLog& log) {
    const Rebuilt now = rebuild(mesh);
    const Links links{now.mesh};
    const detail::Analysis analysis{now.mesh, links, options};
    std::vector<FacePair> overlaps;
    const bool complete = find_overlaps(analysis, OverlapPartners::all, [&](const Overlap& overlap) {
        overlaps.emplace_back(now.edit_faces[overlap.face.index()], now.edit_faces[overlap.earlier.index()]);
    });
    if (!complete) {
        refuse_crowded_join(log);
    } else if (!overlaps.empty()) {
        merge_overlaps(mesh, overlaps, analysis.tolerance.level, analysis.work_limit(), log);
    }
    return !overlaps.empty();
}

} // namespace

void join_floors(EditMesh& mesh, const ValidateOptions& options, const Progress& progress, RepairLog& log) {
    mesh.sort_by_place();
    drop_copies(mesh, log);
    progress.reach(0.1);
    close_joins(mesh, options, log);
    progress.reach(0.5);
    // Closing a crack can make a small overlap, and merging one a small crack. Both soon die out or, round faces that
    // are thinner than the rounding, are left to be reported.
    const FaceId first_merged{mesh.face_ids().size()};
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds && !log.has_refused() && merge_all_overlaps(mesh, options, log); ++round) {
        progress.reach(1 - 0.25 / (round + 1));
        if (!log.has_refused()) {
            close_joins(mesh, options, log);
        }
    }
    if (mesh.face_ids().size() > first_merged.index() && !log.has_refused()) {
        drop_buried_islands(mesh, first_merged, log);
    }
}

} // namespace navcheck
