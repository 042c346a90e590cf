#include "api/mesh_options.hpp"
#include "api/given_units.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formats/table.hpp"

#include <navcheck/profile.hpp>

#include <cmath>

namespace navcheck {
namespace {

using Text = std::string_view;

Format file_format(Text name) {
    const std::optional<Format> format = format_named(name);
    if (!format) {
        refuse(FailureKind::bad_value, "{} is not a format", in_quotes(name));
    }
    return *format;
}

std::string format_list(bool only_written, Text remark) {
    std::vector<Text> names;
    for (const FormatRow& row : format_rows()) {
        if (row.is_written() || !only_written) {
            names.push_back(row.name);
        }
    }
    return fmt::format("{} {}", choice_list(names), remark);
}

std::vector<Text> engine_names() {
    std::vector<Text> names(engine_profiles().size());
    std::ranges::transform(engine_profiles(), names.begin(),
                           [](const EngineProfile* engine) -> Text { return engine->name; });
    return names;
}

void switch_rules(RunSettings& settings, Text names, bool on) {
    RuleSet& rules = settings.validation.rules;
    for (const std::string& name : split_list(names)) {
        if (!(on ? rules.enable(name) : rules.disable(name))) {
            unknown_rule(name);
        }
    }
}

void select_rules(RunSettings& settings, Text names) {
    settings.validation.rules.disable("all");
    switch_rules(settings, names, true);
}

void set_fail_on(RunSettings& settings, Text names) {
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

void set_surface(RunSettings& settings, Text assignment) {
    const std::size_t equals = assignment.rfind('=');
    const std::optional<ParsedInteger> type =
        equals == Text::npos ? std::nullopt : parse_integer(assignment.substr(equals + 1));
    if (!type || type->oversized) {
        refuse(FailureKind::bad_value, "{} is not of the form NAME=N", in_quotes(assignment));
    }
    settings.import.surfaces[std::string{assignment.substr(0, equals)}] = type->value;
}

void set_start(RunSettings& settings, Text text) {
    const RoutePlace& place = settings.start.emplace(place_value(text));
    settings.validation.start =
        place.name.empty() ? std::optional{Point{place.x, place.y, place.z.value_or(0)}} : std::nullopt;
}

void set_ground(RunSettings& settings, GroundFrom choice, Text on) {
    if (flag_value(on) || settings.import.ground == choice) {
        settings.import.ground = flag_value(on) ? choice : GroundFrom::all_faces;
    }
}

} // namespace

std::span<const MeshOption> mesh_options() {
    using enum OptionGroup;
    // clang-format off
    static const std::vector<MeshOption> table{
        {"to", "FORMAT", writing, format_list(true, "(by the output's extension)"),
         [](RunSettings& s, Text v) { s.to = file_format(v); }},
        {"tile-size", "LENGTH", writing, "The side of a Detour tile (one tile, if that holds the mesh)",
         [](RunSettings& s, Text v) { s.import.tile_size = static_cast<std::int32_t>(std::lround(length_value(s.written_lengths, "tile-size", v, 1, largest_max_coord))); }},
        {"drop-links", "", writing, "Write no off-mesh links; without it, losing one is refused",
         [](RunSettings& s, Text v) { s.import.drop_links = flag_value(v); }},
        {"drop-markers", "", writing, "Write no markers or anchors",
         [](RunSettings& s, Text v) { s.import.drop_markers = flag_value(v); }},
        {"drop-layers", "", writing, "Write only this agent's ground, with no layers; without it, opening more is refused",
         [](RunSettings& s, Text v) { s.import.drop_layers = flag_value(v); }},
        {"join", "", repairing, "Also close seams, cracks and T-junctions",
         [](RunSettings& s, Text v) { s.join = flag_value(v); }},
        {"drop-sections", "", repairing, "Drop the unknown sections that a repair would leave stale",
         [](RunSettings& s, Text v) { s.drop_sections = flag_value(v); }},
        {"drop-islands", "", repairing, "Drop the ground that cannot be reached from --start or the main island",
         [](RunSettings& s, Text v) { s.drop_islands = flag_value(v); }},
        {"min-area", "AREA", repairing, "Drop those islands of it that have a smaller area",
         [](RunSettings& s, Text v) { s.min_area = length_value(s.written_lengths, "min-area", v, 0, 1e19); }},
        {"engine", "NAME", rules, "Whose rules decide: " + choice_list(engine_names()) + " (by the format)",
         [](RunSettings& s, Text v) { s.import.engine = engine_profiles()[choice_index(v, engine_names())]; }},
        {"select", "RULES", rules, "Report only these: comma-separated names, errors or all", select_rules, Repeats::as_list},
        {"enable", "RULES", rules, "Report these as well",
         [](RunSettings& s, Text v) { switch_rules(s, v, true); }, Repeats::as_list},
        {"fail-on", "RULES", verdict, "Exit with 1 on these too: names, warning or note", set_fail_on, Repeats::as_list},
        {"max-coord", "N", rules, "The range of x and y (1500000)",
         [](RunSettings& s, Text v) {
             s.validation.max_coord = static_cast<std::int32_t>(whole_value(v, 0, largest_max_coord));
         }},
        {"winding", "cw|ccw", rules, "The corner order that is reported as sound (cw)",
         [](RunSettings& s, Text v) { s.validation.winding = choice_value<Winding>(v, {"cw", "ccw"}); }},
        {"gap", "LENGTH", rules, "Edges this close are taken as meant to meet (2cm)",
         [](RunSettings& s, Text v) { s.validation.gap = length_value(s.written_lengths, "gap", v, 0, largest_max_coord); }},
        {"max-step", "LENGTH", rules, "The highest step that a character can take",
         [](RunSettings& s, Text v) { s.validation.max_step = s.import.agent.max_step = length_value(s.written_lengths, "max-step", v, 0, largest_max_coord); }},
        {"max-slope", "DEGREES", rules, "The steepest slope that a character can walk",
         [](RunSettings& s, Text v) { s.validation.max_slope = s.import.agent.max_slope = real_value(v, 0, 90); }},
        {"min-edge", "LENGTH", rules, "The shortest edge that is wanted; fix collapses shorter ones",
         [](RunSettings& s, Text v) {
             s.validation.min_edge = length_value(s.written_lengths, "min-edge", v, 0, largest_max_coord);
             s.validation.rules.enable_unless_switched("short-edge");
         }},
        {"start", "PLACE", rules, "Coordinates, or the name of a node or marker: where routes start, on the main island", set_start},
        {"goal", "PLACE", routes, "Where a route from --start must lead; also a path, a glob or group:NAME; may be repeated",
         [](RunSettings& s, Text v) { s.goals.push_back(place_value(v)); }, Repeats::each,
         [](RunSettings& s) { s.goals.clear(); }},
        {"radius", "LENGTH", routes, "The radius of the agent that walks the mesh, as 0.4m, 40cm or 16px (0)",
         [](RunSettings& s, Text v) { s.radius = length_value(s.written_lengths, "radius", v, 0, largest_max_coord); }},
        {"reach", "LENGTH", routes, "How far from the ground a place may be (1m up; sideways 30cm, or a bake's radius and a cell)",
         [](RunSettings& s, Text v) { s.reach = length_value(s.written_lengths, "reach", v, 0, largest_max_coord); }},
        {"layers", "LAYERS", routes, "The layers or flags that the agent uses: numbers from 1, names, all, or a mask such as 0x10",
         [](RunSettings& s, Text v) { s.validation.filter.layers = layers_value(v); }, Repeats::as_list},
        {"not-layers", "LAYERS", routes, "Those that it keeps off",
         [](RunSettings& s, Text v) { s.validation.filter.not_layers = layers_value(v); }, Repeats::as_list},
        {"not-surfaces", "TYPES", routes, "The surface types that it keeps off: comma-separated numbers, or the names of Unity's areas",
         [](RunSettings& s, Text v) { s.validation.filter.not_surfaces = surfaces_value(v, s.validation.filter.not_surface_names); }, Repeats::as_list},
        {"search-limit", "N", routes, "The polygons or nodes after which the engine gives up; 0 for none (Godot's 4096)",
         [](RunSettings& s, Text v) { s.search_limit = static_cast<std::uint32_t>(whole_value(v, 0, UINT32_MAX)); }},
        {"level", "FILE", comparing, "The solid geometry that the mesh must fit, and that tells why floors are apart",
         [](RunSettings& s, Text v) { s.level = path_value(v); }},
        {"tolerance", "LENGTH", comparing, "Ignore strips narrower than this (two cells of a bake; else 2cm for diff, 20cm for --level)",
         [](RunSettings& s, Text v) { s.tolerance = length_value(s.written_lengths, "tolerance", v, 0, largest_max_coord); }},
        {"max-work", "N", rules, "Search steps for each face before a warning gives up (500)",
         [](RunSettings& s, Text v) { s.validation.max_work = static_cast<std::uint32_t>(whole_value(v, 0, UINT32_MAX)); }},
        // After the others, since it has the last word on whether a rule runs.
        {"ignore", "RULES", rules, "Do not report these",
         [](RunSettings& s, Text v) { switch_rules(s, v, false); }, Repeats::as_list},
        {"up", "y|z", exports, "The source's up axis (y)",
         [](RunSettings& s, Text v) { s.import.placement.up = choice_value<UpAxis>(v, {"y", "z"}); }},
        {"scale", "N", exports, "Mesh units to one unit of the source (100)",
         [](RunSettings& s, Text v) { s.import.placement.scale = real_value(v, 1e-9, 1e9); }},
        {"offset", "X,Y,Z", exports, "Added after scaling",
         [](RunSettings& s, Text v) { s.import.placement.offset = point_value(v, std::nullopt); }},
        {"flip", "", exports, "Reverse every face",
         [](RunSettings& s, Text v) { s.import.placement.flip = flag_value(v); }},
        {"mirror", "", exports, "Negate the source's x, and keep faces facing the same way",
         [](RunSettings& s, Text v) { s.import.placement.mirror = flag_value(v); }},
        {"no-weld", "", exports, "Keep the source's vertices, and so its seams",
         [](RunSettings& s, Text v) { s.import.weld = !flag_value(v); }},
        {"object", "NAME", exports, "Take only this object, group, node or mesh; a glob; may be repeated",
         [](RunSettings& s, Text v) { s.import.objects.emplace_back(v); }, Repeats::each,
         [](RunSettings& s) { s.import.objects.clear(); }},
        {"skip-object", "NAME", exports, "Leave this one out, with all below it; a glob; may be repeated",
         [](RunSettings& s, Text v) { s.import.skipped_objects.emplace_back(v); }, Repeats::each,
         [](RunSettings& s) { s.import.skipped_objects.clear(); }},
        {"units", "mesh|source|blender", exports, "The units and axes of reports, and of --start and --goal (source)",
         [](RunSettings& s, Text v) { s.units = choice_value<Units>(v, {"mesh", "source", "blender"}); }},
        {"surface", "NAME=N", exports, "The surface type of a material, or of all that a glob matches; may be repeated", set_surface, Repeats::each},
        {"walkable-only", "", exports, "Keep only faces that face up within --max-slope (45)",
         [](RunSettings& s, Text v) { set_ground(s, GroundFrom::walkable_faces, v); }},
        {"generate", "", exports, "Find the floor of solid geometry",
         [](RunSettings& s, Text v) { set_ground(s, GroundFrom::generation, v); }},
        {"cell-size", "LENGTH", exports, "The spacing of samples, for --generate and --level (10cm)",
         [](RunSettings& s, Text v) { s.import.cell_size = length_value(s.written_lengths, "cell-size", v, 1, largest_max_coord); }},
        {"agent-height", "LENGTH", exports, "The headroom needed, for --generate and --level (1.8m)",
         [](RunSettings& s, Text v) { s.import.agent.height = length_value(s.written_lengths, "agent-height", v, 1, largest_max_coord); }},
        {"agent-radius", "LENGTH", exports, "The distance kept from edges, for --generate and --level (0)",
         [](RunSettings& s, Text v) { s.import.agent.radius = length_value(s.written_lengths, "agent-radius", v, 0, largest_max_coord); }},
        {"from", "FORMAT", input, format_list(false, "(by content)"),
         [](RunSettings& s, Text v) { s.from = file_format(v); }},
        {"agent-type", "TYPE", input, "The only one of Unity's agent types to take, by its name or its signed id (all)",
         [](RunSettings& s, Text v) { s.validation.filter.agent_type = s.import.agent_type = std::string{v}; }},
        {"max-size", "BYTES", input, "Refuse larger files (2147483648)",
         [](RunSettings& s, Text v) { s.max_size = whole_value(v, 1, INT64_MAX); }},
    };
    // clang-format on
    return table;
}

void apply_all(std::span<const Assignment> assignments, RunSettings& settings) {
    for (const Assignment& assignment : assignments) {
        if (assignment.option->forget != nullptr) {
            assignment.option->forget(settings);
        }
    }
    for (const Assignment& assignment : assignments) {
        naming_option(assignment.option->name, [&] { assignment.option->apply(settings, assignment.value); });
    }
}

void take_agent(const RunSettings& settings, RequiredRoute& route) {
    const auto take = [](auto& own, const auto& given) { own = own ? own : given; };
    const ValidateOptions& given = settings.validation;
    std::ranges::copy_if(
        settings.written_lengths, std::back_inserter(route.written_lengths), [&](const WrittenLength& length) {
            return (length.option == "radius" && !route.radius) || (length.option == "max-step" && !route.max_step);
        });
    take(route.radius, settings.radius);
    take(route.filter.layers, given.filter.layers);
    take(route.filter.not_layers, given.filter.not_layers);
    if (!route.filter.not_surfaces) {
        route.filter.not_surfaces = given.filter.not_surfaces;
        route.filter.not_surface_names = given.filter.not_surface_names;
    }
    take(route.filter.agent_type, given.filter.agent_type);
    take(route.max_step, given.max_step);
    take(route.max_slope, given.max_slope);
    take(route.search_limit, settings.search_limit);
}

void set_agent_option(RequiredRoute& route, std::string_view name, std::string_view value) {
    if (std::ranges::find(agent_options, name) == agent_options.end()) {
        refuse(FailureKind::bad_value, "{} is no option of a route, which are {}", in_quotes(name),
               choice_list(agent_options));
    }
    RunSettings given;
    std::ranges::find(mesh_options(), name, &MeshOption::name)->apply(given, value);
    take_agent(given, route);
}

std::optional<Failure> set_option(RunSettings& settings, std::string_view name, std::string_view value) {
    Result<RunSettings> changed = guarded([&] {
        const auto option = std::ranges::find(mesh_options(), name, &MeshOption::name);
        if (option == mesh_options().end()) {
            refuse(FailureKind::bad_value, "there is no option {}", in_quotes(name));
        }
        RunSettings trial = settings;
        option->apply(trial, value);
        return trial;
    });
    if (!changed) {
        return changed.failure();
    }
    settings = std::move(*changed);
    return std::nullopt;
}

} // namespace navcheck
