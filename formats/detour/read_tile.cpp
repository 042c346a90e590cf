// One tile of Detour's version 7, or of recast4j's and DotRecast's versions 0x8807 to 0x8809.

#include "formats/detour/tile.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {
namespace {

constexpr std::size_t tile_header_size = 100;

class TileReader {
public:
    TileReader(std::string_view bytes, std::uint64_t offset, std::uint32_t most_corners, PolygonMesh& mesh)
        : layout_{.data = {bytes, bytes.starts_with("DNAV")},
                  .offset = offset,
                  .most_corners = most_corners,
                  .bounds_at = 72},
          mesh_(mesh) {}

    StoredTile read() {
        read_header();
        lay_out();
        read_tile_ground(layout_, tile_, mesh_);
        check_tree();
        read_connections();
        return std::move(tile_);
    }

private:
    template <class... Args>
    [[noreturn]] void damaged(std::size_t at, fmt::format_string<Args...> format, Args&&... args) const {
        layout_.refuse_damaged(tile_, at, fmt::format(format, std::forward<Args>(args)...));
    }

    void read_header() {
        if (!data_.bytes.starts_with("VAND") && !data_.is_big_endian) {
            refuse_at(layout_.offset, FailureKind::syntax, "a Detour tile belongs here, and its signature is missing");
        }
        version_ = data_.bytes.size() < 8 ? 7 : data_.u32(4);
        if (version_ == 16) {
            refuse_at(layout_.offset, FailureKind::unsupported,
                      "this is one tile out of a Unity asset; give the NavMesh .asset file itself");
        }
        if (version_ != 7 && (version_ < 0x8807 || version_ > 0x8809)) {
            refuse_at(layout_.offset + 4, FailureKind::unsupported,
                      "this Detour tile has version {}; 7 is read, and recast4j's and DotRecast's", version_);
        }
        if (data_.bytes.size() < tile_header_size) {
            refuse_at(layout_.offset, FailureKind::syntax, "the tile ends inside its header");
        }
        tile_ = {.x = data_.i32(8),
                 .y = data_.i32(12),
                 .layer = data_.i32(16),
                 .climb = data_.f32(68),
                 .first = PolygonId{mesh_.states.size()}};
        for (std::size_t at = 24; at <= 56; at += 4) {
            if (data_.i32(at) < 0) {
                damaged(at, "a count in its header is negative");
            }
        }
        if (!is_finite(point_in(data_, 60))) {
            damaged(60, "the agent's height, radius or climb is not finite");
        }
        // The tree of boxes is quantised by the bake's cell.
        const double cell = 1 / double{data_.f32(96)};
        const double scale = mesh_.placement.scale;
        mesh_.bake = mesh_.bake.value_or(
            Bake{{.radius = data_.f32(64) * scale, .height = data_.f32(60) * scale, .max_step = data_.f32(68) * scale},
                 std::isfinite(cell) && cell > 0 ? cell * scale : 0});
    }

    /// Unreal keeps the version, and puts more counts where the agent's size belongs: the first polygon and the first
    /// vertex of its links between segments. As floats, those would be next to nothing.
    [[nodiscard]] bool has_unreals_header() const {
        return data_.u32(64) >= data_.u32(56) && data_.u32(64) <= data_.u32(24) && data_.u32(68) != 0 &&
               data_.u32(68) <= data_.u32(28);
    }

