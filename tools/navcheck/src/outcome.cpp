#include "outcome.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace navcheck::tool {

void Outcome::add_failure(const Failure& failure) {
    const Report failed = to_report(failure);
    report.status = failed.status;
    report.findings.insert(report.findings.begin(), failed.findings.front());
    report.counts.push_back(failed.counts.front());
    exit_code = ExitCode::trouble;
}

void Summary::add(const Outcome& outcome) {
    if (outcome.skipped) {
        ++skipped;
        return;
    }
    const Status status = outcome.report.status;
    ++(status == Status::valid ? valid : status == Status::invalid ? invalid : unreadable);
    exit_code = std::max(exit_code, outcome.exit_code);
}

void Outcome::judge(const Document& document, Report full, const Settings& settings) {
    report = std::move(full);
    if (settings.write_baseline) {
        accepted = acceptable_findings(document, report, settings.validation);
    }
    if (const std::size_t removed = accepted.empty() ? 0 : remove_accepted(accepted, document.mesh, report);
        removed != 0) {
        notes.push_back(fmt::format("the baseline accepts {}", count_text(removed, "finding")));
    }
    const auto fails = [&](const std::string& name) {
        const bool any_warning = report.count(Severity::warning) != 0;
        return report.count(name) != 0 || (name == "warning" && any_warning) ||
               (name == "note" && (any_warning || report.count(Severity::note) != 0));
    };
    exit_code = report.status == Status::unreadable ? ExitCode::trouble
                : report.status == Status::invalid || std::ranges::any_of(settings.fail_on, fails)
                    ? ExitCode::rule_broken
                    : ExitCode::success;
}

} // namespace navcheck::tool
