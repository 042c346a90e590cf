#include "base/text.hpp"
#include "base/utf8.hpp"
#include "report/report_table.hpp"
#include "report/units_text.hpp"
#include "routes/route_text.hpp"
#include "validate/hints.hpp"

#include <navcheck/validate.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace navcheck {
namespace {

/// Findings that have an area trade places with the others of their rule, so that the largest comes first.
std::vector<const Finding*> largest_first(std::vector<const Finding*> findings) {
    std::map<std::string_view, std::vector<const Finding*>> sized;
    for (const Finding* const finding : findings) {
        if (finding->area) {
            sized[finding->rule].push_back(finding);
        }
    }
    for (auto& [rule, waiting] : sized) {
        std::ranges::stable_sort(waiting, std::ranges::greater{}, &Finding::area);
        std::ranges::reverse(waiting);
    }
    for (const Finding*& finding : findings) {
        if (finding->area) {
            std::vector<const Finding*>& waiting = sized[finding->rule];
            finding = waiting.back();
            waiting.pop_back();
        }
    }
    return findings;
}

/// Whether one of the report's hints names the cause of a rule's findings.
bool is_explained(const Report& report, std::string_view rule) {
    return std::ranges::any_of(report.hints, [&](const Hint& hint) { return hint_explains(hint.id, rule); });
}

/// Of the findings that a hint explains, keeps the first of each rule as an example, and only of the gravest rules.
std::vector<const Finding*> fold_explained(const Report& report, std::vector<const Finding*> findings) {
    Severity gravest = Severity::note;
    for (const RuleCount& entry : report.counts) {
        gravest = is_explained(report, entry.rule) ? std::min(gravest, entry.severity) : gravest;
    }
    std::set<std::string_view> exemplified;
    std::erase_if(findings, [&](const Finding* finding) {
        return is_explained(report, finding->rule) &&
               (finding->severity != gravest || !exemplified.insert(finding->rule).second);
    });
    return findings;
}

constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";
constexpr std::string_view green = "1;32";
constexpr std::array<std::string_view, 3> severity_colours{"1;31", "1;33", "1;36"};

/// A longer path takes up too much of each line of a terminal.
constexpr std::size_t longest_repeated_path = 32;

std::string_view colour_of(Severity severity) {
    return severity_colours[static_cast<std::size_t>(severity)];
}

std::string totals_text(const Report& report) {
    std::string text;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        if (const std::size_t count = report.count(severity); count != 0) {
            text += (text.empty() ? "" : ", ") + count_text(count, to_string(severity));
        }
    }
    return text + (text.empty() ? "" : " in ") +
           (report.engine.empty() ? count_text(report.face_count, "face")
                                  : fmt::format("{}, for {}", count_text(report.face_count, "polygon"), report.engine));
}

using CountTable = std::map<std::pair<Severity, std::string>, std::size_t>;

