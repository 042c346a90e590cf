#include "geometry/point_text.hpp"
#include "navmesh/face_search.hpp"
#include "reachability.hpp"
#include "rules/rule_kit.hpp"

#include <tuple>

namespace navcheck {
namespace {

struct IslandFacts {
    FaceId first_face;
    std::size_t faces = 0;
    double area = 0;
    /// By x, then y, then height. It does not depend on the numbering.
    std::optional<Vertex> lowest;
    const Join* cause = nullptr;
    std::string_view cause_rule;
};

std::vector<IslandFacts> measure_islands(const detail::Analysis& analysis, const Islands& islands) {
    std::vector<IslandFacts> facts(islands.count);
    for (const FaceId face : analysis.mesh.face_ids()) {
        IslandFacts& island = facts[islands.of_face[face.index()]];
        island.first_face = std::min(island.first_face, face);
        ++island.faces;
        if (analysis.shape(face)) {
            const Triangle corners = analysis.mesh.triangle(face);
            island.area += area_from_above(corners);
            island.lowest = std::ranges::min({island.lowest.value_or(corners[0]), corners[0], corners[1], corners[2]},
                                             {}, place_key);
        }
    }
    return facts;
}

std::uint32_t main_island(detail::Analysis& analysis, const Islands& islands, const std::vector<IslandFacts>& facts) {
    if (const std::optional<Point> start = analysis.options.start) {
        if (const FaceId face = is_finite(*start) ? nearest_faces(analysis.mesh, std::array{*start})[0] : FaceId{}) {
            return islands.of_face[face.index()];
        }
        analysis.hints.push_back(
            {"start-off-mesh",
             fmt::format("no face lies over or under --start {}, so the largest island is taken as the main one",
                         point_text(*start))});
    }
    const auto largest = std::ranges::min_element(facts, {}, [](const IslandFacts& island) {
        return std::pair{-island.area, place_key(island.lowest.value_or(Vertex{}))};
    });
    return static_cast<std::uint32_t>(largest - facts.begin());
}

void find_causes(const Joins& joins, const Islands& islands, std::vector<IslandFacts>& facts) {
    for (const auto& [list, rule] :
         {std::pair{&joins.unconnected_edges, "unconnected-edge"}, std::pair{&joins.near_misses, "near-miss"},
          std::pair{&joins.t_junctions, "t-junction"}}) {
        for (const Join& join : *list) {
            const std::array sides{islands.of_face[face_of(join.edge).index()],
                                   islands.of_face[face_of(join.other).index()]};
            for (const std::uint32_t side : sides) {
                if (sides[0] != sides[1] && facts[side].cause == nullptr) {
                    facts[side].cause = &join;
                    facts[side].cause_rule = rule;
                }
            }
        }
    }
}

Remark describe_island(const GroundMesh& mesh, const IslandFacts& island, const Reach& reach) {
    Remark remark{fmt::format("the island of {} at face {}, with an area of {}, {} the main island",
                              count_text(island.faces, "face"), island.first_face.index(), number_text(island.area),
                              reach.from_main ? "has no way back to" : "cannot be reached from")};
    if (island.lowest) {
        remark.position = to_point(*island.lowest);
    }
    if (const Join* const join = island.cause) {
        remark.detail = fmt::format("the likely cause is the {} at {}", island.cause_rule,
                                    point_text(join->corner ? to_point(mesh.corner(join->corner))
                                                            : between_edges(mesh, join->edge, join->other)));
        remark.related = {join->edge, join->other};
    }
    return remark;
}

void check_island(RuleContext& context) {
    detail::Analysis& analysis = analysis_of(context);
    const Islands islands = find_islands(analysis.mesh, analysis.links);
    if (islands.count == 0 || (islands.count == 1 && !analysis.options.start)) {
        return;
    }
    std::vector<IslandFacts> facts = measure_islands(analysis, islands);
    const std::vector<Reach> reach =
        find_reach(context.document(), analysis.links, islands, main_island(analysis, islands, facts));
    find_causes(analysis.joins(), islands, facts);
    for (std::size_t island = 0; island < facts.size(); ++island) {
        if (!reach[island].from_main || !reach[island].back_to_main) {
            context.report(facts[island].first_face,
                           [&] { return describe_island(analysis.mesh, facts[island], reach[island]); });
        }
    }
}

} // namespace

Rule rules::island() {
    return {
        .name = "island",
        .severity = Severity::note,
        .summary = "Part of the mesh is cut off.",
        .explanation = "It cannot be reached from the main island, or has no way back. The main island is the "
                       "largest by area, or the one at `--start`. Off-mesh connections count, one way, and so do "
                       "faces and connections that have errors. Where a join rule touches the island, that place is "
                       "given as the likely cause.",
        .remedy = "Join it to the rest, add an off-mesh connection, or remove it if nobody should stand there.",
        .example = example_xml({{0, 0}, {0, 100}, {100, 0}, {100, 60}, {100, 100}, {140, 60}}, {{0, 1, 2}, {3, 4, 5}}),
        .check = check_island};
}

} // namespace navcheck
