// The rules of `diff` and of `--level`. The pipeline makes their findings, since those take a second file.

#include "rules/rule_kit.hpp"
#include "validate/route_survey.hpp"

namespace navcheck {
namespace {

Rule reporting_comparison(Rule rule) {
    rule.check = [name = rule.name](RuleContext& context) {
        const RouteSurvey* const survey = analysis_of(context).survey;
        if (survey == nullptr || !survey->compared.contains(name)) {
            return;
        }
        std::vector<const Remark*> remarks;
        std::ranges::transform(survey->compared.at(name), std::back_inserter(remarks),
                               [](const Remark& remark) { return &remark; });
        report_largest_first(
            context, std::move(remarks), [](const Remark* remark) { return remark->area; },
            [](const Remark* remark) { return remark->subject; }, [](const Remark* remark) { return *remark; });
    };
    return rule;
}

} // namespace

Rule rules::no_floor() {
    return reporting_comparison(
        {.name = "no-floor",
         .summary = "The mesh floats where the level has no floor.",
         .explanation = "It runs only with `--level`. No face of the level that can be walked on lies within "
                        "`--max-step` of this patch of the mesh, so characters would walk on air.",
         .remedy = "Bake the mesh again. If all of it is reported, check `--scale`, `--up` and `--offset`."});
}

Rule rules::obstructed() {
    return reporting_comparison(
        {.name = "obstructed",
         .summary = "The mesh runs through a part of the level.",
         .explanation = "It runs only with `--level`. Over this patch of the mesh, the level is in the way between "
                        "`--max-step` and `--agent-height`. The finding names one face that is.",
         .remedy = "Bake the mesh again. Leave out doors and other things that move with `--skip-object`."});
}

Rule rules::missed_floor() {
    return reporting_comparison(
        {.name = "missed-floor",
         .summary = "The mesh leaves out floor that the level has.",
         .explanation = "It runs only with `--level`. An agent of `--agent-radius` could walk from the mesh onto this "
                        "patch of the level. Floor that it could not reach, such as a roof, is not reported.",
         .remedy = "Bake the mesh again, or give the `--agent-radius` that it was made for. Accept floor that is left "
                   "out on purpose in a baseline."});
}

Rule rules::route_lost() {
    return reporting_comparison(
        {.name = "route-lost",
         .summary = "Ground is cut off that was joined before.",
         .explanation = "It runs only in `navcheck diff`. Both meshes have this ground. In the old one an agent of "
                        "`--radius` could get from the larger rest to it, or back, and in the new one it cannot. It is "
                        "placed where the way used to cross.",
         .remedy = "Look there for what was deleted, moved or narrowed."});
}

Rule rules::route_gained() {
    return reporting_comparison(
        {.name = "route-gained",
         .summary = "Ground is joined that was cut off before.",
         .explanation = "It runs only in `navcheck diff`. Both meshes have this ground. In the new one an agent of "
                        "`--radius` can get from the larger rest to it, or back, and in the old one it could not. It "
                        "is placed where the way now crosses.",
         .remedy = "If characters are not meant to go there, close the way again."});
}

Rule rules::route_longer() {
    return reporting_comparison(
        {.name = "route-longer",
         .summary = "A required route has grown by more than a tenth.",
         .explanation = "It runs only in `navcheck diff`, for the routes of `navcheck.toml` and of `--goal`. It is "
                        "placed at the first lost ground that the old way ran over, and has that area. If there is "
                        "none, it is placed at the start, with an area of 0.",
         .remedy = "Look for the shorter way that was closed."});
}

Rule rules::ground_lost() {
    return reporting_comparison(
        {.name = "ground-lost",
         .severity = Severity::note,
         .summary = "Ground is gone.",
         .explanation = "It runs only in `navcheck diff`. The old mesh covers this patch, and the new one has nothing "
                        "within `--max-step` of it in height. Strips narrower than `--tolerance` are ignored. Its line "
                        "is that of the new mesh's nearest wall.",
         .remedy = "If no edit explains it, check what was baked or exported."});
}

Rule rules::ground_gained() {
    return reporting_comparison(
        {.name = "ground-gained",
         .severity = Severity::note,
         .summary = "Ground is new.",
         .explanation = "It runs only in `navcheck diff`. The new mesh covers this patch, and the old one has nothing "
                        "within `--max-step` of it in height. Strips narrower than `--tolerance` are ignored.",
         .remedy = "If no edit explains it, look for something that has dropped out of the bake, such as a wall."});
}

Rule rules::surface_changed() {
    return reporting_comparison(
        {.name = "surface-changed",
         .severity = Severity::note,
         .summary = "Ground has another surface type.",
         .explanation = "It runs only in `navcheck diff`. Both meshes have this patch, with different surface types. "
                        "No type counts as 0. Between two level exports, materials that were numbered by their order "
                        "are matched by name.",
         .remedy = "If no edit explains it, check the materials, and `--surface`."});
}

} // namespace navcheck