class TextReporter final : public Reporter {
public:
    TextReporter(Output& out, const ReportOptions& options)
        : out_(out), colour_(options.colour), quiet_(options.quiet), writes_(options.lists_outputs),
          folds_(!options.max_findings), long_paths_once_(options.long_paths_once) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        if (quiet_ && outcome.exit_code == ExitCode::success) {
            return;
        }
        print_heading(printable(outcome.path));
        units_ = outcome.units;
        for (const Hint& hint : outcome.report.hints) {
            print_line("hint", green, hint.message);
        }
        print_changes(outcome, shown.changes);
        print_routes(shown);
        print_findings(outcome.report, outcome.rules, largest_first(shown.findings));
        for (const Change* const refusal : shown.refusals) {
            print_remark(*refusal, paint(colour_of(Severity::error), "cannot fix"), refusal->action);
        }
        for (const Message& note : outcome.notes) {
            print_line("info", dim, note);
        }
        if (!writes_ && outcome.report.status == Status::invalid && outcome.report.hints.empty() &&
            !shown.is_about_routes) {
            print_line("info", dim, "`navcheck fix --dry-run` shows what can be repaired automatically");
        }
        // A mesh that was read but could not be written has no verdict that would not mislead.
        if (outcome.compared_with) {
            print_comparison(outcome.report, *outcome.compared_with);
        } else if (outcome.report.status == Status::unreadable ? outcome.report.vertex_count == 0
                                                               : !shown.is_about_routes) {
            print_counts(outcome.report);
            print_verdict(outcome.report);
        }
        print_route_totals(outcome.routes, shown.is_about_routes);
        if (writes_) {
            print_line(outcome.output ? "written" : "not written", bold, outcome.output.value_or(""));
        }
    }

    void finish(const Summary& summary) override {
        if ((summary.files() > 1 || summary.skipped + summary.passed_over != 0) &&
            (!quiet_ || summary.exit_code != ExitCode::success)) {
            out_.write(has_heading_ ? "\n" : "");
            if (files_with_findings_ > 1) {
                out_.write("in all files:\n");
                print_table(totals_);
            }
            out_.print(
                "{}: {}, {} unreadable{}{}\n", count_text(summary.files(), "file"),
                summary.compared != 0
                    ? fmt::format("{} changed, {} the same", summary.changed, summary.compared - summary.changed)
                    : fmt::format("{} valid, {} invalid", summary.valid, summary.invalid),
                summary.unreadable,
                summary.skipped == 0 ? "" : fmt::format("; {} skipped as not a mesh", summary.skipped),
                summary.passed_over == 0
                    ? ""
                    : fmt::format(
                          "; {} of Detour, Godot, FBX, Collada or STL passed over, which --engine or --include takes",
                          summary.passed_over));
        }
    }

