#include "options.hpp"

#include "base/text.hpp"
#include "io/platform.hpp"

namespace navcheck::tool {
namespace {

using Text = std::string_view;

constexpr CommandSet converting = commands(Command::convert, Command::fix);
constexpr CommandSet reporting = commands(Command::check) | converting;
constexpr CommandSet reading = reporting | commands(Command::info, Command::view);

void set_fail_on(Settings& settings, Text names) {
    settings.fail_on = split_list(names);
    for (const std::string& name : settings.fail_on) {
        // A rule that is to fail the run has to run.
        if (settings.validation.rules.find(name) != nullptr) {
            settings.validation.rules.enable(name);
        } else if (name != "error" && name != "warning" && name != "note") {
            unknown_rule(name);
        }
    }
}

ReportFormat report_format(Text name) {
    return choice_value<ReportFormat>(name, {"text", "json", "sarif", "junit", "github", "msvc"});
}

void add_report(Settings& settings, Text assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == Text::npos || equals + 1 == assignment.size()) {
        usage_error("{} is not of the form FORMAT=FILE", in_quotes(assignment));
    }
    settings.report_files.emplace_back(report_format(assignment.substr(0, equals)),
                                       path_from_text(assignment.substr(equals + 1)));
}

std::filesystem::path path_value(Text path) {
    if (path.empty()) {
        usage_error("the path is empty");
    }
    return path_from_text(path);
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
        {"output", "FILE", writing, converting | commands(Command::view), "The file to write; - is standard output",
         [](Settings& s, Text v) { s.output = path_value(v); }},
        {"out-dir", "DIR", writing, converting, "Write every input below this folder, keeping their structure",
         [](Settings& s, Text v) { s.out_dir = path_value(v); }},
        {"in-place", "", writing, converting, "Write over each .xml or .tok input",
         [](Settings& s, Text v) { s.in_place = flag_value(v); }},
        {"force", "", writing, commands(Command::convert), "Write a mesh even if it has errors; the exit code stays 1",
         [](Settings& s, Text v) { s.force = flag_value(v); }},

        {"dry-run", "", writing, commands(Command::fix), "Report the repairs and write nothing",
         [](Settings& s, Text v) { s.dry_run = flag_value(v); }},

        {"fail-on", "RULES", rules, reporting, "Exit with 1 on these too: names, warning or note", set_fail_on},

        {"format", "FORMAT", reports, reading, "text, json, sarif, junit, github or msvc (text)",
         [](Settings& s, Text v) { s.format = report_format(v); }},
        {"report", "FORMAT=FILE", reports, reporting, "Write another report from the same run; may be repeated", add_report},
        {"baseline", "FILE", reports, reporting, "Do not report the warnings and notes that this file accepts",
         [](Settings& s, Text v) { s.baseline = path_value(v); }},
        {"write-baseline", "FILE", reports, commands(Command::check), "Accept all present warnings and notes",
         [](Settings& s, Text v) { s.write_baseline = path_value(v); }},
        {"max-findings", "N", reports, reporting | commands(Command::view), "Findings shown for each rule and file; 0 for all (20 in text)",
         [](Settings& s, Text v) { s.max_findings = whole_value(v, 0, UINT32_MAX); }},
        {"color", "WHEN", reports, reading, "auto, always or never (auto)",
         [](Settings& s, Text v) { s.colour = choice_value<ColourChoice>(v, {"auto", "always", "never"}); }},
        {"quiet", "", reports, reading, "In text, say nothing about files that pass",
         [](Settings& s, Text v) { s.quiet = flag_value(v); }},

        {"config", "FILE", running, reading, "Use this in place of the nearest navcheck.toml",
         [](Settings& s, Text v) { s.config = path_value(v); }},
        {"no-config", "", running, reading, "Use no navcheck.toml",
         [](Settings& s, Text v) { s.no_config = flag_value(v); }},
        {"watch", "", running, reporting, "Run again whenever an input changes",
         [](Settings& s, Text v) { s.watch = flag_value(v); }},
        {"jobs", "N", running, reporting, "Files worked on at once; 0 for one for each core (0)",
         [](Settings& s, Text v) { s.jobs = static_cast<unsigned>(whole_value(v, 0, 1024)); }},
        {"include", "GLOB", running, reporting, "In folders, take these files instead of the known extensions",
         [](Settings& s, Text v) { add_glob(s.include, v); }},
        {"exclude", "GLOB", running, reporting, "In folders, leave out these files and folders",
         [](Settings& s, Text v) { add_glob(s.exclude, v); }},
        {"skip-non-meshes", "", running, reporting, "Skip named files that are other documents, as a folder does",
         [](Settings& s, Text v) { s.skip_non_meshes = flag_value(v); }},
    };
    // clang-format on
}

std::vector<Option> all_options() {
    std::vector<Option> table;
    for (const MeshOption& option : mesh_options()) {
        const CommandSet used_by = option.group == OptionGroup::writing     ? converting
                                   : option.group == OptionGroup::repairing ? commands(Command::fix)
                                                                            : reading;
        table.push_back({option.name, option.value_name, option.group, used_by, option.help, option.apply});
    }
    std::ranges::copy(command_options(), std::back_inserter(table));
    std::ranges::stable_sort(table, {}, &Option::group);
    // --ignore has the last word on whether a rule runs.
    std::iter_swap(std::ranges::find(table, "ignore", &Option::name),
                   std::ranges::find(table, "fail-on", &Option::name));
    return table;
}

} // namespace

std::span<const Option> option_table() {
    static const std::vector<Option> table = all_options();
    return table;
}

void apply_all(std::span<const Assignment> assignments, Settings& settings) {
    // A later layer chooses its objects afresh.
    if (std::ranges::any_of(assignments,
                            [](const Assignment& assignment) { return assignment.option->name == "object"; })) {
        settings.import.objects.clear();
    }
    for (const Assignment& assignment : assignments) {
        try {
            assignment.option->apply(settings, assignment.value);
        } catch (const Refusal& refusal) {
            usage_error("--{}: {}", assignment.option->name, refusal.failure.message);
        }
    }
}

} // namespace navcheck::tool
