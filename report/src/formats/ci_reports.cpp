// The three formats that are little more than a list of problems: GitHub annotations, Visual Studio and JUnit.

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "report_table.hpp"

#include <algorithm>

namespace navcheck {
namespace {

std::string github_escaped(std::string_view text, bool is_property) {
    std::string escaped;
    for (const char c : printable(text)) {
        escaped += c == '%'                  ? "%25"
                   : is_property && c == ':' ? "%3A"
                   : is_property && c == ',' ? "%2C"
                                             : std::string(1, c);
    }
    return escaped;
}

/// Only ten of each level show, so the errors of every file go first.
class GithubReporter final : public Reporter {
public:
    explicit GithubReporter(Output& out) : out_(out) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        constexpr std::array<std::string_view, 3> levels{"error", "warning", "notice"};
        for (const Problem& problem : problems_of(outcome, shown)) {
            const auto level = static_cast<std::size_t>(problem.severity);
            lines_[level] += fmt::format(
                "::{} file={}{},title={}::{}\n", levels[level], github_escaped(repository_path(outcome.path), true),
                problem.place.line == 0 ? "" : fmt::format(",line={},col={}", problem.place.line, problem.place.column),
                github_escaped(problem.rule, true), github_escaped(problem.text, false));
        }
    }
    void finish(const Summary& /*summary*/) override {
        std::ranges::for_each(lines_, [&](const std::string& lines) { out_.write(lines); });
    }

private:
    Output& out_;
    std::array<std::string, 3> lines_;
};

std::string msvc_line(const Outcome& outcome, const Problem& problem) {
    return printable(fmt::format("{}({},{}): {} {}: {}", outcome.path, std::max<std::uint64_t>(problem.place.line, 1),
                                 std::max<std::uint64_t>(problem.place.column, 1),
                                 problem.severity == Severity::note ? "message" : to_string(problem.severity),
                                 problem.rule, problem.text));
}

class MsvcReporter final : public Reporter {
public:
    explicit MsvcReporter(Output& out) : out_(out) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        for (const Problem& problem : problems_of(outcome, shown)) {
            out_.print("{}\n", msvc_line(outcome, problem));
        }
    }
    void finish(const Summary& /*summary*/) override {}

private:
    Output& out_;
};

/// One test case for each file, passing ones too.
class JunitReporter final : public Reporter {
public:
    explicit JunitReporter(Output& out) : out_(out) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        std::string body;
        const std::vector<Problem> problems = problems_of(outcome, shown);
        for (const Problem& problem : problems) {
            body += xml_escaped(msvc_line(outcome, problem)) + "\n";
        }
        for (const RouteAnswer* const answer :
             shown.is_about_routes ? decltype(shown.kept_routes){} : shown.kept_routes) {
            body += xml_escaped("the route " + kept_route_text(*answer, outcome.units)) + "\n";
        }
        const std::size_t repeats = ++names_[outcome.path];
        cases_ += fmt::format(R"(<testcase classname="navcheck" name="{0}{1}" file="{0}">)", xml_escaped(outcome.path),
                              repeats == 1 ? "" : fmt::format(" ({})", repeats));
        if (outcome.exit_code != ExitCode::success) {
            std::size_t& count = outcome.exit_code == ExitCode::trouble ? errors_ : failures_;
            ++count;
            cases_ += fmt::format(R"(<{0} message="{1}">{2}</{0}>)",
                                  outcome.exit_code == ExitCode::trouble ? "error" : "failure",
                                  problems.empty() ? "failed" : xml_escaped(problems.front().text), body);
        } else if (!body.empty()) {
            cases_ += fmt::format("<system-out>{}</system-out>", body);
        }
        cases_ += "</testcase>\n";
    }
    void finish(const Summary& summary) override {
        out_.print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"navcheck\" "
                   "tests=\"{}\" failures=\"{}\" errors=\"{}\">\n{}</testsuite>\n</testsuites>\n",
                   summary.files(), failures_, errors_, cases_);
    }

private:
    Output& out_;
    std::string cases_;
    std::map<std::string, std::size_t> names_;
    std::size_t failures_ = 0;
    std::size_t errors_ = 0;
};

} // namespace

std::unique_ptr<Reporter> make_github_reporter(Output& out, const ReportOptions& /*options*/) {
    return std::make_unique<GithubReporter>(out);
}

std::unique_ptr<Reporter> make_msvc_reporter(Output& out, const ReportOptions& /*options*/) {
    return std::make_unique<MsvcReporter>(out);
}

std::unique_ptr<Reporter> make_junit_reporter(Output& out, const ReportOptions& /*options*/) {
    return std::make_unique<JunitReporter>(out);
}

} // namespace navcheck
