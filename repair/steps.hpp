#pragma once

#include "repair/edit_mesh.hpp"
#include "repair/repair_log.hpp"

namespace navcheck {

/// The tallest riser that becomes a step when the caller gives no `max_step`.
inline constexpr double default_tallest_step = 50;
/// Nobody stands on ground that has other ground less than this above it.
inline constexpr double least_headroom = 100;

// The steps, in the order in which they run.

/// Drops duplicate faces, and pairs the edges of bad or missing connections. Twins may then run the same way.
void mend_connections(EditMesh& mesh, const Links& links, double tallest_step, RepairLog& log);

/// Drops what points down and is only the other side of a floor.
void drop_undersides(EditMesh& mesh, double tallest_step, RepairLog& log);

/// Reverses the regions that are listed the wrong way round. Afterwards all twins run opposite ways.
void orient_faces(EditMesh& mesh, RepairLog& log);

/// Drops each face that was one too many on an edge, is connected to nothing now, and adds no ground.
void drop_spare_faces(EditMesh& mesh, const Links& links, RepairLog& log);

/// Finds the upright faces that stand between two floors. It removes those of a wall, lays those of a step that lean
/// down on the lower floor, and marks their edges for `raise_walls`.
void settle_risers(EditMesh& mesh, std::optional<double> max_step, RepairLog& log);

/// Removes those of the given faces that have no area from above, keeping their neighbours connected.
/// Returns the faces that it reshaped on the way.
std::vector<FaceId> remove_flat_faces(EditMesh& mesh, std::span<const FaceId> suspects, RepairLog& log);

/// Makes a wall of each marked step that is too tall or, for a riser, refuses if no limit was given.
void raise_walls(EditMesh& mesh, std::optional<double> max_step, RepairLog& log);

/// Removes each face that points down with room under it. Curing it as a fold would take that room's floor.
void remove_overhangs(EditMesh& mesh, std::optional<double> max_step, RepairLog& log);

/// Retriangulates round the faces that point down, and returns those that it could not cure. There must be no flat
/// faces, and none are left.
std::vector<FaceId> cure_folds(EditMesh& mesh, double tallest_step, RepairLog& log);

/// Removes folds, and merges the layers that they lay between.
void cut_out_folds(EditMesh& mesh, std::span<const FaceId> folds, double tallest_step, RepairLog& log);

/// Logs the marked steps, and clears their marks.
void log_steps(EditMesh& mesh, RepairLog& log);

/// Closes what the join rules report, and merges what `overlap` does. Every face must be clockwise, and stays so.
void join_floors(EditMesh& mesh, const ValidateOptions& options, const Progress& progress, RepairLog& log);

/// Collapses the edges that are shorter than `least`, wherever that moves no outline, step or border by more than half
/// of it, and no height by more than a fifth. Every face must be clockwise, and stays so. No face comes to lie
/// over another within `step` of its height.
void collapse_short_edges(EditMesh& mesh, double least, double step, RepairLog& log);

/// Drops the islands that the options ask to, if they cannot be reached. The faces must be valid. Returns, for
/// each face of the input, whether it went so.
std::vector<bool> drop_islands(EditMesh& mesh, const Document& input, const Links& links, const RepairOptions& options,
                               RepairLog& log);

/// Logs each part of the mesh that sound faces of the input could reach and now cannot.
void log_cut_routes(const EditMesh& mesh, const Links& links, RepairLog& log);

} // namespace navcheck
