#include "rules/route_kit.hpp"

namespace navcheck {
namespace {

void check_route_open(RuleContext& context) {
    for (const RouteAnswer* const answer : answers_breaking(context, "route-open")) {
        report_route(context, *answer, route_verdict(*answer) + ", and must be blocked");
    }
}

} // namespace

Rule rules::route_open() {
    return {.name = "route-open",
            .summary = "A way that must not exist is open.",
            .explanation = "A `[[route]]` in `navcheck.toml` says `blocked = true`, and its agent gets from the start "
                           "to the goal. It always fails the run, and no baseline accepts it.",
            .remedy = "Close the shortcut, which `navcheck view` draws.",
            .check = check_route_open};
}

} // namespace navcheck
