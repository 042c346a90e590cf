#include <navcheck/repair.hpp>

#include "batch.hpp"
#include "commands/commands.hpp"
#include "destinations.hpp"
#include "navmesh/refusal.hpp"

namespace navcheck::tool {
namespace {

void fix_one(const Input& input, const Document& document, const Settings& settings, Outcome& outcome) {
    const bool in_place = overwrites_input(input, settings);
    if (in_place && settings.drop_sections) {
        refuse(FailureKind::unsupported, "--drop-sections may not write over its input; name another output");
    }
    RepairResult result = repair(document, {settings.validation, settings.join, settings.drop_sections});
    outcome.judge(result ? *result.document : document, std::move(result.report), settings);
    outcome.changes = std::move(result.changes);
    outcome.change_counts = std::move(result.change_counts);
    outcome.refusals = std::move(result.refusals);
    outcome.exit_code = std::max(outcome.exit_code, result ? ExitCode::success : ExitCode::rule_broken);
    if (outcome.exit_code != ExitCode::success || settings.dry_run) {
        return;
    }
    // An import that chose or made the ground has changed it, whatever the repair did.
    const bool is_whole_file =
        !document.import_record || (settings.import.ground == GroundFrom::all_faces && settings.import.objects.empty());
    if (in_place && outcome.changes.empty() && is_whole_file && output_format(document, settings) == document.format) {
        outcome.notes.emplace_back("nothing needed repair, so the file was left untouched");
        return;
    }
    write_output(input, *result.document, settings, outcome);
}

} // namespace

ExitCode run_fix(const Invocation& invocation) {
    const std::vector<Input> inputs = find_inputs(invocation);
    if (!invocation.settings.dry_run) {
        check_output_options(inputs, invocation.settings);
    }
    return run_batch(invocation, inputs, fix_one);
}

} // namespace navcheck::tool
