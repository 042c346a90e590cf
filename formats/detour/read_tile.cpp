// One tile of Detour's version 7, or of recast4j's and DotRecast's versions 0x8807 to 0x8809.

#include "formats/detour/tile.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {
namespace {

constexpr std::size_t tile_header_size = 100;

/// An array of a tile.
struct Records {
    std::uint64_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t size = 0;

    [[nodiscard]] std::size_t at(std::size_t index) const { return static_cast<std::size_t>(first) + index * size; }
};

class TileReader {
public:
    TileReader(std::string_view bytes, std::uint64_t offset, std::uint32_t most_corners, PolygonMesh& mesh)
        : data_{bytes, bytes.starts_with("DNAV")}, offset_(offset), most_corners_(most_corners), mesh_(mesh),
          first_vertex_(static_cast<std::uint32_t>(mesh.vertices.size())), first_edge_(mesh.corners.size()) {}

    StoredTile read() {
        read_header();
        lay_out();
        require_room(mesh_, vertices_.count, std::size_t{polygons_.count} * (most_corners_ + 1));
        const std::string name =
            fmt::format("{}, {}", tile_.x, tile_.y) + (tile_.layer == 0 ? "" : fmt::format(", layer {}", tile_.layer));
        mesh_.groups.push_back({.kind = PolygonGroup::Kind::tile,
                                .name = name,
                                .first = tile_.first,
                                .offset = offset_ + polygons_.first,
                                .stride = polygons_.size});
        for (std::uint32_t index = 0; index < vertices_.count; ++index) {
            mesh_.vertices.push_back(point_in(data_, vertices_.at(index)));
        }
        stored_.reserve(std::size_t{polygons_.count} * most_corners_);
        for (std::uint32_t index = 0; index < tile_.polygon_count; ++index) {
            read_polygon(index);
        }
        join_stored_neighbours(mesh_, PolygonEdgeId{first_edge_}, stored_);
        read_detail();
        check_tree();
        read_connections();
        for (std::vector<Portal>& portals : tile_.portals) {
            std::ranges::sort(portals, {}, [](const Portal& portal) { return std::pair{portal.low, portal.edge}; });
            float reach = -INFINITY;
            std::ranges::for_each(portals,
                                  [&](Portal& portal) { portal.reach = reach = std::max(reach, portal.high); });
        }
        return std::move(tile_);
    }

private:
    template <class... Args>
    [[noreturn]] void damaged(std::size_t at, fmt::format_string<Args...> format, Args&&... args) const {
        refuse_at(offset_ + at, FailureKind::structure, "tile ({}, {}) is damaged: {}", tile_.x, tile_.y,
                  fmt::format(format, std::forward<Args>(args)...));
    }

