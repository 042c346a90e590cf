#include "compare/convex.hpp"
#include "compare/level_fit.hpp"
#include "compare/overlay.hpp"
#include "compare/patches.hpp"
#include "compare/work.hpp"
#include "generate/scenery.hpp"
#include "navmesh/islands.hpp"

namespace navcheck::compare {
namespace {

/// Calls `take(face, part, is_covered)` for all of the ground.
template <class Take>
void carve_by_cover(const Plates& ground, const Plates& cover, const FitOptions& options, Work& work,
                    const Progress& progress, Take take) {
    const double reach = options.agent.step_or_default() + options.height_error;
    const std::vector<PlateId> plates = ground.all();
    const Overlay overlay{ground, plates, cover, {reach, reach}, work};
    Carver carver{work.spender()};
    std::vector<Cutter> cutters;
    for (std::size_t index = 0; index < plates.size(); ++index) {
        progress.count(index, plates.size());
        cutters.clear();
        std::ranges::transform(overlay.near(index), std::back_inserter(cutters), [&](PlateId other) {
            return slab_round(cover.corners(other), reach, reach, other.index());
        });
        carver.carve(ground.corners(plates[index]), cutters, [&](Corners part, const Cutter* cutter) {
            take(ground.face(plates[index]), part, cutter != nullptr);
        });
    }
}

/// Rounding x and y to whole units tilts a face the more, the narrower it is.
bool may_be_walkable(const Triangle& corners, double max_slope) {
    const Point normal = normal_of(corners);
    const double width = normal.z / longest_side(corners);
    return normal.z > 0 && slope_degrees({normal.x, normal.y, normal.z * (1 + 1 / width)}) <= max_slope;
}

/// For each face of the level. They are those of `--generate`, so a ridge that is lower than a step is among them.
std::vector<bool> floors_among(const GroundMesh& level, const Plates& with_area, const FitOptions& options) {
    Draft draft{{}, {}, {}};
    std::ranges::for_each(level.vertices(), [&](const Vertex& at) { draft.mesh.add_vertex(at); });
    std::vector<bool> is_floor(level.face_count());
    for (const PlateId plate : with_area.all()) {
        const auto [a, b, c] = half_edges(with_area.face(plate));
        draft.mesh.add_face({level.start(a), level.start(b), level.start(c)});
        draft.polygons.push_back(plate.index());
        is_floor[plate.index()] =
            may_be_walkable(level.triangle(with_area.face(plate)), options.agent.slope_or_default());
    }
    const generate::Scenery scenery{draft, is_floor, {.agent = options.agent}};
    for (const FaceId face : draft.mesh.face_ids()) {
        if (scenery.facts(face).is_low_facet) {
            is_floor[draft.polygons[face.index()]] = true;
        }
    }
    return is_floor;
}

} // namespace

std::vector<Patch> without_floor(const GroundMesh& mesh, const GroundMesh& level, const FitOptions& options) {
    Work work{options.max_work, mesh.face_count() + level.face_count()};
    const Plates ground{mesh, Plates::Taking::ground};
    Plates floors{level, Plates::Taking::ground};
    Plates slopes{level, Plates::Taking::ground};
    const std::vector<bool> is_floor = floors_among(level, floors, options);
    for (const PlateId plate : floors.all()) {
        const Triangle corners = level.triangle(floors.face(plate));
        if (!is_floor[plate.index()]) {
            floors.remove(plate);
        }
        if (floors.has(plate) || cross(corners) > 0) {
            slopes.remove(plate);
        }
    }
    Plates floorless{mesh, Plates::Taking::none};
    carve_by_cover(ground, floors, options, work, options.progress.part(0.1, 0.8),
                   [&](FaceId face, Corners part, bool is_covered) {
                       if (!is_covered) {
                           floorless.add(face, part);
                       }
                   });
    std::vector<Piece> on_slopes;
    std::vector<Piece> in_the_air;
    carve_by_cover(floorless, slopes, options, work, options.progress.part(0.8, 0.9),
                   [&](FaceId face, Corners part, bool is_covered) {
                       (is_covered ? on_slopes : in_the_air).push_back(piece_of(part, face));
                   });
    // A slope that is too steep to walk on may still be low enough to step over.
    const double widest_kerb =
        options.agent.step_or_default() /
        std::tan(std::clamp(options.agent.slope_or_default(), 10.0, 89.0) * std::numbers::pi / 180);
    Patcher patcher{options.agent.step_or_default(), work};
    std::vector<Patch> patches = patcher.wider_than(options.widest_hole, std::move(in_the_air));
    std::ranges::move(patcher.wider_than(options.tolerance + widest_kerb, std::move(on_slopes)),
                      std::back_inserter(patches));
    return patches;
}

std::vector<Patch> missed_floor(const GroundMesh& mesh, const LinkedMesh& floor, const FitOptions& options) {
    Work work{options.max_work, mesh.face_count() + floor.mesh.face_count()};
    const Islands islands = find_islands(floor.mesh, floor.links);
    std::vector<double> meshed_areas(islands.count);
    std::vector<Piece> left_out;
    carve_by_cover({floor.mesh, Plates::Taking::ground}, {mesh, Plates::Taking::ground}, options, work,
                   options.progress.part(0, 0.7), [&](FaceId face, Corners part, bool is_covered) {
                       if (is_covered) {
                           meshed_areas[islands.of_face[face.index()]] += polygon_area(part);
                       } else {
                           left_out.push_back(piece_of(part, face));
                       }
                   });
    // A roof, or the top of a wall, cannot be walked to from the mesh.
    std::erase_if(left_out, [&](const Piece& piece) {
        return meshed_areas[islands.of_face[piece.face.index()]] <= options.tolerance * options.tolerance;
    });
    return Patcher{options.agent.step_or_default(), work}.wider_than(options.tolerance, std::move(left_out));
}

} // namespace navcheck::compare
