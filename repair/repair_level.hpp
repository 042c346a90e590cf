#pragma once

#include "navmesh/level.hpp"

#include <navcheck/mesh.hpp>
#include <navcheck/repair.hpp>

namespace navcheck {

/// The cause of a refusal that would have lost a link.
inline constexpr const char* lost_link = "lost-link";

struct Repaired {
    /// Without its document and its report.
    RepairResult result;
    /// Nothing when the repair was refused.
    std::optional<Ground> ground;
};

/// As `repair`, but it makes no report, and throws if memory runs out.
Repaired repair_level(const Level& level, RepairOptions options);

// For meshes that are made, or remade, from another engine's polygons.

struct Reshaped {
    GroundMesh mesh;
    /// For each face, the one that it was made from.
    std::vector<FaceId> source_faces;
    /// The same for each vertex, or none for one that was added. Only `cure_ground` gives these.
    std::vector<VertexId> source_vertices{};
};

/// A valid mesh from faces that declare no connections, and their twins, which run opposite ways between the same
/// places from above. Flat faces and folds are cured without a word, and no step becomes a wall. Every corner must be
/// finite and within largest_max_coord.
Reshaped cure_ground(GroundMesh faces, std::span<const HalfEdgeId> twins);

/// A document with another valid mesh. Sections and links are treated as in a repair.
Repaired with_reshaped_mesh(const Level& level, Reshaped reshaped, const RepairOptions& options);

} // namespace navcheck
