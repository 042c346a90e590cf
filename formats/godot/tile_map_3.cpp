// Godot 3's TileMap, and its tile set.

#include "base/text.hpp"
#include "formats/godot/cells.hpp"

#include <cmath>

namespace navcheck::godot {
namespace {

std::uint64_t subtile_key(std::uint32_t tile, std::uint32_t subtile) {
    return std::uint64_t{tile} << 32U | subtile;
}

/// A plain tile is the same whichever subtile its cell names.
constexpr std::uint32_t any_subtile = UINT32_MAX;

std::uint32_t subtile_of(std::span<const double> at) {
    const auto half = [&](std::size_t axis) {
        return at.size() == 2 && at[axis] >= 0 && at[axis] < 0xffff ? static_cast<std::uint32_t>(at[axis]) : 0xfffeU;
    };
    return half(0) | half(1) << 16U;
}

/// Where a tile map puts the corner of each cell.
class CornerGrid {
public:
    explicit CornerGrid(const TreeNode& node)
        : size_(vector_or(node.cell_property("cell_size"), {64, 64})),
          is_isometric_(node.cell_property("mode").number_or(0) == 1),
          half_offset_(node.cell_property("cell_half_offset").number_or(2)) {}

    [[nodiscard]] Vector corner_of(int column, int row) const {
        const float shift = half_offset_ == 0 || half_offset_ == 1 ? 0.5F : -0.5F;
        const float x =
            static_cast<float>(column) + ((half_offset_ == 0 || half_offset_ == 3) && row % 2 != 0 ? shift : 0);
        const float y =
            static_cast<float>(row) + ((half_offset_ == 1 || half_offset_ == 4) && column % 2 != 0 ? shift : 0);
        const Vector at = is_isometric_ ? Vector{(x - y - 1) / 2, (x + y) / 2} : Vector{x, y};
        return {std::floor(at.x * size_.x), std::floor(at.y * size_.y)};
    }

private:
    Vector size_;
    bool is_isometric_;
    double half_offset_;
};

void refuse_unknown_layout(const TreeNode& node) {
    for (const auto& [name, unknown] : {std::pair{"mode", 2}, std::pair{"centered_textures", 1},
                                        std::pair{"compatibility_mode", 1}, std::pair{"format", 0}}) {
        if (const HeldValue value = node.cell_property(name); value.number_or(-1) == unknown) {
            value.holder->refuse_value(value.value, FailureKind::unsupported,
                                       fmt::format("where Godot 3 puts the navigation of the tile map {} with this {} "
                                                   "is not known; leave it out with --skip-object",
                                                   in_quotes(node.name), name));
        }
    }
}

} // namespace

void CellReader::read_tile_set_3(Tiles& tiles) {
    const OpenFile& holder = *tiles.set.holder;
    std::map<std::uint16_t, std::map<std::string_view, HeldValue>> stored;
    for (const Property& property : tiles.set.resource->properties) {
        std::string_view name = property.name;
        if (const std::optional<std::uint16_t> id = take_number(name, "/")) {
            stored[*id][name] = {&holder, property.value};
        }
    }
    for (auto& [id, own] : stored) {
        if (!own["texture"]) {
            continue;
        }
        if (own["tile_mode"].number_or(0) == 0 && own["navigation"]) {
            const std::span<const double> region = own["region"].numbers();
            Tile& tile = tiles.by_key[subtile_key(id, any_subtile)];
            tile = {.name = fmt::format("tile {}", id),
                    .size = region.size() == 4 ? to_vector({region[2], region[3]}) : Vector{},
                    .offset = vector_or(own["navigation_offset"], {})};
            add_mesh(tile, own["navigation"], 1);
        }
        const std::vector<ValueId> pairs = own["tile_mode"].number_or(0) != 0
                                               ? holder.file->items(own["autotile/navpoly_map"].value)
                                               : std::vector<ValueId>{};
        for (std::size_t index = 0; index + 1 < pairs.size(); index += 2) {
            const std::uint32_t subtile = subtile_of(holder.file->numbers(pairs[index]));
            Tile& tile = tiles.by_key[subtile_key(id, subtile)];
            tile = {.name = fmt::format("subtile ({}, {}) of tile {}", subtile & 0xffffU, subtile >> 16U, id),
                    .size = vector_or(own["autotile/tile_size"], {64, 64})};
            add_mesh(tile, {&holder, pairs[index + 1]}, 1);
        }
    }
}

std::vector<Cell> CellReader::tile_map_3_cells(const TreeNode& node, const Tiles& tiles) {
    refuse_unknown_layout(node);
    const CornerGrid grid{node};
    const HeldValue data = node.cell_property("tile_data");
    std::vector<CellRecord> records = records_in_numbers(data);
    spend(records.size());
    keep_last_records(records, 32);
    std::vector<Cell> cells;
    for (const auto& [place, word, subtile] : records) {
        const std::uint32_t id = word & ((1U << 29U) - 1);
        auto found = tiles.by_key.find(subtile_key(id, any_subtile));
        found = found != tiles.by_key.end() ? found : tiles.by_key.find(subtile_key(id, subtile));
        if (found == tiles.by_key.end()) {
            continue;
        }
        const Tile& tile = found->second;
        const std::array flips{(word >> 29U & 1U) != 0, (word >> 30U & 1U) != 0};
        const bool transposes = word >> 31U != 0;
        if ((flips[0] || flips[1]) && tile.size == Vector{} && !tile.meshes.empty()) {
            data.holder->refuse_value(
                data.value, FailureKind::unsupported,
                fmt::format("cell ({}, {}) flips {} within its texture, which is not read; give the tile a region",
                            low_half(place), high_half(place), tile.name));
        }
        Transform local = flipped(transposes, flips[0], flips[1]);
        local.move = grid.corner_of(low_half(place), high_half(place));
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const std::size_t from = transposes ? 1 - axis : axis;
            local.move[axis] += flips[axis] ? tile.size[from] - tile.offset[from] : tile.offset[from];
        }
        cells.push_back({{low_half(place), high_half(place)}, &tile, local});
    }
    return cells;
}

} // namespace navcheck::godot
