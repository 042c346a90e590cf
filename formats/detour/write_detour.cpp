#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/detour/detour.hpp"
#include "formats/detour/tiling.hpp"
#include "navmesh/one_way.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <set>

namespace navcheck::tiling {
namespace {

dtMeshHeader header_of(const DetourTile& tile) {
    dtMeshHeader header{};
    std::memcpy(&header, tile.bytes.data(), sizeof header);
    return header;
}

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

DetourTiles as_one_tile(const Job& job) {
    std::vector<Piece> pieces;
    std::ranges::transform(job.mesh.face_ids(), std::back_inserter(pieces),
                           [&](FaceId face) { return whole_face(job.mesh, face); });
    std::vector<std::uint32_t> links(job.links.size());
    std::iota(links.begin(), links.end(), 0U);
    DetourTiles set{.max_tiles = 1,
                    .max_polygons = static_cast<std::int32_t>(std::bit_ceil(pieces.size() + links.size()))};
    set.tiles.push_back(create_tile(job, {.climb = std::max(job.options.agent.step_or_default(), 1.0)}, pieces, links));
    const dtMeshHeader header = header_of(set.tiles.front());
    for (std::size_t axis = 0; axis < 3; ++axis) {
        set.origin[axis] = header.bmin[axis];
        set.tile_size = std::max(set.tile_size, header.bmax[axis] - header.bmin[axis]);
    }
    return set;
}

DetourTiles as_tiles(const Job& job) {
    const TilePlan plan = plan_tiles(job);
    DetourTiles set{job.world(plan.grid.origin), job.scaled(plan.grid.size),
                    static_cast<std::int32_t>(std::bit_ceil(plan.cells.size()))};
    std::size_t widened = 0;
    std::size_t lowered = 0;
    std::vector<Piece> pieces;
    for (const auto& [cell, contents] : plan.cells) {
        pieces.clear();
        for (const FaceId face : contents.faces) {
            pieces.push_back(plan.grid.clip(job.mesh, face, cell));
        }
        widened += widen_crossings(job, plan.grid, cell, pieces);
        const double climb = safe_climb(job, pieces);
        lowered += climb < job.options.agent.step_or_default() ? 1U : 0U;
        set.tiles.push_back(create_tile(job, {cell, plan.grid, climb}, pieces, contents.links));
        const auto stored = static_cast<std::uint32_t>(header_of(set.tiles.back()).polyCount);
        set.max_polygons = std::max(set.max_polygons, static_cast<std::int32_t>(std::bit_ceil(stored)));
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
    return set;
}

std::string file_of(const DetourTiles& set) {
    const dtNavMeshParams layout = layout_of(set);
    // An empty mesh with these limits knows how references are packed.
    dtNavMesh numbering;
    numbering.init(&layout);
    constexpr std::size_t magic = 0x4d534554;
    std::string file;
    for (const std::size_t word : {magic, std::size_t{1}, set.tiles.size()}) {
        append_little_endian(file, word, 4);
    }
    file.append(reinterpret_cast<const char*>(&layout), sizeof layout);
    for (unsigned slot = 0; slot < set.tiles.size(); ++slot) {
        append_little_endian(file, numbering.encodePolyId(1, slot, 0), sizeof(dtTileRef));
        append_little_endian(file, set.tiles[slot].bytes.size(), 4);
        file += set.tiles[slot].bytes;
    }
    return file;
}

} // namespace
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
        const std::vector<Link> each_way = one_way_links(links);
        const tiling::Job job{mesh, each_way, options};
        DetourTiles set =
            !options.tile_size && tiling::fits_one_tile(job) ? tiling::as_one_tile(job) : tiling::as_tiles(job);
        tiling::prove_links(job, set);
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
