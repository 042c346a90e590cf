#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_step_height(RuleContext& context) {
    const std::optional<double> limit = context.options().max_step;
    const detail::Analysis& analysis = analysis_of(context);
    if (!limit || analysis.mesh.corner_heights().values.empty()) {
        return;
    }
    for (const HalfEdgeId edge : analysis.mesh.half_edge_ids()) {
        const HalfEdgeId twin = analysis.links.twin(edge);
        if (twin > edge || !analysis.is_sound(face_of(edge)) || !analysis.is_sound(face_of(twin))) {
            continue;
        }
        if (const double rise = rise_between(analysis.mesh, edge, twin); rise > *limit) {
            context.report(edge, [&] {
                return Remark{.message = say("the step between {} and {} is {} high, more than {}", edge, face_of(twin),
                                             Length{rise}, Length{*limit}),
                              .related = {twin},
                              .position = between_edges(analysis.mesh, edge, twin)};
            });
        }
    }
}

} // namespace

Rule rules::step_height() {
    return {.name = "step-height",
            .summary = "A step is higher than `--max-step`.",
            .explanation =
                "Characters cross every connection, however much the corner heights on its two sides differ. "
                "The rule runs only when `--max-step` is given.",
            .remedy = "Lower the step, or disconnect the two floors.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0, 80}},
                                   {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="0" edge0StartZ="80" edge1StartZ="80")"}}),
            .example_options = "--max-step 40",
            .check = check_step_height};
}

} // namespace navcheck
