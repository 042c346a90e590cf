#include "formats/table.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/topology.hpp"
#include "report/json_report.hpp"
#include "report/reporter.hpp"
#include "report/units_text.hpp"
#include "report/view/scene.hpp"
#include "routes/route_text.hpp"
#include "validate/filters.hpp"

#include <navcheck/validate.hpp>

#include <embedded_page.hpp>
#include <fmt/ranges.h>

#include <algorithm>

namespace navcheck {
namespace {

/// For each face its line, or else its name or offset in the source.
void write_face_sources(JsonWriter& json, const Document& document) {
    constexpr std::size_t batch = 250'000;
    json.key("sources").open_array();
    for (std::size_t first = 0; first < document.mesh.face_count(); first += batch) {
        std::vector<Remark> remarks(std::min(batch, document.mesh.face_count() - first));
        for (std::size_t index = 0; index < remarks.size(); ++index) {
            remarks[index].subject = FaceId{first + index};
            anchor(document, remarks[index]);
        }
        locate_all(document, remarks);
        for (const Remark& remark : remarks) {
            const Place& place = remark.place;
            if (place.polygon && !place.part.empty()) {
                json.value(place.line != 0 ? fmt::format("{}, line {}", place.part, place.line) : place.part);
                continue;
            }
            place.line != 0 ? json.value(place.line)
                            : json.value(place.offset ? fmt::format("byte {}", *place.offset) : place.part);
        }
    }
    json.close_array();
}

/// The way from mesh units to those that are shown: where the origin goes, and a step along each axis.
void write_units(JsonWriter& json, const ShownUnits& units) {
    const bool is_mesh = units.units == Units::mesh;
    ShownUnits turning = units;
    turning.placement.offset = {};
    turning.placement.scale = 1;
    if (turning.placement.world) {
        turning.placement.world->origin = {};
    }
    json.key("units").open_object().field("symbol", is_mesh ? "" : symbol_of(units.unit));
    json.key("scale")
        .every_digit(is_mesh ? 1 : units.placement.scale)
        .field("offset", is_mesh ? Point{} : from_known_units(units.placement, {}));
    json.field("turn", is_drawn_turned(units.placement) ? 0.5 : 0);
    json.key("axes").open_array();
    for (const Point& axis : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
        const Point shown = turning.position(axis);
        json.open_array().every_digit(shown.x).every_digit(shown.y).every_digit(shown.z).close_array();
    }
    json.close_array();
    json.field("dimensions", is_mesh || units.shown_placement().axes == Axes::space ? 3 : 2).close_object();
}

std::string scene_json(const Scene& scene) {
    const GroundMesh& mesh = scene.document.mesh;
    const ShownUnits& units = scene.outcome.units;
    Output out;
    JsonWriter json{out};
    const auto column = [&](std::string_view name, const auto& ids, auto write) {
        json.new_line().key(name).open_array();
        std::ranges::for_each(ids, write);
        json.close_array();
    };
    const auto optional = [&](const auto& value) { value ? json.value(*value) : json.null(); };
    json.open_object()
        .field("title", scene.title)
        .field("format", row_of(scene.document.format).name)
        .field("status", scene.verdict)
        .array_field("errorsOff", scene.report.errors_off)
        .field("colouring", scene.is_comparison ? "plain" : "island")
        .field("size", scene.size_text())
        .array_field("frame", std::array{scene.frame.min, scene.frame.max});
    json.key("hasPolygons").boolean(scene.outcome.file_engine != nullptr);
    write_units(json, units);
    json.key("surfaceNames").open_array();
    for (std::int32_t type = 0; scene.document.layering && type < std::ssize(scene.document.layering->names); ++type) {
        json.value(surface_name(scene.document, type));
    }
    json.close_array();
    json.key("agentTypes").open_array();
    std::ranges::for_each(baked_agent_types(scene.document),
                          [&](const AgentType& type) { json.value(label_of(type)); });
    json.close_array();
    column("vertices", mesh.vertices(), [&](const Vertex& at) { json.value(at.x).value(at.y).value(at.z); });
    column("corners", mesh.corners(), [&](VertexId vertex) { json.value(signed_index(vertex)); });
    column("cornerHeights", IdRange<HalfEdgeId>{mesh.corner_heights().values.size()},
           [&](HalfEdgeId edge) { optional(mesh.corner_height(edge)); });
    // The border of barred ground is a wall, for the page's clearance too.
    column("neighbours", mesh.half_edge_ids(), [&](HalfEdgeId edge) {
        const HalfEdgeId twin = scene.links.twin(edge);
        const auto island_at = [&](HalfEdgeId side) { return scene.islands.of_face[face_of(side).index()]; };
        json.value(twin && island_at(edge) == island_at(twin) && !scene.barriers.is_too_high(edge)
                       ? signed_index(face_of(twin))
                       : -1);
    });
    column("surfaces", IdRange<FaceId>{mesh.attributes(FaceAttribute::surface_type).values.size()},
           [&](FaceId face) { optional(mesh.attribute(face, FaceAttribute::surface_type)); });
    column("islands", std::span{scene.islands.of_face}, [&](std::uint32_t island) { json.value(island); });
    json.field("barredColour", barred_colour)
        .array_field("islandColours", scene.island_colours)
        .array_field("islandOrder", scene.island_order);
    column("broken", scene.broken_connections, [&](const auto& entry) {
        json.open_array().value(entry.first.index()).value(signed_index(entry.second)).close_array();
    });
    column("links", std::span{scene.off_mesh_links},
           [&](const Link& link) { json.open_array().value(link.from.at).value(link.to.at).close_array(); });
    column("findings", std::span{scene.report.findings},
           [&](const Finding& finding) { write_finding(json, finding, units); });
    column("grounds", std::span{scene.report.findings}, [&](const Finding& finding) {
        json.open_array();
        for (const std::vector<Point>& polygon : finding.ground) {
            json.open_array();
            std::ranges::for_each(polygon, [&](const Point& corner) { json.value(corner); });
            json.close_array();
        }
        json.close_array();
    });
    column("edges", std::span{scene.report.findings}, [&](const Finding& finding) {
        json.open_array();
        std::ranges::for_each(finding.edges,
                              [&](const auto& ends) { json.open_array().value(ends[0]).value(ends[1]).close_array(); });
        json.close_array();
    });
    column("routes", scene.routes, [&](const RouteAnswer& answer) { write_route(json, answer, units); });
    column("routeTexts", scene.routes, [&](const RouteAnswer& answer) {
        json.value(in_units(units, route_name(answer) + " " + route_verdict(answer)));
    });
    std::vector<Hint> hints = scene.report.hints;
    if (std::ranges::find(scene.island_colours, barred_colour) != scene.island_colours.end()) {
        hints.push_back({"barred", "grey ground is barred to the agent by its layers, its surface type or its slope"});
    }
    column("hints", std::span{hints}, [&](const Hint& hint) { json.value(hint.message); });
    column("counts", std::span{scene.report.counts}, [&](const RuleCount& entry) {
        json.open_object()
            .field("rule", entry.rule)
            .field("severity", to_string(entry.severity))
            .field("count", entry.count)
            .field("remedy", remedy_for(scene.outcome, entry.rule));
        if (const GroundStyle* const style = scene.fill_of(entry.rule)) {
            json.key("fill").open_object().field("label", style->label).field("colour", style->colour);
            json.field("tile", ground_tile).field("pattern", style->pattern).field("ink", style->ink);
            json.key("isGone").boolean(style->is_gone);
            json.close_object();
        }
        json.close_object();
    });
    write_face_sources(json, scene.document);
    json.close_object();
    return out.gathered();
}

std::string page_of(const Scene& scene) {
    std::string page{page_html};
    const auto fill = [&](std::string_view mark, std::string_view content) {
        page.replace(page.find(mark), mark.size(), content);
    };
    fill("/* style */", page_css);
    fill("/* script */", fmt::format("{}", fmt::join(page_scripts, "")));
    // Last, so that nothing from the file is ever taken for a mark.
    fill("/* data */", scene_json(scene));
    return page;
}

} // namespace

Result<std::string> draw_html(const Outcome& outcome) {
    return guarded([&] { return page_of(Scene{*SpeltOutcome{outcome}}); });
}

} // namespace navcheck
