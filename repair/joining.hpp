#pragma once

#include "base/work_limit.hpp"
#include "repair/edit_mesh.hpp"
#include "repair/repair_log.hpp"

// The means by which floors are joined. Each needs clockwise faces, and refuses when it reaches its limit of work.
namespace navcheck {

using FacePair = std::pair<FaceId, FaceId>;

/// The external edges of these faces that have the same ends from above, and heights within `level`. The least step
/// comes first and, of two as small, the upper, since that is the one that can be stood on.
std::vector<std::pair<HalfEdgeId, HalfEdgeId>> exact_partners(const EditMesh& mesh, std::span<const FaceId> faces,
                                                              double level);

/// Connects the edges that have an exact partner, and closes what the join rules then report.
void close_joins(EditMesh& mesh, const ValidateOptions& options, RepairLog& log);

/// Where two faces overlap and are within `level`, cuts the lower back, and leaves the edge of the cut unconnected. If
/// some faces go whole, those that they overlap are left for another call.
void merge_overlaps(EditMesh& mesh, std::span<const FacePair> overlaps, double level, WorkLimit work, RepairLog& log);

inline void refuse_crowded_join(RepairLog& log) {
    log.refuse("too-tangled", {},
               "too many edges or faces lie close together to be joined; try a smaller --gap or --max-step, or a "
               "larger --max-work");
}

} // namespace navcheck
