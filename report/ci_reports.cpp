// The three formats that are little more than a list of problems: GitHub annotations, Visual Studio and JUnit.

#include "base/utf8.hpp"
#include "report/report_table.hpp"

#include <algorithm>
#include <queue>
#include <utility>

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
        for_each_problem(outcome, shown, [&](const Problem& problem) {
            const auto level = static_cast<std::size_t>(problem.severity);
            lines_[level] += fmt::format(
                "::{} file={}{},title={}::{}\n", levels[level], github_escaped(repository_path(outcome.path), true),
                problem.place.line == 0 ? "" : fmt::format(",line={},col={}", problem.place.line, problem.place.column),
                github_escaped(problem.rule, true), github_escaped(problem.text, false));
        });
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
        for_each_problem(outcome, shown,
                         [&](const Problem& problem) { out_.print("{}\n", msvc_line(outcome, problem)); });
    }
    void finish(const Summary& /*summary*/) override {}

private:
    Output& out_;
};

/// One test case for each file, passing ones too. The totals come first, so the cases wait until the end.
class JunitReporter final : public Reporter {
public:
    explicit JunitReporter(Output& out)
        : out_(out), cases_([this](std::string_view text) { waiting_.emplace(text); }) {}

    void add(const Outcome& outcome, const Shown& shown) override {
        const std::size_t repeats = ++names_[outcome.path];
        cases_.print(R"(<testcase classname="navcheck" name="{0}{1}" file="{0}">)", xml_escaped(outcome.path),
                     repeats == 1 ? "" : fmt::format(" ({})", repeats));
        const bool passes = outcome.exit_code == ExitCode::success;
        const bool is_error = outcome.exit_code == ExitCode::trouble;
        (is_error ? errors_ : failures_) += passes ? 0U : 1U;

        const std::string_view element = passes ? "system-out" : is_error ? "error" : "failure";
        bool is_open = false;
        const auto open = [&](std::string_view message) {
            if (!std::exchange(is_open, true)) {
                cases_.print("<{}{}>", element, passes ? "" : fmt::format(R"( message="{}")", xml_escaped(message)));
            }
        };
        for_each_problem(outcome, shown, [&](const Problem& problem) {
            open(problem.text);
            cases_.print("{}\n", xml_escaped(msvc_line(outcome, problem)));
        });
        const std::span routes =
            std::span{shown.kept_routes}.first(shown.is_about_routes ? 0 : shown.kept_routes.size());
        if (!passes || !routes.empty()) {
            open(outcome.reported_in.empty() ? "failed"
                                             : "the faults of its mesh are reported in " + outcome.reported_in.front());
        }
        for (const RouteAnswer* const answer : routes) {
            cases_.print("the route {}\n", xml_escaped(kept_route_text(*answer, outcome.units)));
        }
        cases_.print("{}</testcase>\n", is_open ? fmt::format("</{}>", element) : "");
    }
    void finish(const Summary& summary) override {
        out_.print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"navcheck\" "
                   "tests=\"{}\" failures=\"{}\" errors=\"{}\">\n",
                   summary.files(), failures_, errors_);
        for (cases_.flush(); !waiting_.empty(); waiting_.pop()) {
            out_.write(waiting_.front());
        }
        out_.write("</testsuite>\n</testsuites>\n");
    }

private:
    Output& out_;
    /// In pieces, so that it is never copied as a whole, and each is freed once it is written.
    std::queue<std::string> waiting_;
    Output cases_;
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
