#pragma once

#include "compare/patch.hpp"

#include <navcheck/mesh.hpp>
#include <navcheck/progress.hpp>

// How a mesh fits the solid geometry of its level. Neither need be valid. Each refuses if the limit of work is passed.
namespace navcheck::compare {

struct LinkedMesh {
    const GroundMesh& mesh;
    const Links& links;
};

struct FitOptions {
    /// Its step, slope and height apply.
    Agent agent{};
    /// How far the mesh may be off without that being a fault: sideways, and in height.
    double tolerance = 20;
    double height_error = 0;
    std::uint32_t max_work = 500;
    /// Recast sees only faces, so an honest bake has islands that lie wholly inside solids.
    bool is_baked = false;
    /// The mesh may span a hole in the floor that is narrower than this.
    double widest_hole = 30;
    /// Nothing lower than this is in the way, however low the step.
    double lowest_obstacle = 0;
    Progress progress{};
};

/// Patches of the mesh.
std::vector<Patch> without_floor(const GroundMesh& mesh, const GroundMesh& level, const FitOptions& options);
/// Patches of the mesh, each with a face of the level that is in the way.
std::vector<Patch> obstructed(const LinkedMesh& mesh, const LinkedMesh& level, const FitOptions& options);
/// Patches of `floor`, which is all the ground that the level has for the agent.
std::vector<Patch> missed_floor(const GroundMesh& mesh, const LinkedMesh& floor, const FitOptions& options);

} // namespace navcheck::compare
