#include "base/text.hpp"
#include "base/utf8.hpp"
#include "report/digest.hpp"
#include "report/report_table.hpp"
#include "report/units_text.hpp"
#include "routes/route_text.hpp"
#include "validate/hints.hpp"

#include <navcheck/validate.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/ranges.h>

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

std::string totals_text(const Outcome& outcome) {
    const Report& report = outcome.report;
    std::string text;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        if (const std::size_t count = report.count(severity); count != 0) {
            text += (text.empty() ? "" : ", ") + count_text(count, to_string(severity));
        }
    }
    text += text.empty() ? "" : " in ";
    if (!report.engine.empty()) {
        text += fmt::format("{}, for {}", count_text(report.face_count, "polygon"), report.engine);
    } else {
        // What is written of an engine's file is cut into triangles, which are not the file's own.
        text += count_text(report.face_count, outcome.file_engine != nullptr ? "triangle" : "face");
    }
    return text +
           (outcome.unbaked == 0 ? "" : fmt::format("; {} not checked", count_text(outcome.unbaked, "unbaked region")));
}

/// Keeps the first few of each rule. Islands are many in most bakes, and all but the largest are scraps.
std::vector<const Finding*> first_few(std::vector<const Finding*> findings, bool is_brief) {
    constexpr std::size_t most_islands = 5;
    constexpr std::size_t most_in_brief = 3;
    std::map<std::string_view, std::size_t> counts;
    std::erase_if(findings, [&](const Finding* finding) {
        const std::size_t count = ++counts[finding->rule];
        return is_brief ? count > most_in_brief && !is_route_rule(finding->rule)
                        : finding->rule == "island" && count > most_islands;
    });
    return findings;
}

using CountTable = std::map<std::pair<Severity, std::string>, std::size_t>;

