#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/detour/detour.hpp"
#include "formats/detour/tiling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <numeric>
#include <set>

namespace navcheck::tiling {
namespace {

/// The tiles so far, and the faces and links that they store.
struct GrowingSet {
    DetourTiles set;
    std::vector<FaceId> faces{};
    std::vector<std::uint32_t> stored_links{};

    void add(MadeTile tile) {
        set.max_polygons =
            std::max(set.max_polygons, static_cast<std::int32_t>(std::bit_ceil(tile.data.polygons.size())));
        stored_links.insert(stored_links.end(), tile.stored_links.begin(), tile.stored_links.end());
        faces.insert(faces.end(), tile.faces.begin(), tile.faces.end());
        const Cell cell{tile.data.x, tile.data.y};
        set.tiles.push_back({cell.x, cell.y, encode_tile(std::move(tile.data)), std::move(tile.ground_faces)});
    }
};

bool fits_one_tile(const Job& job) {
    if (job.mesh.face_count() + job.links.size() > most_tile_polygons) {
        return false;
    }
    std::set<std::pair<VertexId, float>> vertices;
    for (const HalfEdgeId corner : job.mesh.half_edge_ids()) {
        vertices.emplace(job.mesh.start(corner), job.mesh.corner(corner).z);
    }
    return vertices.size() + 2 * job.links.size() <= most_tile_vertices;
}

std::optional<GrowingSet> as_one_tile(const Job& job) {
    std::vector<Piece> pieces;
    for (const FaceId face : job.mesh.face_ids()) {
        if (job.paving.leads(face)) {
            pieces.push_back(whole_face(job, face));
        }
    }
    std::vector<std::uint32_t> links(job.links.size());
    std::iota(links.begin(), links.end(), 0U);
    std::optional<MadeTile> tile =
        create_tile(job, {.climb = std::max(job.options.agent.step_or_default(), 1.0)}, pieces, links);
    if (!tile) {
        return std::nullopt;
    }
    GrowingSet grown{{.origin = tile->data.low, .max_tiles = 1}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        grown.set.tile_size = std::max(grown.set.tile_size, tile->data.high[axis] - tile->data.low[axis]);
    }
    grown.add(std::move(*tile));
    return grown;
}

std::optional<GrowingSet> as_tiles(const Job& job) {
    const TilePlan plan = plan_tiles(job);
    GrowingSet grown{{job.world(plan.grid.origin), job.scaled(plan.grid.size),
                      static_cast<std::int32_t>(std::bit_ceil(plan.cells.size()))}};
    DetourTiles& set = grown.set;
    std::size_t widened = 0;
    std::size_t lowered = 0;
    std::vector<Piece> pieces;
    for (const auto& [cell, contents] : plan.cells) {
        pieces.clear();
        for (const FaceId face : contents.faces) {
            pieces.push_back(plan.grid.clip(job, face, cell));
        }
        widened += widen_crossings(job, plan.grid, cell, pieces);
        const double climb = safe_climb(job, pieces);
        lowered += climb < job.options.agent.step_or_default() ? 1U : 0U;
        std::optional<MadeTile> tile = create_tile(job, {cell, plan.grid, climb}, pieces, contents.links);
        if (!tile) {
            return std::nullopt;
        }
        grown.add(std::move(*tile));
    }
    if (!job.options.tile_size) {
        set.notes.push_back(say("one Detour tile cannot hold the mesh, so it is in {} with a --tile-size of {}",
                                count_text(set.tiles.size(), "tile"), plan.grid.size));
    }
    if (widened != 0) {
        set.notes.push_back(say("widened {} of tile borders to {:.2g} units, the least that Detour links",
                                count_text(widened, "crossing"), 0.021 * job.options.scale));
    }
    if (lowered != 0) {
        set.notes.push_back(
            say("lowered the climb of {}, or Detour would link floors over one another", count_text(lowered, "tile")));
    }
    return grown;
}

/// Nothing if a polygon has more heights than its detail mesh holds.
std::optional<DetourTiles> proven_tiles(const Job& job) {
    std::optional<GrowingSet> grown = !job.options.tile_size && fits_one_tile(job) ? as_one_tile(job) : as_tiles(job);
    if (!grown) {
        return std::nullopt;
    }
    prove_links(job, grown->faces, grown->stored_links, grown->set);
    return std::move(grown->set);
}

DetourTiles tiles_for(const HalfEdgeMesh& mesh, std::span<const Link> links, const DetourOptions& options) {
    if (options.generated_cell) {
        const std::vector<float> leeways = generate::height_leeways(mesh, *options.generated_cell);
        // A detail mesh holds about 130 vertices, some of which lie on its sides. How many it needs shows only in
        // trying.
        for (const double most_vertices : {90, 65, 45, 25, 10, 3}) {
            const generate::FloorPlan plan{mesh, usual_most_corners, most_vertices};
            const DetailedGround ground{mesh, plan, leeways};
            if (std::optional<DetourTiles> set = proven_tiles({plan.mesh(), plan.paving(), links, options, &ground})) {
                return std::move(*set);
            }
        }
    }
    return proven_tiles({mesh, {}, links, options}).value();
}

} // namespace

std::string file_of(const DetourTiles& set) {
    std::string file = "TESM";
    const auto put = [&](std::size_t word) { append_little_endian(file, word, 4); };
    put(1);
    put(set.tiles.size());
    for (const float number : {set.origin[0], set.origin[1], set.origin[2], set.tile_size, set.tile_size}) {
        put(std::bit_cast<std::uint32_t>(number));
    }
    const auto tile_slots = static_cast<std::size_t>(set.max_tiles);
    const auto polygon_slots = static_cast<std::size_t>(set.max_polygons);
    put(tile_slots);
    put(polygon_slots);
    for (std::size_t slot = 0; slot < set.tiles.size(); ++slot) {
        // Both limits are powers of two. A reference has a salt of 1, then the tile's slot, then polygon 0.
        put((tile_slots + slot) * polygon_slots);
        put(set.tiles[slot].bytes.size());
        file += set.tiles[slot].bytes;
    }
    return file;
}

} // namespace navcheck::tiling

namespace navcheck {

Result<DetourTiles> build_detour_tiles(const HalfEdgeMesh& mesh, std::span<const Link> links,
                                       const DetourOptions& options) {
    return guarded([&] {
        if (mesh.face_count() == 0 || options.tile_size.value_or(1) <= 0 ||
            !(options.scale > 0 && std::isfinite(options.scale) && is_finite(options.offset))) {
            refuse(FailureKind::bad_value,
                   "Detour needs a valid mesh, a positive scale and size of tile, and a finite offset");
        }
        if (!(options.generated_cell.value_or(1) >= 1)) {
            refuse(FailureKind::bad_value, "the cells of generated ground are 1 or more");
        }
        DetourTiles set = tiling::tiles_for(mesh, links, options);
        if (const auto costly = std::ranges::count_if(links, [](const Link& link) { return link.penalty != 0; });
            costly != 0) {
            set.notes.push_back(say("left behind the penalty of {}, which Detour cannot hold",
                                    count_text(static_cast<std::size_t>(costly), "off-mesh connection")));
        }
        return set;
    });
}

Result<Encoded> write_detour(const HalfEdgeMesh& mesh, std::span<const Link> links, const DetourOptions& options) {
    return guarded([&] {
        DetourTiles set = value_or_refuse(build_detour_tiles(mesh, links, options));
        return Encoded{tiling::file_of(set), std::move(set.notes)};
    });
}

} // namespace navcheck
