#include "report/descriptions.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/table.hpp"
#include "geometry/box_tree.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/mesh_info.hpp"
#include "navmesh/placement.hpp"
#include "report/json_writer.hpp"
#include "report/output.hpp"
#include "report/units_text.hpp"
#include "validate/filters.hpp"

#include <navcheck/document.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/result.hpp>

#include <algorithm>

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
        info.engine = document.polygons->engine != nullptr ? document.polygons->engine->name : info.engine;
        info.polygon_count = own.polygon_count;
        info.island_count = own.island_count;
        info.area = own.area;
    }
    return info;
}

/// Another axis may point the other way. In a world that is turned, every vertex may be the furthest.
Bounds shown_bounds(const ShownUnits& units, const GroundMesh& mesh, const Bounds& bounds) {
    Box box = box_of(units.position(bounds.min), units.position(bounds.max));
    if (units.placement.world) {
        std::vector<Point> shown(mesh.vertex_count());
        std::ranges::transform(mesh.vertices(), shown.begin(),
                               [&](const Vertex& at) { return units.position(to_point(at)); });
        box = box_round(shown);
    }
    return {box.min, box.max};
}

std::string bounds_text(const ShownUnits& units, const GroundMesh& mesh, const Bounds& bounds) {
    const Bounds shown = shown_bounds(units, mesh, bounds);
    const auto text_of = [&](const Point& at) {
        return position_text(units, units.units == Units::mesh ? at : from_known_units(units.shown_placement(), at));
    };
    return fmt::format("{} to {}", text_of(shown.min), text_of(shown.max));
}

/// The agent types that have ground, each with its number of polygons.
std::vector<std::pair<const AgentType*, std::size_t>> agent_type_sizes(const Document& document) {
    std::vector<std::pair<const AgentType*, std::size_t>> sizes;
    for (const AgentType& type : baked_agent_types(document)) {
        sizes.emplace_back(&type, 0);
    }
    for (const PolygonId polygon : sizes.empty() ? IdRange<PolygonId>{0} : document.polygons->polygon_ids()) {
        sizes[document.polygons->group(polygon).map].second += document.polygons->is_ground(polygon) ? 1U : 0U;
    }
    return sizes;
}

/// How many of the file's own polygons have each area type.
std::map<std::int32_t, std::size_t> polygon_types(const PolygonMesh& mesh) {
    std::map<std::int32_t, std::size_t> counts;
    for (const PolygonId polygon : mesh.areas.empty() ? IdRange<PolygonId>{0} : mesh.polygon_ids()) {
        if (mesh.is_ground(polygon)) {
            ++counts[mesh.areas[polygon.index()]];
        }
    }
    return counts;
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
    if (const ShownUnits units = shown_units(Units::source, document, {}); units.has_source && info.bounds) {
        const Bounds own = shown_bounds(units, document.mesh, *info.bounds);
        json.key("source_bounds").open_object().field("min", own.min).field("max", own.max).close_object();
    }
    if (const auto sizes = agent_type_sizes(document); !sizes.empty()) {
        json.key("agent_types").open_array();
        for (const auto& [type, polygons] : sizes) {
            json.open_object()
                .field("id", type->id)
                .field("name", type->name)
                .field("polygons", polygons)
                .close_object();
        }
        json.close_array().key("surface_names").open_object();
        for (const auto& [type, faces] : info.surface_types) {
            json.field(std::to_string(type), surface_name(document, type));
        }
        json.close_object();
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
    const bool is_engine_file = document.polygons && row_of(document.format).kind == FileKind::engine_mesh;
    row("vertices", is_engine_file ? document.polygons->vertices.size() : info.vertex_count);
    if (!is_engine_file) {
        row("faces", info.face_count);
        row("connections", info.connection_count);
    }
    row("islands", info.island_count);
    row("area", area_text(units, info.area));
    row("bounds", info.bounds ? bounds_text(units, document.mesh, *info.bounds) : "none");
    for (const auto& [type, count] : is_engine_file ? polygon_types(*document.polygons) : info.surface_types) {
        row("surface type", fmt::format("{}: {}", surface_type_text(document, type),
                                        count_text(count, is_engine_file ? "polygon" : "face")));
    }
    for (const auto& [type, polygons] : agent_type_sizes(document)) {
        const Agent agent = type->bake.value_or(Bake{}).agent;
        row("agent type", in_units(units, say("{}{}: {}, baked for a radius of {}, a height of {} and steps of {}",
                                              type->id, type->name.empty() ? "" : " (" + in_quotes(type->name) + ")",
                                              count_text(polygons, "polygon"), Length{agent.radius_or_default()},
                                              Length{agent.height_or_default()}, Length{agent.step_or_default()})));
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

namespace {

constexpr std::array<std::pair<FailureKind, std::string_view>, 6> failure_meanings{{
    {FailureKind::io, "The file cannot be opened, read or written."},
    {FailureKind::syntax, "The file is damaged, truncated or not in its format."},
    {FailureKind::structure, "An element or attribute is missing, or is in the wrong place."},
    {FailureKind::bad_value, "A value is not the kind of number that belongs there."},
    {FailureKind::unsupported, "The file needs something that navcheck or the output format does not have."},
    {FailureKind::limit, "The file is past a stated limit, or memory ran out."},
}};

std::string wrapped(std::string text) {
    constexpr std::size_t width = 100;
    for (std::size_t start = 0; text.size() - start > width;) {
        std::size_t end = text.find('\n', start);
        if (end == std::string::npos || end - start > width) {
            end = text.rfind(' ', start + width);
            if (end == std::string::npos || end < start) {
                break;
            }
            text[end] = '\n';
        }
        start = end + 1;
    }
    return text;
}

} // namespace

std::string list_rules() {
    Output out;
    const auto print = [&](const Rule& rule) {
        out.print("{:<21} {:<8} {}{}\n", rule.name, to_string(rule.severity), rule.summary,
                  rule.on_by_default ? "" : " Off by default.");
    };
    for (const Rule& rule : built_in_rules()) {
        if (!rule.judges_polygons) {
            print(rule);
        }
    }
    out.write("\nFor Detour, Godot, Polyanya and Unity, in place of the errors above but empty-mesh:\n");
    for (const Rule& rule : built_in_rules()) {
        if (rule.judges_polygons) {
            print(rule);
        }
    }
    out.write("\nWhen a file cannot be checked:\n");
    for (const auto& [kind, meaning] : failure_meanings) {
        out.print("{:<21} {:<8} {}\n", to_string(kind), "error", meaning);
    }
    out.write("\n`navcheck explain RULE` gives an example and the remedy.\n");
    return out.gathered();
}

std::optional<std::string> explain_rule(std::string_view name) {
    const RuleSet rules;
    Output out;
    for (const auto& [kind, meaning] : failure_meanings) {
        if (name == to_string(kind)) {
            out.print("{} (error, cannot be turned off)\n\n{} The message gives the cause.\n", name, meaning);
            return out.gathered();
        }
    }
    const Rule* const rule = rules.find(name);
    if (rule == nullptr) {
        return std::nullopt;
    }
    out.print("{} ({}{})\n\n{}\n\n{}\n\n", rule->name, to_string(rule->severity),
              rule->on_by_default ? "" : ", off by default", rule->summary, wrapped(rule->explanation));
    if (!rule->example.empty()) {
        out.print("Example{}{}:\n\n{}\n", rule->example_options.empty() ? "" : ", with ", rule->example_options,
                  rule->example);
    }
    out.print("{}\n", wrapped("Remedy: " + rule->remedy));
    return out.gathered();
}

} // namespace navcheck
