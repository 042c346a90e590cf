// Polygons that Recast made for another engine go into Detour's tiles as they are. They keep their tiles if Detour
// links those as they were linked. Otherwise they go into one, where nothing is left to Detour's own tests but the ends
// of links. Either way the set is read back and held against the polygons.

#include "formats/detour/repack.hpp"
#include "base/text.hpp"
#include "formats/detour/detail_mesh.hpp"
#include "formats/detour/detour.hpp"
#include "formats/detour/tile.hpp"
#include "formats/detour/tiling.hpp"
#include "formats/polygons/carve.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <bit>
#include <set>

namespace navcheck {
namespace {

/// Detour has 16 flags, so the layers from the 16th on share the last.
std::uint16_t detour_flags(std::uint32_t layers) {
    return static_cast<std::uint16_t>(layers > UINT16_MAX ? layers | 0x8000U : layers);
}

class Repacker {
public:
    /// `links` lie between the mesh's polygons. Without squares, there is one tile.
    Repacker(const PolygonMesh& mesh, std::span<const Link> links, const TileSquares* squares,
             const DetourOptions& options, bool mirrors)
        : mesh_(mesh), links_(links), squares_(squares), options_(options),
          output_{.scale = options.scale, .offset = options.offset, .mirror = mirrors},
          is_reversed_(mesh.placement.mirror != mirrors), homes_(mesh.states.size()), is_portal_(mesh.corners.size()) {
        std::ranges::for_each(mesh.contacts,
                              [&](const EdgeContact& contact) { is_portal_[contact.from.index()] = true; });
    }

    /// Nothing if Detour cannot hold it so, or would connect it otherwise.
    std::optional<std::string> run() {
        std::vector<std::vector<PolygonId>> contents(1);
        for (const PolygonId polygon : mesh_.polygon_ids()) {
            if (!mesh_.is_ground(polygon)) {
                continue;
            }
            if (squares_ != nullptr && !contents.back().empty() &&
                &mesh_.group(polygon) != &mesh_.group(contents.back().back())) {
                contents.emplace_back();
            }
            homes_[polygon.index()] = {contents.size() - 1, contents.back().size()};
            contents.back().push_back(polygon);
        }
        if (contents.front().empty() ||
            !std::ranges::all_of(contents, [&](const auto& polygons) { return add_tile(polygons); })) {
            return std::nullopt;
        }
        DetourTiles set = lay_out();
        for (std::uint32_t number = 0; number < links_.size(); ++number) {
            add_connection(number);
        }
        set.max_tiles = static_cast<std::int32_t>(std::bit_ceil(tiles_.size()));
        for (TileData& tile : tiles_) {
            if (tile.polygons.size() > most_tile_polygons || tile.vertices.size() > most_tile_vertices) {
                return std::nullopt;
            }
            set.max_polygons =
                std::max(set.max_polygons, static_cast<std::int32_t>(std::bit_ceil(tile.polygons.size())));
            const tiling::Cell cell{tile.x, tile.y};
            set.tiles.push_back({cell.x, cell.y, encode_tile(std::move(tile))});
        }
        std::string file = tiling::file_of(set);
        const Source source = Source::from_view(std::as_bytes(std::span{file}));
        const Result<PolygonFile> loaded = guarded([&] { return read_detour({&source, 1}, {}); });
        return loaded && is_connected_alike(*loaded) ? std::optional{std::move(file)} : std::nullopt;
    }

private:
    /// A polygon's tile, and its number there.
    struct Home {
        std::size_t tile = 0;
        std::size_t number = 0;
    };

    [[nodiscard]] Point placed(const Point& own) const {
        return to_source_units(output_, to_mesh_units(mesh_.placement, own));
    }
    [[nodiscard]] float scaled(double length) const { return static_cast<float>(length / options_.scale); }

    [[nodiscard]] std::uint16_t neighbour_at(PolygonEdgeId edge) const {
        if (const PolygonEdgeId twin = mesh_.twin(edge); twin && mesh_.is_ground(mesh_.owner(twin))) {
            return static_cast<std::uint16_t>(homes_[mesh_.owner(twin).index()].number + 1);
        }
        const Point start = placed(mesh_.start(edge));
        const Point end = placed(mesh_.end(edge));
        const std::optional<unsigned> side = is_reversed_ ? side_faced(end, start) : side_faced(start, end);
        return is_portal_[edge.index()] && side ? static_cast<std::uint16_t>(portal_bit | *side) : 0;
    }

