#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_short_edge(RuleContext& context) {
    const detail::Analysis& analysis = analysis_of(context);
    const double least = context.options().min_edge.value_or(context.options().gap);
    for (const HalfEdgeId edge : analysis.mesh.half_edge_ids()) {
        const HalfEdgeId twin = context.links().twin(edge);
        if (!analysis.is_sound(face_of(edge)) || (twin < edge && analysis.is_sound(face_of(twin)))) {
            continue;
        }
        const Vertex from = analysis.mesh.corner(edge);
        const Vertex to = analysis.mesh.corner(next(edge));
        if (distance_from_above(from, to) < least) {
            context.report(edge, [&] {
                return Remark{say("edge {} of {} is {} long, less than {}", edge_number(edge), face_of(edge),
                                  Length{distance_from_above(from, to)}, Length{least}),
                              say("from {} to {}", from, to)};
            });
        }
    }
}

} // namespace

Rule rules::short_edge() {
    return {.name = "short-edge",
            .on_by_default = false,
            .summary = "An edge is shorter than `--min-edge`.",
            .explanation =
                "Engines that join edges on a grid confuse the ends of a short one, and some treat it as a door too "
                "narrow for an agent. `--min-edge` turns the rule on; without it, the limit is `--gap`.",
            .remedy = "Merge its ends, or run `navcheck fix --min-edge N`.",
            .example = example_xml({{0, 0}, {96, 100}, {100, 100}}, {{0, 1, 2}}),
            .example_options = "--min-edge 10",
            .check = check_short_edge};
}

} // namespace navcheck
