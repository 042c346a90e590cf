// The rules about polygons that more than one engine has.

#include <navcheck/rule_context.hpp>
#include <navcheck/validate.hpp>

#include "base/say.hpp"
#include "base/text.hpp"
#include "geometry/plane.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_outline.hpp"
#include "navmesh/polygon_places.hpp"
#include "validate/check.hpp"
#include "validate/rule_table.hpp"

#include <algorithm>

namespace navcheck {
namespace {

Message bad_corner_text(const PolygonMesh& mesh, PolygonId polygon) {
    for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
        const std::uint32_t vertex = mesh.corners[mesh.edge(polygon, k).index()];
        if (vertex >= mesh.vertices.size() || !is_finite(mesh.vertices[vertex])) {
            return say("corner {} of {} {}", k, polygon_text(mesh, polygon),
                       vertex >= mesh.vertices.size() ? "names a vertex that does not exist" : "is not finite");
        }
    }
    return {};
}

std::string lost_polygons_text(const PolygonMesh& mesh, PolygonId polygon) {
    std::size_t lost = 0;
    const PolygonGroup& group = mesh.group(polygon);
    for (PolygonId later{polygon.index() + 1}; later.index() < mesh.states.size() && &mesh.group(later) == &group;
         later = PolygonId{later.index() + 1}) {
        if (mesh.state(later) == PolygonState::bad_corner || mesh.is_ground(later)) {
            break;
        }
        lost += mesh.state(later) == PolygonState::after_bad_corner ? 1U : 0U;
    }
    return lost == 0 ? "" : fmt::format("Godot also drops the {} after it", count_text(lost, "sound polygon"));
}

void check_polygon_index(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (mesh.state(polygon) == PolygonState::bad_corner) {
            context.report({}, [&] {
                return of_its_tile(
                    remark_on(mesh, polygon, bad_corner_text(mesh, polygon), lost_polygons_text(mesh, polygon)));
            });
        }
    }
}

std::string_view why_no_neighbour(BadNeighbour::Cause cause) {
    constexpr std::array<std::string_view, 4> reasons{"does not exist", "is not walkable", "does not have that edge",
                                                      "does not name it in return"};
    return reasons[static_cast<std::size_t>(cause)];
}

void check_neighbour_mismatch(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    for (const BadNeighbour& bad : mesh.bad_neighbours) {
        context.report({}, [&] {
            return remark_on(mesh, bad.edge,
                             say("{} names polygon {} as its neighbour, which {}", edge_text(mesh, bad.edge),
                                 bad.number, why_no_neighbour(bad.cause)),
                             "the edge runs " + ends_text(mesh, bad.edge));
        });
    }
}

void check_outside_tile(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (mesh.state(polygon) != PolygonState::outside_tile) {
            continue;
        }
        context.report({}, [&] {
            Message corners = "its corners are";
            for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
                corners += say("{} {}", k == 0 ? "" : ",", own_text(mesh, mesh.start(mesh.edge(polygon, k))));
            }
            return remark_on(mesh, polygon, say("{} has a corner outside its tile", polygon_text(mesh, polygon)),
                             corners);
        });
    }
}

void check_polygon_flat(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    PolygonOutline outline;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        const bool is_short = mesh.state(polygon) == PolygonState::too_few_corners;
        if (is_short || (mesh.is_ground(polygon) && outline.of(mesh, polygon).is_flat())) {
            context.report({}, [&] {
                return of_its_tile(remark_on(mesh, polygon,
                                             say("{} has {}", polygon_text(mesh, polygon),
                                                 is_short ? "fewer than three corners" : "no area from above")));
            });
        }
    }
}

void check_polygon_concave(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    PolygonOutline outline;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (!mesh.is_ground(polygon) || mesh.size(polygon) == 3 || outline.of(mesh, polygon).is_flat()) {
            continue;
        }
        if (const std::optional<std::uint32_t> corner = outline.reflex_corner(); corner || outline.winds_twice()) {
            context.report({}, [&] {
                return of_its_tile(remark_on(mesh, polygon, polygon_text(mesh, polygon) + " is not convex",
                                             corner ? say("it turns the other way at corner {}, {}", *corner,
                                                          own_text(mesh, mesh.start(mesh.edge(polygon, *corner))))
                                                    : "its outline crosses itself"));
            });
        }
    }
}

void check_polygon_winding(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    PolygonOutline outline;
    for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
        const double upward = upward_sign(mesh, group);
        for (const PolygonId polygon : mesh.polygons_of(group)) {
            if (mesh.is_ground(polygon) && upward * stored_area(mesh, polygon) < 0) {
                context.report({}, [&] {
                    return of_its_tile(
                        remark_on(mesh, polygon, polygon_text(mesh, polygon) + " points down",
                                  outline.of(mesh, polygon).is_flat() ? "its corners are all but in line" : ""));
                });
            }
        }
    }
}

