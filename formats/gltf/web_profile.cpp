// The web loaders take the first primitive of a glTF as it is stored. These rules find what they would lose. What
// each does was seen with three-pathfinding 1.3.0 and yuka 0.7.8.

#include "formats/gltf/gltf.hpp"
#include "formats/gltf/yuka_merge.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_outline.hpp"
#include "navmesh/polygon_places.hpp"
#include "validate/check.hpp"
#include "validate/rule_table.hpp"

#include <navcheck/rule_context.hpp>
#include <navcheck/source_layout.hpp>

#include <fmt/ranges.h>

#include <cmath>
#include <map>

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

/// three-pathfinding joins the vertices that truncate to one cell of 0.0001.
bool share_a_cell(const Point& a, const Point& b) {
    const auto cell = [](double at) { return std::trunc(double{static_cast<float>(at)} * 10000); };
    return cell(a.x) == cell(b.x) && cell(a.y) == cell(b.y) && cell(a.z) == cell(b.z);
}

void check_unwelded_vertex(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    for (const SourceWeld& weld : layout_of(context).welds) {
        context.report({}, [&] {
            const auto& [kept, other] = weld.ends;
            Remark remark = remark_on_source(
                context, weld.polygon,
                fmt::format("two vertices that are meant to be one lie {:.2g} apart in the source, so {} them",
                            length(other - kept),
                            share_a_cell(kept, other) ? "yuka does not join"
                                                      : "neither three-pathfinding nor yuka joins"),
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

bool is_gltf(RuleContext& context) {
    const std::vector<SourcePart>& parts = layout_of(context).parts;
    return !parts.empty() && parts.front().gltf;
}

/// The loaders know of no `--flip`, so a glTF is judged as it is stored.
bool points_down(const PolygonMesh& mesh, PolygonId polygon, bool is_as_stored) {
    return upward_sign(mesh, 0) * signed_area(mesh, polygon) * (is_as_stored && mesh.placement.flip ? -1 : 1) < 0;
}

void check_winding(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    const bool is_as_stored = is_gltf(context);
    if (is_as_stored && mesh.placement.up != UpAxis::y) {
        return context.report(
            {}, [] { return Remark{"the ground has z up, and three-pathfinding and yuka take it for a wall"}; });
    }
    const auto is_reversed = [&](PolygonId polygon) {
        return mesh.is_ground(polygon) && points_down(mesh, polygon, is_as_stored);
    };
    const bool is_all =
        std::ranges::count_if(mesh.polygon_ids(), is_reversed) == std::ranges::count(mesh.states, PolygonState::ground);
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (is_reversed(polygon)) {
            context.report({}, [&] {
                return remark_on(
                    mesh, polygon,
                    polygon_text(mesh, polygon) +
                        (is_all ? " points down as all do, so the paths of three-pathfinding and yuka hug the walls"
                                : " points down, so yuka finds no path across it, and three-pathfinding a detour"));
            });
        }
    }
}

void check_crowded_edge(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    const auto ends = [&](PolygonEdgeId edge) {
        const Point &from = mesh.start(edge), &to = mesh.end(edge);
        return std::array{from.x, from.y, from.z, to.x, to.y, to.z};
    };
    std::vector<PolygonEdgeId> edges;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        // A reversed one crowds the edges of all its neighbours, and has a rule of its own.
        if (mesh.is_ground(polygon) && !points_down(mesh, polygon, false)) {
            for (std::uint32_t corner = 0; corner < mesh.size(polygon); ++corner) {
                edges.push_back(mesh.edge(polygon, corner));
            }
        }
    }
    std::ranges::stable_sort(edges, {}, ends);
    std::map<PolygonId, PolygonId> crowding;
    for (std::size_t index = 1; index < edges.size(); ++index) {
        if (ends(edges[index - 1]) == ends(edges[index])) {
            crowding.emplace(mesh.owner(edges[index]), mesh.owner(edges[index - 1]));
        }
    }
    for (const auto& pair : crowding) {
        context.report({}, [&] {
            return remark_on(
                mesh, pair.first,
                fmt::format("{} lies on the same side of an edge as {}, so yuka joins the wrong faces, or hangs",
                            polygon_text(mesh, pair.first), polygon_text(mesh, pair.second)));
        });
    }
}

/// `fault` says what is wrong with the storage of the primitive that is loaded, or nothing.
void check_storage(RuleContext& context, std::string (*fault)(const GltfStorage&)) {
    const std::vector<SourcePart>& parts = layout_of(context).parts;
    if (parts.empty()) {
        return;
    }
    const SourcePart& part = parts.front();
    if (const std::string text = part.gltf ? fault(*part.gltf) : ""; !text.empty()) {
        context.report({}, [&] { return remark_on_source(context, part.first_polygon, part.name + text); });
    }
}

void check_interleaved(RuleContext& context) {
    check_storage(context, [](const GltfStorage& storage) -> std::string {
        return storage.is_interleaved && storage.packing.empty()
                   ? " has interleaved attributes, so yuka reads others as its positions, and may hang"
                   : "";
    });
}

void check_strip(RuleContext& context) {
    check_storage(context, [](const GltfStorage& storage) -> std::string {
        return storage.is_strip ? " is a strip or a fan, on which yuka throws" : "";
    });
}

void check_compressed(RuleContext& context) {
    check_storage(context, [](const GltfStorage& storage) -> std::string {
        return storage.packing.empty() ? "" : " makes yuka throw or read wrong numbers, since " + storage.packing;
    });
}

void check_first_mesh(RuleContext& context) {
    check_storage(context, [](const GltfStorage& storage) -> std::string {
        return storage.is_first ? "" : " is not first among the file's meshes, so yuka loads another in its place";
    });
}

void check_merging(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    // The order of the triangles decides, and only a glTF has the one that yuka will see.
    if (!is_gltf(context) || layout_of(context).parts.size() != 1) {
        return;
    }

    const std::optional<MergeFault> fault = find_merge_fault(mesh.vertices, triples_of(mesh.corners));
    if (!fault) {
        return;
    }
    using enum MergeFault::Kind;
    if (fault->kind != hides) {
        check_of(context).findings.raise_to_error("convex-merge");
    }
    context.report({}, [&] {
        const PolygonId polygon{fault->face};
        return remark_on(mesh, polygon,
                         fmt::format("when yuka merges the flat ground round {}, it {}", polygon_text(mesh, polygon),
                                     fault->kind == deletes ? "deletes that region, and may throw or hang"
                                     : fault->kind == misleads
                                         ? "takes places there for those of another island"
                                         : "finds no place in it, and starts paths in the nearest region"));
    });
}

Rule convex_merge() {
    return {.name = "convex-merge",
            .summary = "yuka damages flat ground when it merges the faces.",
            .explanation =
                "By default yuka merges faces into convex regions. Where edges run straight through a vertex in "
                "the middle of flat ground, as on a grid, it leaves a slit, and that region then holds no "
                "place. It is an error where a path is lost by that, or the region is deleted. navcheck does "
                "the same merging, on a glTF of up to 20,000 faces.",
            .remedy = "Run `navcheck fix --engine web -o NAME.glb`, which takes those vertices out, or load it with "
                      "`mergeConvexRegions: false`.",
            .check = check_merging,
            .judges_polygons = true,
            .may_be_error = true};
}

Rule loader_error(std::string name, std::string summary, std::string explanation, const std::string& remedy,
                  void (*check)(RuleContext&)) {
    return {.name = std::move(name),
            .severity = Severity::error,
            .summary = std::move(summary),
            .explanation = std::move(explanation),
            .remedy = remedy + ", or run `navcheck fix --engine web -o NAME.glb`.",
            .check = check,
            .judges_polygons = true};
}

std::vector<Rule> loader_errors() {
    return {
        loader_error("unwelded-vertex", "Two vertices meet only once they are welded.",
                     "navcheck welds vertices that round to one place. yuka joins only those that are the same floats, "
                     "and three-pathfinding those that truncate to one cell of 0.0001, which 4 and 3.9999998 do not. "
                     "So they find a crack here that no path crosses.",
                     "Merge the vertices by distance in the editor", check_unwelded_vertex),
        loader_error("node-transform", "A node moves, turns, scales or poses the mesh.",
                     "A web loader takes the mesh's own numbers and leaves out its nodes, so agents walk somewhere "
                     "else than the level is drawn.",
                     "Apply all transforms in the editor", check_node_transform),
        loader_error("split-primitives", "The mesh is in several primitives or nodes.",
                     "A web loader takes only the first. An exporter makes a primitive for each material, so one "
                     "object can be several. `--object` chooses the navigation mesh among other objects.",
                     "Join the objects and give them one material", check_split_primitives),
        loader_error("not-first-mesh", "The ground is not the file's first mesh.",
                     "yuka loads the first primitive of the first mesh, whatever its name. With three-pathfinding the "
                     "caller chooses.",
                     "Export the navigation mesh alone", check_first_mesh),
        loader_error("interleaved-attributes", "Other attributes lie between the positions.",
                     "yuka ignores a buffer view's stride, so it takes normals for positions. glTF-Transform "
                     "interleaves by default.",
                     "Export with separate attributes", check_interleaved),
        loader_error("triangle-strip", "The triangles are stored as a strip or a fan.",
                     "yuka reads only lists of triangles, and throws on anything else.", "Export a list of triangles",
                     check_strip),
        loader_error("compressed-mesh", "The file is compressed, or its positions are not plain floats.",
                     "yuka unpacks neither Draco nor meshopt, nor sparse or quantized positions. It reads every "
                     "accessor of the file, so one that belongs to another mesh stops it too.",
                     "Export without compression", check_compressed),
        loader_error("reversed-face", "A face points down.",
                     "Its corners are listed the wrong way round. yuka does not join it to its neighbours, and both "
                     "loaders take its left for its right. They know nothing of `--flip` or `--up z`.",
                     "Recalculate the normals in the editor", check_winding),
        loader_error("crowded-edge", "Two faces lie on the same side of one edge.",
                     "A face is there twice, or two floors start from one edge. yuka gives an edge one neighbour, and "
                     "tangles its faces when there are more.",
                     "Delete the doubled face in the editor", check_crowded_edge)};
}

std::vector<Rule> web_rules() {
    std::vector<Rule> listed =
        polygon_engine_rules(loader_errors(), std::array{convex_merge(), rules::link_unattached()});
    // `reversed-face` says the same as an error.
    std::ranges::find(listed, "polygon-winding", &Rule::name)->on_by_default = false;
    return listed;
}

} // namespace

Message advice_on_web_loaders(const Document& file) {
    const std::optional<ImportRecord>& record = file.import_record;
    if (!record || !record->layout || record->generation) {
        return {};
    }
    const SourceLayout& layout = *record->layout;
    const auto is_moved = [](const SourcePart& part) { return !part.moved_by.empty(); };
    const auto is_packed = [](const SourcePart& part) {
        return part.gltf && (part.gltf->is_interleaved || part.gltf->is_strip || !part.gltf->packing.empty());
    };
    std::vector<std::string_view> absorbed;
    for (const auto& [is_so, what] :
         {std::pair{std::ranges::any_of(layout.parts, is_moved), "applied the transforms of nodes"},
          std::pair{layout.parts.size() > 1, "joined several primitives"},
          std::pair{!layout.welds.empty(), "welded gaps"},
          std::pair{std::ranges::any_of(layout.parts, is_packed), "unpacked the primitive"}}) {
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
    static const std::vector<Rule> listed = web_rules();
    static const EngineProfile profile = polygon_engine_profile("web", listed, nullptr);
    return profile;
}

} // namespace navcheck
