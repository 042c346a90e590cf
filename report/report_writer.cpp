#include "base/refusal.hpp"
#include "base/text.hpp"
#include "report/report_table.hpp"
#include "report/units_text.hpp"
#include "validate/findings.hpp"

#include <navcheck/report_writer.hpp>

#include <algorithm>
#include <cmath>

namespace navcheck {
namespace {

struct ReportRow {
    std::string_view name;
    std::size_t max_findings;
    MakeReporter* make;
};

#define NAVCHECK_REPORT_ROW(name, shown) ReportRow{#name, shown, make_##name##_reporter},
constexpr std::array report_rows{NAVCHECK_REPORTS(NAVCHECK_REPORT_ROW)};
#define NAVCHECK_REPORT_NAME(name, shown) std::string_view{#name},
constexpr std::array report_names{NAVCHECK_REPORTS(NAVCHECK_REPORT_NAME)};

/// At most so many of each kind, in their order: the first or, of those that have an area, the largest.
template <class Entry>
std::vector<const Entry*> first_of_each(const std::vector<Entry>& entries, std::string Entry::*kind, std::size_t most) {
    std::vector<const Entry*> shown(entries.size());
    std::ranges::transform(entries, shown.begin(), [](const Entry& entry) { return &entry; });
    if (most != 0) {
        std::ranges::stable_sort(shown, std::ranges::greater{},
                                 [](const Entry* entry) { return entry->area.value_or(INFINITY); });
        std::map<std::string_view, std::size_t> counts;
        std::erase_if(shown, [&](const Entry* entry) { return ++counts[entry->*kind] > most; });
        std::ranges::sort(shown);
    }
    return shown;
}

/// Nothing unless a fault of a tile has several findings. Then the first of them stands for all.
std::optional<std::vector<Finding>> with_tiles_once(const std::vector<Finding>& findings) {
    if (std::ranges::none_of(findings, [](const Finding& finding) { return finding.tile_fault.has_value(); })) {
        return std::nullopt;
    }
    std::vector<Finding> once;
    std::map<TileFault, std::size_t> firsts;
    for (const Finding& finding : findings) {
        const std::size_t first =
            finding.tile_fault ? firsts.try_emplace(tile_fault_of(finding.rule, finding), once.size()).first->second
                               : once.size();
        if (first == once.size()) {
            once.push_back(finding);
        } else {
            once[first].cells += finding.cells;
        }
    }
    return once;
}

std::vector<const RouteAnswer*> kept_routes(const Outcome& outcome, std::size_t most) {
    std::vector<const RouteAnswer*> kept;
    for (const RouteAnswer& answer : outcome.routes) {
        if (answer.broken_rule().empty() && (most == 0 || kept.size() < most)) {
            kept.push_back(&answer);
        }
    }
    return kept;
}

} // namespace

struct ReportWriter::State {
    Output out;
    std::size_t max_findings = 0;
    bool only_routes = false;
    std::unique_ptr<Reporter> reporter;
    Summary summary;
};

std::span<const std::string_view> report_formats() {
    return report_names;
}

Result<ReportWriter> ReportWriter::open(std::string_view format, Sink sink, const ReportOptions& options) {
    const auto row = std::ranges::find(report_rows, format, &ReportRow::name);
    if (row == report_rows.end()) {
        return Failure{FailureKind::bad_value, in_quotes(format) + " is not a report format"};
    }
    auto state = std::make_unique<State>();
    state->out = Output{std::move(sink)};
    state->max_findings = options.max_findings.value_or(options.only_routes ? 0 : row->max_findings);
    state->only_routes = options.only_routes;
    state->reporter = row->make(state->out, options);
    return ReportWriter{std::move(state)};
}

ReportWriter::ReportWriter(std::unique_ptr<State> state) : state_(std::move(state)) {}
ReportWriter::ReportWriter(ReportWriter&& other) noexcept = default;
ReportWriter& ReportWriter::operator=(ReportWriter&& other) noexcept = default;
ReportWriter::~ReportWriter() = default;

std::size_t ReportWriter::max_findings() const {
    return state_->max_findings;
}

void ReportWriter::add(const Outcome& given) {
    const SpeltOutcome spelt{given};
    const Outcome& outcome = *spelt;
    state_->summary.add(outcome);
    if (!outcome.skipped) {
        // A report that lists everything is for a program, and has each cell.
        const std::optional<std::vector<Finding>> once =
            max_findings() != 0 ? with_tiles_once(outcome.report.findings) : std::nullopt;
        state_->reporter->add(outcome,
                              {first_of_each(once ? *once : outcome.report.findings, &Finding::rule, max_findings()),
                               first_of_each(outcome.changes, &Change::action, max_findings()),
                               first_of_each(outcome.refusals, &Change::action, max_findings()),
                               kept_routes(outcome, max_findings()), state_->only_routes});
        state_->out.flush();
    }
}

void ReportWriter::pass_over(std::size_t files) {
    state_->summary.passed_over += files;
}

void ReportWriter::finish() {
    state_->reporter->finish(state_->summary);
    state_->out.flush();
}

Result<std::string> write_report(std::string_view format, std::span<const Outcome> outcomes,
                                 const ReportOptions& options) {
    return guarded([&] {
        std::string text;
        ReportWriter writer = value_or_refuse(ReportWriter::open(
            format, [&](std::string_view piece) { text += piece; }, options));
        std::ranges::for_each(outcomes, [&](const Outcome& outcome) { writer.add(outcome); });
        writer.finish();
        return text;
    });
}

} // namespace navcheck
