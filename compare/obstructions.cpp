// Each face of the level is clipped to the room that an agent needs over a face of the mesh, and what is left casts a
// shadow straight down. Within something taller than the agent there is no face at that height, so the inside of a
// solid is found apart: a face of it that points up is above the agent, and one that points down is below.

#include "compare/convex.hpp"
#include "compare/level_fit.hpp"
#include "compare/overlay.hpp"
#include "compare/patches.hpp"
#include "compare/work.hpp"
#include "generate/shells.hpp"
#include "navmesh/islands.hpp"

#include <map>
#include <numeric>

namespace navcheck::compare {
namespace {

/// Half the thickness of the shadow of an upright face.
constexpr double shadow_margin = 0.5;

/// The shadows that the faces of one shell cast from outside the agent's room.
struct ShellShadows {
    std::vector<Cutter> tops;
    std::vector<Cutter> bottoms;
    /// Its floors below and its ceilings above, between which it is hollow.
    std::vector<Cutter> floors;
    std::vector<Cutter> ceilings;
};

class ObstructionFinder {
public:
    ObstructionFinder(const LinkedMesh& level, const FitOptions& options, Work& work)
        : level_(level.mesh, Plates::Taking::solid), shells_(find_islands(level.mesh, level.links)),
          floor_(std::max(options.agent.step_or_default() + options.height_error / 4, options.lowest_obstacle)),
          ceiling_(std::max(options.agent.height_or_default() - options.height_error / 2,
                            std::midpoint(floor_, options.agent.height_or_default()))),
          work_(work), carver_(work.spender()), shapes_(shells_.count) {
        for (const PlateId plate : level_.all()) {
            shapes_[shells_.of_face[plate.index()]].add(level.mesh.triangle(level_.face(plate)), 0);
        }
    }

    /// For each face of the mesh, how much of it is inside a solid.
    [[nodiscard]] std::span<const double> buried_areas() const { return buried_areas_; }

    std::vector<Piece> find(const Plates& ground, const Progress& progress) {
        buried_areas_.assign(ground.size(), 0);
        const std::vector<PlateId> plates = ground.all();
        // A face of another storey matters only if the agent may be inside its shell, which takes a top and a bottom.
        const auto heights_of = [&](PlateId plate) {
            const generate::Shell& shell = shapes_[shells_.of_face[plate.index()]];
            return shell.has_two_sides() ? shell.box() : box_round(level_.corners(plate));
        };
        const Overlay overlay{
            ground, plates, level_, {0, std::max(floor_, ceiling_), 2 * shadow_margin, heights_of}, work_};
        for (std::size_t index = 0; index < plates.size(); ++index) {
            progress.count(index, plates.size());
            look_over(ground.corners(plates[index]), ground.face(plates[index]), overlay.near(index));
        }
        return std::move(found_);
    }

private:
    void look_over(const Facet& ground, FaceId face, std::span<const PlateId> near) {
        const Box heights = box_round(ground);
        std::vector<Cutter> in_the_way;
        std::map<std::uint32_t, ShellShadows> shells;
        for (const PlateId plate : near) {
            const Facet corners = level_.corners(plate);
            Polygon low{corners.begin(), corners.end()};
            Polygon between = split_off(low, under(ground, floor_));
            const Polygon high = split_off(between, under(ground, ceiling_));
            // Just beside a steep face, its plane is far from any ground.
            split_off(between, {heights.min + Point{0, 0, floor_}, {0, 0, -1}});
            split_off(between, {heights.max + Point{0, 0, ceiling_}, {0, 0, 1}});
            if (!between.empty()) {
                in_the_way.push_back(column_round(corners_of(between), shadow_margin, plate.index()));
            }
            const double upwards = polygon_area(corners);
            ShellShadows& shell = shells[shells_.of_face[plate.index()]];
            if (!high.empty() && upwards != 0) {
                (upwards > 0 ? shell.tops : shell.ceilings).push_back(column_round(corners_of(high), 0, plate.index()));
            }
            if (!low.empty() && upwards != 0) {
                (upwards < 0 ? shell.bottoms : shell.floors).push_back(column_round(corners_of(low), 0, plate.index()));
            }
        }
        std::vector<Piece> clear = take_covered({piece_of(ground, face)}, in_the_way, found_);
        const std::size_t first_buried = found_.size();
        // The inside of a closed room is a shell of its own, whose faces point inwards.
        std::vector<std::uint32_t> rooms;
        for (const auto& [number, shell] : shells) {
            if (!shell.floors.empty() && !shell.ceilings.empty() && shapes_[number].volume() < 0) {
                rooms.push_back(number);
            }
        }
        for (const auto& [number, shell] : shells) {
            if (shell.tops.empty() || shell.bottoms.empty()) {
                continue;
            }
            std::vector<Piece> over_bottom;
            std::vector<Piece> hollow;
            clear = take_covered(clear, shell.bottoms, over_bottom);
            over_bottom = take_covered(take_covered(over_bottom, shell.floors, hollow), shell.ceilings, hollow);
            for (const std::uint32_t room : rooms) {
                if (room != number && shapes_[number].encloses(shapes_[room])) {
                    std::vector<Piece> over_floor;
                    over_bottom = take_covered(over_bottom, shells.at(room).floors, over_floor);
                    std::ranges::move(take_covered(over_floor, shells.at(room).ceilings, hollow),
                                      std::back_inserter(over_bottom));
                }
            }
            std::ranges::move(take_covered(over_bottom, shell.tops, found_), std::back_inserter(clear));
            std::ranges::move(hollow, std::back_inserter(clear));
        }
        for (const Piece& piece : std::span{found_}.subspan(first_buried)) {
            buried_areas_[face.index()] += polygon_area(piece.corners);
        }
    }

