#include "generate/generate.hpp"

#include <navcheck/repair.hpp>

#include "base/text.hpp"
#include "generate/voxel_floor.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/refusal.hpp"

namespace navcheck {
namespace {

using SurfaceType = std::optional<std::int32_t>;

/// Recast's heights are the tops of voxels. Each is moved to the plane of the walkable face that it stands for.
void settle_on_source(VoxelFloor& floor, const GroundMesh& solid, std::span<const std::uint8_t> areas,
                      const ImportOptions& options) {
    const double reach = options.cell_size;
    // A corner of the outline can lie up to a cell outside the face.
    const std::array<Point, 5> nudges{{{}, {reach, reach}, {-reach, reach}, {reach, -reach}, {-reach, -reach}}};
    std::vector<Point>& positions = floor.triangles.positions;
    std::vector<Point> samples;
    for (const Point& at : positions) {
        std::ranges::transform(nudges, std::back_inserter(samples), [&](const Point& nudge) { return at + nudge; });
    }
    std::vector<double> best_misses(positions.size(), 3 * floor.cell_height + 3 * reach);
    std::ranges::for_each(positions, [&](Point& at) { at.z -= 1.5 * floor.cell_height; });
    const std::vector<Point> rough = positions;
    for_each_face_at(solid, samples, [&](std::size_t sample, FaceId face, double /*height*/) {
        const std::size_t vertex = sample / nudges.size();
        const double height = height_at(solid.triangle(face), rough[vertex]);
        const double miss = std::abs(height - rough[vertex].z) + (sample % nudges.size() == 0 ? 0 : reach);
        if (areas[face.index()] != 0 && miss < best_misses[vertex]) {
            best_misses[vertex] = miss;
            positions[vertex].z = height;
        }
    });
}

/// Recast's own triangles can be flat or folded once they are rounded.
GroundMesh made_valid(GroundMesh mesh, const ImportOptions& options) {
    const ValidateOptions checks{.rules = RuleSet::errors(),
                                 .max_coord = largest_max_coord,
                                 .max_findings = 1,
                                 .gap = std::min(2.0, options.cell_size / 4),
                                 .max_step = options.max_step + 3 * options.cell_size};
    RepairResult repaired = repair({std::move(mesh)}, {.validation = checks});
    if (!repaired) {
        refuse(FailureKind::unsupported, "the generated mesh cannot be made valid ({}); try another --cell-size",
               repaired.refusals.empty() ? "out of memory" : repaired.refusals.front().action);
    }
    return std::move(repaired.document->mesh);
}

/// Points each face and vertex at the source polygon under it, for findings.
Draft traced_to_source(GroundMesh mesh, const Draft& solid) {
    std::vector<Point> centres;
    for (const FaceId face : mesh.face_ids()) {
        centres.push_back(centre(mesh.triangle(face)));
    }
    Draft draft{std::move(mesh), {}, {}};
    for (const FaceId face : nearest_faces(solid.mesh, centres)) {
        draft.polygons.push_back(face ? solid.polygons[face.index()] : UINT32_MAX);
    }
    return draft;
}

} // namespace

Draft generate_ground(const Draft& solid, const std::vector<bool>& walkable, const ImportOptions& options,
                      std::vector<std::string>& notes) {
    if (!(options.cell_size >= 1 && options.cell_size <= largest_max_coord && options.agent_height > 0 &&
          options.agent_radius >= 0 && options.max_step >= 0)) {
        refuse(FailureKind::bad_value,
               "the cell size must be 1 or more, the agent's height positive, and its radius and step not negative");
    }
    if (!std::ranges::all_of(solid.mesh.vertices(),
                             [](const Vertex& at) { return in_range(at, largest_max_coord / 2); })) {
        refuse(FailureKind::limit, "the level lies too far out for --generate; use a smaller --scale, or --offset");
    }
    std::vector<SurfaceType> types;
    std::vector<std::uint8_t> areas(solid.mesh.face_count());
    for (const FaceId face : solid.mesh.face_ids()) {
        if (!walkable[solid.polygons[face.index()]]) {
            continue;
        }
        const SurfaceType type = solid.mesh.attribute(face, FaceAttribute::surface_type);
        const auto number = static_cast<std::size_t>(std::ranges::find(types, type) - types.begin());
        if (number == most_areas) {
            refuse(FailureKind::limit,
                   "Recast tells at most {} surface types apart; give several materials one type with --surface",
                   most_areas);
        }
        types.resize(std::max(types.size(), number + 1), type);
        areas[face.index()] = static_cast<std::uint8_t>(number + 1);
    }

    VoxelFloor floor = find_voxel_floor(solid.mesh, areas, options);
    notes.push_back(fmt::format("generated with cells of {}, for an agent {} high with radius {}, steps of {} and "
                                "slopes of {} degrees; areas under {} are left out",
                                number_text(options.cell_size), number_text(options.agent_height),
                                number_text(options.agent_radius), number_text(options.max_step),
                                number_text(options.max_slope), 100 * 100));
    if (floor.triangles.sizes.empty()) {
        return {};
    }
    settle_on_source(floor, solid.mesh, areas, options);
    // Neighbouring polygons sample their shared edge separately, and floors are at least an agent apart.
    DraftCounts ignored;
    Draft draft = draft_faces(floor.triangles, std::vector<bool>(floor.triangles.sizes.size(), true),
                              std::min(options.agent_height / 2, options.max_step + options.cell_size), ignored);
    connect_faces(draft, ignored);
    for (const FaceId face : draft.mesh.face_ids()) {
        const auto area = static_cast<std::size_t>(floor.triangles.materials[draft.polygons[face.index()]]);
        draft.mesh.set_attribute(face, FaceAttribute::surface_type,
                                 area >= 1 && area <= types.size() ? types[area - 1] : std::nullopt);
    }
    return traced_to_source(made_valid(std::move(draft.mesh), options), solid);
}

} // namespace navcheck