    void read_header() {
        if (!data_.bytes.starts_with("VAND") && !data_.is_big_endian) {
            refuse_at(offset_, FailureKind::syntax, "a Detour tile belongs here, and its signature is missing");
        }
        version_ = data_.bytes.size() < 8 ? 7 : data_.u32(4);
        if (version_ == 16) {
            refuse_at(offset_, FailureKind::unsupported,
                      "this is a Unity tile, which navcheck does not read; write NavMesh.CalculateTriangulation() out "
                      "as OBJ, and read that with --mirror");
        }
        if (version_ != 7 && (version_ < 0x8807 || version_ > 0x8809)) {
            refuse_at(offset_ + 4, FailureKind::unsupported,
                      "this Detour tile has version {}; 7 is read, and recast4j's and DotRecast's", version_);
        }
        if (data_.bytes.size() < tile_header_size) {
            refuse_at(offset_, FailureKind::syntax, "the tile ends inside its header");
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
        link_field_ = version_ < 0x8808 ? 4 : 0;
        vertices_ = {0, data_.u32(28), 12};
        polygons_ = {0, data_.u32(24), link_field_ + 4 * most_corners_ + 4};
        Records links{0, is_native ? data_.u32(32) : 0, 0};
        details_ = {0, data_.u32(36), is_native ? 12U : 10U};
        detail_vertices_ = {0, data_.u32(40), 12};
        detail_triangles_ = {0, data_.u32(44), 4};
        tree_ = {0, data_.u32(48), version_ == 0x8809 ? 28U : 16U};
        connections_ = {0, data_.u32(52), 36};
        // Nothing says whether references have 32 or 64 bits, but only one of the two fills the tile.
        std::uint64_t size = 0;
        for (const std::uint32_t link_size : {16U, 12U}) {
            links.size = link_size;
            size = tile_header_size;
            for (Records* const array : {&vertices_, &polygons_, &links, &details_, &detail_vertices_,
                                         &detail_triangles_, &tree_, &connections_}) {
                array->first = size;
                size += std::uint64_t{array->count} * array->size;
            }
            if (size == data_.bytes.size()) {
                break;
            }
        }
        if (size != data_.bytes.size() && is_native && has_unreals_header()) {
            refuse_at(offset_, FailureKind::unsupported,
                      "this tile is in the layout of Unreal's own Detour, which navcheck does not read; export the "
                      "navigation mesh as OBJ or glTF");
        }
        if (size != data_.bytes.size()) {
            damaged(24, "it has {} bytes, and the counts in its header come to {}{}", data_.bytes.size(), size,
                    is_native ? fmt::format(", or {} with 64-bit references", size + 4 * std::uint64_t{links.count})
                              : "");
        }
        tile_.stored_polygons = polygons_.count;
        tile_.polygon_count = data_.u32(56);
        if (std::uint64_t{tile_.polygon_count} + connections_.count != polygons_.count ||
            details_.count != tile_.polygon_count) {
            damaged(24, "its counts of polygons, detail meshes and off-mesh connections do not agree");
        }
        if (is_native && links.count == 0) {
            damaged(32, "it has no slot for a link, so Detour writes outside it");
        }
        tile_.link_slots = is_native ? std::optional{links.count} : std::nullopt;
    }

    [[nodiscard]] std::size_t corner_count_at(std::uint32_t polygon) const { return polygons_.at(polygon + 1) - 2; }

    [[nodiscard]] bool reaches_outside(PolygonId polygon) const {
        const Point low = point_in(data_, 72);
        const Point high = point_in(data_, 84);
        const double cell = 1 / double{data_.f32(96)};
        const double slack =
            std::max(std::isfinite(cell) ? 2 * cell : 0, std::max(high.x - low.x, high.z - low.z) / 100);
        for (std::uint32_t k = 0; k < mesh_.size(polygon); ++k) {
            const Point& at = mesh_.start(mesh_.edge(polygon, k));
            if (std::max({low.x - at.x, at.x - high.x, low.z - at.z, at.z - high.z}) > slack) {
                return true;
            }
        }
        return false;
    }

    void read_polygon(std::uint32_t index) {
        const std::size_t corners = polygons_.at(index) + link_field_;
        const std::size_t size_at = corner_count_at(index);
        const std::uint32_t size = data_.u8(size_at);
        if (size > most_corners_ || data_.u8(size_at + 1) >> 6U != 0) {
            damaged(size_at, "polygon {} {}", index,
                    size > most_corners_ ? fmt::format("has {} corners, and room for {}", size, most_corners_)
                                         : "is not of the ground's type");
        }
        for (std::uint32_t k = 0; k < size; ++k) {
            const std::uint32_t vertex = data_.u16(corners + 2 * k);
            mesh_.corners.push_back(vertex < vertices_.count ? first_vertex_ + vertex : UINT32_MAX);
        }
        const PolygonId polygon = mesh_.end_polygon();
        if (mesh_.is_ground(polygon) && reaches_outside(polygon)) {
            mesh_.states.back() = PolygonState::outside_tile;
        }
        mesh_.flags.push_back(data_.u16(size_at - 2));
        mesh_.areas.push_back(data_.u8(size_at + 1));
        for (std::uint32_t k = 0; k < size; ++k) {
            const std::uint32_t neighbour = mesh_.is_ground(polygon) ? data_.u16(corners + 2 * (most_corners_ + k)) : 0;
            const bool is_inner = neighbour != 0 && neighbour <= tile_.polygon_count && neighbour < portal_bit;
            stored_.push_back(is_inner ? PolygonId{tile_.first.index() + neighbour - 1} : PolygonId{});
            if (is_inner) {
                ++tile_.links_needed;
            } else if (is_portal(neighbour)) {
                add_portal(mesh_.edge(polygon, k), neighbour & 6U);
            } else if (neighbour != 0) {
                mesh_.bad_neighbours.push_back({mesh_.edge(polygon, k), neighbour - 1});
            }
        }
    }

    void add_portal(PolygonEdgeId edge, unsigned side) {
        const bool runs_along_z = side % 4 == 0;
        const auto along_border = [&](const Point& at) { return static_cast<float>(runs_along_z ? at.z : at.x); };
        const Point& start = mesh_.start(edge);
        const Point& end = mesh_.end(edge);
        const Point& low = along_border(start) < along_border(end) ? start : end;
        const Point& high = &low == &start ? end : start;
        tile_.portals[side / 2].push_back({edge, static_cast<float>(runs_along_z ? start.x : start.z),
                                           along_border(low), along_border(high), static_cast<float>(low.y),
                                           static_cast<float>(high.y)});
    }

    void read_detail() {
        PolygonDetail& detail = mesh_.detail;
        const auto first_vertex = static_cast<std::uint32_t>(detail.vertices.size());
        for (std::uint32_t index = 0; index < detail_vertices_.count; ++index) {
            if (!is_finite(detail.vertices.emplace_back(point_in(data_, detail_vertices_.at(index))))) {
                damaged(detail_vertices_.at(index), "detail vertex {} is not finite", index);
            }
        }
        std::size_t used = 0;
        for (std::uint32_t index = 0; index < details_.count; ++index) {
            const std::size_t at = details_.at(index);
            const std::uint64_t vertex = data_.u32(at);
            const std::uint64_t triangle = data_.u32(at + 4);
            const std::uint8_t vertex_count = data_.u8(at + 8);
            const std::uint8_t triangle_count = data_.u8(at + 9);
            used += triangle_count;
            if ((vertex_count != 0 && vertex + vertex_count > detail_vertices_.count) ||
                triangle + triangle_count > detail_triangles_.count || used > detail_triangles_.count) {
                damaged(at, "the detail mesh of polygon {} reaches past the tile's detail vertices or triangles",
                        index);
            }
            detail.ranges.push_back({vertex_count == 0 ? 0 : static_cast<std::uint32_t>(first_vertex + vertex),
                                     static_cast<std::uint32_t>(detail.triangles.size()), vertex_count,
                                     triangle_count});
            const PolygonId polygon{tile_.first.index() + index};
            for (std::size_t k = 0; k < triangle_count; ++k) {
                const std::size_t corners = detail_triangles_.at(static_cast<std::size_t>(triangle) + k);
                const std::array triple{data_.u8(corners), data_.u8(corners + 1), data_.u8(corners + 2)};
                if (std::ranges::max(triple) >= mesh_.size(polygon) + vertex_count && mesh_.is_ground(polygon)) {
                    damaged(corners, "a detail triangle of polygon {} names a vertex that does not exist", index);
                }
                detail.triangles.push_back(triple);
            }
        }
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
            if (polygon < tile_.polygon_count || polygon >= polygons_.count) {
                damaged(at + 28, "off-mesh connection {} names polygon {}, which is not one of theirs", index, polygon);
            }
            const std::size_t corners = polygons_.at(polygon) + link_field_;
            if (data_.u16(corners) >= vertices_.count || data_.u16(corners + 2) >= vertices_.count) {
                damaged(corners, "off-mesh connection {} names a vertex that does not exist", index);
            }
            const std::size_t flags = corners + 4 * std::size_t{most_corners_};
            tile_.connections.push_back({{.from = {.at = point_in(data_, at)},
                                          .to = {.at = point_in(data_, at + 12)},
                                          .both_ways = (data_.u8(at + 30) & 1U) != 0,
                                          .radius = data_.f32(at + 24),
                                          .layers = data_.u16(flags),
                                          .surface = data_.u8(flags + 3) & 0x3fU,
                                          .id = data_.u32(at + 32)},
                                         data_.u8(at + 31),
                                         offset_ + at});
        }
    }

    ByteView data_;
    std::uint64_t offset_;
    std::uint32_t most_corners_;
    PolygonMesh& mesh_;
    std::uint32_t first_vertex_;
    std::size_t first_edge_;
    std::uint32_t version_ = 0;
    /// The size of what a polygon has before its corners.
    std::uint32_t link_field_ = 0;
    StoredTile tile_;
    Records vertices_;
    Records polygons_;
    Records details_;
    Records detail_vertices_;
    Records detail_triangles_;
    Records tree_;
    Records connections_;
    std::vector<PolygonId> stored_;
};

} // namespace

StoredTile read_tile(std::string_view bytes, std::uint64_t offset, std::uint32_t most_corners, PolygonMesh& mesh) {
    return TileReader{bytes, offset, most_corners, mesh}.read();
}

} // namespace navcheck
