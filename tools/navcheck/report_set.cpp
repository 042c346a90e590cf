#include "tools/navcheck/report_set.hpp"
#include "tools/navcheck/output.hpp"

namespace navcheck::tool {
namespace {

/// An editor that runs commands and follows their `file:line:` calls its terminal dumb.
bool is_read_by_a_person(std::FILE* stream) {
    return is_terminal(stream) && environment_variable("TERM") != "dumb";
}

bool takes_colour(std::FILE* stream) {
    return is_read_by_a_person(stream) && environment_variable("NO_COLOR").empty();
}

} // namespace

ReportSet::ReportSet(const Invocation& invocation) {
    const Settings& settings = invocation.settings;
    const ReportOptions options{.max_findings = settings.max_findings,
                                .colour = settings.colour == ColourChoice::always,
                                .quiet = settings.quiet,
                                .lists_repairs = invocation.command == Command::fix,
                                .lists_outputs = invocation.writes_files(),
                                .only_routes = invocation.command == Command::route};
    std::FILE* const stream = output_takes_standard_output(settings) ? stderr : stdout;
    ReportOptions streamed = options;
    const bool wants_colour = options.colour || (settings.colour == ColourChoice::automatic && takes_colour(stream));
    streamed.colour = (wants_colour && enable_colours(stream)) || options.colour;
    streamed.long_paths_once = is_read_by_a_person(stream);
    const auto print = [stream](std::string_view text) { write_stream(stream, text); };
    writers_.push_back(value_or_refuse(ReportWriter::open(settings.format, print, streamed)));
    for (const auto& [format, path] : settings.report_files) {
        files_.push_back({path, {}});
        const auto gather = [&file = files_.back()](std::string_view text) { file.text += text; };
        writers_.push_back(value_or_refuse(ReportWriter::open(format, gather, options)));
    }
}

std::size_t ReportSet::findings_needed() const {
    std::size_t most = 0;
    for (const ReportWriter& writer : writers_) {
        if (writer.max_findings() == 0) {
            return 0;
        }
        most = std::max(most, writer.max_findings());
    }
    return most;
}

void ReportSet::add(const Outcome& outcome) {
    std::ranges::for_each(writers_, [&](ReportWriter& writer) { writer.add(outcome); });
}

void ReportSet::finish(std::size_t passed_over) {
    for (ReportWriter& writer : writers_) {
        writer.pass_over(passed_over);
        writer.finish();
    }
    std::ranges::for_each(files_, [](const File& file) { write_whole(file.path, file.text); });
}

} // namespace navcheck::tool
