#pragma once

#include "formats/patching/moves.hpp"
#include "formats/patching/patch_log.hpp"
#include "validate/joins.hpp"

namespace navcheck::patching {

// The steps of a patch, in their order. Lengths are in mesh units.

/// Drops what has fewer than three corners, and what mending the joins found to be there twice.
void drop_non_polygons(Editor& editor, PatchLog& log);

/// Reverses what is listed the wrong way round, and puts the corners of a crossed outline in order.
void orient_polygons(Editor& editor, PatchLog& log);

/// The pairs of polygons that name each other as neighbours, though they have no edge in common.
std::vector<std::array<PolygonId, 2>> estranged_neighbours(const PolygonMesh& given);
/// Gives such pairs a common edge again, where they still have one of its ends or nearly both.
void rejoin_neighbours(Editor& editor, std::span<const std::array<PolygonId, 2>> pairs, const JoinTolerance& tolerance,
                       PatchLog& log);

/// Of two pieces that overlap at one level, cuts back the lower. It leaves the parts for `join_walls` to connect.
void cut_back_overlaps(Editor& editor, const JoinTolerance& tolerance, PatchLog& log);
/// Connects walls that meet or nearly do, in whole or in part.
void join_walls(Editor& editor, const JoinTolerance& tolerance, PatchLog& log);

/// Mends the pieces that are flat, concave or face down, as far as that moves no ground by more than `step`.
void mend_shapes(Editor& editor, double step, PatchLog& log);

struct Recut {
    Rewrite rewrite;
    /// How far that moves the ground.
    double drift = 0;
};
/// Cuts the ground of some connected pieces anew into sound ones, with the same sides all round. Nothing if their
/// outline allows no such thing.
std::optional<Recut> recut(Editor& editor, std::span<const PolygonId> pieces);

/// Collapses sides shorter than `least`, within the limits that hold for a ground mesh.
void collapse_short_sides(Editor& editor, double least, PatchLog& log);

/// Drops the islands that the options ask to, if they cannot be reached from `start` or else from the largest.
void drop_polygon_islands(Editor& editor, PolygonId start, const RepairOptions& options, PatchLog& log);

} // namespace navcheck::patching
