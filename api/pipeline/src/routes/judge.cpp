#include "routes/judge.hpp"

#include "routes/survey.hpp"
#include "validate/analysis.hpp"

namespace navcheck {

bool needs_walking(const RunSettings& settings) {
    return settings.task == Task::route || !settings.routes.empty() || !settings.goals.empty() ||
           start_is_placed(settings) || looks_for_narrow_passages(settings);
}

ValidateOptions with_route_rules(ValidateOptions options, const RunSettings& settings) {
    if (settings.task == Task::route) {
        options.rules.disable("all");
    }
    if (needs_walking(settings)) {
        std::ranges::for_each(route_rules, [&](std::string_view rule) { options.rules.enable(rule); });
    }
    return options;
}

std::optional<Point> start_before_repair(const detail::LinkedDocument& input, const RunSettings& settings,
                                         const RepairOptions& options) {
    if (!start_is_placed(settings)) {
        return options.validation.start;
    }
    const WalkedMesh mesh{input, {options.validation, options.join}};
    return mesh.refusals().empty()
               ? point_at_start(mesh, {mesh, input, settings.reach.value_or(default_reach)}, settings)
               : std::nullopt;
}

void judge_with_routes(Outcome& outcome, const detail::LinkedDocument& input, const RunSettings& settings,
                       ValidateOptions options, RouteSurvey::Compared compared) {
    const WalkedMesh mesh{*outcome.linked, {options}};
    RouteSurvey survey;
    if (mesh.refusals().empty()) {
        const PlaceFinder places{mesh, input, settings.reach.value_or(default_reach)};
        survey = survey_routes(mesh, places, settings, outcome.notes);
        if (start_is_placed(settings)) {
            options.start = point_at_start(mesh, places, settings);
        }
    } else {
        const Message why = "the mesh has errors that `navcheck fix` refuses: " + mesh.refusals().front().message;
        if (routes_asked(settings).empty()) {
            outcome.notes.push_back("--start and --radius do nothing here, since " + why);
        } else {
            survey.why_not_walked = why;
        }
    }
    if (mesh.is_repaired()) {
        outcome.notes.emplace_back("the mesh has errors, so it was walked as `navcheck fix` would write it");
    }
    survey.compared = std::move(compared);
    outcome.report = run_rules(outcome.linked->document, outcome.linked->links, options, &survey);
    outcome.routes = std::move(survey.answers);
    if (settings.task == Task::route) {
        outcome.report.errors_off.clear();
        outcome.report.status = mesh.is_repaired() || !mesh.refusals().empty() ? Status::invalid : Status::valid;
    }
}

} // namespace navcheck
