#include <navcheck/descriptions.hpp>
#include <navcheck/mesh_info.hpp>
#include <navcheck/polygon_mesh.hpp>
#include <navcheck/profile.hpp>

#include "base/say.hpp"
#include "base/utf8.hpp"
#include "json_writer.hpp"
#include "units_text.hpp"

namespace navcheck {
namespace {

struct Measures : MeshInfo {
    std::string_view engine;
    std::size_t polygon_count = 0;
};

/// Where an engine has polygons of its own, the islands and the area are theirs.
Measures measures_of(const Document& document) {
    Measures info{measure(document), pathengine_profile().name, document.mesh.face_count()};
    if (document.polygons) {
        const PolygonInfo own = measure(*document.polygons);
        info.engine = document.polygons->engine->name;
        info.polygon_count = own.polygon_count;
        info.island_count = own.island_count;
        info.area = own.area;
    }
    return info;
}

} // namespace

std::string describe_as_json(std::string_view name, const Document& document) {
    const Measures info = measures_of(document);
    Output out;
    JsonWriter json{out};
    json.open_object().field("version", 1).field("path", name).field("format", to_string(document.format));
    json.field("engine", info.engine).field("polygons", info.polygon_count);
    json.field("vertices", info.vertex_count)
        .field("faces", info.face_count)
        .field("connections", info.connection_count);
    json.field("islands", info.island_count).field("area", info.area).key("bounds");
    if (info.bounds) {
        json.open_object().field("min", info.bounds->min).field("max", info.bounds->max).close_object();
    } else {
        json.null();
    }
    json.key("surface_types").open_object();
    for (const auto& [type, faces] : info.surface_types) {
        json.field(std::to_string(type), faces);
    }
    json.close_object()
        .array_field("sections", info.sections)
        .field("off_mesh_connections", info.off_mesh_connection_count);
    json.field("raw_bytes", document.raw_block ? document.raw_block->bytes.size() : 0);
    json.array_field("notes", document.import_record.value_or(ImportRecord{}).notes).close_object();
    out.write("\n");
    return out.gathered();
}

std::string describe_as_text(std::string_view name, const Document& document, const ShownUnits& units) {
    const Measures info = measures_of(document);
    Output out;
    const auto row = [&](std::string_view label, const auto& value) { out.print("  {:<14} {}\n", label, value); };
    out.print("{}\n", printable(name));
    row("format", to_string(document.format));
    if (document.polygons) {
        row("engine", info.engine);
        row("polygons", info.polygon_count);
    }
    row("vertices", info.vertex_count);
    row("faces", info.face_count);
    row("connections", info.connection_count);
    row("islands", info.island_count);
    row("area", area_text(units, info.area));
    row("bounds", info.bounds ? fmt::format("{} to {}", position_text(units, info.bounds->min),
                                            position_text(units, info.bounds->max))
                              : "none");
    for (const auto& [type, faces] : info.surface_types) {
        row("surface type", fmt::format("{}: {}", type, count_text(faces, "face")));
    }
    for (const std::string& section : info.sections) {
        row("section", shorten(section));
    }
    if (info.off_mesh_connection_count != 0) {
        row("off-mesh", count_text(info.off_mesh_connection_count, "connection"));
    }
    if (document.raw_block) {
        row("raw block", count_text(document.raw_block->bytes.size(), "byte"));
    }
    for (const Message& note : document.import_record.value_or(ImportRecord{}).notes) {
        row("import", printable(in_units(units, note)));
    }
    return out.gathered();
}

} // namespace navcheck
