#pragma once

#include <boost/container/small_vector.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

// A tile as it is stored, record by record. Decoding one and encoding it again gives the same bytes.

/// In Detour's axes and units, so y is up.
using Float3 = std::array<float, 3>;

/// The room for corners in a polygon, unless a tile set gives another number.
inline constexpr std::uint32_t usual_most_corners = 6;
inline constexpr std::size_t most_tile_polygons = 32'767;
inline constexpr std::size_t most_tile_vertices = 65'534;
inline constexpr std::int32_t highest_area = 63;
/// A neighbour with this bit is a portal, and the rest is its side: 0 for +x, 2 for +z, 4 for -x and 6 for -z.
inline constexpr std::uint16_t portal_bit = 0x8000;
/// The side of an off-mesh connection that ends in its own tile's cell.
inline constexpr std::uint8_t own_cell = 255;

inline bool is_portal(std::uint32_t neighbour) {
    return (neighbour & ~6U) == portal_bit;
}

struct TilePolygon {
    using Slots = boost::container::small_vector<std::uint16_t, usual_most_corners>;

    std::uint32_t first_link = 0;
    /// Each has the tile's `most_corners` entries. A neighbour is 0 for a wall, 1 more than a polygon, or a portal.
    Slots corners{};
    Slots neighbours{};
    std::uint16_t flags = 0;
    std::uint8_t size = 0;
    /// The area is in the low six bits. The others are 0 for ground.
    std::uint8_t area_and_type = 0;
};

struct TileDetailRange {
    std::uint32_t first_vertex = 0;
    std::uint32_t first_triangle = 0;
    std::uint8_t vertex_count = 0;
    std::uint8_t triangle_count = 0;
    std::uint16_t padding = 0;
};

/// Three vertices, and then two bits for each edge, which are 1 on the polygon's outline.
using TileDetailTriangle = std::array<std::uint8_t, 4>;

struct TileTreeNode {
    std::array<std::uint32_t, 3> low{};
    std::array<std::uint32_t, 3> high{};
    /// A polygon or, if it is negative, how many nodes lie at and below this one.
    std::int32_t index = 0;
};

struct TileConnection {
    Float3 from{};
    Float3 to{};
    float radius = 0;
    std::uint16_t polygon = 0;
    /// The lowest bit stands for both ways.
    std::uint8_t direction = 0;
    std::uint8_t side = own_cell;
    std::uint32_t id = 0;
};

struct TileData {
    bool is_big_endian = false;
    std::uint32_t version = 7;
    std::uint32_t most_corners = usual_most_corners;
    /// 12 with 32-bit references, 16 with 64-bit ones, and 0 in the versions that store no links.
    std::uint32_t link_size = 12;

    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t layer = 0;
    std::uint32_t user_id = 0;
    float agent_height = 0;
    float agent_radius = 0;
    float climb = 0;
    Float3 low{};
    Float3 high{};
    /// Steps of the tree's boxes in one unit.
    float tree_scale = 0;

    std::vector<Float3> vertices{};
    /// Those of the ground come first, each with its range in `details`. Those of the connections follow.
    std::vector<TilePolygon> polygons{};
    std::uint32_t link_slots = 0;
    /// Detour makes these anew when it loads. Encoding fills them up with zeros.
    std::string links{};
    std::vector<TileDetailRange> details{};
    std::vector<Float3> detail_vertices{};
    std::vector<TileDetailTriangle> detail_triangles{};
    std::vector<TileTreeNode> tree{};
    std::vector<TileConnection> connections{};

    /// Appends the detail mesh of the next polygon of the ground.
    void add_detail(std::span<const Float3> own_vertices, std::span<const TileDetailTriangle> triangles);
    /// Appends an off-mesh connection with its polygon, whose number it fills in, once the ground is complete.
    void add_connection(TileConnection connection, std::uint16_t flags, std::uint8_t area);
    /// In which of the cells round the tile a point lies, as a connection gives that.
    [[nodiscard]] std::uint8_t side_of(const Float3& at) const;
    /// Makes the tree of boxes in which Detour looks for the polygons near a point.
    void build_tree();
    /// As many slots as Detour's builder gives to the ground's edges and portals.
    [[nodiscard]] std::uint32_t slots_for_ground() const;
};

/// The bytes must be those of a tile that `read_tile` has accepted.
TileData decode_tile(std::string_view bytes, std::uint32_t most_corners);
std::string encode_tile(TileData tile);

} // namespace navcheck
