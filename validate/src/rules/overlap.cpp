#include "base/say.hpp"
#include "rules/rule_kit.hpp"
#include "validate/overlaps.hpp"

namespace navcheck {
namespace {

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
        analysis.incomplete_rules.emplace_back("overlap");
    }
}

} // namespace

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