    void lay_out() {
        const bool is_native = version_ == 7;
        layout_.link_field = version_ < 0x8808 ? 4 : 0;
        layout_.vertices = {0, data_.u32(28), 12};
        layout_.polygons = {0, data_.u32(24), layout_.link_field + 4 * layout_.most_corners + 4};
        TileArray links{0, is_native ? data_.u32(32) : 0, 0};
        layout_.details = {0, data_.u32(36), is_native ? 12U : 10U};
        layout_.detail_vertices = {0, data_.u32(40), 12};
        layout_.detail_triangles = {0, data_.u32(44), 4};
        tree_ = {0, data_.u32(48), version_ == 0x8809 ? 28U : 16U};
        connections_ = {0, data_.u32(52), 36};
        // Nothing says whether references have 32 or 64 bits, but only one of the two fills the tile.
        std::uint64_t size = 0;
        for (const std::uint32_t link_size : {16U, 12U}) {
            links.size = link_size;
            size = tile_header_size;
            for (TileArray* const array :
                 {&layout_.vertices, &layout_.polygons, &links, &layout_.details, &layout_.detail_vertices,
                  &layout_.detail_triangles, &tree_, &connections_}) {
                array->first = size;
                size += std::uint64_t{array->count} * array->size;
            }
            if (size == data_.bytes.size()) {
                break;
            }
        }
        if (size != data_.bytes.size() && is_native && has_unreals_header()) {
            refuse_at(layout_.offset, FailureKind::unsupported,
                      "this tile is in the layout of Unreal's own Detour, which navcheck does not read; export the "
                      "navigation mesh as OBJ or glTF");
        }
        if (size != data_.bytes.size()) {
            damaged(24, "it has {} bytes, and the counts in its header come to {}{}", data_.bytes.size(), size,
                    is_native ? fmt::format(", or {} with 64-bit references", size + 4 * std::uint64_t{links.count})
                              : "");
        }
        tile_.stored_polygons = layout_.polygons.count;
        tile_.polygon_count = data_.u32(56);
        if (std::uint64_t{tile_.polygon_count} + connections_.count != layout_.polygons.count ||
            layout_.details.count != tile_.polygon_count) {
            damaged(24, "its counts of polygons, detail meshes and off-mesh connections do not agree");
        }
        if (is_native && links.count == 0) {
            damaged(32, "it has no slot for a link, so Detour writes outside it");
        }
        tile_.link_slots = is_native ? std::optional{links.count} : std::nullopt;
    }

    void check_tree() const {
        for (std::uint32_t index = 0; index < tree_.count; ++index) {
            const std::size_t at = tree_.at(index + 1) - 4;
            // A negative number is how many nodes to skip.
            const std::int64_t number = data_.i32(at);
            if (number >= std::max<std::int64_t>(tile_.polygon_count, 1) || index - number > tree_.count) {
                damaged(at, "node {} of its search tree names a polygon or a node that does not exist", index);
            }
        }
    }

    void read_connections() {
        for (std::uint32_t index = 0; index < connections_.count; ++index) {
            const std::size_t at = connections_.at(index);
            const std::uint32_t polygon = data_.u16(at + 28);
            if (polygon < tile_.polygon_count || polygon >= layout_.polygons.count) {
                damaged(at + 28, "off-mesh connection {} names polygon {}, which is not one of theirs", index, polygon);
            }
            const std::size_t corners = layout_.polygons.at(polygon) + layout_.link_field;
            if (data_.u16(corners) >= layout_.vertices.count || data_.u16(corners + 2) >= layout_.vertices.count) {
                damaged(corners, "off-mesh connection {} names a vertex that does not exist", index);
            }
            const std::size_t flags = corners + 4 * std::size_t{layout_.most_corners};
            tile_.connections.push_back({{.from = {.at = point_in(data_, at)},
                                          .to = {.at = point_in(data_, at + 12)},
                                          .both_ways = (data_.u8(at + 30) & 1U) != 0,
                                          .radius = data_.f32(at + 24),
                                          .layers = data_.u16(flags),
                                          .surface = data_.u8(flags + 3) & 0x3fU,
                                          .id = data_.u32(at + 32)},
                                         data_.u8(at + 31),
                                         layout_.offset + at});
        }
    }

    TileLayout layout_;
    const ByteView& data_ = layout_.data;
    PolygonMesh& mesh_;
    std::uint32_t version_ = 0;
    StoredTile tile_;
    TileArray tree_;
    TileArray connections_;
};

} // namespace

StoredTile read_tile(std::string_view bytes, std::uint64_t offset, std::uint32_t most_corners, PolygonMesh& mesh) {
    return TileReader{bytes, offset, most_corners, mesh}.read();
}

} // namespace navcheck
