#include "formats/unity/asset.hpp"
#include "base/text.hpp"
#include "formats/unity/rotation.hpp"
#include "formats/unity/unity.hpp"
#include "navmesh/placement.hpp"

#include <set>

namespace navcheck::unity {
namespace {

constexpr std::size_t unity_header_size = 72;

class AssetReader {
public:
    AssetReader(const Field& data, const Placement& placement)
        : data_(data), asset_{{.engine = &profile(), .placement = placement}} {}

    Asset run() && {
        read_bake();
        read_pose();
        const std::vector<Field> tiles = data_["m_NavMeshTiles"].items();
        reserve_for(tiles);
        std::ranges::for_each(tiles, [&](const Field& tile) { add_tile(tile["m_MeshData"]); });
        PolygonMesh& mesh = asset_.mesh;
        asset_.misses = link_portals(tiles_, TileGrid{tiles_}, mesh, TileEngine::unity);
        std::ranges::stable_sort(mesh.bad_neighbours, {}, &BadNeighbour::edge);
        std::ranges::for_each(data_["m_OffMeshLinks"].items(), [&](const Field& link) { add_link(link); });
        if (const std::size_t terrains = data_["m_Heightmaps"].parts().size(); terrains != 0) {
            asset_.notes.push_back(say("passed over {} of a terrain, so heights are those of the polygons",
                                       count_text(terrains, "height map")));
        }
        return std::move(asset_);
    }

private:
    static double length_in(const Field& field) {
        constexpr double longest = 1e9;
        const double value = field.real();
        if (!(value >= 0 && value < longest)) {
            refuse_at(field.offset(), FailureKind::bad_value, "{} is {}, which is no length", field.name(), value);
        }
        return value;
    }

    /// The record has other names before Unity 5.6, and gives the size of a tile in metres and not in cells.
    void read_bake() {
        const bool is_old = bool{data_["m_NavMeshParams"]};
        const Field settings = data_[is_old ? "m_NavMeshParams" : "m_NavMeshBuildSettings"];
        const double scale = asset_.mesh.placement.scale;
        const double cell = length_in(settings["cellSize"]);
        climb_ = static_cast<float>(length_in(settings[is_old ? "walkableClimb" : "agentClimb"]));
        Bake& bake = asset_.mesh.bake.emplace(
            Bake{{.radius = length_in(settings[is_old ? "walkableRadius" : "agentRadius"]) * scale,
                  .height = length_in(settings[is_old ? "walkableHeight" : "agentHeight"]) * scale,
                  .max_step = climb_ * scale},
                 cell * scale});
        asset_.tile_side =
            is_old ? length_in(settings["tileSize"]) : static_cast<double>(settings["tileSize"].integer()) * cell;
        if (!is_old) {
            bake.agent.max_slope = length_in(settings["agentSlope"]);
            bake.scrap_area = length_in(settings["minRegionArea"]) * scale * scale;
            asset_.agent_type = static_cast<std::int32_t>(settings["agentTypeID"].integer());
        }
    }

    void read_pose() {
        if (const Field turn = data_["m_Rotation"]) {
            asset_.pose = pose_of(rotation_of(turn["x"].real(), turn["y"].real(), turn["z"].real(), turn["w"].real()),
                                  data_["m_Position"].point());
            if (!is_sound(asset_.pose)) {
                refuse_at(turn.offset(), FailureKind::bad_value, "the bake's position or rotation is not finite");
            }
        }
    }

    /// No polygon takes less than 80 bytes.
    void reserve_for(std::span<const Field> tiles) {
        std::size_t size = 0;
        std::ranges::for_each(tiles, [&](const Field& tile) { size += tile["m_MeshData"].text().size(); });
        const std::size_t polygons = std::min(size / 80, max_mesh_elements / 8);
        reserve_polygons(asset_.mesh, polygons * 2, polygons, polygons * 4);
        asset_.mesh.detail.ranges.reserve(polygons);
        asset_.mesh.detail.triangles.reserve(polygons * 2);
    }

