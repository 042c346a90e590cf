#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_incomplete(RuleContext& context) {
    for (const std::string_view rule : analysis_of(context).incomplete_rules) {
        context.report(
            {}, fmt::format("{} stopped at its limit of work (--max-work {}), so there may be more than it reports",
                            rule, context.options().max_work));
    }
}

} // namespace

Rule rules::incomplete() {
    return {.name = "incomplete",
            .summary = "A rule stopped at its limit of work.",
            .explanation =
                "The search for overlaps, the one for the three join rules and the one for the gaps of islands "
                "may each take `--max-work` "
                "steps (500) for every face, and as many again as for 20,000 faces. Thousands of unconnected "
                "edges at one point can use that up. Errors are always checked in full.",
            .remedy = "Mend what was reported and check again, or raise `--max-work`.",
            .check = check_incomplete};
}

} // namespace navcheck
