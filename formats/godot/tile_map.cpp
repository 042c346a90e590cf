// Godot 4's TileMapLayer and TileMap, and their tile sets.

#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "formats/godot/cells.hpp"

namespace navcheck::godot {
namespace {

std::uint64_t tile_key(std::uint64_t source, std::uint64_t x, std::uint64_t y, std::uint64_t alternative) {
    return source << 48U | x << 32U | y << 16U | alternative;
}

/// As text has them, in either of its two spellings, or as a binary file does.
std::string bytes_in(const HeldValue& data) {
    const File& file = *data.holder->file;
    const Value& value = file[data.value];
    const std::span<const double> numbers = data.numbers();
    if (value.kind == Value::Kind::bytes) {
        return std::string{value.text};
    }
    if (value.kind == Value::Kind::numbers &&
        std::ranges::all_of(numbers, [](double number) { return number >= 0 && number <= 255; })) {
        std::string bytes(numbers.size(), '\0');
        std::ranges::transform(numbers, bytes.begin(),
                               [](double number) { return static_cast<char>(static_cast<int>(number)); });
        return bytes;
    }
    const std::vector<ValueId> items = file.items(data.value);
    std::optional<std::string> bytes = items.size() == 1 && file[items[0]].kind == Value::Kind::text
                                           ? decode_base64(file[items[0]].text)
                                           : std::nullopt;
    if (!bytes) {
        data.holder->refuse_value(data.value, FailureKind::bad_value, "tile_map_data is not an array of bytes");
    }
    return std::move(*bytes);
}

std::vector<CellRecord> records_in_bytes(const HeldValue& data) {
    const std::string bytes = data ? bytes_in(data) : "";
    if (bytes.empty()) {
        return {};
    }
    const ByteView view{bytes};
    if (bytes.size() % 12 != 2 || view.u16(0) != 0) {
        data.holder->refuse_value(
            data.value, bytes.size() % 12 != 2 ? FailureKind::bad_value : FailureKind::unsupported,
            bytes.size() % 12 != 2 ? "tile_map_data ends inside a cell" : "tile_map_data is in a later format than 0");
    }
    std::vector<CellRecord> records(bytes.size() / 12);
    for (std::size_t index = 0; index < 3 * records.size(); ++index) {
        records[index / 3][index % 3] = view.u32(2 + 4 * index);
    }
    return records;
}

/// Where a tile set puts the middle of each cell.
class TileGrid {
public:
    explicit TileGrid(const HeldResource& set)
        : size_(vector_or(set["tile_size"], {16, 16})), shape_(set["tile_shape"].number_or(0)),
          layout_(set["tile_layout"].number_or(0)), is_by_columns_(set["tile_offset_axis"].number_or(0) == 1) {}

    [[nodiscard]] Vector middle_of(int column, int row) const {
        Vector at{static_cast<float>(column), static_cast<float>(row)};
        if (shape_ != 0) {
            at = is_by_columns_ ? by_columns(at, column % 2 != 0) : by_rows(at, row % 2 != 0);
            at[is_by_columns_ ? 0 : 1] *= shape_ == 1 ? 0.5F : shape_ == 3 ? 0.75F : 1;
        }
        return {(at.x + 0.5F) * size_.x, (at.y + 0.5F) * size_.y};
    }

private:
    [[nodiscard]] Vector choose(const std::array<Vector, 6>& places) const {
        return places[layout_ >= 0 && layout_ <= 5 ? static_cast<std::size_t>(layout_) : 0];
    }
    [[nodiscard]] Vector by_rows(const Vector& cell, bool is_odd) const {
        const auto [x, y, z] = cell;
        return choose({{{x + (is_odd ? 0.5F : 0), y},
                        {x + (is_odd ? 0 : 0.5F), y},
                        {x + y / 2, y},
                        {x / 2, x + 2 * y},
                        {(x + y) / 2, y - x},
                        {(x - y) / 2, x + y}}});
    }
    [[nodiscard]] Vector by_columns(const Vector& cell, bool is_odd) const {
        const auto [x, y, z] = cell;
        return choose({{{x, y + (is_odd ? 0.5F : 0)},
                        {x, y + (is_odd ? 0 : 0.5F)},
                        {2 * x + y, y / 2},
                        {x, y + x / 2},
                        {x + y, (y - x) / 2},
                        {x - y, (x + y) / 2}}});
    }

