#include "tools/navcheck/batch.hpp"

#include "navmesh/src/refusal.hpp"
#include "tools/navcheck/reports/report_set.hpp"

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
    for (const Input& input : inputs) {
        const Outcome outcome = process(input, settings, work);
        summary.add(outcome);
        reports.add(outcome);
    }
    reports.finish(summary);
    if (summary.files() == 0) {
        usage_error("no mesh was found; --include GLOB takes files with other extensions");
    }
    return summary.exit_code;
}

} // namespace navcheck::tool
