#include "formats/godot/godot_file.hpp"
#include "base/foreign_formats.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace navcheck::godot {

std::span<const double> File::numbers(ValueId id) const {
    if (!id || (*this)[id].kind == Value::Kind::internal || (*this)[id].kind == Value::Kind::external) {
        return {};
    }
    return std::span{all_numbers}.subspan((*this)[id].first, (*this)[id].count);
}

std::vector<ValueId> File::items(ValueId id) const {
    std::vector<ValueId> found;
    if (!id) {
        return found;
    }
    const Value& whole = (*this)[id];
    const bool is_typed_array = whole.kind == Value::Kind::call && whole.text == "Array" && whole.end > id.index() + 1;
    for (std::uint32_t at = id.index() + (is_typed_array ? 2 : 1); at < whole.end; at = values[at].end) {
        found.emplace_back(at);
    }
    return found;
}

ValueId File::add(Value value) {
    if (values.size() >= max_mesh_elements || all_numbers.size() > 4 * max_mesh_elements) {
        refuse(FailureKind::limit, "the file has more than the limit of {} values", max_mesh_elements);
    }
    value.end = static_cast<std::uint32_t>(values.size() + 1);
    values.push_back(value);
    return ValueId{values.size() - 1};
}

void File::drop_from(std::size_t value_count, std::size_t number_count) {
    values.resize(value_count);
    all_numbers.resize(number_count);
}

ValueId find_property(std::span<const Property> properties, std::string_view name) {
    const auto found = std::ranges::find(properties.rbegin(), properties.rend(), name, &Property::name);
    return found == properties.rend() ? ValueId{} : found->value;
}

bool is_navigation_resource(std::string_view type) {
    return type == "NavigationMesh" || type == "NavigationPolygon";
}

bool has_polygons(const File& file, const Resource& mesh) {
    const ValueId polygons = find_property(mesh.properties, "polygons");
    // A typed array has its list inside it.
    return polygons && file[polygons].end > polygons.index() + (file[polygons].kind == Value::Kind::call ? 2 : 1);
}

bool is_needed_resource(std::string_view type) {
    return is_navigation_resource(type) || type.starts_with("TileSet") || type == "MeshLibrary";
}

bool is_cell_property(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"tile_set", "tile_map_data", "tile_data", "format", "navigation_enabled", "mesh_library", "data",
         "bake_navigation", "mode", "centered_textures", "compatibility_mode"});
    return name.starts_with("cell_") ||
           (name.starts_with("layer_") && (name.ends_with("/tile_data") || name.ends_with("enabled"))) ||
           std::ranges::find(names, name) != names.end();
}

std::optional<Uid> uid_from_text(std::string_view text) {
    constexpr std::string_view scheme = "uid://";
    if (!text.starts_with(scheme) || text.size() == scheme.size()) {
        return std::nullopt;
    }
    std::uint64_t number = 0;
    for (const char digit : text.substr(scheme.size())) {
        const bool is_letter = digit >= 'a' && digit <= 'z';
        if (!is_letter && !is_digit(digit)) {
            return std::nullopt;
        }
        number = number * 34 + static_cast<std::uint64_t>(is_letter ? digit - 'a' : digit - '0' + 25);
    }
    return Uid{number & INT64_MAX};
}

bool is_navigation_property(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>({"transform",
                                                            "position",
                                                            "translation",
                                                            "rotation",
                                                            "rotation_degrees",
                                                            "scale",
                                                            "skew",
                                                            "top_level",
                                                            "offset_left",
                                                            "offset_top",
                                                            "navigation_layers",
                                                            "navigation_mesh",
                                                            "navmesh",
                                                            "navigation_polygon",
                                                            "navpoly",
                                                            "enabled",
                                                            "use_edge_connections",
                                                            "start_position",
                                                            "start_location",
                                                            "end_position",
                                                            "end_location",
                                                            "bidirectional",
                                                            "enter_cost",
                                                            "travel_cost",
                                                            "own_world_3d",
                                                            "world_3d",
                                                            "script"});
    return std::ranges::find(names, name) != names.end() || is_cell_property(name);
}

std::unique_ptr<File> read_file(const Source& source) {
    refuse_foreign_formats(source);
    auto file = std::make_unique<File>();
    std::string bytes = SourceReader{source}.all();
    if (bytes.starts_with("RSRC") || bytes.starts_with("RSCC")) {
        file->content = std::move(bytes);
        parse_binary(*file);
        return file;
    }
    TextFile text = decode_text_file(source, std::move(bytes));
    file->content = std::move(text.content);
    file->text = text.source;
    finding_lines(text.source, [&] { parse_text(*file); });
    return file;
}

} // namespace navcheck::godot