    /// A mirror would turn each polygon over, so its corners are then listed backwards, from the same first.
    void add_polygon(PolygonId id, std::map<Float3, std::size_t>& numbers, TileData& tile) const {
        const std::uint32_t size = mesh_.size(id);
        const auto turned = [&](std::uint32_t k) { return is_reversed_ && k < size ? (size - k) % size : k; };
        TilePolygon& polygon = tile.polygons.emplace_back();
        polygon.size = static_cast<std::uint8_t>(size);
        polygon.flags = detour_flags(mesh_.flags[id.index()]);
        polygon.area_and_type = mesh_.areas[id.index()];
        for (std::uint32_t k = 0; k < size; ++k) {
            const auto [vertex, is_new] =
                numbers.try_emplace(as_float3(placed(mesh_.start(mesh_.edge(id, turned(k))))), numbers.size());
            if (is_new) {
                tile.vertices.push_back(vertex->first);
            }
            polygon.corners.push_back(static_cast<std::uint16_t>(vertex->second));
            polygon.neighbours.push_back(neighbour_at(mesh_.edge(id, is_reversed_ ? size - 1 - k : k)));
        }
        DetailMesh detail = detail_mesh_of(mesh_, id);
        std::vector<Float3> own;
        std::ranges::transform(std::span{detail.points}.subspan(size), std::back_inserter(own),
                               [&](const Point& at) { return as_float3(placed(at)); });
        for (TileDetailTriangle& triple :
             is_reversed_ ? std::span{detail.triangles} : std::span<TileDetailTriangle>{}) {
            const auto corner = [&](std::size_t k) { return static_cast<std::uint8_t>(turned(triple[k])); };
            const unsigned marks = triple[3];
            triple = {corner(0), corner(2), corner(1),
                      static_cast<std::uint8_t>(marks >> 4U | (marks & 4U) | (marks & 1U) << 4U)};
        }
        tile.add_detail(own, detail.triangles);
    }

    bool add_tile(std::span<const PolygonId> polygons) {
        if (polygons.size() > most_tile_polygons) {
            return false;
        }
        TileData& tile = tiles_.emplace_back(TileData{.agent_height = scaled(options_.agent.height_or_default()),
                                                      .agent_radius = scaled(options_.agent.radius_or_default()),
                                                      .climb = scaled(options_.agent.step_or_default())});
        std::map<Float3, std::size_t> numbers;
        Box box = box_with_detail(mesh_, polygons.front());
        for (const PolygonId polygon : polygons) {
            add_polygon(polygon, numbers, tile);
            box.include(box_with_detail(mesh_, polygon));
        }
        boxes_.push_back(box_of(placed(box.min), placed(box.max)));
        return true;
    }

    /// Gives each tile its square and its tree, and returns the grid. The squares count from 0.
    DetourTiles lay_out() {
        Box whole = boxes_.front();
        std::ranges::for_each(boxes_, [&](const Box& box) { whole.include(box); });
        // An end of a link on the very edge of a tile would count as outside it.
        const double margin = scaled(4) + std::max(length(whole.min), length(whole.max)) / 100'000;
        whole = whole.grown({margin, margin, margin});
        const double side = squares_ != nullptr ? squares_->side * mesh_.placement.scale / options_.scale
                                                : std::max(whole.max.x - whole.min.x, whole.max.z - whole.min.z);
        const Point corner = squares_ != nullptr ? placed(squares_->corner) : whole.min;
        std::vector<Point> lows(boxes_.size());
        std::ranges::transform(boxes_, lows.begin(), [&](const Box& box) {
            const Point steps = (midpoint(box.min, box.max) - corner) * (1 / side);
            return Point{corner.x + std::floor(steps.x) * side, box.min.y - margin,
                         corner.z + std::floor(steps.z) * side};
        });
        const Point origin = box_round(lows).min;
        const double cell = mesh_.bake.value_or(Bake{}).cell_size / options_.scale;
        for (std::size_t number = 0; number < tiles_.size(); ++number) {
            TileData& tile = tiles_[number];
            const Point high{lows[number].x + side, boxes_[number].max.y + margin, lows[number].z + side};
            const Vertex square =
                nearest_vertex(Point{lows[number].x - origin.x, lows[number].z - origin.z} * (1 / side));
            tile.x = square.x;
            tile.y = square.y;
            tile.low = as_float3(lows[number]);
            tile.high = as_float3(high);
            tile.tree_scale =
                static_cast<float>(1 / std::max({cell, side / 65'000, (high.y - lows[number].y) / 65'000}));
            tile.build_tree();
            tile.link_slots = tile.slots_for_ground();
        }
        for (const EdgeContact& contact : mesh_.contacts) {
            ++tiles_[homes_[mesh_.owner(contact.from).index()].tile].link_slots;
        }
        return {.origin = as_float3(origin), .tile_size = static_cast<float>(side)};
    }

    /// Detour finds the tile of an end by its place, so that is moved a little way into its polygon.
    [[nodiscard]] Float3 end_on(PolygonId polygon, const Point& in_mesh_units) const {
        const Point at = nearest_on_detail(mesh_, polygon, to_source_units(mesh_.placement, in_mesh_units));
        const Point inwards = own_centre(mesh_, polygon).value_or(at) - at;
        const double step = 0.5 / mesh_.placement.scale;
        return as_float3(
            placed(nearest_on_detail(mesh_, polygon, at + inwards * (step / std::max(length(inwards), step)))));
    }

