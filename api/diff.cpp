// The verb diff.

#include "api/given_units.hpp"
#include "api/idle_options.hpp"
#include "api/job.hpp"
#include "api/verbs.hpp"
#include "base/refusal.hpp"
#include "compare/bakes.hpp"
#include "compare/changes.hpp"
#include "compare/fit_to_level.hpp"
#include "formats/engines.hpp"
#include "validate/filters.hpp"

#include <navcheck/diff.hpp>
#include <navcheck/run.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace navcheck {
namespace {

RuleSet only_diff_rules(const RuleSet& chosen) {
    RuleSet rules;
    rules.disable("all");
    for (const std::string_view rule : diff_rules) {
        if (chosen.is_on(rule)) {
            rules.enable(rule);
        }
    }
    if (std::ranges::none_of(diff_rules, [&](std::string_view rule) { return rules.is_on(rule); })) {
        refuse(FailureKind::bad_value, "none of the rules of a diff is selected: they are {}",
               fmt::to_string(fmt::join(diff_rules, ", ")));
    }
    return rules;
}

/// A side with the ground on which it is compared.
Outcome with_ground(Outcome side, const RunSettings& settings) {
    if (side.level) {
        const Result<SharedLevel> joined = guarded(
            [&] { return as_joined_by(engine_to_check_for(*side.level, settings), side.level, settings.import); });
        if (!joined) {
            return failed_outcome(side.path, joined.failure());
        }
        side.level = *joined;
    }
    ask_for_ground(side);
    return side;
}

/// It is some other kind of document only if there is no mesh on either side.
Outcome unreadable(Outcome side, const Outcome& other) {
    if (side.report.status != Status::unreadable) {
        side = failed_outcome(
            side.path, {FailureKind::structure, "this outcome's mesh has been released, so it cannot be compared"});
    }
    side.not_a_mesh =
        side.not_a_mesh && (other.not_a_mesh || (other.level && other.document()->mesh.face_count() == 0));
    return side;
}

std::vector<Message> notes_on_reading(const Document& older, const Document& newer, const RunSettings& settings) {
    std::vector<Message> notes;
    for (const auto& [side, lead] : {std::pair{&older, "the old mesh: "}, std::pair{&newer, "the new mesh: "}}) {
        for (const Message& note : notes_of(*side)) {
            notes.push_back(lead + note);
        }
    }
    // An option that serves one of the two is not idle.
    const RunSettings reading = diff_input_settings(settings);
    const std::vector<Message> idle = idle_option_notes(reading, older);
    std::ranges::copy_if(idle_option_notes(reading, newer), std::back_inserter(notes),
                         [&](const Message& note) { return std::ranges::find(idle, note) != idle.end(); });
    return notes;
}

Outcome compare_levels(const Outcome& older, const Outcome& newer, const RunSettings& given) {
    // A level that was deleted has no units of its own.
    const Outcome& measured = newer.units.has_source || newer.level->ground().mesh.face_count() != 0 ? newer : older;
    const RunSettings settings = in_mesh_units(given, measured.units);
    require_one_reading(*measured.level, settings);
    const SharedLevel aligned = in_space_of(newer.level->file(), older.level);
    const Side before{*aligned, options_for(engine_to_check_for(*older.level, settings), settings)};
    const Side after{*newer.level, options_for(engine_to_check_for(*newer.level, settings), settings)};
    ValidateOptions options = after.checks;
    options.rules = only_diff_rules(settings.validation.rules).for_engine(after.checks.rules.profile());
    Outcome outcome{.path = newer.path,
                    .notes = notes_on_reading(before.level.ground(), after.level.ground(), settings),
                    .rules = options.rules,
                    .level = newer.level,
                    .units = measured.units,
                    .compared_with = older.path,
                    .file_engine = newer.file_engine,
                    .unbaked = newer.unbaked};

    Findings findings{after.level, options};
    std::optional<Message> why_not_walked;
    const std::vector<AgentType> types = types_to_compare(before.level.file(), after.level.file());
    if (types.empty()) {
        why_not_walked = report_changes(before, after, settings, findings, outcome.notes);
    }
    for (const AgentType& type : types) {
        const std::optional<Message> why = report_changes_for(type, before, after, settings, findings, outcome.notes);
        why_not_walked = why_not_walked ? why_not_walked : why;
    }
    outcome.filter = agent_filter(after.level.ground(), after.checks);
    outcome.report = findings.finish();
    outcome.report.errors_off.clear();
    outcome.exit_code = outcome.report.counts.empty() ? ExitCode::success : ExitCode::rule_broken;
    if (why_not_walked) {
        outcome.add_failure({FailureKind::unsupported, *why_not_walked});
    }
    return outcome;
}

} // namespace

RunSettings diff_input_settings(const RunSettings& settings) {
    RunSettings reading{.import = import_of_mesh(settings),
                        .readable = settings.readable,
                        .max_size = settings.max_size,
                        .from = settings.from,
                        .units = settings.units,
                        .given_units = settings.given_units,
                        .progress = settings.progress};
    // Those that finding an export's floor takes. The others wait for the side whose units they count in.
    std::ranges::copy_if(
        settings.written_lengths, std::back_inserter(reading.written_lengths), [](const WrittenLength& length) {
            return length.option.starts_with("agent-") || length.option == "cell-size" || length.option == "max-step";
        });
    reading.validation.rules.disable("all");
    return reading;
}

Outcome diff(const Outcome& older, const Outcome& newer, const RunSettings& settings) {
    const Outcome before = with_ground(older, settings);
    const Outcome after = with_ground(newer, settings);
    if (!before.level || !after.level) {
        return after.level ? unreadable(before, after) : unreadable(after, before);
    }
    Result<Outcome> done = guarded([&] { return compare_levels(before, after, settings); });
    return done ? std::move(*done) : failed_outcome(newer.path, done.failure());
}

Outcome diff_files(const std::filesystem::path& older, const std::filesystem::path& newer,
                   const RunSettings& settings) {
    const RunSettings reading = diff_input_settings(settings);
    return diff(run_file(older, reading), run_file(newer, reading), settings);
}

} // namespace navcheck
