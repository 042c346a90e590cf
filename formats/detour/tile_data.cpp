#include "formats/detour/tile_data.hpp"
#include "base/bytes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace navcheck {
namespace {

constexpr std::uint32_t tile_magic = 0x444e4156;
constexpr std::size_t stored_connection_size = 36;

class TileDecoder {
public:
    explicit TileDecoder(const ByteView& data) : data_(data) {}

    /// `size` is the number of bytes, if that is not the size of the type.
    template <class Value>
    void field(Value& value, std::size_t size = sizeof(Value)) {
        const std::uint32_t bits = size == 1 ? data_.u8(at_) : size == 2 ? data_.u16(at_) : data_.u32(at_);
        at_ += size;
        if constexpr (std::is_same_v<Value, float>) {
            value = std::bit_cast<float>(bits);
        } else {
            value = static_cast<Value>(bits);
        }
    }
    template <class Item>
    void count(std::vector<Item>& items) {
        std::uint32_t size = 0;
        field(size);
        items.resize(size);
    }
    /// Nothing states the size of a link, so they take what the other arrays leave.
    void links(TileData& tile) {
        const std::size_t later = 12 * (tile.details.size() + tile.detail_vertices.size()) +
                                  4 * tile.detail_triangles.size() + 16 * tile.tree.size() +
                                  stored_connection_size * tile.connections.size();
        tile.links = data_.bytes.substr(at_, data_.bytes.size() - at_ - later);
        tile.link_size = static_cast<std::uint32_t>(tile.links.size() / tile.link_slots);
        at_ += tile.links.size();
    }

private:
    ByteView data_;
    std::size_t at_ = 0;
};

class TileEncoder {
public:
    explicit TileEncoder(bool is_big_endian) : is_big_endian_(is_big_endian) {}

    template <class Value>
    void field(Value value, std::size_t size = sizeof(Value)) {
        if constexpr (std::is_same_v<Value, float>) {
            append_number(bytes, std::bit_cast<std::uint32_t>(value), size, is_big_endian_);
        } else {
            append_number(bytes, static_cast<std::uint32_t>(value), size, is_big_endian_);
        }
    }
    template <class Item>
    void count(const std::vector<Item>& items) {
        field(items.size(), 4);
    }
    void links(TileData& tile) {
        tile.links.resize(std::size_t{tile.link_slots} * tile.link_size);
        bytes += tile.links;
    }

    std::string bytes;

private:
    bool is_big_endian_;
};

template <class Stream, class Values>
void transfer_each(Stream& stream, Values& values) {
    for (auto& value : values) {
        stream.field(value);
    }
}

template <class Stream>
void transfer_header(Stream& stream, TileData& tile) {
    std::uint32_t magic = tile_magic;
    stream.field(magic);
    stream.field(tile.version);
    stream.field(tile.x);
    stream.field(tile.y);
    stream.field(tile.layer);
    stream.field(tile.user_id);
    stream.count(tile.polygons);
    stream.count(tile.vertices);
    stream.field(tile.link_slots);
    stream.count(tile.details);
    stream.count(tile.detail_vertices);
    stream.count(tile.detail_triangles);
    stream.count(tile.tree);
    stream.count(tile.connections);
    // The first polygon that is a connection's.
    stream.count(tile.details);
    stream.field(tile.agent_height);
    stream.field(tile.agent_radius);
    stream.field(tile.climb);
    transfer_each(stream, tile.low);
    transfer_each(stream, tile.high);
    stream.field(tile.tree_scale);
}

/// The layout of a tile, for decoding and for encoding. The versions from 0x8807 on are recast4j's and DotRecast's.
template <class Stream>
void transfer_tile(Stream& stream, TileData& tile) {
    transfer_header(stream, tile);
    const bool is_native = tile.version == 7;
    std::ranges::for_each(tile.vertices, [&](Float3& at) { transfer_each(stream, at); });
    for (TilePolygon& polygon : tile.polygons) {
        if (tile.version < 0x8808) {
            stream.field(polygon.first_link);
        }
        for (TilePolygon::Slots* const slots : {&polygon.corners, &polygon.neighbours}) {
            slots->resize(tile.most_corners);
            transfer_each(stream, *slots);
        }
        stream.field(polygon.flags);
        stream.field(polygon.size);
        stream.field(polygon.area_and_type);
    }
    if (is_native) {
        stream.links(tile);
    }
    for (TileDetailRange& range : tile.details) {
        stream.field(range.first_vertex);
        stream.field(range.first_triangle);
        stream.field(range.vertex_count);
        stream.field(range.triangle_count);
        if (is_native) {
            stream.field(range.padding);
        }
    }
    std::ranges::for_each(tile.detail_vertices, [&](Float3& at) { transfer_each(stream, at); });
    std::ranges::for_each(tile.detail_triangles, [&](TileDetailTriangle& triple) { transfer_each(stream, triple); });
    for (TileTreeNode& node : tile.tree) {
        for (auto* const corner : {&node.low, &node.high}) {
            std::ranges::for_each(*corner,
                                  [&](std::uint32_t& step) { stream.field(step, tile.version == 0x8809 ? 4 : 2); });
        }
        stream.field(node.index);
    }
    for (TileConnection& connection : tile.connections) {
        transfer_each(stream, connection.from);
        transfer_each(stream, connection.to);
        stream.field(connection.radius);
        stream.field(connection.polygon);
        stream.field(connection.direction);
        stream.field(connection.side);
        stream.field(connection.id);
    }
}

void widen(TileTreeNode& node, const TileTreeNode& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        node.low[axis] = std::min(node.low[axis], other.low[axis]);
        node.high[axis] = std::max(node.high[axis], other.high[axis]);
    }
}

