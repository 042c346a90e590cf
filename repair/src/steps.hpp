#pragma once

#include "repair/src/edit_mesh.hpp"
#include "repair/src/repair_log.hpp"

namespace navcheck {

/// The tallest vertical face that becomes a step when the caller gives no `max_step`.
inline constexpr double default_tallest_step = 50;

/// Drops duplicate faces, and pairs the edges of bad or missing connections. Twins may then run the same way.
void mend_connections(EditMesh& mesh, const Links& links, double tallest_step, RepairLog& log);

/// Reverses the regions that are listed the wrong way round. Afterwards all twins run opposite ways.
void orient_faces(EditMesh& mesh, RepairLog& log);

/// Removes those of the given faces that have no area from above, keeping their neighbours connected.
/// Returns the faces that it reshaped on the way.
std::vector<FaceId> remove_flat_faces(EditMesh& mesh, std::span<const FaceId> suspects, RepairLog& log);

/// Makes a wall of each step that came from too tall a vertical face, or refuses if no limit was given.
void judge_risers(EditMesh& mesh, std::optional<double> max_step, RepairLog& log);

/// Retriangulates round every face that points down. There must be no flat faces, and none are left.
void remove_folds(EditMesh& mesh, RepairLog& log);

/// Closes what the join rules report. Every face must be clockwise, and stays so.
void close_joins(EditMesh& mesh, const ValidateOptions& options, RepairLog& log);

/// Logs each part of the mesh that sound faces of the input could reach and now cannot.
void log_cut_routes(const EditMesh& mesh, const Links& links, RepairLog& log);

} // namespace navcheck
