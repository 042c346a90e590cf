#include "api/job.hpp"
#include "api/idle_options.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "compare/fit_to_level.hpp"
#include "formats/engines.hpp"
#include "formats/layers.hpp"
#include "formats/patching/patch_level.hpp"
#include "formats/table.hpp"
#include "navmesh/mesh_info.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/seating.hpp"
#include "repair/repair_level.hpp"
#include "report/accepted.hpp"
#include "routes/survey.hpp"
#include "validate/check.hpp"
#include "validate/filters.hpp"

#include <algorithm>

namespace navcheck {
namespace {

const EngineProfile& own_engine(const Document& file) {
    return row_of(file.format).kind == FileKind::engine_mesh && file.polygons && file.polygons->engine != nullptr
               ? *file.polygons->engine
               : pathengine_profile();
}

bool fails_on(const Report& report, const std::string& name) {
    const bool any_warning = report.count(Severity::warning) != 0;
    return report.count(name) != 0 || (name == "warning" && any_warning) ||
           (name == "note" && (any_warning || report.count(Severity::note) != 0));
}

bool applies_pathengine_gates(const ValidateOptions& options) {
    return options.winding == Winding::clockwise && !options.rules.profile().judges_polygons &&
           std::ranges::all_of(pathengine_profile().gates,
                               [&](const Gate& gate) { return options.rules.is_on(gate.rule); });
}

} // namespace

std::span<const Message> notes_of(const Document& document) {
    return document.import_record ? document.import_record->notes : std::span<const Message>{};
}

const EngineProfile* chosen_engine(const RunSettings& settings) {
    return settings.import.engine != nullptr ? settings.import.engine : settings.validation.rules.chosen_profile();
}

const EngineProfile& engine_to_check_for(const Level& level, const RunSettings& settings) {
    const EngineProfile* const chosen = chosen_engine(settings);
    if (chosen == nullptr) {
        return own_engine(level.file());
    }
    return chosen->code != nullptr && chosen->code->version_for != nullptr
               ? chosen->code->version_for(*chosen, level.file(), settings.import)
               : *chosen;
}

const EngineProfile& engine_to_write_for(const Level& level, const RunSettings& settings) {
    const bool changes_format = settings.to && settings.to != level.file().format;
    return chosen_engine(settings) == nullptr && changes_format ? engine_of(*settings.to)
                                                                : engine_to_check_for(level, settings);
}

ValidateOptions options_for(const EngineProfile& engine, const RunSettings& settings) {
    ValidateOptions options = settings.validation;
    options.progress = settings.progress;
    options.rules = options.rules.for_engine(engine);
    options.max_coord = options.max_coord.value_or(engine.max_coord);
    return options;
}

Job::Job(std::string name, SharedLevel level, const RunSettings& settings, ValidateOptions options)
    : settings_(settings), options_(std::move(options)), input_(std::move(level)) {
    if (needs_walking(settings)) {
        // A required route holds whatever was selected.
        std::ranges::for_each(route_rules, [&](std::string_view rule) { options_.rules.enable(rule); });
    }
    // Otherwise a rule that was selected could stop half way in silence.
    options_.rules.enable("incomplete");
    if (settings.baseline || settings.accept_warnings) {
        options_.max_findings = 0;
    }
    outcome_.path = std::move(name);
    outcome_.notes = idle_option_notes(settings, input_->file());
    outcome_.rules = options_.rules;
    outcome_.level = input_;
    outcome_.units = shown_units(settings.units, input_->file(), settings.import.placement);
    outcome_.unbaked = count_unbaked(input_->file());
    if (const Format format = input_->file().format; row_of(format).kind == FileKind::engine_mesh) {
        outcome_.file_engine = &engine_of(format);
    }
}

void Job::log(std::vector<Change> changes) {
    for (Change& change : changes) {
        if (++outcome_.change_counts[change.action] <= options_.max_findings || options_.max_findings == 0) {
            outcome_.changes.push_back(std::move(change));
        }
    }
}

void Job::replace_level(Ground ground, std::vector<FaceId> source_faces) {
    for (FaceId& face : source_faces) {
        face = outcome_.source_faces.empty() ? face : outcome_.source_faces[face.index()];
    }
    outcome_.source_faces = std::move(source_faces);
    outcome_.level = std::make_shared<Level>(std::move(ground));
}

RepairOptions Job::repair_options() const {
    RepairOptions options{options_,
                          settings_.join,
                          settings_.drop_sections,
                          settings_.drop_islands,
                          settings_.min_area.value_or(0),
                          settings_.import.drop_links};
    if (options.drop_islands || options.min_area > 0) {
        options.validation.start = start_before_repair(*outcome_.level, settings_, options);
    }
    return options;
}

void Job::take_log(RepairResult& result) {
    // The repair has kept as many of its own changes as are shown.
    std::ranges::move(result.changes, std::back_inserter(outcome_.changes));
    for (const auto& [action, count] : result.change_counts) {
        outcome_.change_counts[action] += count;
    }
    outcome_.refusals = std::move(result.refusals);
}

void Job::repair() {
    auto [result, ground] = repair_level(*outcome_.level, repair_options());
    take_log(result);
    if (ground) {
        replace_level(std::move(*ground), std::move(result.source_faces));
    }
}

void Job::patch(const InputFiles& files) {
    PatchedLevel patched = patch_level(input_, files, import_of_mesh(settings_), repair_options());
    take_log(patched.result);
    note_idle_in_a_patch(outcome_.notes, settings_, files.format);
    if (patched.level) {
        outcome_.level = std::move(patched.level);
        outcome_.files = std::make_shared<InputFiles>(std::move(patched.files));
    }
}

void Job::fit_to(const EngineProfile& engine) {
    const detail::EngineCode* const code = fitting_code(engine);
    const SharedLevel given = outcome_.level;
    // A level that is not the input has been repaired, and so is valid.
    if (code == nullptr || !outcome_.refusals.empty() ||
        (given == input_ && first_errors(*given, options_).status != Status::valid)) {
        return;
    }
    settings_.progress.begin("fitting it to the engine");
    Result<EngineFit> fit = guarded([&] { return code->fit(*given, settings_.import); });
    if (!fit) {
        outcome_.refusals.push_back({{fit.failure().message}, std::string{code->misfit}});
    }
    if (!fit || !fit->reshaped) {
        return;
    }
    // The engine's own format holds no section in any case.
    auto [result, ground] =
        with_reshaped_mesh(*given, std::move(*fit->reshaped),
                           {.drop_sections = settings_.drop_sections || settings_.to == code->format,
                            .drop_links = settings_.import.drop_links});
    if (!ground) {
        outcome_.refusals = std::move(result.refusals);
        return;
    }
    const std::size_t before = outcome_.changes.size();
    log(std::move(fit->changes));
    log(std::move(result.changes));
    std::span added = std::span{outcome_.changes}.subspan(before);
    locate_all(given->ground(), added);
    std::ranges::move(fit->notes, std::back_inserter(outcome_.notes));
    replace_level(std::move(*ground), std::move(result.source_faces));
}

void Job::drop_layers() {
    if (!settings_.import.drop_layers || !has_layers(outcome_.level->ground()) ||
        first_errors(*outcome_.level).status != Status::valid) {
        return;
    }
    const double before = measure(outcome_.level->ground()).area;
    auto [ground, sources] = ground_of_agent(*outcome_.level, options_.filter);
    outcome_.notes.push_back(say("kept the agent's area of {}, out of {}, as --drop-layers asks",
                                 Area{measure(ground.document).area}, Area{before}));
    replace_level(std::move(ground), std::move(sources));
}

void Job::drop_links() {
    if (!settings_.import.drop_links || !outcome_.refusals.empty()) {
        return;
    }
    if (const std::size_t count = count_links(outcome_.level->ground()); count != 0) {
        Ground plain{outcome_.level->ground(), outcome_.level->twins()};
        remove_links(plain.document);
        outcome_.level = std::make_shared<Level>(std::move(plain));
        outcome_.notes.push_back(say("dropped {}, as --drop-links asks", count_text(count, "one-way link")));
    }
}

void Job::judge() {
    GivenLevel level{input_, settings_};
    Findings findings{*outcome_.level, options_, level.solids()};
    if (!outcome_.refusals.empty()) {
        // Nothing is handed out, so nothing was changed.
        outcome_.changes.clear();
        outcome_.change_counts.clear();
    } else {
        if (needs_level(settings_)) {
            fit_to_level(findings, level, outcome_.notes);
        }
        if (needs_walking(settings_)) {
            Walk walked = walk_level(findings, *input_, settings_, outcome_.notes);
            outcome_.routes = std::move(walked.answers);
            options_.start = walked.start;
        }
    }
    outcome_.report = run_rules(findings, settings_.import.threads != 1);
}

void Job::walk() {
    GivenLevel level{input_, settings_};
    Findings findings{*outcome_.level, options_, level.solids()};
    Walk walked = walk_level(findings, *input_, settings_, outcome_.notes);
    outcome_.routes = std::move(walked.answers);
    outcome_.report = findings.finish();
    outcome_.report.errors_off.clear();
    outcome_.is_only_walked = true;
    outcome_.report.status = walked.is_sound ? Status::valid : Status::invalid;
}

void Job::apply_baseline() {
    const Document& document = outcome_.level->known();
    if (settings_.accept_warnings) {
        outcome_.accepted = acceptable_findings(document, outcome_.report, options_);
    } else if (settings_.baseline) {
        outcome_.accepted = settings_.baseline->accepted_in(path_from_text(outcome_.path));
    }
    if (!outcome_.accepted.empty()) {
        std::ranges::move(remove_accepted(outcome_.accepted, document.mesh, outcome_.report),
                          std::back_inserter(outcome_.notes));
    }
}

bool Job::passes() const {
    if (settings_.task == Task::route) {
        return !outcome_.routes.empty() && std::ranges::all_of(outcome_.routes, [](const RouteAnswer& answer) {
            return answer.status == RouteStatus::open;
        });
    }
    // Whoever gives a level wants to know of a bake that no longer fits it.
    const bool is_stale = outcome_.report.count("no-floor") + outcome_.report.count("obstructed") != 0;
    return outcome_.report.status == Status::valid && outcome_.refusals.empty() && !outcome_.breaks_a_route() &&
           !is_stale && outcome_.report.count("incomplete") == 0 &&
           std::ranges::none_of(settings_.fail_on,
                                [&](const std::string& rule) { return fails_on(outcome_.report, rule); });
}

Outcome Job::finish() && {
    // Making the ground adds to the notes on reading, so they are taken last.
    const std::span<const Message> on_reading = notes_of(input_->known());
    outcome_.notes.insert(outcome_.notes.begin(), on_reading.begin(), on_reading.end());
    outcome_.filter = agent_filter(outcome_.level->known(), options_);
    apply_baseline();
    // A patched file is judged by its own engine, and its ground is handed out if that is valid too.
    const auto has_valid_ground = [&] {
        return outcome_.files && first_errors(*outcome_.level).status == Status::valid;
    };
    if (outcome_.report.status == Status::valid && outcome_.refusals.empty() &&
        (applies_pathengine_gates(options_) || has_valid_ground())) {
        outcome_.valid_mesh = outcome_.level->valid_mesh();
    }
    const bool would_lose_a_link =
        std::ranges::find(outcome_.refusals, lost_link, &Change::action) != outcome_.refusals.end();
    outcome_.exit_code = passes() ? ExitCode::success : would_lose_a_link ? ExitCode::trouble : ExitCode::rule_broken;
    return std::move(outcome_);
}

Outcome failed_outcome(std::string name, const Failure& failure) {
    Outcome outcome{std::move(name)};
    outcome.add_failure(failure);
    return outcome;
}

void ask_for_ground(Outcome& outcome) {
    if (!outcome.level || &outcome.level->known() != &outcome.level->file()) {
        return;
    }
    const Result<const Document*> ground = guarded([&] { return &outcome.level->ground(); });
    if (!ground) {
        const ShownUnits units = outcome.units;
        outcome = failed_outcome(outcome.path, ground.failure());
        outcome.units = units;
        return;
    }
    const std::size_t known = notes_of(outcome.level->file()).size();
    const std::span<const Message> added = notes_of(**ground).subspan(known);
    outcome.notes.insert(outcome.notes.begin() + static_cast<std::ptrdiff_t>(std::min(known, outcome.notes.size())),
                         added.begin(), added.end());
}

} // namespace navcheck
