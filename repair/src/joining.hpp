#pragma once

#include "repair/src/edit_mesh.hpp"
#include "repair/src/repair_log.hpp"

// The parts of `join_floors`. Each needs clockwise faces, and refuses when it reaches its limit of work.
namespace navcheck {

/// Connects the edges that have an exact partner, and closes what the join rules then report.
void close_joins(EditMesh& mesh, const ValidateOptions& options, RepairLog& log);

/// Where two faces overlap and are level, cuts the lower back. The edges that this leaves are for `close_joins`, and a
/// thin face next to them may have become flat or folded. False if nothing overlaps.
bool merge_overlaps(EditMesh& mesh, const ValidateOptions& options, RepairLog& log);

inline void refuse_crowded_join(RepairLog& log) {
    log.refuse("too-tangled", {},
               "too many edges or faces lie close together for --join to sort them out; try a smaller --gap or "
               "--max-step, or a larger --max-work");
}

} // namespace navcheck
