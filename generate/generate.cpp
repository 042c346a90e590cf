// The level is sampled on a grid, as Recast does (Mononen, 2009), but nothing is rounded to voxels: each sample keeps
// its face and exact height, and the way between two samples is followed exactly, in a cut through the level. The grid
// only decides how fine a detail can be seen. Tiles are worked out apart from each other, and then stitched together.

#include "generate/generate.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "base/side_by_side.hpp"
#include "base/text.hpp"
#include "generate/advice.hpp"
#include "generate/mismatches.hpp"
#include "generate/patch.hpp"
#include "generate/tiles.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/islands.hpp"
#include "navmesh/topology.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace navcheck {
namespace generate {
namespace {

constexpr double smallest_island = 100 * 100;
constexpr double most_radius_cells = 400;

void require_sound_input(const GroundMesh& level, const ImportOptions& options) {
    if (!(options.cell_size_or_default() >= 1 && options.cell_size_or_default() <= largest_max_coord &&
          options.agent.height_or_default() > 0 && options.agent.radius_or_default() >= 0 &&
          options.agent.step_or_default() >= 0 && options.agent.slope_or_default() >= 0)) {
        refuse(FailureKind::bad_value, "the cell size must be 1 or more, the agent's height positive, and its radius, "
                                       "step and slope not negative");
    }
    if (options.agent.radius_or_default() > most_radius_cells * options.cell_size_or_default()) {
        refuse(FailureKind::limit, "--agent-radius may be at most {} cells; --cell-size {} would fit",
               most_radius_cells, number_text(std::ceil(options.agent.radius_or_default() / most_radius_cells)));
    }
    // Higher up, a float cannot tell heights a unit apart.
    const auto is_near = [](const Vertex& at) { return in_range(at, largest_max_coord / 2) && std::abs(at.z) <= 1e7F; };
    if (!std::ranges::all_of(level.vertices(), is_near)) {
        refuse(FailureKind::limit, "the level lies too far out for --generate; use a smaller --scale, or --offset");
    }
}

struct FoundGround {
    Patch patch;
    /// For each tile.
    std::vector<std::vector<Probe>> probes;
};

/// The result does not depend on how many threads there are.
template <class Work>
void share_out(std::size_t count, const ImportOptions& options, Work work) {
    std::atomic<std::size_t> started = 0;
    std::atomic<std::size_t> finished = 0;
    const Progress progress = options.progress.begin("generating");
    const auto take_tiles = [&] {
        try {
            for (std::size_t index = started++; index < count; index = started++) {
                work(index);
                progress.count(++finished, count);
            }
        } catch (...) {
            started = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    const std::size_t threads =
        std::min<std::size_t>(count, options.threads != 0 ? options.threads : std::thread::hardware_concurrency());
    while (helpers.size() + 1 < threads) {
        // If the system has no thread to give, the work is deferred, and finds nothing left to do.
        helpers.push_back(std::async(on_a_thread_if_any, take_tiles));
    }
    take_tiles();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

FoundGround find_ground(const Scenery& scenery, const ImportOptions& options) {
    const Tiling tiling =
        tiles_of(scenery, longest_bridge + 4 + static_cast<std::int64_t>(scenery.margin / scenery.cell), options);
    std::vector<Patch> patches(tiling.tiles.size());
    FoundGround ground{{}, std::vector<std::vector<Probe>>(tiling.tiles.size())};
    std::atomic<std::size_t> faces = 0;
    share_out(tiling.tiles.size(), options, [&](std::size_t index) {
        const Tile& tile = tiling.tiles[index];
        const Window window{tile.window, scenery.cell};
        const Columns columns{scenery, window, tile.faces};
        Lattice lattice{scenery, window};
        find_floors(lattice, columns);
        erode(lattice, columns, scenery.margin);
        ground.probes[index] = probes_of(lattice, tile.lines);
        Patch patch = triangulate_cells(lattice, tile.lines);
        simplify(patch, lattice, tile.lines);
        patches[index].append(patch);
        require_within_limit(faces += patches[index].sources.size(), "faces");
    });
    for (Patch& patch : patches) {
        ground.patch.append(std::exchange(patch, {}));
    }
    stitch(ground.patch, scenery, tiling.cells);
    return ground;
}

GroundMesh ground_of(const Patch& patch, const Scenery& scenery) {
    GroundMesh mesh = mesh_of(patch);
    for (const FaceId face : patch.face_ids()) {
        mesh.set_attribute(face, FaceAttribute::surface_type, scenery.type_of(patch.sources[face.index()]));
    }
    return mesh;
}

Patch without_small_islands(Patch patch, const Islands& islands) {
    std::vector<double> areas(islands.count);
    for (const HalfEdgeId edge : patch.half_edge_ids()) {
        double& area = areas[islands.of_face[face_of(edge).index()]];
        area += area_from_above(patch.triangle(edge)) / 3;
        // The strip along its outline that an island has lost counts too, so that one of just this size stays.
        area += patch.twin(edge) ? 0 : 4 * distance_from_above(patch.at(edge), patch.at(next(edge)));
    }
    for (const FaceId face : patch.face_ids()) {
        if (areas[islands.of_face[face.index()]] < smallest_island) {
            patch.sources[face.index()] = {};
        }
    }
    Patch kept;
    kept.append(patch);
    return kept;
}

} // namespace
} // namespace generate

Draft generate_ground(const Draft& solid, const std::vector<bool>& walkable, const ImportOptions& options,
                      const std::function<std::string(std::size_t)>& name, ImportRecord& record,
                      std::vector<Finding>& findings) {
    using namespace generate;
    const std::optional<Message> stray =
        stray_faces_note(solid.mesh, [&](FaceId face) { return name(solid.polygons[face.index()]); });
    Result<Draft> made = guarded([&] {
        require_sound_input(solid.mesh, options);
        const Scenery scenery{solid, walkable, options};
        if (is_inside_out(scenery.shells(), scenery.headroom)) {
            refuse(FailureKind::bad_value,
                   "the level's solids are inside out, as after an export with the other handedness, so the ground "
                   "would lie on the undersides of its floors; {} --flip",
                   options.placement.or_defaults().flip ? "leave out" : "give");
        }
        FoundGround ground = find_ground(scenery, options);
        const GroundMesh whole = ground_of(ground.patch, scenery);
        const Links links{whole};
        const Islands islands = find_islands(whole, links);
        std::ranges::move(find_mismatches(detail::MeshAccess::view(whole, links), islands.of_face, ground.probes,
                                          {std::max(3.0, scenery.cell), scenery.step + 3}),
                          std::back_inserter(findings));
        const Patch kept = without_small_islands(std::move(ground.patch), islands);
        Draft draft{ground_of(kept, scenery), {}, {}};
        std::ranges::transform(kept.sources, std::back_inserter(draft.polygons),
                               [&](FaceId face) { return solid.polygons[face.index()]; });
        record.generation = {options.agent, options.cell_size_or_default()};
        record.notes.push_back(say("generated with cells of {}, for an agent {} high with radius {}, steps of {} and "
                                   "slopes of {} degrees; areas under {} are left out",
                                   Length{options.cell_size_or_default()}, Length{options.agent.height_or_default()},
                                   Length{options.agent.radius_or_default()}, Length{options.agent.step_or_default()},
                                   number_text(options.agent.slope_or_default()), Area{smallest_island}));
        if (std::optional<std::string> lid = lid_note(scenery, kept.sources)) {
            record.notes.emplace_back(std::move(*lid));
        }
        return draft;
    });
    if (!made) {
        refuse(made.failure().kind, "{}{}{}", made.failure().message, stray ? "; " : "", stray.value_or(""));
    }
    if (stray) {
        record.notes.push_back(*stray);
    }
    return std::move(*made);
}

} // namespace navcheck
