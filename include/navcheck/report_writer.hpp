#pragma once

#include <navcheck/outcome.hpp>

namespace navcheck {

/// "text", "json", "sarif" and the rest.
std::span<const std::string_view> report_formats();

struct ReportOptions {
    /// Findings shown for each rule and file; 0 for all. By default, 20 in the formats that people read, or else all,
    /// and text folds away those that a hint explains.
    std::optional<std::size_t> max_findings{};
    /// For text: use a terminal's colours.
    bool colour = false;
    /// For text: say nothing about files that pass.
    bool quiet = false;
    /// The run repairs, so every file has a list of changes, if only an empty one.
    bool lists_repairs = false;
    /// The run writes files, so every input is said to be written or not.
    bool lists_outputs = false;
    /// The run only answers the routes of one file, so the report is about them, and JSON has the shape for that.
    bool only_routes = false;
    /// For text: a long path heads its file's lines instead of starting each. People read that better, and tools not at
    /// all.
    bool long_paths_once = false;
    /// For text on a whole project, unless `max_findings` is given: the files that fail come first, each rule shows a
    /// few findings, and what many files share is said once.
    bool is_brief = false;
};

/// One report on any number of outcomes, written as they come.
class ReportWriter {
public:
    /// Takes the text piece by piece. What it throws is passed on to the caller.
    using Sink = std::function<void(std::string_view)>;

    /// Fails for a name that is no report format.
    static Result<ReportWriter> open(std::string_view format, Sink sink, const ReportOptions& options = {});
    ReportWriter(ReportWriter&& other) noexcept;
    ReportWriter& operator=(ReportWriter&& other) noexcept;
    ~ReportWriter();

    /// How many findings of each rule it shows; 0 for all. A run need keep no more.
    [[nodiscard]] std::size_t max_findings() const;
    void add(const Outcome& given);
    /// Counts the models that a Godot project had, and that were not asked for.
    void pass_over(std::size_t files);
    /// Call it once, after the last outcome.
    void finish();

private:
    struct State;
    explicit ReportWriter(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// A whole report in memory.
Result<std::string> write_report(std::string_view format, std::span<const Outcome> outcomes,
                                 const ReportOptions& options = {});

} // namespace navcheck