    Vector size_;
    double shape_;
    double layout_;
    bool is_by_columns_;
};

struct StoredLayer {
    HeldValue data{};
    bool is_enabled = true;
    bool has_navigation = true;
};

/// A TileMapLayer has one.
std::map<std::uint32_t, StoredLayer> layers_of(const TreeNode& node) {
    if (node.type == "TileMapLayer") {
        return {{0,
                 {node.cell_property("tile_map_data"), node.is_enabled,
                  node.cell_property("navigation_enabled").number_or(1) != 0}}};
    }
    std::map<std::uint32_t, StoredLayer> layers;
    for (auto [name, value] : node.cell_properties) {
        const std::optional<std::uint16_t> number = name == "tile_data"         ? 0
                                                    : take_text(name, "layer_") ? take_number(name, "/")
                                                                                : std::nullopt;
        if (number && name == "tile_data") {
            layers[*number].data = value;
        } else if (number) {
            (name == "enabled" ? layers[*number].is_enabled : layers[*number].has_navigation) = value.number_or(1) != 0;
        }
    }
    if (const HeldValue format = node.cell_property("format"); format.number_or(2) != 2 && !layers.empty()) {
        format.holder->refuse_value(format.value, FailureKind::unsupported,
                                    "this TileMap has its cells in an older format, which Godot 4.6 drops; save it "
                                    "from the Godot that made it");
    }
    return layers;
}

} // namespace

void CellReader::read_tile_set(Tiles& tiles) {
    constexpr std::size_t most_layers = 256;
    std::vector<std::uint32_t> masks;
    std::map<std::uint16_t, HeldValue> sources;
    for (const Property& property : tiles.set.resource->properties) {
        std::string_view name = property.name;
        const HeldValue value{tiles.set.holder, property.value};
        if (const auto layer = take_text(name, "navigation_layer_") ? take_number(name, "/layers") : std::nullopt) {
            if (*layer >= most_layers) {
                value.holder->refuse_value(
                    value.value, FailureKind::limit,
                    fmt::format("the tile set is past the limit of {} navigation layers", most_layers));
            }
            masks.resize(std::max<std::size_t>(masks.size(), *layer + 1U), 1);
            masks[*layer] = mask_of(value);
        } else if (const auto id = take_text(name, "sources/") ? take_number(name, "") : std::nullopt) {
            sources[*id] = value;
        }
    }
    for (const auto& [id, reference] : sources) {
        const HeldResource source = library_.resolve(reference);
        if (!source.missing.empty()) {
            unseen.insert(source.missing);
        } else if (source.resource != nullptr) {
            // Any number of ids may name one source.
            spend(source.resource->properties.size());
            read_source(tiles, id, source, masks);
        }
    }
}

void CellReader::read_source(Tiles& tiles, std::uint16_t id, const HeldResource& source,
                             std::span<const std::uint32_t> masks) {
    // By tile, and then by navigation layer.
    std::map<std::array<std::uint16_t, 4>, HeldValue> polygons;
    for (const Property& property : source.resource->properties) {
        std::string_view name = property.name;
        const HeldValue value{source.holder, property.value};
        if (const auto scene = take_text(name, "scenes/") ? take_number(name, "/scene") : std::nullopt;
            scene && name.empty()) {
            tiles.by_key[tile_key(id, 0, 0, *scene)] = {.name = fmt::format("scene {} of source {}", *scene, id),
                                                        .scene = value};
            tiles.has_scenes = true;
            continue;
        }
        const auto x = take_number(name, ":");
        const auto y = take_number(name, "/");
        const auto alternative = take_number(name, "/navigation_layer_");
        const auto layer = take_number(name, "/polygon");
        if (x && y && alternative && layer && *layer < masks.size()) {
            polygons[{*x, *y, *alternative, *layer}] = value;
        }
    }
    for (const auto& [key, polygon] : polygons) {
        const auto [x, y, alternative, layer] = key;
        Tile& tile = tiles.by_key[tile_key(id, x, y, alternative)];
        tile.name = fmt::format("tile {}:{}/{} of source {}", x, y, alternative, id);
        add_mesh(tile, polygon, masks[layer]);
    }
}

std::vector<Cell> CellReader::tile_map_cells(const TreeNode& node, const Tiles& tiles) {
    const TileGrid grid{tiles.set};
    std::vector<Cell> cells;
    for (const auto& [number, layer] : layers_of(node)) {
        std::vector<CellRecord> records =
            node.type == "TileMapLayer" ? records_in_bytes(layer.data) : records_in_numbers(layer.data);
        spend(records.size());
        keep_last_records(records, 32);
        for (const auto& [place, source_and_x, y_and_alternative] :
             layer.is_enabled ? std::span{records} : std::span<CellRecord>{}) {
            const std::uint32_t alternative = y_and_alternative >> 16U;
            const auto tile = tiles.by_key.find(tile_key(source_and_x & 0xffffU, source_and_x >> 16U,
                                                         y_and_alternative & 0xffffU, alternative & 0xfffU));
            if (tile == tiles.by_key.end()) {
                continue;
            }
            Transform local =
                flipped((alternative & 0x4000U) != 0, (alternative & 0x1000U) != 0, (alternative & 0x2000U) != 0);
            local.move = grid.middle_of(low_half(place), high_half(place));
            cells.push_back({{low_half(place), high_half(place)},
                             &tile->second,
                             local,
                             std::popcount(alternative & 0x7000U) % 2 != 0,
                             number,
                             layer.has_navigation});
        }
    }
    return cells;
}

} // namespace navcheck::godot
