// The vertices, polygons and detail meshes of a tile, as Recast makes them for Detour and for Unity.

#include "formats/detour/tile.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {
namespace {

class TileGroundReader {
public:
    TileGroundReader(const TileLayout& layout, StoredTile& tile, PolygonMesh& mesh)
        : layout_(layout), data_(layout.data), tile_(tile), mesh_(mesh),
          first_vertex_(static_cast<std::uint32_t>(mesh.vertices.size())), width_(layout.is_wide ? 2 : 1) {}

    void read() {
        const PolygonEdgeId first_edge{mesh_.corners.size()};
        require_room(mesh_, layout_.vertices.count, std::size_t{layout_.polygons.count} * (layout_.most_corners + 1));
        const std::string name =
            fmt::format("{}, {}", tile_.x, tile_.y) + (tile_.layer == 0 ? "" : fmt::format(", layer {}", tile_.layer));
        mesh_.groups.push_back({.kind = PolygonGroup::Kind::tile,
                                .name = name,
                                .first = tile_.first,
                                .offset = layout_.offset + layout_.polygons.first * layout_.spread,
                                .stride = layout_.polygons.size * layout_.spread});
        for (std::uint32_t index = 0; index < layout_.vertices.count; ++index) {
            mesh_.vertices.push_back(point_in(data_, layout_.vertices.at(index)));
        }
        stored_.reserve(std::size_t{tile_.polygon_count} * layout_.most_corners);
        for (std::uint32_t index = 0; index < tile_.polygon_count; ++index) {
            read_polygon(index);
        }
        join_stored_neighbours(mesh_, first_edge, stored_);
        read_detail();
        for (std::vector<Portal>& portals : tile_.portals) {
            std::ranges::sort(portals, {}, [](const Portal& portal) { return std::pair{portal.low, portal.edge}; });
            float reach = -INFINITY;
            std::ranges::for_each(portals,
                                  [&](Portal& portal) { portal.reach = reach = std::max(reach, portal.high); });
        }
    }

private:
    template <class... Args>
    [[noreturn]] void damaged(std::size_t at, fmt::format_string<Args...> format, Args&&... args) const {
        layout_.refuse_damaged(tile_, at, fmt::format(format, std::forward<Args>(args)...));
    }

    /// Number k of the counts or indices that start at a place.
    [[nodiscard]] std::uint32_t small_number(std::size_t at, std::size_t k) const {
        return layout_.is_wide ? data_.u16(at + 2 * k) : data_.u8(at + k);
    }

    [[nodiscard]] bool reaches_outside(PolygonId polygon) const {
        const Point low = point_in(data_, layout_.bounds_at);
        const Point high = point_in(data_, layout_.bounds_at + 12);
        const double cell = 1 / double{data_.f32(layout_.bounds_at + 24)};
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
        const std::uint32_t most_corners = layout_.most_corners;
        const std::size_t corners = layout_.polygons.at(index) + layout_.link_field;
        const std::size_t flags_at = corners + 4 * std::size_t{most_corners};
        const std::size_t size_at = flags_at + 2 * width_;
        const std::uint32_t size = data_.u8(size_at);
        if (size > most_corners || data_.u8(size_at + 1) >> 6U != 0) {
            damaged(size_at, "polygon {} {}", index,
                    size > most_corners ? fmt::format("has {} corners, and room for {}", size, most_corners)
                                        : "is not of the ground's type");
        }
        for (std::uint32_t k = 0; k < size; ++k) {
            const std::uint32_t vertex = data_.u16(corners + 2 * k);
            mesh_.corners.push_back(vertex < layout_.vertices.count ? first_vertex_ + vertex : UINT32_MAX);
        }
        const PolygonId polygon = mesh_.end_polygon();
        if (mesh_.is_ground(polygon) && reaches_outside(polygon)) {
            mesh_.states.back() = PolygonState::outside_tile;
        }
        mesh_.flags.push_back(layout_.is_wide ? data_.u32(flags_at) : data_.u16(flags_at));
        mesh_.areas.push_back(data_.u8(size_at + 1));
        for (std::uint32_t k = 0; k < size; ++k) {
            const std::uint32_t neighbour = mesh_.is_ground(polygon) ? data_.u16(corners + 2 * (most_corners + k)) : 0;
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
        const auto first_vertex = static_cast<std::uint32_t>(mesh_.detail.vertices.size());
        for (std::uint32_t index = 0; index < layout_.detail_vertices.count; ++index) {
            if (!is_finite(mesh_.detail.vertices.emplace_back(point_in(data_, layout_.detail_vertices.at(index))))) {
                damaged(layout_.detail_vertices.at(index), "detail vertex {} is not finite", index);
            }
        }
        std::size_t used = 0;
        for (std::uint32_t index = 0; index < layout_.details.count; ++index) {
            const std::size_t at = layout_.details.at(index);
            const std::uint64_t vertex = data_.u32(at);
            const std::uint64_t triangle = data_.u32(at + 4);
            const std::uint32_t vertex_count = small_number(at + 8, 0);
            const std::uint32_t triangle_count = small_number(at + 8, 1);
            used += triangle_count;
            if ((vertex_count != 0 && vertex + vertex_count > layout_.detail_vertices.count) ||
                triangle + triangle_count > layout_.detail_triangles.count || used > layout_.detail_triangles.count) {
                damaged(at, "the detail mesh of polygon {} reaches past the tile's detail vertices or triangles",
                        index);
            }
            if (layout_.is_wide && std::max(vertex_count + layout_.most_corners, triangle_count) > UINT8_MAX) {
                refuse_at(layout_.offset + at * layout_.spread, FailureKind::limit,
                          "the detail mesh of polygon {} of tile ({}, {}) has more than the limit of {} vertices or "
                          "triangles",
                          index, tile_.x, tile_.y, UINT8_MAX);
            }
            mesh_.detail.ranges.push_back({vertex_count == 0 ? 0 : static_cast<std::uint32_t>(first_vertex + vertex),
                                           static_cast<std::uint32_t>(mesh_.detail.triangles.size()),
                                           static_cast<std::uint8_t>(vertex_count),
                                           static_cast<std::uint8_t>(triangle_count)});
            for (std::size_t k = 0; k < triangle_count; ++k) {
                read_detail_triangle(index, vertex_count,
                                     layout_.detail_triangles.at(static_cast<std::size_t>(triangle) + k));
            }
        }
    }

    void read_detail_triangle(std::uint32_t index, std::uint32_t vertex_count, std::size_t at) {
        const PolygonId polygon{tile_.first.index() + index};
        std::array<std::uint8_t, 3>& triple = mesh_.detail.triangles.emplace_back();
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t corner = small_number(at, k);
            if (corner >= mesh_.size(polygon) + vertex_count && mesh_.is_ground(polygon)) {
                damaged(at, "a detail triangle of polygon {} names a vertex that does not exist", index);
            }
            triple[k] = static_cast<std::uint8_t>(corner);
        }
    }

    const TileLayout& layout_;
    const ByteView data_;
    StoredTile& tile_;
    PolygonMesh& mesh_;
    std::uint32_t first_vertex_;
    std::size_t width_;
    std::vector<PolygonId> stored_;
};

} // namespace

void TileLayout::refuse_damaged(const StoredTile& tile, std::size_t at, std::string_view why) const {
    refuse_at(offset + at * spread, FailureKind::structure, "tile ({}, {}) is damaged: {}", tile.x, tile.y, why);
}

void read_tile_ground(const TileLayout& layout, StoredTile& tile, PolygonMesh& mesh) {
    TileGroundReader{layout, tile, mesh}.read();
}

} // namespace navcheck
