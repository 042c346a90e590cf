#include "batch.hpp"

#include "config.hpp"
#include "file_plan.hpp"
#include "in_order.hpp"
#include "io/platform.hpp"
#include "navmesh/refusal.hpp"
#include "reports/report_set.hpp"

#include <thread>

namespace navcheck::tool {
namespace {

Outcome process(const Input& input, const Settings& settings, const Baseline& baseline, const FileWork& work) {
    Result<Outcome> done = guarded([&] {
        Outcome outcome{input.name()};
        const Document document = value_or_refuse(read_input(input, settings));
        if (settings.baseline) {
            outcome.accepted = baseline.accepted_in(input.path);
        }
        if (document.import_record) {
            outcome.notes = document.import_record->notes;
        }
        work(input, document, settings, outcome);
        return outcome;
    });
    if (done) {
        return std::move(*done);
    }
    return {input.name(), to_report(done.failure()), ExitCode::trouble,
            (input.found_in_folder || settings.skip_non_meshes) && done.failure().not_a_mesh};
}

} // namespace

ExitCode run_batch(const Invocation& invocation, std::span<const Input> inputs, const FileWork& work) {
    const Settings& settings = invocation.settings;
    const Configured configured = configure(invocation, inputs);
    const std::vector<std::shared_ptr<Settings>>& each = configured.settings;
    require_no_file_lost(invocation, inputs, configured.files);
    const Baseline baseline = settings.baseline ? Baseline::read(*settings.baseline) : Baseline{{}};
    Baseline new_baseline{settings.write_baseline.value_or("")};
    ReportSet reports{invocation};
    for (const std::shared_ptr<Settings>& own : each) {
        own->validation.max_findings = settings.baseline || settings.write_baseline ? 0 : reports.findings_needed();
    }
    Summary summary;
    for_each_in_order(
        inputs, settings.jobs != 0 ? settings.jobs : std::max(std::thread::hardware_concurrency(), 1U),
        is_terminal(stderr) && !settings.quiet,
        [&](std::size_t index) { return process(inputs[index], *each[index], baseline, work); },
        [&](const Outcome& outcome) {
            summary.add(outcome);
            reports.add(outcome);
            if (settings.write_baseline) {
                new_baseline.accept(path_from_text(outcome.path), outcome.accepted);
            }
        });
    reports.finish(summary);
    if (summary.files() == 0 && !(settings.skip_non_meshes && summary.skipped != 0)) {
        usage_error("no mesh was found; --include GLOB takes files with other extensions");
    }
    if (settings.write_baseline && summary.unreadable != 0) {
        usage_error("the baseline was not written, since it would lose what it accepts in the unreadable files");
    }
    if (settings.write_baseline) {
        new_baseline.write();
    }
    return summary.exit_code;
}

} // namespace navcheck::tool
