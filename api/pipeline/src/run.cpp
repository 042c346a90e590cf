#include <navcheck/profile.hpp>
#include <navcheck/run.hpp>

#include "base/text.hpp"
#include "comparing/fit_to_level.hpp"
#include "engine_choice.hpp"
#include "engines/stages.hpp"
#include "idle_options.hpp"
#include "io/platform.hpp"
#include "navmesh/linked_document.hpp"
#include "navmesh/mesh_access.hpp"
#include "navmesh/refusal.hpp"
#include "pipeline/any_format.hpp"
#include "repair/repair_linked.hpp"
#include "report/accepted.hpp"
#include "routes/judge.hpp"
#include "validate/analysis.hpp"

#include <algorithm>

namespace navcheck {
namespace {

Outcome failed(std::string name, const Failure& failure) {
    Outcome outcome{std::move(name)};
    outcome.add_failure(failure);
    return outcome;
}

void repair_mesh_of(Outcome& outcome, const RunSettings& settings, const ValidateOptions& validation) {
    RepairOptions options{validation, settings.join, settings.drop_sections, settings.drop_islands,
                          settings.min_area.value_or(0)};
    if (options.drop_islands || options.min_area > 0) {
        options.validation.start = start_before_repair(*outcome.linked, settings, options);
    }
    auto [result, links] = repair_linked(outcome.linked->document, outcome.linked->links, options);
    if (result) {
        outcome.linked = std::make_shared<detail::LinkedDocument>(std::move(*result.document), std::move(*links));
    }
    outcome.report = std::move(result.report);
    std::ranges::move(result.changes, std::back_inserter(outcome.changes));
    for (const auto& [action, count] : result.change_counts) {
        outcome.change_counts[action] += count;
    }
    outcome.refusals = std::move(result.refusals);
    outcome.source_faces = std::move(result.source_faces);
}

void apply_baseline(Outcome& outcome, const RunSettings& settings, const ValidateOptions& options) {
    const Document& document = outcome.linked->document;
    if (settings.accept_warnings) {
        outcome.accepted = acceptable_findings(document, outcome.report, options);
    } else if (settings.baseline) {
        outcome.accepted = settings.baseline->accepted_in(path_from_text(outcome.path));
    }
    if (!outcome.accepted.empty()) {
        std::ranges::move(remove_accepted(outcome.accepted, document.mesh, outcome.report),
                          std::back_inserter(outcome.notes));
    }
}

bool fails_on(const Report& report, const std::string& name) {
    const bool any_warning = report.count(Severity::warning) != 0;
    return report.count(name) != 0 || (name == "warning" && any_warning) ||
           (name == "note" && (any_warning || report.count(Severity::note) != 0));
}

bool applies_pathengine_gates(const ValidateOptions& options) {
    return options.winding == Winding::clockwise && !options.judges_polygons &&
           std::ranges::all_of(pathengine_profile().gates,
                               [&](const Gate& gate) { return options.rules.is_on(gate.rule); });
}

bool passes(const Outcome& outcome, const RunSettings& settings) {
    if (settings.task == Task::route) {
        return !outcome.routes.empty() && std::ranges::all_of(outcome.routes, [](const RouteAnswer& answer) {
            return answer.status == RouteStatus::open;
        });
    }
    return outcome.report.status == Status::valid && outcome.refusals.empty() && !outcome.breaks_a_route() &&
           std::ranges::none_of(settings.fail_on,
                                [&](const std::string& rule) { return fails_on(outcome.report, rule); });
}

/// Makes the mesh that the task is to give, and the report on it.
void judge(Outcome& outcome, const RunSettings& settings, const ValidateOptions& options) {
    const std::shared_ptr<const detail::LinkedDocument> input = outcome.linked;
    const auto report = [&](const RouteSurvey* survey = nullptr) {
        outcome.report =
            run_rules(outcome.linked->document, outcome.linked->links, options, survey, settings.import.threads != 1);
    };
    const bool is_for_godot = (settings.task == Task::load || settings.task == Task::repair) &&
                              is_godot(engine_of(input->document, settings));
    if (settings.task == Task::repair) {
        repair_mesh_of(outcome, settings, options);
    } else if (is_for_godot || !(needs_walking(settings) || needs_level(settings))) {
        report();
    }
    if (is_for_godot && outcome.report.status == Status::valid && outcome.refusals.empty() &&
        fit_outcome_for_godot(outcome, settings, options.max_findings)) {
        report();
    }
    if (!outcome.refusals.empty()) {
        outcome.changes.clear();
        outcome.change_counts.clear();
        return;
    }
    RouteSurvey survey;
    if (needs_level(settings)) {
        fit_to_level(*outcome.linked, input->document, settings, survey, outcome.notes);
    }
    if (needs_walking(settings)) {
        judge_with_routes(outcome, *input, settings, options, std::move(survey.compared));
    } else if (needs_level(settings)) {
        report(&survey);
    }
}

/// `mended` is what preparing the input changed.
Outcome do_task(std::string name, const std::shared_ptr<const detail::LinkedDocument>& input,
                std::vector<Change> mended, const RunSettings& settings) {
    const bool is_gated = settings.task == Task::load || settings.task == Task::repair;
    ValidateOptions options =
        for_engine(with_route_rules(is_gated ? with_gates(settings.validation) : settings.validation, settings),
                   input->document, settings);
    if (settings.baseline || settings.accept_warnings) {
        options.max_findings = 0;
    }
    Outcome outcome{.path = std::move(name),
                    .rules = options.rules,
                    .linked = input,
                    .units = shown_units(settings.units, input->document, settings.import.placement)};
    if (const std::optional<ImportRecord>& record = input->document.import_record) {
        outcome.notes = record->notes;
    }
    std::ranges::move(idle_option_notes(settings, input->document), std::back_inserter(outcome.notes));
    add_changes(outcome, std::move(mended), options.max_findings);
    judge(outcome, settings, options);
    apply_baseline(outcome, settings, options);
    if (outcome.report.status == Status::valid && outcome.refusals.empty() && applies_pathengine_gates(options)) {
        outcome.valid_mesh = detail::MeshAccess::view(outcome.linked->document.mesh, outcome.linked->links);
    }
    outcome.exit_code = passes(outcome, settings) ? ExitCode::success : ExitCode::rule_broken;
    return outcome;
}

Outcome prepare_and_do(std::string name, Document document, const RunSettings& settings) {
    std::vector<Change> mended = prepare_for_engine(document, settings);
    return do_task(std::move(name), std::make_shared<detail::LinkedDocument>(std::move(document)), std::move(mended),
                   settings);
}

/// Another engine's file has no ground yet.
Result<Document> read_unprepared(std::span<const Source> sources, const RunSettings& settings) {
    if (sources.size() != 1) {
        return guarded([&] { return read_tile_polygons(sources, settings.import); });
    }
    const Source& source = sources.front();
    const Result<Format> format = settings.from ? *settings.from : detect_format(source);
    if (!format) {
        return format.failure();
    }
    if (is_engine_format(*format)) {
        return guarded([&] { return read_polygons(source, *format, import_of_mesh(settings)); });
    }
    if (is_level_export(*format) && !settings.reads_level_exports) {
        return Failure{
            FailureKind::unsupported,
            fmt::format("this is a level export ({}); set the option level-exports to read it", to_string(*format))};
    }
    return read_any_format(source, *format, import_of_mesh(settings));
}

/// Unless the settings say where Godot's project is, it is sought above the input.
RunSettings near_source(RunSettings settings, std::span<const Source> sources) {
    if (std::error_code error; settings.import.godot_folder.empty() && !sources.empty() && sources.front().is_file()) {
        settings.import.godot_folder = std::filesystem::absolute(sources.front().path(), error).parent_path();
    }
    return settings;
}

bool asks_for_godot(const RunSettings& settings) {
    return is_godot(settings.import.engine.value_or(Engine::pathengine));
}

} // namespace

Result<Document> read_mesh(const Source& source, const RunSettings& settings) {
    return read_mesh({&source, 1}, settings);
}

Result<Document> read_mesh(std::span<const Source> tiles, const RunSettings& settings) {
    return guarded([&] {
        Document document = value_or_refuse(read_unprepared(tiles, settings));
        RunSettings reading = near_source(settings, tiles);
        reading.task = Task::check;
        reading.needs_ground = true;
        prepare_for_engine(document, reading);
        return document;
    });
}

Outcome run(const Source& source, const RunSettings& settings) {
    return run({&source, 1}, settings, source.path().empty() ? "-" : path_text(source.path()));
}

Outcome run(std::span<const Source> tiles, const RunSettings& settings, std::string name) {
    Result<Document> document = read_unprepared(tiles, settings);
    return asks_for_godot(settings) ? run(std::move(document), near_source(settings, tiles), std::move(name))
                                    : run(std::move(document), settings, std::move(name));
}

Outcome run_file(const std::filesystem::path& path, const RunSettings& settings) {
    const Result<Source> source = Source::from_file(path, settings.max_size);
    return source ? run(*source, settings) : failed(path_text(path), source.failure());
}

Outcome run(Result<Document> document, const RunSettings& settings, std::string name) {
    Result<Outcome> done =
        guarded([&] { return prepare_and_do(name, value_or_refuse(std::move(document)), settings); });
    return done ? std::move(*done) : failed(std::move(name), done.failure());
}

Outcome run_again(const Outcome& earlier, const RunSettings& settings) {
    if (!earlier.linked) {
        return failed(earlier.path,
                      {FailureKind::structure, "a level that could not be read cannot be checked or repaired"});
    }
    Result<Outcome> done = guarded([&] {
        const Document& document = earlier.linked->document;
        return needs_preparing(document, settings) ? prepare_and_do(earlier.path, document, settings)
                                                   : do_task(earlier.path, earlier.linked, {}, settings);
    });
    return done ? std::move(*done) : failed(earlier.path, done.failure());
}

} // namespace navcheck
