#pragma once

#include "base/bytes.hpp"
#include "formats/detour/tile_data.hpp"
#include "formats/polygons/reading.hpp"

namespace navcheck {

/// Three floats.
inline Point point_in(const ByteView& bytes, std::size_t at) {
    return {bytes.f32(at), bytes.f32(at + 4), bytes.f32(at + 8)};
}

/// An edge on a side of its tile, in floats as Detour compares them.
struct Portal {
    PolygonEdgeId edge;
    /// Its first vertex, across the border.
    float across = 0;
    /// Its ends along the border, and their heights.
    float low = 0;
    float high = 0;
    float low_height = 0;
    float high_height = 0;
    /// The greatest `high` of this and the portals before it.
    float reach = 0;
};

struct StoredConnection {
    /// Its ends and its radius are still in Detour's units.
    Link link;
    /// Of the cell in which the end lies: 0 to 7 from +x through +z, or 255 for the tile's own.
    std::uint8_t side = 0;

    std::uint64_t offset = 0;
    /// Of its start and its end, once they are attached.
    std::array<PolygonId, 2> polygons{};
};

/// What linking needs of a tile. Tile n is group n of the mesh.
struct StoredTile {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t layer = 0;
    float climb = 0;
    /// With those of off-mesh connections.
    std::uint32_t stored_polygons = 0;
    PolygonId first{};
    std::uint32_t polygon_count = 0;
    /// Nothing where links are not kept in slots.
    std::optional<std::uint32_t> link_slots{};
    std::size_t links_needed = 0;
    /// For the sides +x, +z, -x and -z, each sorted by `low`.
    std::array<std::vector<Portal>, 4> portals{};
    std::vector<StoredConnection> connections{};
};

/// Where a tile is in its files, and what patching needs to know of it beside its polygons.
struct TileRecord {
    /// The number of its file among the sources.
    std::size_t source = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    /// Where its container gives that size, if it has one.
    std::optional<std::uint64_t> size_field{};
    /// Of that container.
    bool is_big_endian = false;
    std::uint32_t most_corners = usual_most_corners;
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    /// Of its bounds.
    Point low{};
    Point high{};
    /// For each of its off-mesh connections, the polygons that its ends are attached to, if they are.
    std::vector<std::array<PolygonId, 2>> connections{};
};

/// Tile n is group n of the mesh.
struct TileRecords : detail::EngineData {
    std::vector<TileRecord> tiles;
    std::vector<PolygonEdgeId> portals;
};

/// Adds one tile, which starts at `offset` in its file, to the mesh. Every size and index is checked.
StoredTile read_tile(std::string_view bytes, std::uint64_t offset, std::uint32_t most_corners, PolygonMesh& mesh);

/// The tiles by their cells.
class TileGrid {
public:
    explicit TileGrid(std::span<const StoredTile> tiles);
    /// The numbers of those in the next cell on a side of a tile, or for any other side than 0 to 7, in its own.
    [[nodiscard]] std::span<const std::uint32_t> beside(const StoredTile& tile, unsigned side) const;

private:
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::uint32_t>> cells_;
};

/// These two link tiles as Detour does when it loads them, and report what it leaves unlinked.
std::vector<Finding> link_portals(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh);
std::vector<Finding> attach_connections(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh);

} // namespace navcheck
