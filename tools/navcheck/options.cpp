#include "tools/navcheck/options.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#include <navcheck/report_writer.hpp>

namespace navcheck::tool {
namespace {

using Text = std::string_view;

constexpr CommandSet converting = commands(Command::convert, Command::fix);
constexpr CommandSet reporting = commands(Command::check) | converting;
constexpr CommandSet taking_folders = reporting | commands(Command::diff);
constexpr CommandSet walking = taking_folders | commands(Command::view, Command::route);
constexpr CommandSet reading = walking | commands(Command::info);

std::string report_format(Text name) {
    return std::string{report_formats()[choice_index(name, report_formats())]};
}

void add_report(Settings& settings, Text assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == Text::npos || equals + 1 == assignment.size()) {
        usage_error("{} is not of the form FORMAT=FILE", in_quotes(assignment));
    }
    settings.report_files.emplace_back(report_format(assignment.substr(0, equals)),
                                       path_from_text(assignment.substr(equals + 1)));
}

/// An empty glob, as an unset variable gives, is no glob.
void add_glob(std::vector<std::string>& globs, Text glob) {
    if (!glob.empty()) {
        globs.emplace_back(glob);
    }
}

std::vector<Option> command_options() {
    using enum OptionGroup;
    // clang-format off
    return {
        {"output", "FILE", writing, converting | commands(Command::view, Command::route, Command::diff), "The file to write; - is standard output",
         [](Settings& s, Text v) { s.output = path_value(v); }},
        {"out-dir", "DIR", writing, converting, "Write every input below this folder, keeping their structure",
         [](Settings& s, Text v) { s.out_dir = path_value(v); }},
        {"in-place", "", writing, converting, "Write over each input that changes: .xml and .tok, and for fix, the files of Detour, Godot and Polyanya",
         [](Settings& s, Text v) { s.in_place = flag_value(v); }},
        {"force", "", writing, commands(Command::convert), "Write a mesh even if it has errors; the exit code stays 1",
         [](Settings& s, Text v) { s.force = flag_value(v); }},

        {"dry-run", "", writing, commands(Command::fix), "Report the repairs and write nothing",
         [](Settings& s, Text v) { s.dry_run = flag_value(v); }},

        {"format", "FORMAT", reports, reading, choice_list(report_formats()) + " (text)",
         [](Settings& s, Text v) { s.format = report_format(v); }},
        {"report", "FORMAT=FILE", reports, taking_folders | commands(Command::route), "Write another report from the same run; may be repeated", add_report},
        {"baseline", "FILE", reports, reporting, "Do not report the warnings and notes that this file accepts",
         [](Settings& s, Text v) { s.baseline_file = path_value(v); }},
        {"write-baseline", "FILE", reports, commands(Command::check), "Accept all present warnings and notes",
         [](Settings& s, Text v) { s.write_baseline = path_value(v); }},
        {"max-findings", "N", reports, taking_folders | commands(Command::view), "Findings shown for each rule and file; 0 for all (20 in text)",
         [](Settings& s, Text v) { s.max_findings = whole_value(v, 0, UINT32_MAX); }},
        {"color", "WHEN", reports, reading, "auto, always or never (auto)",
         [](Settings& s, Text v) { s.colour = choice_value<ColourChoice>(v, {"auto", "always", "never"}); }},
        {"quiet", "", reports, reading, "In text, say nothing about files that pass",
         [](Settings& s, Text v) { s.quiet = flag_value(v); }},

        {"config", "FILE", running, reading, "Use this in place of the nearest navcheck.toml",
         [](Settings& s, Text v) { s.config = path_value(v); }},
        {"no-config", "", running, reading, "Use no navcheck.toml",
         [](Settings& s, Text v) { s.no_config = flag_value(v); }},
        {"watch", "", running, taking_folders | commands(Command::route), "Run again whenever an input changes",
         [](Settings& s, Text v) { s.watch = flag_value(v); }},
        {"jobs", "N", running, reading, "Files, and tiles of --generate, worked on at once; 0 for one for each core (0)",
         [](Settings& s, Text v) { s.jobs = static_cast<unsigned>(whole_value(v, 0, 1024)); }},
        {"include", "GLOB", running, reading, "In folders, take these files instead of the known extensions",
         [](Settings& s, Text v) { add_glob(s.include, v); }},
        {"exclude", "GLOB", running, taking_folders, "In folders, leave out these files and folders",
         [](Settings& s, Text v) { add_glob(s.exclude, v); }},
        {"skip-non-meshes", "", running, taking_folders, "Skip named files that are other documents, as a folder does",
         [](Settings& s, Text v) { s.skip_non_meshes = flag_value(v); }},
    };
    // clang-format on
}

CommandSet commands_using(const MeshOption& option) {
    // `route` and `diff` run no rules but their own.
    const auto is_one_of = [&](std::initializer_list<Text> names) {
        return std::ranges::find(names, option.name) != names.end();
    };
    if (is_one_of({"select", "ignore"})) {
        return reading & ~commands(Command::route);
    }
    if (is_one_of({"enable", "winding", "gap"})) {
        return reading & ~commands(Command::route, Command::diff);
    }
    switch (option.group) {
    case OptionGroup::routes:
        return walking;
    case OptionGroup::comparing:
        return (option.name == "level" ? reporting | commands(Command::route) : taking_folders) |
               commands(Command::view);
    case OptionGroup::writing:
        return converting;
    case OptionGroup::repairing:
        return commands(Command::fix);
    case OptionGroup::verdict:
        return reporting;
    default:
        return reading;
    }
}

std::vector<Option> all_options() {
    std::vector<Option> table;
    for (const MeshOption& option : mesh_options()) {
        table.push_back(
            {option.name, option.value_name, option.group, commands_using(option), option.help, nullptr, &option});
    }
    std::ranges::move(command_options(), std::back_inserter(table));
    return table;
}

} // namespace

std::span<const Option> option_table() {
    static const std::vector<Option> table = all_options();
    return table;
}

} // namespace navcheck::tool
