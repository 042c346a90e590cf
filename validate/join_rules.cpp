// The rules about floors that meet or overlap, and are not connected.

#include "base/say.hpp"
#include "validate/overlaps.hpp"
#include "validate/rule_kit.hpp"

namespace navcheck {
namespace {

void check_unconnected_edge(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    for (const Join& join : joins_for(context, "unconnected-edge").unconnected_edges) {
        context.report(join.edge, [&] {
            const double rise = rise_between(mesh, join.edge, join.other);
            return Remark{.message = say("{} lies along {}, but is not connected to it", join.edge, join.other),
                          .detail = say("from {} to {}{}", mesh.corner(join.edge), mesh.corner(next(join.edge)),
                                        rise == 0 ? "" : say(", with a step of {}", Length{rise})),
                          .related = {join.other},
                          .position = between_edges(mesh, join.edge, join.other)};
        });
    }
}

void check_near_miss(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    for (const Join& join : joins_for(context, "near-miss").near_misses) {
        context.report(join.edge, [&] {
            const double apart = std::max(distance_from_above(mesh.corner(join.edge), mesh.corner(next(join.other))),
                                          distance_from_above(mesh.corner(next(join.edge)), mesh.corner(join.other)));
            return Remark{.message = say("{} just misses {}", join.edge, join.other),
                          .detail = say("their ends are up to {} apart, and --gap is {}", Length{apart},
                                        Length{context.options().gap}),
                          .related = {join.other},
                          .position = between_edges(mesh, join.edge, join.other)};
        });
    }
}

void check_t_junction(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    std::vector<bool> reported(mesh.vertex_count());
    for (const Join& join : joins_for(context, "t-junction").t_junctions) {
        const VertexId vertex = mesh.start(join.corner);
        if (reported[vertex.index()]) {
            continue;
        }
        reported[vertex.index()] = true;
        context.report(vertex, [&] {
            return Remark{.message =
                              say("{} lies part of the way along {}, which has no vertex there", vertex, join.other),
                          .detail = say("{} runs against that edge and cannot be connected to it", join.edge),
                          .related = {join.edge, join.other}};
        });
    }
}

Remark describe_overlap(const detail::Analysis& analysis, const Overlap& overlap) {
    const bool same =
        std::ranges::is_permutation(analysis.mesh.triangle(overlap.face), analysis.mesh.triangle(overlap.earlier));
    return {.message = say("{} {} {}", overlap.face, same ? "is a duplicate of" : "overlaps", overlap.earlier),
            .detail = say("both cover an area of {}, and come within {} of each other's height",
                          Area{overlap.common.area}, Length{analysis.tolerance.level}),
            .related = {overlap.earlier},
            .position = overlap.common.centre};
}

void check_overlap(RuleContext& context) {
    detail::Analysis& analysis = analysis_of(context);
    for (const Overlap& overlap : analysis.overlaps().found) {
        context.report(overlap.face, [&] { return describe_overlap(analysis, overlap); });
    }
    if (!analysis.overlaps().complete) {
        report_incomplete(context, "overlap");
    }
}

} // namespace

Rule rules::unconnected_edge() {
    return {.name = "unconnected-edge",
            .summary = "Two floors meet along an edge and are not connected.",
            .explanation = "Two external edges have the same ends from above, run opposite ways and are level. The "
                           "floors look joined, but to the engine there is a wall between them.",
            .remedy = "Weld the seam, or run `navcheck fix --join`. If it is meant as a thin wall, leave it.",
            .example = example_xml({{0, 0}, {0, 100}, {80, 50}, {0, 0}, {-80, 50}, {0, 100}}, {{0, 1, 2}, {3, 4, 5}}),
            .check = check_unconnected_edge};
}

Rule rules::near_miss() {
    return {.name = "near-miss",
            .summary = "Two floors miss each other by a crack.",
            .explanation = "Two external edges run opposite ways and are level, and their ends are within `--gap` of "
                           "each other from above without being the same. No character can cross.",
            .remedy = "Snap the vertices together and weld them, or run `navcheck fix --join`.",
            .example = example_xml({{1, 0}, {1, 40}, {32, 20}, {-1, 0}, {-32, 20}, {-1, 40}}, {{0, 1, 2}, {3, 4, 5}}),
            .check = check_near_miss};
}

Rule rules::t_junction() {
    return {.name = "t-junction",
            .summary = "An edge ends part of the way along another.",
            .explanation =
                "An external edge runs against part of another, level and within `--gap`, and ends more than "
                "`--gap` from both of its ends. A doorway in a long wall is the usual case. Only whole edges "
                "can be connected.",
            .remedy = "Split the long edge at that vertex and weld, or run `navcheck fix --join`.",
            .example = example_xml({{0, 0}, {0, 100}, {80, 50}, {0, 30}, {-60, 50}, {0, 70}}, {{0, 1, 2}, {3, 4, 5}}),
            .check = check_t_junction};
}

Rule rules::overlap() {
    return {
        .name = "overlap",
        .summary = "Two faces cover the same ground.",
        .explanation = "They share area from above and are level somewhere in it, so a position there belongs to two "
                       "floors. The later face is reported, once. Stacked floors are normal. Faces that share a "
                       "vertex with a reversed face are passed over.",
        .remedy = "Remove the object that was exported twice, or run `navcheck fix --join`.",
        .example = example_xml({{0, 0}, {0, 100}, {100, 0}, {30, 20}, {110, 90}, {130, 20}}, {{0, 1, 2}, {3, 4, 5}}),
        .check = check_overlap};
}

} // namespace navcheck
