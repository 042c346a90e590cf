#include "formats/godot/cells.hpp"
#include "base/text.hpp"

#include <charconv>

namespace navcheck::godot {

const CellReader::Tiles* CellReader::tiles_of(const TreeNode& node) {
    const bool is_grid = node.type == "GridMap";
    const HeldValue reference = node.cell_property(is_grid ? "mesh_library" : "tile_set");
    const HeldResource set = library_.resolve(reference);
    if (!set.missing.empty()) {
        unseen.insert(set.missing);
    }
    if (!reference || !set.missing.empty()) {
        return nullptr;
    }
    if (set.resource == nullptr || set.resource->type != (is_grid ? "MeshLibrary" : "TileSet")) {
        reference.holder->refuse_value(reference.value, FailureKind::structure,
                                       fmt::format("what {} names for its cells is not declared, or is no {}",
                                                   in_quotes(node.name), is_grid ? "MeshLibrary" : "TileSet"));
    }
    const auto [entry, is_new] = sets_.try_emplace(set.resource, Tiles{set});
    if (is_new) {
        (this->*(is_grid                        ? &CellReader::read_mesh_library
                 : set.holder->file->is_godot_3 ? &CellReader::read_tile_set_3
                                                : &CellReader::read_tile_set))(entry->second);
    }
    return &entry->second;
}

void CellReader::add_mesh(Tile& tile, const HeldValue& reference, std::uint32_t layers, const Transform& place) {
    if (!reference) {
        return;
    }
    const HeldResource mesh = library_.resolve(reference);
    if (!mesh.missing.empty()) {
        reference.holder->refuse_value(reference.value, FailureKind::io,
                                       fmt::format("cannot read the mesh of {}: {}", tile.name, mesh.missing));
    }
    const bool is_item = tile.name.starts_with("item");
    if (mesh.resource == nullptr || mesh.resource->type != (is_item ? "NavigationMesh" : "NavigationPolygon")) {
        reference.holder->refuse_value(
            reference.value, FailureKind::structure,
            fmt::format("what {} names as its mesh is not declared, or is none of its kind", tile.name));
    }
    if (has_polygons(*mesh.holder->file, *mesh.resource)) {
        tile.meshes.push_back({mesh.holder, mesh.resource, layers, place});
    }
}

void CellReader::spend(std::size_t cells) {
    // A scene is gone through for its instances, to count its regions, and to make them.
    constexpr std::size_t most_cells = 4'000'000;
    cells_read_ += cells;
    if (cells > most_cells || cells_read_ > 3 * most_cells) {
        refuse(FailureKind::limit, "with its instances, the scene is past the limit of {} cells", most_cells);
    }
}

bool CellReader::may_have_scenes(const TreeNode& node) {
    const Tiles* const tiles = node.has_cells() && node.type != "GridMap" ? tiles_of(node) : nullptr;
    return tiles != nullptr && tiles->has_scenes;
}

std::span<const Cell> CellReader::cells_of(const TreeNode& node) {
    const Tiles* const tiles = node.has_cells() ? tiles_of(node) : nullptr;
    if (tiles == nullptr || tiles->by_key.empty()) {
        return {};
    }
    std::vector<std::pair<const OpenFile*, ValueId>> values;
    values.reserve(node.cell_properties.size());
    for (const auto& [name, held] : node.cell_properties) {
        values.emplace_back(held.holder, held.value);
    }
    const auto [known, is_new] = cells_.try_emplace({node.type, std::move(values)});
    if (is_new) {
        known->second = node.type == "GridMap"                ? grid_map_cells(node, *tiles)
                        : tiles->set.holder->file->is_godot_3 ? tile_map_3_cells(node, *tiles)
                                                              : tile_map_cells(node, *tiles);
    } else {
        spend(known->second.size());
    }
    return known->second;
}

std::vector<CellRecord> records_in_numbers(const HeldValue& data) {
    const std::span<const double> numbers = data.numbers();
    const auto is_word = [](double number) { return number >= INT32_MIN && number <= UINT32_MAX; };
    if (data && ((*data.holder->file)[data.value].kind != Value::Kind::numbers || numbers.size() % 3 != 0 ||
                 !std::ranges::all_of(numbers, is_word))) {
        data.holder->refuse_value(data.value, FailureKind::bad_value,
                                  "the cells are not a packed array with three whole numbers for each");
    }
    std::vector<CellRecord> records(numbers.size() / 3);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        records[index / 3][index % 3] = static_cast<std::uint32_t>(static_cast<std::int64_t>(numbers[index]));
    }
    return records;
}

void keep_last_records(std::vector<CellRecord>& records, unsigned place_bits) {
    std::vector<std::pair<std::uint64_t, std::size_t>> places(records.size());
    for (std::size_t index = 0; index < records.size(); ++index) {
        const std::uint64_t words = records[index][0] | std::uint64_t{records[index][1]} << 32U;
        places[index] = {words & ((std::uint64_t{1} << place_bits) - 1), index};
    }
    std::ranges::sort(places);
    std::vector<bool> is_repeat(records.size());
    for (std::size_t first = 0, later = 1; later < places.size(); ++later) {
        if (places[later].first != places[first].first) {
            first = later;
            continue;
        }
        records[places[first].second] = records[places[later].second];
        is_repeat[places[later].second] = true;
    }
    std::size_t kept = 0;
    for (std::size_t index = 0; index < records.size(); ++index) {
        records[kept] = records[index];
        kept += is_repeat[index] ? 0U : 1U;
    }
    records.resize(kept);
}

bool take_text(std::string_view& name, std::string_view text) {
    const bool is_there = name.starts_with(text);
    name.remove_prefix(is_there ? text.size() : 0);
    return is_there;
}

std::optional<std::uint16_t> take_number(std::string_view& name, std::string_view then) {
    std::uint16_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    name.remove_prefix(static_cast<std::size_t>(end - name.data()));
    return error == std::errc{} && take_text(name, then) ? std::optional{number} : std::nullopt;
}

Transform flipped(bool transposes, bool flips_x, bool flips_y) {
    const Vector along_x{flips_x ? -1.0F : 1.0F, 0, 0};
    const Vector along_y{0, flips_y ? -1.0F : 1.0F, 0};
    return transposes ? Transform{along_y, along_x} : Transform{along_x, along_y};
}

Vector vector_or(const HeldValue& value, const Vector& usual) {
    const std::span<const double> numbers = value.numbers();
    return numbers.size() < 2 ? usual : to_vector({numbers[0], numbers[1], numbers.size() > 2 ? numbers[2] : 0});
}

} // namespace navcheck::godot
