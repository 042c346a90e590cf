// Checking a Detour set in memory, beside Detour's own loading of it.

#include "compare.hpp"
#include "formats/detour/detour.hpp"
#include "levels.hpp"

#include <navcheck/detour.hpp>
#include <navcheck/load.hpp>
#include <navcheck/run.hpp>

#include <DetourNavMesh.h>
#include <fmt/format.h>

namespace {

using namespace navcheck;

void beside_add_tile(const HalfEdgeMesh& mesh, std::int32_t tile_size) {
    DetourTiles set = *build_detour_tiles(mesh, {}, {.tile_size = tile_size});
    const Source file = Source::from_string(write_detour(mesh, {}, {.tile_size = tile_size})->bytes);
    std::size_t polygons = 0;
    for (const DetourTile& tile : set.tiles) {
        polygons += tile.faces.size();
    }
    const auto check = [&] {
        if (run(file, {.validation = {.rules = RuleSet::errors()}}).exit_code != ExitCode::success) {
            throw std::runtime_error{"the set has errors"};
        }
    };
    const auto add_tiles = [&] {
        const dtNavMeshParams layout{{}, set.tile_size, set.tile_size, set.max_tiles, set.max_polygons};
        dtNavMesh loaded;
        loaded.init(&layout);
        for (DetourTile& tile : set.tiles) {
            if (dtStatusFailed(loaded.addTile(reinterpret_cast<unsigned char*>(tile.bytes.data()),
                                              static_cast<int>(tile.bytes.size()), 0, 0, nullptr))) {
                throw std::runtime_error{"Detour refuses a tile"};
            }
        }
    };
    bench::compare(fmt::format("{} polygons in {} tiles, errors only", polygons, set.tiles.size()), check, "`addTile`",
                   add_tiles, 1, 5);
}

} // namespace

int main() {
    fmt::print("| work | navcheck | compared with | ratio (target) |\n|---|---|---|---|\n");
    // Borders cut faces, and smaller tiles cut more.
    for (const auto& [faces, tile_size] : {std::pair{620'000U, 400}, std::pair{880'000U, 1600}}) {
        const Loaded level = load({bench::make_level(faces, 1)});
        beside_add_tile(level.mesh(), tile_size);
    }
}