void check_no_layer(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    const auto is_hidden = [&](PolygonId polygon) { return mesh.is_ground(polygon) && layers_of(mesh, polygon) == 0; };
    const auto hidden = std::ranges::count_if(mesh.polygon_ids(), is_hidden);
    const bool is_all = hidden == std::ranges::count(mesh.states, PolygonState::ground);
    if (hidden == 0 || !(is_all || context.options().rules.is_on("no-layer"))) {
        return;
    }
    if (is_all) {
        check_of(context).findings.raise_to_error("no-layer");
    }
    DisjointSets patches{mesh.states.size()};
    for (const PolygonEdgeId edge : mesh.edge_ids()) {
        if (const PolygonEdgeId twin = mesh.twin(edge);
            twin && is_hidden(mesh.owner(edge)) && is_hidden(mesh.owner(twin))) {
            patches.unite(mesh.owner(edge).index(), mesh.owner(twin).index());
        }
    }
    // A region has one mask, and so one cure. So has a whole mesh.
    std::map<std::uint32_t, std::pair<PolygonId, std::size_t>> found;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (is_hidden(polygon)) {
            const std::uint32_t key = is_all               ? 0
                                      : mesh.flags.empty() ? mesh.group(polygon).first.index()
                                                           : patches.find(polygon.index());
            ++found.try_emplace(key, polygon, 0).first->second.second;
        }
    }
    for (const auto& entry : found) {
        context.report({}, [&] {
            const auto [first, count] = entry.second;
            return of_its_tile(remark_on(
                mesh, first,
                say("no query can use {} at {}, since the {} 0",
                    is_all ? "any of the ground, which starts" : "the " + count_text(count, "polygon"),
                    polygon_text(mesh, first), mesh.flags.empty() ? "mask of navigation layers is" : "flags are"),
                ""));
        });
    }
}

} // namespace

Rule rules::no_layer() {
    return {.name = "no-layer",
            .summary = "Ground is on no layer, so that no query can use it.",
            .explanation =
                "A Godot region has no navigation layer, or Detour's polygons have flags of 0. The engine loads them "
                "without a word, and every path goes round. It is an error if that is all the ground.",
            .remedy = "Give the region a layer, or have the bake set flags. If the game sets them during play, accept "
                      "it in a baseline.",
            .check = check_no_layer,
            .judges_polygons = true,
            .may_be_error = true};
}

Rule rules::polygon_index() {
    return {.name = "polygon-index",
            .severity = Severity::error,
            .summary = "A corner of a polygon does not exist, or is not finite.",
            .explanation = "Detour and Polyanya read outside their arrays. Godot prints \"Corrupted navigation mesh "
                           "set on region\", and drops that polygon and all later ones of the region.",
            .remedy =
                "Bake or export the mesh again. Where the corner belongs cannot be guessed, so `navcheck fix` refuses.",
            .check = check_polygon_index,
            .judges_polygons = true};
}

Rule rules::outside_tile() {
    return {.name = "outside-tile",
            .severity = Severity::error,
            .summary = "A corner of a polygon lies outside its tile.",
            .explanation =
                "Seen from above, it is beyond the bounds in the tile's header by more than two cells and a "
                "hundredth of the tile. Detour looks for a polygon only in the tile under a point, so it "
                "cannot find that part, and paths lead out to it. Such a polygon is not taken for ground, so "
                "no warning follows from it.",
            .remedy = "Build the tile again. Where the corner belongs cannot be guessed, so `navcheck fix` refuses.",
            .check = check_outside_tile,
            .judges_polygons = true};
}

Rule rules::neighbour_mismatch() {
    return {.name = "neighbour-mismatch",
            .severity = Severity::error,
            .summary = "A stored neighbour does not agree.",
            .explanation =
                "For Detour, Unity and Polyanya. The polygon that an edge names does not exist, does not have that "
                "edge from above, or does not name the first in return. Detour and Polyanya do not check, so a path "
                "jumps, works one way only, or crashes the search. Edge N runs from corner N to the next, "
                "though Polyanya lists its neighbour one place later.",
            .remedy = "Run `navcheck fix`, which connects the edges that do meet, and makes walls of the rest.",
            .check = check_neighbour_mismatch,
            .judges_polygons = true};
}

Rule rules::polygon_flat() {
    return {.name = "polygon-flat",
            .summary = "A polygon has no area from above, or fewer than three corners.",
            .explanation = "Its corners are in line as far as a float can tell. The engine loads it without a word, "
                           "and may find no height or direction on it. A polygon that is merely thin is sound.",
            .remedy = "Run `navcheck fix`, which removes it and keeps its neighbours connected.",
            .check = check_polygon_flat,
            .judges_polygons = true};
}

Rule rules::polygon_concave() {
    return {.name = "polygon-concave",
            .summary = "A polygon is not convex, or crosses itself.",
            .explanation = "The engine takes any two points of a polygon to see each other, so paths cut across the "
                           "dent. A straight corner is sound.",
            .remedy = "Cut it into convex pieces, or run `navcheck fix`, which does.",
            .check = check_polygon_concave,
            .judges_polygons = true};
}

Rule rules::polygon_winding() {
    return {
        .name = "polygon-winding",
        .summary = "A polygon points down.",
        .explanation =
            "Its corners are listed the wrong way round, or the surface is folded over there. The engine joins it all "
            "the same, but takes its left for its right. In 2D, most of a region's area decides which way is right.",
        .remedy = "Reverse it or bake again, or run `navcheck fix`.",
        .check = check_polygon_winding,
        .judges_polygons = true};
}

} // namespace navcheck
