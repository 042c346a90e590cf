// GridMap and its MeshLibrary, which Godot 3 and 4 store alike.

#include "formats/godot/cells.hpp"

#include <cmath>

namespace navcheck::godot {
namespace {

/// Where each of Godot's 24 orientations sends the axes x, y and z. A capital is the negative one.
constexpr std::array<std::string_view, 24> orientations{"xyz", "yXz", "XYz", "Yxz", "xzY", "yzx", "Xzy", "YzX",
                                                        "xYZ", "yxZ", "XyZ", "YXZ", "xZy", "yZX", "XZY", "YZx",
                                                        "Zyx", "ZXy", "ZYX", "ZxY", "zYx", "zxy", "zyX", "zXY"};

Transform oriented(std::size_t orientation, float scale) {
    const auto axis = [&](std::size_t from) {
        const char letter = orientations[orientation][from];
        Vector to;
        to[static_cast<std::size_t>(letter - (letter >= 'x' ? 'x' : 'X'))] = letter >= 'x' ? scale : -scale;
        return to;
    };
    return {axis(0), axis(1), axis(2)};
}

Transform transform_of(std::span<const double> numbers) {
    if (numbers.size() != 12) {
        return {};
    }
    const auto column = [&](std::size_t k) { return to_vector({numbers[k], numbers[k + 3], numbers[k + 6]}); };
    return {column(0), column(1), column(2), to_vector({numbers[9], numbers[10], numbers[11]})};
}

HeldValue entry_of(const HeldValue& dictionary, std::string_view key) {
    const std::vector<ValueId> items =
        dictionary ? dictionary.holder->file->items(dictionary.value) : std::vector<ValueId>{};
    for (std::size_t index = 0; index + 1 < items.size(); index += 2) {
        if ((*dictionary.holder->file)[items[index]].text == key) {
            return {dictionary.holder, items[index + 1]};
        }
    }
    return {};
}

/// Godot makes the regions of one octant after those of another, as it first meets them.
void sort_by_octant(std::vector<Cell>& cells, double size) {
    std::map<std::array<double, 3>, std::size_t> octants;
    std::vector<std::pair<std::size_t, Cell>> ranked(cells.size());
    std::ranges::transform(cells, ranked.begin(), [&](const Cell& cell) {
        const std::array octant{std::floor(cell.at[0] / size), std::floor(cell.at[1] / size),
                                std::floor(cell.at[2] / size)};
        return std::pair{octants.try_emplace(octant, octants.size()).first->second, cell};
    });
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::ranges::transform(ranked, cells.begin(), [](const auto& entry) { return entry.second; });
}

} // namespace

void CellReader::read_mesh_library(Tiles& tiles) {
    std::map<std::uint16_t, std::map<std::string_view, HeldValue>> stored;
    for (const Property& property : tiles.set.resource->properties) {
        std::string_view name = property.name;
        if (const auto id = take_text(name, "item/") ? take_number(name, "/") : std::nullopt) {
            // It was called navmesh before.
            stored[*id][name == "navmesh"             ? "navigation_mesh"
                        : name == "navmesh_transform" ? "navigation_mesh_transform"
                                                      : name] = {tiles.set.holder, property.value};
        }
    }
    for (auto& [id, own] : stored) {
        Tile tile{fmt::format("item {}", id)};
        add_mesh(tile, own["navigation_mesh"], mask_of(own["navigation_layers"]),
                 transform_of(own["navigation_mesh_transform"].numbers()));
        if (!tile.meshes.empty()) {
            tiles.by_key[id] = std::move(tile);
        }
    }
}

std::vector<Cell> CellReader::grid_map_cells(const TreeNode& node, const Tiles& tiles) {
    const HeldValue data = entry_of(node.cell_property("data"), "cells");
    std::vector<CellRecord> records = records_in_numbers(data);
    spend(records.size());
    keep_last_records(records, 48);
    const Vector size = vector_or(node.cell_property("cell_size"), {2, 2, 2});
    const float scale = to_float(node.cell_property("cell_scale").number_or(1));
    const auto is_centred = [&](std::string_view name) { return node.cell_property(name).number_or(1) != 0; };
    const std::array centred{is_centred("cell_center_x"), is_centred("cell_center_y"), is_centred("cell_center_z")};
    std::vector<Cell> cells;
    for (const auto& [x_and_y, z, word] : records) {
        const auto tile = tiles.by_key.find(word & 0xffffU);
        if (tile == tiles.by_key.end()) {
            continue;
        }
        const std::size_t orientation = word >> 16U & 0x1fU;
        if (orientation >= orientations.size()) {
            data.holder->refuse_value(data.value, FailureKind::bad_value,
                                      fmt::format("a cell has the orientation {}, and Godot has 24", orientation));
        }
        Cell& cell = cells.emplace_back(
            Cell{{low_half(x_and_y), high_half(x_and_y), low_half(z)}, &tile->second, oriented(orientation, scale)});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            cell.local.move[axis] =
                static_cast<float>(cell.at[axis]) * size[axis] + (centred[axis] ? size[axis] / 2 : 0);
        }
    }
    const double octant = node.cell_property("cell_octant_size").number_or(8);
    sort_by_octant(cells, octant >= 1 ? octant : 8);
    return cells;
}

} // namespace navcheck::godot
