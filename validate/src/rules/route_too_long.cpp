#include "base/say.hpp"
#include "rules/route_kit.hpp"

namespace navcheck {
namespace {

void check_route_too_long(RuleContext& context) {
    for (const RouteAnswer* const answer : answers_breaking(context, "route-too-long")) {
        report_route(context, *answer,
                     say("is {} long, and may be at most {}", Length{answer->length},
                         Length{answer->asked.max_length.value_or(0)}));
    }
}

} // namespace

Rule rules::route_too_long() {
    return {.name = "route-too-long",
            .summary = "A required route is longer than it may be.",
            .explanation = "The shortest way for the route's agent is longer than the `max-length` of its `[[route]]` "
                           "in `navcheck.toml`. It always fails the run, and no baseline accepts it.",
            .remedy = "Look for the shorter way that was closed, with `navcheck view`, or raise `max-length`.",
            .check = check_route_too_long};
}

} // namespace navcheck