    void add_connection(std::uint32_t number) {
        const Link& link = links_[number];
        TileData& tile = tiles_[homes_[link.from_polygon.index()].tile];
        const Float3 to = end_on(link.to_polygon, link.to.at);
        tile.add_connection({end_on(link.from_polygon, link.from.at), to, scaled(std::max(link.radius, 2.0)), 0,
                             static_cast<std::uint8_t>(link.both_ways ? 1 : 0), tile.side_of(to), number},
                            detour_flags(link.layers), static_cast<std::uint8_t>(link.surface.value_or(0)));
        tile.link_slots += 4;
        tiles_[homes_[link.to_polygon.index()].tile].link_slots += 2;
    }

    [[nodiscard]] bool is_connected_alike(const PolygonFile& loaded) const {
        const auto written = [&](PolygonId polygon) {
            const Home& home = homes_[polygon.index()];
            return PolygonId{loaded.mesh.groups[home.tile].first.index() + home.number};
        };
        const auto ways_of = [](const PolygonMesh& mesh, auto number) {
            std::set<std::pair<PolygonId, PolygonId>> ways;
            for (const PolygonEdgeId edge : mesh.edge_ids()) {
                if (const PolygonEdgeId twin = mesh.twin(edge);
                    twin && mesh.is_ground(mesh.owner(edge)) && mesh.is_ground(mesh.owner(twin))) {
                    ways.emplace(number(mesh.owner(edge)), number(mesh.owner(twin)));
                }
            }
            for (const EdgeContact& contact : mesh.contacts) {
                ways.emplace(number(mesh.owner(contact.from)), number(mesh.owner(contact.to)));
            }
            return ways;
        };
        const auto is_in_place = [&](const Link& link) {
            const Link& given = links_[link.id.value_or(0)];
            return link.from_polygon == written(given.from_polygon) && link.to_polygon == written(given.to_polygon);
        };
        return loaded.mesh.bad_neighbours.empty() && loaded.mesh.links.size() == links_.size() &&
               std::ranges::all_of(loaded.mesh.links, is_in_place) &&
               ways_of(mesh_, written) == ways_of(loaded.mesh, std::identity{});
    }

    const PolygonMesh& mesh_;
    std::span<const Link> links_;
    const TileSquares* squares_;
    const DetourOptions& options_;
    Placement output_;
    bool is_reversed_;
    std::vector<Home> homes_;
    std::vector<bool> is_portal_;
    std::vector<TileData> tiles_;
    /// Of the ground of each.
    std::vector<Box> boxes_;
};

/// Whether the ground and its links are still just what the polygons make.
bool is_as_read(const Document& document, std::span<const Link> links) {
    const Ground made = make_ground(document);
    return made.document.mesh == document.mesh && (links.empty() || std::ranges::equal(links, made.document.links));
}

} // namespace

std::optional<Encoded> repack_polygons(const Document& document, std::span<const Link> links,
                                       const DetourOptions& options, bool mirrors, std::vector<Message>& notes) {
    if (document.format == Format::detour || !document.polygons || document.polygons->detail.ranges.empty()) {
        return std::nullopt;
    }
    const auto give_up = [&](std::string_view why) {
        notes.push_back(say("the ground is written as triangles, since {}", why));
        return std::nullopt;
    };
    if (options.tile_size || !is_as_read(document, links)) {
        return give_up(options.tile_size ? "--tile-size cuts it anew" : "it is no longer what the polygons say");
    }
    const PolygonMesh& mesh = *document.polygons;
    const auto pack = [&](const PolygonMesh& polygons, const TileSquares* squares) {
        return Repacker{polygons, links.empty() ? links : std::span{polygons.links}, squares, options, mirrors}.run();
    };
    Encoded encoded;
    const auto* const squares = dynamic_cast<const TileSquares*>(mesh.engine_data.get());
    std::optional<std::string> file = squares != nullptr && mesh.obstacles.empty() ? pack(mesh, squares) : std::nullopt;
    if (!file) {
        const CarvedPolygons carved = carve(mesh);
        file = pack(carved.mesh, nullptr);
        encoded.notes.push_back(say("wrote {} as {} in one tile, since {}",
                                    count_text(measure(mesh).polygon_count, "polygon"), carved.sources.size(),
                                    !mesh.obstacles.empty() ? "obstacles cut them"
                                    : squares == nullptr    ? "their tiles are not on one grid"
                                                         : "Detour would not link their own tiles as they are linked"));
    }
    if (!file) {
        return give_up("Detour can hold its polygons neither in their own tiles nor in one");
    }
    const auto is_past_flags = [](std::uint32_t layers) { return layers > UINT16_MAX; };
    if (std::ranges::any_of(mesh.flags, is_past_flags) || std::ranges::any_of(links, is_past_flags, &Link::layers)) {
        encoded.notes.emplace_back(
            "Detour has 16 flags, so the areas from 15 on share the last one; each keeps its own area");
    }
    encoded.bytes = std::move(*file);
    return encoded;
}

} // namespace navcheck