private:
    [[nodiscard]] std::string paint(std::string_view colour, std::string_view text) const {
        return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string{text};
    }

    void print_heading(const std::string& path) {
        const bool had_heading = std::exchange(has_heading_, long_paths_once_ && path.size() > longest_repeated_path);
        out_.write(had_heading || (has_heading_ && has_printed_) ? "\n" : "");
        out_.write(has_heading_ ? paint(bold, path) + "\n" : "");
        has_printed_ = true;
        path_ = path;
    }

    /// What a line starts with: the path, unless the heading has it, and then a line and column or a byte.
    [[nodiscard]] std::string prefix_of(const Place& place) const {
        const std::string within = place.line != 0 ? fmt::format("{}:{}", place.line, place.column)
                                   : place.offset  ? fmt::format("byte {}", *place.offset)
                                                   : "";
        if (has_heading_) {
            return within.empty() ? "  " : fmt::format("  {}: ", paint(bold, within));
        }
        return paint(bold, path_ + (within.empty() ? "" : place.line != 0 ? ":" : ": ") + within) + ": ";
    }

    void print_line(std::string_view label, std::string_view colour, std::string_view text) {
        out_.print("{}{}{}{}\n", prefix_of({}), paint(colour, label), text.empty() ? "" : ": ", printable(text));
    }

    void print_aside(std::string_view text) {
        if (!text.empty()) {
            out_.print("      {} {}\n", paint(dim, "="), printable(text));
        }
    }

    void print_remark(const Remark& remark, const std::string& label, std::string_view tag) {
        const Place& place = remark.place;
        out_.print("{}{}: {} {}\n", prefix_of(place), label, printable(remark.message),
                   paint(dim, fmt::format("[{}]", tag)));
        if (!place.excerpt.empty()) {
            std::string excerpt = place.excerpt;
            std::ranges::replace(excerpt, '\t', ' ');
            out_.print("{} {}\n", paint(dim, fmt::format("{:>5} |", place.line)), printable(excerpt));
        }
        print_aside(context_text(remark, units_));
    }

    void print_changes(const Outcome& outcome, const std::vector<const Change*>& changes) {
        for (const Change* const change : changes) {
            print_remark(*change, paint(green, "change"), change->action);
        }
        std::string totals;
        for (const auto& [action, count] : outcome.change_counts) {
            totals += fmt::format("{}{} {}", totals.empty() ? "" : ", ", count, action);
        }
        if (!totals.empty()) {
            print_line("changes", green, totals);
        }
    }

    void print_findings(const Report& report, const RuleSet& rules, const std::vector<const Finding*>& findings) {
        std::map<std::string_view, std::size_t> shown;
        for (const Finding* const finding : folds_ ? fold_explained(report, findings) : findings) {
            print_remark(*finding, paint(colour_of(finding->severity), to_string(finding->severity)), finding->rule);
            // A hint has the better remedy, and one that holds for every finding.
            if (const Rule* const rule = ++shown[finding->rule] == 1 ? rules.find(finding->rule) : nullptr;
                rule != nullptr && !is_explained(report, finding->rule)) {
                print_aside("remedy: " + rule->remedy);
            }
        }
        std::size_t folded = 0;
        for (const RuleCount& entry : report.counts) {
            const std::size_t hidden = entry.count - std::min(entry.count, shown[entry.rule]);
            if (folds_ && is_explained(report, entry.rule)) {
                folded += hidden;
            } else if (hidden != 0) {
                print_line("more", dim,
                           fmt::format("{} of {} {} findings are not shown; --max-findings 0 shows all", hidden,
                                       entry.count, entry.rule));
            }
        }
        if (folded != 0) {
            print_line("folded", dim,
                       fmt::format("the hint above explains {} more; --max-findings 0 shows all", folded));
        }
    }

    void print_counts(const Report& report) {
        CountTable table;
        for (const RuleCount& entry : report.counts) {
            table[{entry.severity, entry.rule}] = entry.count;
            totals_[{entry.severity, entry.rule}] += entry.count;
        }
        files_with_findings_ += table.empty() ? 0U : 1U;
        if (table.size() > 1 || (table.size() == 1 && table.begin()->second > 1)) {
            print_line("by rule:", dim, "");
            print_table(table);
        }
    }

    void print_table(const CountTable& table) {
        for (const auto& [kind, count] : table) {
            out_.print("{:>9}  {}  {}\n", count,
                       paint(colour_of(kind.first), fmt::format("{:<7}", to_string(kind.first))),
                       printable(kind.second));
        }
    }

    void print_routes(const Shown& shown) {
        for (const RouteAnswer* const answer : shown.kept_routes) {
            print_line("route", green, kept_route_text(*answer, units_));
            print_aside(in_units(units_, shown.is_about_routes ? route_detail(*answer) : route_moves(*answer)));
        }
    }

    void print_route_totals(std::span<const RouteAnswer> answers, bool counts_open) {
        const auto good = static_cast<std::size_t>(std::ranges::count_if(answers, [&](const RouteAnswer& answer) {
            return counts_open ? answer.status == RouteStatus::open : answer.broken_rule().empty();
        }));
        if (!answers.empty()) {
            print_line("routes", good == answers.size() ? green : colour_of(Severity::error),
                       fmt::format("{} of {} {}", good, answers.size(), counts_open ? "open" : "as required"));
        }
    }

    void print_comparison(const Report& report, std::string_view older) {
        std::string text;
        for (const RuleCount& entry : report.counts) {
            text += fmt::format("{} {}, ", entry.count, entry.rule);
        }
        if (report.status != Status::unreadable) {
            print_line(text.empty() ? "same" : "changed", text.empty() ? green : colour_of(Severity::warning),
                       fmt::format("{}compared with {}", text, older));
        }
    }

    void print_verdict(const Report& report) {
        std::string text = report.status == Status::unreadable ? "" : totals_text(report);
        for (const std::string& rule : report.errors_off) {
            text += (rule == report.errors_off.front() ? "; not checked: " : ", ") + rule;
        }
        print_line(to_string(report.status), report.status == Status::valid ? green : colour_of(Severity::error), text);
    }

    Output& out_;
    bool colour_;
    bool quiet_;
    bool writes_;
    bool folds_;
    bool long_paths_once_;
    bool has_printed_ = false;
    bool has_heading_ = false;
    CountTable totals_;
    std::size_t files_with_findings_ = 0;
    std::string path_;
    ShownUnits units_;
};

} // namespace

std::unique_ptr<Reporter> make_text_reporter(Output& out, const ReportOptions& options) {
    return std::make_unique<TextReporter>(out, options);
}

} // namespace navcheck
