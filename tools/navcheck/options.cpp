#include "tools/navcheck/options.hpp"

#include "io/src/platform.hpp"
#include "navmesh/src/numbers.hpp"
#include "navmesh/src/text.hpp"
#include "tools/navcheck/option_values.hpp"

namespace navcheck::tool {
namespace {

using Text = std::string_view;

constexpr CommandSet converting = commands(Command::convert, Command::fix);
constexpr CommandSet reporting = commands(Command::check) | converting;
constexpr CommandSet validating = reporting;
constexpr CommandSet reading = validating | commands(Command::info);

Format file_format(Text name) {
    const std::optional<Format> format = format_named(name);
    if (!format) {
        usage_error("{} is not a format; see --help", in_quotes(name));
    }
    return *format;
}

void switch_rules(Settings& settings, Text names, bool on) {
    RuleSet& rules = settings.validation.rules;
    for (const std::string& name : split_list(names)) {
        if (!(on ? rules.enable(name) : rules.disable(name))) {
            unknown_rule(name);
        }
    }
}

void select_rules(Settings& settings, Text names) {
    settings.validation.rules.disable("all");
    switch_rules(settings, names, true);
}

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

void set_surface(Settings& settings, Text assignment) {
    const std::size_t equals = assignment.rfind('=');
    const std::optional<ParsedInteger> type =
        equals == Text::npos ? std::nullopt : parse_integer(assignment.substr(equals + 1));
    if (!type || type->oversized) {
        usage_error("{} is not of the form NAME=N", in_quotes(assignment));
    }
    settings.import.surfaces[std::string{assignment.substr(0, equals)}] = type->value;
}

void set_ground(Settings& settings, GroundFrom choice, Text on) {
    if (on == "true" || settings.import.ground == choice) {
        settings.import.ground = on == "true" ? choice : GroundFrom::all_faces;
    }
}

ReportFormat report_format(Text name) {
    return choice_value<ReportFormat>(name, {"text", "json"});
}

} // namespace

std::span<const Option> option_table() {
    using enum OptionGroup;
    // clang-format off
    static const std::vector<Option> table{
        {"output", "FILE", writing, converting, "The file to write; - is standard output",
         [](Settings& s, Text v) { s.output = path_from_text(v); }},
        {"out-dir", "DIR", writing, converting, "Write every input below this folder, keeping their structure",
         [](Settings& s, Text v) { s.out_dir = path_from_text(v); }},
        {"in-place", "", writing, converting, "Write over each .xml or .tok input",
         [](Settings& s, Text v) { s.in_place = v == "true"; }},
        {"to", "FORMAT", writing, converting, "xml, tok or obj (by the output's extension)",
         [](Settings& s, Text v) { s.to = file_format(v); }},
        {"force", "", writing, commands(Command::convert), "Write a mesh even if it has errors; the exit code stays 1",
         [](Settings& s, Text v) { s.force = v == "true"; }},

        {"dry-run", "", writing, commands(Command::fix), "Report the repairs and write nothing",
         [](Settings& s, Text v) { s.dry_run = v == "true"; }},
        {"join", "", writing, commands(Command::fix), "Also close seams, cracks and T-junctions",
         [](Settings& s, Text v) { s.join = v == "true"; }},
        {"drop-sections", "", writing, commands(Command::fix), "Drop the sections that a repair would leave stale",
         [](Settings& s, Text v) { s.drop_sections = v == "true"; }},

        {"select", "RULES", rules, validating, "Report only these: comma-separated names, errors or all", select_rules},
        {"enable", "RULES", rules, validating, "Report these as well",
         [](Settings& s, Text v) { switch_rules(s, v, true); }},
        {"fail-on", "RULES", rules, reporting, "Exit with 1 on these too: names, warning or note", set_fail_on},
        {"ignore", "RULES", rules, validating, "Do not report these",
         [](Settings& s, Text v) { switch_rules(s, v, false); }},
        {"max-coord", "N", rules, validating, "The range of x and y (1500000)",
         [](Settings& s, Text v) {
             s.validation.max_coord = static_cast<std::int32_t>(whole_value(v, 0, largest_max_coord));
         }},
        {"winding", "cw|ccw", rules, validating, "The corner order that is reported as sound (cw)",
         [](Settings& s, Text v) { s.validation.winding = choice_value<Winding>(v, {"cw", "ccw"}); }},
        {"gap", "N", rules, validating, "Edges this close are taken as meant to meet (2)",
         [](Settings& s, Text v) { s.validation.gap = real_value(v, 0, largest_max_coord); }},
        {"max-step", "N", rules, reading, "The highest step that a character can take",
         [](Settings& s, Text v) { s.validation.max_step = s.import.max_step = real_value(v, 0, largest_max_coord); }},
        {"max-slope", "DEGREES", rules, reading, "The steepest slope that a character can walk",
         [](Settings& s, Text v) { s.validation.max_slope = s.import.max_slope = real_value(v, 0, 90); }},
        {"start", "X,Y[,Z]", rules, validating, "A point on the main island; Z is 0 if left out",
         [](Settings& s, Text v) { s.validation.start = point_value(v, 0); }},
        {"max-work", "N", rules, validating, "Search steps for each face before a warning gives up (500)",
         [](Settings& s, Text v) { s.validation.max_work = static_cast<std::uint32_t>(whole_value(v, 0, UINT32_MAX)); }},

        {"up", "y|z", exports, reading, "The source's up axis (y)",
         [](Settings& s, Text v) { s.import.placement.up = choice_value<UpAxis>(v, {"y", "z"}); }},
        {"scale", "N", exports, reading, "Mesh units to one unit of the source (100)",
         [](Settings& s, Text v) { s.import.placement.scale = real_value(v, 1e-9, 1e9); }},
        {"offset", "X,Y,Z", exports, reading, "Added after scaling",
         [](Settings& s, Text v) { s.import.placement.offset = point_value(v, std::nullopt); }},
        {"flip", "", exports, reading, "Reverse every face",
         [](Settings& s, Text v) { s.import.placement.flip = v == "true"; }},
        {"mirror", "", exports, reading, "Negate the source's x, and keep faces facing the same way",
         [](Settings& s, Text v) { s.import.placement.mirror = v == "true"; }},
        {"no-weld", "", exports, reading, "Keep the source's vertices, and so its seams",
         [](Settings& s, Text v) { s.import.weld = v != "true"; }},
        {"object", "NAME", exports, reading, "Take only this object, group, node or mesh; may be repeated",
         [](Settings& s, Text v) { s.import.objects.emplace_back(v); }},
        {"surface", "NAME=N", exports, reading, "The surface type of a material; may be repeated", set_surface},
        {"walkable-only", "", exports, reading, "Keep only faces that face up within --max-slope (45)",
         [](Settings& s, Text v) { set_ground(s, GroundFrom::walkable_faces, v); }},
        {"generate", "", exports, reading, "Find the floor of solid geometry with Recast",
         [](Settings& s, Text v) { set_ground(s, GroundFrom::generation, v); }},
        {"cell-size", "N", exports, reading, "The width of a voxel, for --generate (10)",
         [](Settings& s, Text v) { s.import.cell_size = real_value(v, 1, largest_max_coord); }},
        {"agent-height", "N", exports, reading, "The headroom needed, for --generate (180)",
         [](Settings& s, Text v) { s.import.agent_height = real_value(v, 1, largest_max_coord); }},
        {"agent-radius", "N", exports, reading, "The distance kept from edges, for --generate (0)",
         [](Settings& s, Text v) { s.import.agent_radius = real_value(v, 0, largest_max_coord); }},

        {"format", "FORMAT", reports, reading, "text or json (text)",
         [](Settings& s, Text v) { s.format = report_format(v); }},
        {"max-findings", "N", reports, reporting, "Findings shown for each rule and file; 0 for all (20 in text)",
         [](Settings& s, Text v) { s.max_findings = whole_value(v, 0, UINT32_MAX); }},
        {"color", "WHEN", reports, reading, "auto, always or never (auto)",
         [](Settings& s, Text v) { s.colour = choice_value<ColourChoice>(v, {"auto", "always", "never"}); }},
        {"quiet", "", reports, reading, "In text, say nothing about files that pass",
         [](Settings& s, Text v) { s.quiet = v == "true"; }},

        {"from", "FORMAT", running, reading, "xml, tok, obj, gltf, lua, omesh, faces or milkshape (by content)",
         [](Settings& s, Text v) { s.from = file_format(v); }},
        {"jobs", "N", running, reporting, "Files worked on at once; 0 for one for each core (0)",
         [](Settings& s, Text v) { s.jobs = static_cast<unsigned>(whole_value(v, 0, 1024)); }},
        {"include", "GLOB", running, reporting, "In folders, take these files instead of the known extensions",
         [](Settings& s, Text v) { s.include.emplace_back(v); }},
        {"exclude", "GLOB", running, reporting, "In folders, leave out these files and folders",
         [](Settings& s, Text v) { s.exclude.emplace_back(v); }},
        {"max-size", "BYTES", running, reading, "Refuse larger files (2147483648)",
         [](Settings& s, Text v) { s.max_size = whole_value(v, 1, INT64_MAX); }},
    };
    // clang-format on
    return table;
}

void apply_all(std::span<const Assignment> assignments, Settings& settings) {
    for (const Assignment& assignment : assignments) {
        try {
            assignment.option->apply(settings, assignment.value);
        } catch (const std::runtime_error& error) {
            usage_error("--{}: {}", assignment.option->name, error.what());
        }
    }
}

} // namespace navcheck::tool
