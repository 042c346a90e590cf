// The web loaders take the first primitive of a glTF as it is stored. These rules find what they would lose.

#include "formats/gltf/gltf.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_places.hpp"
#include "validate/check.hpp"
#include "validate/rule_table.hpp"

#include <navcheck/rule_context.hpp>
#include <navcheck/source_layout.hpp>

#include <fmt/ranges.h>

namespace navcheck {
namespace {

/// Of a level export, and else an empty one.
const SourceLayout& layout_of(RuleContext& context) {
    static const SourceLayout none;
    const std::optional<ImportRecord>& record = check_of(context).findings.level().file().import_record;
    return record && record->layout ? *record->layout : none;
}

/// A remark on a polygon, by the number that the layout gives it.
Remark remark_on_source(RuleContext& context, std::uint32_t number, Message message, Message detail = {}) {
    const PolygonMesh& mesh = *context.polygons();
    const PolygonId polygon{layout_of(context).index_of(number)};
    return polygon.index() < mesh.states.size() ? remark_on(mesh, polygon, std::move(message), std::move(detail))
                                                : Remark{std::move(message), std::move(detail)};
}

void check_unwelded_vertex(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    for (const SourceWeld& weld : layout_of(context).welds) {
        context.report({}, [&] {
            const auto& [kept, other] = weld.ends;
            Remark remark =
                remark_on_source(context, weld.polygon,
                                 fmt::format("two vertices that are meant to be one lie {:.2g} apart in the source",
                                             length(other - kept)),
                                 say("they are at {} and {}", own_text(mesh, kept), own_text(mesh, other)));
            remark.position = to_mesh_units(mesh.placement, other);
            remark.place.source_position = other;
            return remark;
        });
    }
}

void check_node_transform(RuleContext& context) {
    for (const SourcePart& part : layout_of(context).parts) {
        if (!part.moved_by.empty()) {
            context.report({}, [&] {
                return remark_on_source(context, part.first_polygon,
                                        "the mesh is not stored where it stands: " + part.moved_by);
            });
        }
    }
}

void check_split_primitives(RuleContext& context) {
    const std::vector<SourcePart>& parts = layout_of(context).parts;
    for (std::size_t index = 1; index < parts.size(); ++index) {
        context.report({}, [&] {
            return remark_on_source(
                context, parts[index].first_polygon,
                fmt::format("{} is not loaded, since it comes after {}", parts[index].name, parts.front().name));
        });
    }
}

Rule unwelded_vertex() {
    return {.name = "unwelded-vertex",
            .severity = Severity::error,
            .summary = "Two vertices meet only once they are welded.",
            .explanation = "navcheck welds vertices that round to one place. A web loader joins only those within "
                           "0.0001 of the source's units, so it finds a crack here that no path crosses.",
            .remedy = "Merge the vertices by distance in the editor, or run `navcheck fix --engine web -o NAME.glb`.",
            .check = check_unwelded_vertex,
            .judges_polygons = true};
}

Rule node_transform() {
    return {.name = "node-transform",
            .severity = Severity::error,
            .summary = "A node moves, turns or scales the mesh.",
            .explanation = "A web loader takes the mesh's own numbers and leaves out its nodes, so agents walk "
                           "somewhere else than the level is drawn.",
            .remedy = "Apply all transforms in the editor, or run `navcheck fix --engine web -o NAME.glb`.",
            .check = check_node_transform,
            .judges_polygons = true};
}

Rule split_primitives() {
    return {.name = "split-primitives",
            .severity = Severity::error,
            .summary = "The mesh is in several primitives or nodes.",
            .explanation = "A web loader takes only the first. An exporter makes a primitive for each material, so one "
                           "object can be several.",
            .remedy = "Join the objects and give them one material, or run `navcheck fix --engine web -o NAME.glb`. "
                      "`--object` chooses the navigation mesh among other objects.",
            .check = check_split_primitives,
            .judges_polygons = true};
}

} // namespace

Message advice_on_web_loaders(const Document& file) {
    const std::optional<ImportRecord>& record = file.import_record;
    if (!record || !record->layout || record->generation) {
        return {};
    }
    const SourceLayout& layout = *record->layout;
    const auto is_moved = [](const SourcePart& part) { return !part.moved_by.empty(); };
    std::vector<std::string_view> absorbed;
    for (const auto& [is_so, what] :
         {std::pair{std::ranges::any_of(layout.parts, is_moved), "applied the transforms of nodes"},
          std::pair{layout.parts.size() > 1, "joined several primitives"},
          std::pair{!layout.welds.empty(), "welded gaps"}}) {
        if (is_so) {
            absorbed.emplace_back(what);
        }
    }
    return absorbed.empty() ? ""
                            : fmt::format("it passes because the import {}, which the web's loaders do not; for those, "
                                          "check it with --engine web",
                                          fmt::join(absorbed, " and "));
}

const EngineProfile& web_profile() {
    static const std::vector<Rule> listed = polygon_engine_rules(
        std::array{unwelded_vertex(), node_transform(), split_primitives()}, std::array{rules::link_unattached()});
    static const EngineProfile profile = polygon_engine_profile("web", listed, nullptr);
    return profile;
}

} // namespace navcheck
