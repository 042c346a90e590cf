#include "reports/report_set.hpp"

#include <map>

namespace navcheck::tool {
namespace {

template <class Entry>
std::vector<const Entry*> first_of_each(const std::vector<Entry>& entries, std::string Entry::*kind, std::size_t most) {
    std::vector<const Entry*> shown;
    std::map<std::string_view, std::size_t> counts;
    for (const Entry& entry : entries) {
        if (most == 0 || ++counts[entry.*kind] <= most) {
            shown.push_back(&entry);
        }
    }
    return shown;
}

} // namespace

ReportSet::ReportSet(const Invocation& invocation) {
    const Settings& settings = invocation.settings;
    open(settings.format, Output{output_takes_standard_output(settings) ? stderr : stdout}, invocation);
    for (const auto& [format, file] : settings.report_files) {
        open(format, Output{}, invocation);
        entries_.back().file = file;
    }
}

void ReportSet::open(ReportFormat format, Output out, const Invocation& invocation) {
    const Settings& settings = invocation.settings;
    constexpr std::size_t enough_to_read = 20;
    Entry& entry = entries_.emplace_back();
    entry.out = std::move(out);
    const bool for_people =
        format == ReportFormat::text || format == ReportFormat::github || format == ReportFormat::msvc;
    entry.max_findings = settings.max_findings.value_or(for_people ? enough_to_read : 0);
    switch (format) {
    case ReportFormat::text:
        entry.reporter = make_text_reporter(entry.out, invocation);
        break;
    case ReportFormat::sarif:
        entry.reporter = make_sarif_reporter(entry.out);
        break;
    case ReportFormat::junit:
        entry.reporter = make_junit_reporter(entry.out);
        break;
    case ReportFormat::github:
        entry.reporter = make_github_reporter(entry.out);
        break;
    case ReportFormat::msvc:
        entry.reporter = make_msvc_reporter(entry.out);
        break;
    case ReportFormat::json:
        entry.reporter = make_json_reporter(entry.out, invocation);
        break;
    }
}

std::size_t ReportSet::findings_needed() const {
    std::size_t most = 0;
    for (const Entry& entry : entries_) {
        if (entry.max_findings == 0) {
            return 0;
        }
        most = std::max(most, entry.max_findings);
    }
    return most;
}

void ReportSet::add(const Outcome& outcome) {
    if (outcome.skipped) {
        return;
    }
    for (Entry& entry : entries_) {
        entry.reporter->add(outcome, {first_of_each(outcome.report.findings, &Finding::rule, entry.max_findings),
                                      first_of_each(outcome.changes, &Change::action, entry.max_findings),
                                      first_of_each(outcome.refusals, &Change::action, entry.max_findings)});
        entry.out.flush();
    }
}

void ReportSet::finish(const Summary& summary) {
    for (Entry& entry : entries_) {
        entry.reporter->finish(summary);
        entry.out.flush();
        if (!entry.file.empty()) {
            write_whole(entry.file, entry.out.gathered());
        }
    }
}

} // namespace navcheck::tool
