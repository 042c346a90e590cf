#include "rules/route_kit.hpp"

namespace navcheck {
namespace {

void check_route_blocked(RuleContext& context) {
    for (const RouteAnswer* const answer : answers_breaking(context, "route-blocked")) {
        report_route(context, *answer, route_verdict(*answer));
    }
    if (const RouteSurvey* const survey = analysis_of(context).survey;
        survey != nullptr && !survey->why_not_walked.empty()) {
        context.report({}, "no route could be walked: " + survey->why_not_walked);
    }
}

} // namespace

Rule rules::route_blocked() {
    return {.name = "route-blocked",
            .summary = "A required route is cut off, or too narrow.",
            .explanation = "No way leads from the start to the goal, or none that is wide enough for an agent of the "
                           "route's radius. It is placed at the gap, or at the narrowest place of the widest way. It "
                           "always fails the run, and no baseline accepts it.",
            .remedy = "Close the gap or widen the passage. `navcheck view` draws both.",
            .example = example_with_a_door(),
            .example_options = "--start 50,0 --goal 330,0 --radius 20",
            .check = check_route_blocked};
}

} // namespace navcheck
