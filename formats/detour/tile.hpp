#pragma once

#include "base/bytes.hpp"
#include "formats/detour/tile_data.hpp"
#include "formats/polygons/reading.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {

/// Three floats.
inline Point point_in(const ByteView& bytes, std::size_t at) {
    return {bytes.f32(at), bytes.f32(at + 4), bytes.f32(at + 8)};
}

inline Float3 as_float3(const Point& at) {
    const auto number = [](double value) { return std::abs(value) < 1e38 ? static_cast<float>(value) : INFINITY; };
    return {number(at.x), number(at.y), number(at.z)};
}

/// The side of a tile that an edge of a sound polygon faces, if it runs along one of the axes.
inline std::optional<unsigned> side_faced(const Point& from, const Point& to) {
    const Point way = to - from;
    if (std::min(std::abs(way.x), std::abs(way.z)) > 0.25 || std::abs(way.x) == std::abs(way.z)) {
        return std::nullopt;
    }
    return std::abs(way.z) > std::abs(way.x) ? (way.z < 0 ? 0U : 4U) : way.x > 0 ? 2U : 6U;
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

/// An array of a tile.
struct TileArray {
    std::uint64_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t size = 0;

    [[nodiscard]] std::size_t at(std::size_t index) const { return static_cast<std::size_t>(first) + index * size; }
};

/// Where a tile has its ground. Detour's tiles and Unity's have other headers, and differ here only in sizes.
struct TileLayout {
    ByteView data;
    /// Where the tile starts in its file, and how many bytes of that each of its own takes.
    std::uint64_t offset = 0;
    std::uint32_t spread = 1;
    /// The arrays must lie within the data.
    TileArray vertices{};
    TileArray polygons{};
    TileArray details{};
    TileArray detail_vertices{};
    TileArray detail_triangles{};
    /// The size of what a polygon has before its corners.
    std::uint32_t link_field = 0;
    std::uint32_t most_corners = usual_most_corners;
    /// Flags, and the counts and indices of a detail mesh, are twice as wide as Detour's.
    bool is_wide = false;
    /// Where the header has the tile's bounds, which the number of cells in a unit follows.
    std::size_t bounds_at = 0;

    /// Refuses, with the place of a byte of the tile.
    [[noreturn]] void refuse_damaged(const StoredTile& tile, std::size_t at, std::string_view why) const;
};

/// Adds the ground of a tile to the mesh as a new group, and finds its portals. Every index is checked.
void read_tile_ground(const TileLayout& layout, StoredTile& tile, PolygonMesh& mesh);

/// Adds one of Detour's tiles, which starts at `offset` in its file, to the mesh. Every size and index is checked.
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

/// Whose tiles they are. Unity's own test of portals is not known, and is taken to be Detour's, with no limit on links.
enum class TileEngine : std::uint8_t { detour, unity };

/// Two portals that look meant to meet, and are not linked.
struct PortalMiss {
    enum class Cause : std::uint8_t { apart, too_short, one_way };
    PolygonEdgeId edge;
    PolygonEdgeId other;
    Cause cause = Cause::apart;
    /// The distance or the overlap, in the file's units.
    double measure = 0;
};

Finding describe_miss(const PolygonMesh& mesh, const PortalMiss& miss, TileEngine engine);

/// These two link tiles as Detour does when it loads them, and report what it leaves unlinked.
std::vector<PortalMiss> link_portals(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh,
                                     TileEngine engine);
std::vector<Finding> attach_connections(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh);

} // namespace navcheck
