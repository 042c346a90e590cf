#include "rules/route_kit.hpp"

#include <set>

namespace navcheck {
namespace {

void check_off_mesh(RuleContext& context) {
    // Many routes may share an end, which is reported once.
    std::set<std::string_view> reported;
    const auto report = [&](const AnsweredEnd& end, const std::string& origin) {
        if (!end.problem.empty() && reported.insert(end.problem).second) {
            context.report(end.subject, [&] {
                return Remark{.message = end.problem,
                              .detail = origin.empty() ? "" : "required by " + origin,
                              .position = end.at,
                              .key = end.name};
            });
        }
    };
    for (const RouteAnswer* const answer : answers_breaking(context, "off-mesh")) {
        report(answer->start, answer->asked.origin);
        report(answer->goal, answer->asked.origin);
    }
    if (const RouteSurvey* const survey = analysis_of(context).survey; survey != nullptr && survey->lost_start) {
        report(*survey->lost_start, "");
    }
}

} // namespace

Rule rules::off_mesh() {
    return {.name = "off-mesh",
            .summary = "An end of a route is off the mesh.",
            .explanation = "No ground is within `--reach` (100) of the place from above and, if it has a height, from "
                           "twice that below it to `--reach` above it; or its name matches no marker in the file. It "
                           "always fails the run, and no baseline accepts it.",
            .remedy = "Put back the floor under the place, move the marker, or mend the name.",
            .example = example_with_a_door(),
            .example_options = "--start 50,0 --goal 520,0",
            .check = check_off_mesh};
}

} // namespace navcheck