class TextReporter final : public Reporter {
public:
    TextReporter(Output& out, const ReportOptions& options)
        : stream_(out), colour_(options.colour), quiet_(options.quiet), writes_(options.lists_outputs),
          folds_(!options.max_findings), is_brief_(options.is_brief && folds_),
          long_paths_once_(options.long_paths_once) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        if (quiet_ && outcome.exit_code == ExitCode::success) {
            return;
        }
        if (!outcome.compared_with) {
            count_findings(outcome.report);
        }
        // What passes waits until the errors of every file have been shown.
        tier_ = is_brief_ ? Digest::tier_of(outcome) : Digest::Tier::failing;
        out_ = tier_ == Digest::Tier::failing ? &stream_ : &waiting_[tier_ == Digest::Tier::warned ? 0 : 1];
        const bool has_room = !is_brief_ || digest_.has_room(tier_);
        if (!has_room && tier_ == Digest::Tier::passing && outcome.report.counts.empty() && outcome.unbaked == 0 &&
            outcome.routes.empty()) {
            std::ranges::for_each(outcome.notes,
                                  [&](const Message& note) { digest_.take_note(note, outcome.path, false); });
            ++unlisted_;
            return;
        }
        has_left_out_details_ = has_left_out_details_ || !has_room;
        print_heading(printable(outcome.path));
        units_ = outcome.units;
        if (has_room) {
            print_details(outcome, shown);
        } else if (tier_ == Digest::Tier::failing && !shown.findings.empty()) {
            // No file fails without a reason. One that is not broken by an error may be so by a route.
            const auto broken = std::ranges::find_if(shown.findings, [](const Finding* one) {
                return one->severity == Severity::error || is_route_rule(one->rule);
            });
            print_finding(broken != shown.findings.end() ? **broken : *shown.findings.front());
        }
        for (const Message& note : outcome.notes) {
            if (!is_brief_ || digest_.take_note(note, outcome.path, has_room)) {
                print_line("info", dim, note);
            }
        }
        if (!writes_ && outcome.report.status == Status::invalid && outcome.report.hints.empty() &&
            !shown.is_about_routes && (!is_brief_ || digest_.is_first("fix"))) {
            print_line("info", dim, "`navcheck fix --dry-run` shows what can be repaired automatically");
        }
        // A mesh that was read but could not be written has no verdict that would not mislead.
        if (outcome.compared_with) {
            print_comparison(outcome.report, *outcome.compared_with);
        } else if (outcome.report.status == Status::unreadable ? outcome.report.vertex_count == 0
                                                               : !shown.is_about_routes) {
            print_counts(outcome.report);
            print_verdict(outcome);
        }
        print_route_totals(outcome.routes, shown.is_about_routes);
        if (writes_) {
            print_line(outcome.output ? "written" : "not written", bold, outcome.output.value_or(""));
        }
    }

    void finish(const Summary& summary) override {
        out_ = &stream_;
        std::ranges::for_each(waiting_, [&](const Output& files) { out_->write(files.gathered()); });
        if ((summary.files() <= 1 && summary.skipped + summary.passed_over == 0) ||
            (quiet_ && summary.exit_code == ExitCode::success)) {
            return;
        }
        out_->write(has_heading_ ? "\n" : "");
        if (unlisted_ != 0) {
            out_->print("{} nothing to report\n", count_text(unlisted_, "more file has", "more files have"));
        }
        for (const std::string& line : digest_.held_back_notes()) {
            out_->print("{}: {}\n", paint(dim, "info"), printable(line));
        }
        if (has_left_out_details_) {
            out_->write("to see more of a file, name it alone, or give --max-findings\n");
        }
        if (files_with_findings_ > 1) {
            out_->write("in all files:\n");
            print_table(totals_);
        }
        const auto if_any = [](std::size_t count, const std::string& text) { return count == 0 ? "" : "; " + text; };
        out_->print("{}: {}, {} unreadable{}{}{}\n", count_text(summary.files(), "file"),
                    summary.compared != 0
                        ? fmt::format("{} changed, {} the same", summary.changed, summary.compared - summary.changed)
                        : fmt::format("{} valid, {} invalid", summary.valid, summary.invalid),
                    summary.unreadable,
                    if_any(summary.unbaked, count_text(summary.unbaked, "unbaked region") + " not checked"),
                    if_any(summary.skipped, fmt::format("{} skipped as not a mesh", summary.skipped)),
                    if_any(summary.passed_over,
                           count_text(summary.passed_over, "model") + " passed over, which --include takes"));
    }

