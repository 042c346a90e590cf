#include "tools/navcheck/batch.hpp"

#include "io/src/platform.hpp"
#include "navmesh/src/refusal.hpp"
#include "tools/navcheck/in_order.hpp"
#include "tools/navcheck/reports/report_set.hpp"

#include <thread>

namespace navcheck::tool {
namespace {

Outcome process(const Input& input, const Settings& settings, const FileWork& work) {
    Result<Outcome> done = guarded([&] {
        Outcome outcome{input.name()};
        const Document document = value_or_refuse(read_input(input, settings));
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
            input.found_in_folder && done.failure().not_a_mesh};
}

} // namespace

ExitCode run_batch(const Invocation& invocation, std::span<const Input> inputs, const FileWork& work) {
    Settings settings = invocation.settings;
    ReportSet reports{invocation};
    settings.validation.max_findings = reports.findings_needed();
    Summary summary;
    for_each_in_order(
        inputs, settings.jobs != 0 ? settings.jobs : std::max(std::thread::hardware_concurrency(), 1U),
        is_terminal(stderr) && !settings.quiet,
        [&](std::size_t index) { return process(inputs[index], settings, work); },
        [&](const Outcome& outcome) {
            summary.add(outcome);
            reports.add(outcome);
        });
    reports.finish(summary);
    if (summary.files() == 0) {
        usage_error("no mesh was found; --include GLOB takes files with other extensions");
    }
    return summary.exit_code;
}

} // namespace navcheck::tool
