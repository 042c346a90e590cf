#include "base/text.hpp"
#include "formats/patching/steps.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <set>

namespace navcheck::patching {

void drop_polygon_islands(Editor& editor, PolygonId start, const RepairOptions& options, PatchLog& log) {
    const PolygonMesh& mesh = editor.mesh;
    DisjointSets islands = polygon_islands(mesh);
    const auto island_of = [&](PolygonId polygon) { return islands.find(polygon.index()); };
    // These are for the first polygon of each island.
    std::vector<double> areas(mesh.states.size());
    for (const PolygonId polygon : mesh.polygon_ids()) {
        areas[island_of(polygon)] +=
            mesh.is_ground(polygon) ? std::abs(signed_area(mesh, polygon)) * mesh.placement.scale * mesh.placement.scale
                                    : 0;
    }
    std::multimap<std::uint32_t, std::uint32_t> ways;
    for (const Link& link : mesh.links) {
        ways.emplace(island_of(link.from_polygon), island_of(link.to_polygon));
        if (link.both_ways) {
            ways.emplace(island_of(link.to_polygon), island_of(link.from_polygon));
        }
    }
    std::vector<bool> is_reached(areas.size());
    const std::uint32_t main =
        start ? island_of(start) : static_cast<std::uint32_t>(std::ranges::max_element(areas) - areas.begin());
    std::vector<std::uint32_t> layers(areas.size());
    std::ranges::for_each(mesh.polygon_ids(),
                          [&](PolygonId polygon) { layers[island_of(polygon)] |= layers_of(mesh, polygon); });
    std::vector waiting{main};
    while (!waiting.empty()) {
        const std::uint32_t island = waiting.back();
        waiting.pop_back();
        for (auto [way, last] = ways.equal_range(island); way != last && !is_reached[island]; ++way) {
            waiting.push_back(way->second);
        }
        is_reached[island] = true;
    }
    // A mesh on other layers or on another map is for another agent, and was never meant to be reached.
    const auto is_unwanted = [&](PolygonId polygon) {
        return mesh.is_ground(polygon) && (layers[island_of(polygon)] & layers[main]) != 0 &&
               mesh.group(polygon).map == mesh.group(PolygonId{main}).map && !is_reached[island_of(polygon)] &&
               (options.drop_islands || areas[island_of(polygon)] < options.min_area);
    };
    // A mesh that regions share keeps what any of them needs, and then that island stays whole in the others too.
    DisjointSets fates = islands;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (editor.store_of(polygon) != nullptr) {
            fates.unite(polygon.index(), editor.piece_for(polygon).index());
        }
    }
    std::vector<bool> is_kept(areas.size());
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (!is_unwanted(polygon) || editor.store_of(polygon) == nullptr) {
            is_kept[fates.find(polygon.index())] = true;
        }
    }

    std::set<std::uint32_t> laid_with_tiles;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (mesh.group(polygon).kind == PolygonGroup::Kind::cell && is_unwanted(polygon) &&
            laid_with_tiles.insert(island_of(polygon)).second) {
            log.refuse("tile-cells", polygon,
                       "the island at {} is laid with tiles, which other cells may have; erase its cells in the editor",
                       log.name(polygon));
        }
    }

    std::map<std::uint32_t, std::size_t> sizes;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (!is_kept[fates.find(polygon.index())]) {

            ++sizes[island_of(polygon)];
            editor.drop(polygon);
        }
    }
    for (const auto& [island, size] : sizes) {
        log.change("drop-island", PolygonId{island}, "dropped the island of {} at {}, with an area of {}",
                   count_text(size, "polygon"), log.name(PolygonId{island}), Area{areas[island]});
    }
}

} // namespace navcheck::patching