TileTreeNode leaf_of(const TileData& tile, std::size_t index) {
    const double most = tile.version == 0x8809 ? INT32_MAX : UINT16_MAX;
    TileTreeNode leaf{{UINT32_MAX, UINT32_MAX, UINT32_MAX}, {}, static_cast<std::int32_t>(index)};
    const auto include = [&](const Float3& at) {
        TileTreeNode point;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double steps = (double{at[axis]} - tile.low[axis]) * tile.tree_scale;
            const double within = steps > 0 ? std::min(steps, most) : 0;
            point.low[axis] = static_cast<std::uint32_t>(std::floor(within));
            point.high[axis] = static_cast<std::uint32_t>(std::ceil(within));
        }
        widen(leaf, point);
    };
    const TilePolygon& polygon = tile.polygons[index];
    for (std::size_t k = 0; k < polygon.size; ++k) {
        if (polygon.corners[k] < tile.vertices.size()) {
            include(tile.vertices[polygon.corners[k]]);
        }
    }
    const TileDetailRange& range = tile.details[index];
    for (std::size_t k = 0; k < range.vertex_count; ++k) {
        include(tile.detail_vertices[range.first_vertex + k]);
    }
    return leaf;
}

} // namespace

void TileData::add_detail(std::span<const Float3> own_vertices, std::span<const TileDetailTriangle> triangles) {
    details.push_back({static_cast<std::uint32_t>(detail_vertices.size()),
                       static_cast<std::uint32_t>(detail_triangles.size()),
                       static_cast<std::uint8_t>(own_vertices.size()), static_cast<std::uint8_t>(triangles.size())});
    detail_vertices.insert(detail_vertices.end(), own_vertices.begin(), own_vertices.end());
    detail_triangles.insert(detail_triangles.end(), triangles.begin(), triangles.end());
}

void TileData::add_connection(TileConnection connection, std::uint16_t flags, std::uint8_t area) {
    constexpr std::uint8_t connection_type = 1U << 6U;
    connection.polygon = static_cast<std::uint16_t>(polygons.size());
    connections.push_back(connection);
    const auto first = static_cast<std::uint16_t>(vertices.size());
    vertices.insert(vertices.end(), {connection.from, connection.to});
    polygons.push_back({.corners = {first, static_cast<std::uint16_t>(first + 1)},
                        .flags = flags,
                        .size = 2,
                        .area_and_type = static_cast<std::uint8_t>(connection_type | area)});
}

std::uint8_t TileData::side_of(const Float3& at) const {
    constexpr std::array<std::uint8_t, 9> sides{5, 6, 7, 4, own_cell, 0, 3, 2, 1};
    const auto third = [&](std::size_t axis) -> std::size_t {
        return at[axis] < low[axis] ? 0 : at[axis] < high[axis] ? 1 : 2;
    };
    return sides[3 * third(2) + third(0)];
}

void TileData::build_tree() {
    std::vector<TileTreeNode> leaves;
    leaves.reserve(details.size());
    for (std::size_t index = 0; index < details.size(); ++index) {
        leaves.push_back(leaf_of(*this, index));
    }
    // Each node is followed by all that lie below it. They are halved across the longest side of their box.
    tree.clear();
    std::vector<std::span<TileTreeNode>> waiting(leaves.empty() ? 0 : 1, leaves);
    while (!waiting.empty()) {
        const std::span<TileTreeNode> below = waiting.back();
        waiting.pop_back();
        TileTreeNode& node = tree.emplace_back(below.front());
        if (below.size() == 1) {
            continue;
        }
        std::ranges::for_each(below, [&](const TileTreeNode& leaf) { widen(node, leaf); });
        node.index = 1 - 2 * static_cast<std::int32_t>(below.size());
        const std::size_t axis = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {},
                                                  [&](std::size_t k) { return node.high[k] - node.low[k]; });
        std::ranges::sort(below, {}, [&](const TileTreeNode& leaf) { return std::pair{leaf.low[axis], leaf.index}; });
        waiting.insert(waiting.end(), {below.subspan(below.size() / 2), below.first(below.size() / 2)});
    }
}

std::uint32_t TileData::slots_for_ground() const {
    std::uint32_t slots = 0;
    for (const TilePolygon& polygon : std::span{polygons}.first(details.size())) {
        for (std::size_t k = 0; k < polygon.size; ++k) {
            slots += is_portal(polygon.neighbours[k]) ? 3U : 1U;
        }
    }
    return slots;
}

TileData decode_tile(std::string_view bytes, std::uint32_t most_corners) {
    TileData tile{.is_big_endian = bytes.starts_with("DNAV"), .most_corners = most_corners, .link_size = 0};
    TileDecoder decoder{{bytes, tile.is_big_endian}};
    transfer_tile(decoder, tile);
    return tile;
}

std::string encode_tile(TileData tile) {
    TileEncoder encoder{tile.is_big_endian};
    transfer_tile(encoder, tile);
    return std::move(encoder.bytes);
}

} // namespace navcheck