private:
    void print_details(const Outcome& outcome, const Shown& shown) {
        for (const Hint& hint : outcome.report.hints) {
            print_line("hint", green, hint.message);
        }
        print_changes(outcome, shown.changes);
        print_routes(shown);
        print_findings(outcome, largest_first(shown.findings));
        for (const Change* const refusal : shown.refusals) {
            print_remark(*refusal, paint(colour_of(Severity::error), "cannot fix"), refusal->action);
        }
    }

    [[nodiscard]] std::string paint(std::string_view colour, std::string_view text) const {
        return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string{text};
    }

    void print_heading(const std::string& path) {
        const bool had_heading = std::exchange(has_heading_, long_paths_once_ && path.size() > longest_repeated_path);
        out_->write(had_heading || (has_heading_ && has_printed_) ? "\n" : "");
        out_->write(has_heading_ ? paint(bold, path) + "\n" : "");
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
        digest_.count_line(tier_);
        out_->print("{}{}{}{}\n", prefix_of({}), paint(colour, label), text.empty() ? "" : ": ", printable(text));
    }

    void print_aside(std::string_view text) {
        if (!text.empty()) {
            digest_.count_line(tier_);
            out_->print("      {} {}\n", paint(dim, "="), printable(text));
        }
    }

    void print_remark(const Remark& remark, const std::string& label, std::string_view tag) {
        const Place& place = remark.place;
        digest_.count_line(tier_);
        out_->print("{}{}: {} {}\n", prefix_of(place), label, printable(remark.message),
                    paint(dim, fmt::format("[{}]", tag)));
        // An engine keeps all its polygons on one line, of which a piece says little.
        if (!place.excerpt.empty() && !(is_brief_ && place.polygon)) {
            std::string excerpt = place.excerpt;
            std::ranges::replace(excerpt, '\t', ' ');
            out_->print("{} {}\n", paint(dim, fmt::format("{:>5} |", place.line)), printable(excerpt));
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

    void print_finding(const Finding& finding) {
        print_remark(finding, paint(colour_of(finding.severity), to_string(finding.severity)), finding.rule);
    }

    void print_remedy(const Outcome& outcome, const Finding& finding, std::set<std::string>& given) {
        const bool has_own = finding.cause && !finding.cause->remedy.empty();
        const std::string remedy{has_own ? std::string_view{finding.cause->remedy} : remedy_for(outcome, finding.rule)};
        // A hint has the better remedy, and one that holds for every finding.
        if (!remedy.empty() && !is_explained(outcome.report, finding.rule) &&
            given.insert(finding.rule + remedy).second && (!is_brief_ || digest_.is_first(remedy))) {
            print_aside("remedy: " + remedy);
        }
    }

    void print_findings(const Outcome& outcome, const std::vector<const Finding*>& findings) {
        const Report& report = outcome.report;
        std::map<std::string_view, RuleCount> shown;
        std::set<std::string> remedies;
        for (const Finding* const finding :
             folds_ ? first_few(fold_explained(report, findings), is_brief_) : findings) {
            print_finding(*finding);
            print_remedy(outcome, *finding, remedies);
            shown[finding->rule].count += finding->cells;
            shown[finding->rule].area += finding->area.value_or(0);
        }
        std::size_t folded = 0;
        for (const RuleCount& entry : report.counts) {
            const std::size_t hidden = entry.count - std::min(entry.count, shown[entry.rule].count);
            if (folds_ && is_explained(report, entry.rule)) {
                folded += hidden;
            } else if (hidden != 0 && entry.rule == "island") {
                print_line("more", dim,
                           fmt::format("{}, with an area of {} in all, {} not shown; --max-findings 0 shows all",
                                       count_text(hidden, "smaller island"),
                                       area_text(units_, entry.area - shown[entry.rule].area),
                                       hidden == 1 ? "is" : "are"));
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

    void count_findings(const Report& report) {
        for (const RuleCount& entry : report.counts) {
            totals_[{entry.severity, entry.rule}] += entry.count;
        }
        files_with_findings_ += report.counts.empty() ? 0U : 1U;
    }

    void print_counts(const Report& report) {
        CountTable table;
        for (const RuleCount& entry : is_brief_ ? std::span<const RuleCount>{} : report.counts) {
            table[{entry.severity, entry.rule}] = entry.count;
        }
        if (table.size() > 1 || (table.size() == 1 && table.begin()->second > 1)) {
            print_line("by rule:", dim, "");
            print_table(table);
        }
    }

    void print_table(const CountTable& table) {
        for (const auto& [kind, count] : table) {
            out_->print("{:>9}  {}  {}\n", count,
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

    void print_verdict(const Outcome& outcome) {
        const Report& report = outcome.report;
        std::string text = report.status == Status::unreadable ? "" : totals_text(outcome);
        if (!outcome.reported_in.empty()) {
            text += fmt::format("; faults of its meshes are reported in {}", fmt::join(outcome.reported_in, ", "));
        }
        for (const std::string& rule : report.errors_off) {
            text += (rule == report.errors_off.front() ? "; not checked: " : ", ") + rule;
        }
        print_line(to_string(report.status), report.status == Status::valid ? green : colour_of(Severity::error), text);
    }

    Output& stream_;
    std::array<Output, 2> waiting_;
    /// One of those.
    Output* out_ = &stream_;
    Digest digest_;
    Digest::Tier tier_ = Digest::Tier::failing;
    bool colour_;
    bool quiet_;
    bool writes_;
    bool folds_;
    bool is_brief_;
    bool long_paths_once_;
    bool has_printed_ = false;
    bool has_heading_ = false;
    bool has_left_out_details_ = false;
    std::size_t unlisted_ = 0;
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