    /// Adds to `covered` what the cutters cover, and returns the rest.
    std::vector<Piece> take_covered(const std::vector<Piece>& pieces, std::span<const Cutter> cutters,
                                    std::vector<Piece>& covered) {
        std::vector<Piece> rest;
        for (const Piece& piece : pieces) {
            carver_.carve(piece.corners, cutters, [&](Corners part, const Cutter* cutter) {
                (cutter != nullptr ? covered : rest)
                    .push_back(piece_of(part, piece.face, cutter != nullptr ? FaceId{cutter->tag} : FaceId{}));
            });
        }
        return rest;
    }

    Plates level_;
    Islands shells_;
    /// The room that must be clear, as heights over the mesh.
    double floor_;
    double ceiling_;
    Work& work_;
    Carver carver_;
    std::vector<generate::Shell> shapes_;
    std::vector<Piece> found_;
    std::vector<double> buried_areas_;
};

void drop_buried_islands(const LinkedMesh& mesh, const Plates& ground, std::span<const double> buried_areas,
                         std::vector<Piece>& pieces) {
    constexpr double least_buried_share = 0.9;
    const Islands islands = find_islands(mesh.mesh, mesh.links);
    std::vector<double> excess(islands.count);
    for (const PlateId plate : ground.all()) {
        excess[islands.of_face[plate.index()]] +=
            buried_areas[plate.index()] - least_buried_share * polygon_area(ground.corners(plate));
    }
    std::erase_if(pieces, [&](const Piece& piece) { return excess[islands.of_face[piece.face.index()]] > 0; });
}

} // namespace

std::vector<Patch> obstructed(const LinkedMesh& mesh, const LinkedMesh& level, const FitOptions& options) {
    Work work{options.max_work, mesh.mesh.face_count() + level.mesh.face_count()};
    const Plates ground{mesh.mesh, Plates::Taking::ground};
    std::vector<Border> walls;
    for (const HalfEdgeId edge : mesh.mesh.half_edge_ids()) {
        if (!mesh.links.twin(edge) && ground.has(PlateId{face_of(edge).index()})) {
            walls.push_back({to_point(mesh.mesh.corner(edge)), to_point(mesh.mesh.corner(next(edge)))});
        }
    }
    ObstructionFinder finder{level, options, work};
    std::vector<Piece> pieces = finder.find(ground, options.progress.part(0, 0.9));
    if (options.is_baked) {
        drop_buried_islands(mesh, ground, finder.buried_areas(), pieces);
    }
    // A thin wall across a room is a fault, so it is not strips that are ignored, but the mesh's own border.
    return Patcher{options.agent.step_or_default(), work}.away_from(walls, options.tolerance / 2 + 2 * shadow_margin,
                                                                    std::move(pieces));
}

} // namespace navcheck::compare