    void add_tile(const Field& field) {
        TileLayout layout{.data = {field.bytes(decoded_)},
                          .offset = field.offset(),
                          .spread = field.is_text() ? 2U : 1U,
                          .is_wide = true,
                          .bounds_at = 44};
        const ByteView& data = layout.data;
        if (data.bytes.empty()) {
            return;
        }
        if (data.bytes.size() < unity_header_size || !data.bytes.starts_with("VAND")) {
            refuse_at(layout.offset, FailureKind::syntax, "a tile belongs here, and its header is missing");
        }
        if (data.u32(4) != 16) {
            refuse_at(layout.offset, FailureKind::unsupported,
                      "this tile has version {}, and 16 is read, which Unity 5.0 to 6 write", data.u32(4));
        }
        StoredTile tile{.x = data.i32(8),
                        .y = data.i32(12),
                        .climb = climb_,
                        .first = PolygonId{asset_.mesh.states.size()},
                        .polygon_count = data.u32(20)};
        layout.vertices = {0, data.u32(24), 12};
        layout.polygons = {0, data.u32(20), 32};
        layout.details = {0, data.u32(28), 12};
        layout.detail_vertices = {0, data.u32(32), 12};
        layout.detail_triangles = {0, data.u32(36), 8};
        TileArray tree{0, data.u32(40), 16};
        std::uint64_t size = unity_header_size;
        for (TileArray* const array : {&layout.vertices, &layout.polygons, &layout.details, &layout.detail_vertices,
                                       &layout.detail_triangles, &tree}) {
            array->first = size;
            size += std::uint64_t{array->count} * array->size;
        }
        if (size != data.bytes.size()) {
            layout.refuse_damaged(
                tile, 20,
                fmt::format("it has {} bytes, and the counts in its header come to {}", data.bytes.size(), size));
        }
        if (layout.details.count != layout.polygons.count) {
            layout.refuse_damaged(tile, 28, "its counts of polygons and detail meshes do not agree");
        }
        if (tile.polygon_count == 0) {
            return;
        }
        if (!squares_.emplace(tile.x, tile.y).second) {
            refuse_at(layout.offset, FailureKind::structure, "there is a second tile at ({}, {}); bake again", tile.x,
                      tile.y);
        }
        read_tile_ground(layout, tile, asset_.mesh);
        tiles_.push_back(std::move(tile));
    }

    void add_link(const Field& link) {
        const std::int64_t area = link["m_Area"].integer();
        if (area < 0 || area >= area_count) {
            refuse_at(link["m_Area"].offset(), FailureKind::bad_value, "this link has area {}, and Unity's are 0 to {}",
                      area, area_count - 1);
        }
        asset_.links.push_back({.from = {.at = link["m_Start"].point()},
                                .to = {.at = link["m_End"].point()},
                                .both_ways = link["m_LinkDirection"].integer() != 0,
                                .radius = length_in(link["m_Radius"]),
                                .layers = 1U << static_cast<unsigned>(area),
                                .surface = static_cast<std::int32_t>(area)});
        asset_.link_offsets.push_back(link.offset());
    }

    Field data_;
    Asset asset_;
    float climb_ = 0;
    std::vector<StoredTile> tiles_;
    std::set<std::pair<std::int32_t, std::int32_t>> squares_;
    std::string decoded_;
};

} // namespace

Placement placement_for(const ImportOptions& options) {
    const Placement given = options.placement.or_defaults();
    require_sound(given);
    return {.scale = given.scale, .offset = given.offset, .flip = given.flip, .mirror = true, .world = Pose{}};
}

Asset read_asset(const File& file, const Placement& placement, FileId id) {
    return file.placing([&] {
        // A height mesh only makes finer heights, and may be most of the file.
        const Fields fields = file.object(ClassId::mesh, id, "m_HeightMeshes");
        return AssetReader{Field{fields}, placement}.run();
    });
}

} // namespace navcheck::unity
