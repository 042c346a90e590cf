#include "api/idle_options.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "compare/fit_to_level.hpp"
#include "formats/engines.hpp"
#include "formats/table.hpp"
#include "navmesh/agent_types.hpp"
#include "routes/survey.hpp"
#include "validate/filters.hpp"

#include <navcheck/document.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace navcheck {
namespace {

struct OptionUse {
    std::string_view name;
    bool is_set;
};

void note_idle(std::vector<Message>& notes, std::initializer_list<OptionUse> options, std::string_view why) {
    std::vector<std::string_view> names;
    for (const OptionUse& option : options) {
        if (option.is_set) {
            names.push_back(option.name);
        }
    }
    if (!names.empty()) {
        notes.push_back(
            say("{} {} nothing {}", fmt::to_string(fmt::join(names, ", ")), names.size() == 1 ? "does" : "do", why));
    }
}

void note_idle_imports(std::vector<Message>& notes, const RunSettings& settings, const Document& document) {
    const ImportOptions given = import_of_mesh(settings);

    const bool may_write = settings.task == Task::load || settings.task == Task::repair;
    if (!document.import_record) {
        // Writing for another engine or as a level export undoes the placement, and so does judging for one.
        const bool uses_placement = document.polygons || settings.level || settings.units == Units::blender ||
                                    (may_write && (!settings.to || row_of(*settings.to).kind != FileKind::ground_mesh));
        const PlacementOptions placement = uses_placement ? PlacementOptions{} : given.placement;
        note_idle(notes,
                  {{"--up", placement.up.has_value()},
                   {"--scale", placement.scale.has_value()},
                   {"--offset", placement.offset.has_value()},
                   {"--flip", placement.flip},
                   {"--mirror", placement.mirror},
                   {"--no-weld", !given.weld},
                   {"--object", !given.objects.empty()},
                   {"--skip-object", !given.skipped_objects.empty()},
                   {"--surface", !given.surfaces.empty()},
                   {"--walkable-only", given.ground == GroundFrom::walkable_faces},
                   {"--generate", given.ground == GroundFrom::generation}},
                  "here: this is a ground mesh, and not a level export");
    }
    const FormatRow& row = row_of(document.format);
    const bool is_engine_file = row.kind == FileKind::engine_mesh;
    const bool may_write_tiles = !settings.to || row_of(*settings.to).has_tiles;
    if (is_engine_file) {
        note_idle(notes,
                  {{"--no-weld", !given.weld},
                   {"--object", !given.objects.empty() && !row.has_objects},
                   {"--skip-object", !given.skipped_objects.empty() && !row.has_objects},
                   {"--surface", !given.surfaces.empty()},
                   {"--walkable-only", given.ground == GroundFrom::walkable_faces},
                   {"--generate", given.ground == GroundFrom::generation}},
                  "here: this is an engine's own mesh, and not a level export");
        note_idle(
            notes,
            {{"--up", given.placement.up && document.polygons && document.polygons->placement.axes != Axes::space}},
            "for a mesh in two dimensions");
    }

    note_idle(notes, {{"--tile-size", given.tile_size && !may_write_tiles}}, "unless the output is for Detour");
    note_idle(notes,
              {{"--no-weld",
                !is_engine_file && document.import_record && given.ground == GroundFrom::generation && !given.weld}},
              "with --generate, which makes all vertices anew");
    // A Detour tile records its agent.
    if (!settings.level && (!document.import_record || given.ground != GroundFrom::generation) &&
        !(may_write && may_write_tiles)) {
        note_idle(notes, {{"--agent-radius", given.agent.radius.has_value()}},
                  "unless the ground is made by --generate; to check this mesh for an agent, give --radius");
        note_idle(notes,
                  {{"--cell-size", given.cell_size.has_value()}, {"--agent-height", given.agent.height.has_value()}},
                  "unless the ground is made by --generate");
    }
}

} // namespace

std::vector<Message> idle_option_notes(const RunSettings& settings, const Document& document) {
    std::vector<Message> notes;
    note_idle_imports(notes, settings, document);
    const std::vector<RequiredRoute> routes = routes_asked(settings);
    if (!looks_for_narrow_passages(settings)) {
        const bool is_used = std::ranges::any_of(routes, [](const RequiredRoute& route) { return !route.radius; });
        note_idle(notes, {{"--radius", settings.radius > 0 && !is_used}},
                  "here: no route takes it, and narrow-passage does not run");
        note_idle(notes, {{"--reach", settings.reach && routes.empty() && !start_is_placed(settings)}},
                  "without a route");
    }
    if (settings.task != Task::route && !needs_level(settings) && routes.empty() &&
        !settings.validation.rules.is_on("island")) {
        note_idle(notes, {{"--level", settings.level.has_value()}},
                  "here: no-floor, obstructed, missed-floor and island are all off");
    }
    const FilterOptions& filter = settings.validation.filter;
    if (!has_layers(document)) {
        note_idle(notes,
                  {{"--layers", filter.layers.has_value()},
                   {"--not-layers", filter.not_layers.has_value()},
                   {"--drop-layers", settings.import.drop_layers}},
                  "here: this file has no layers");
    }
    note_idle(notes,
              {{"--not-surfaces", filter.not_surfaces && document.polygons && document.polygons->areas.empty() &&
                                      document.mesh.attributes(FaceAttribute::surface_type).values.empty()}},
              "here: this file has no surface types");
    note_idle(notes, {{"--agent-type", settings.import.agent_type && agent_types_of(document).empty()}},
              "here: only Unity's files have agent types");
    const auto is_for_another = [&](const RequiredRoute& route) {
        return route.filter.agent_type && !agent_types_of(document).empty() &&
               !agent_types_of(document)[map_named(agent_types_of(document), *route.filter.agent_type)].is_read;
    };
    if (const auto count = std::ranges::count_if(routes, is_for_another); count != 0) {
        notes.push_back(say("passed over {} for other agent types than --agent-type chooses",
                            count_text(static_cast<std::size_t>(count), "required route")));
    }
    const auto searches = [](const EngineProfile* engine) {
        return engine != nullptr && engine->code != nullptr && engine->code->search.make != nullptr;
    };
    const bool is_searched = searches(settings.to ? &engine_of(*settings.to) : nullptr) ||
                             (document.polygons && searches(document.polygons->engine));
    note_idle(notes, {{"--search-limit", settings.search_limit && (routes.empty() || !is_searched)}},
              "without a route for Godot or Detour");
    if (settings.task == Task::route) {
        note_idle(notes, {{"--start", settings.start && settings.goals.empty()}}, "here without --goal");
    }
    if (settings.task == Task::repair) {
        note_idle(notes, {{"--min-area", settings.min_area && settings.drop_islands}},
                  "beside --drop-islands, which drops the large ones too");
    }
    return notes;
}

void note_idle_in_a_patch(std::vector<Message>& notes, const RunSettings& settings, Format format) {
    // For other formats, the agent's options have had their note.
    const bool has_tiles = row_of(format).has_tiles || !settings.to;
    const Agent& agent = settings.import.agent;
    note_idle(notes,
              {{"--drop-markers", settings.import.drop_markers},
               {"--drop-sections", settings.drop_sections},
               {"--agent-radius", has_tiles && !settings.level && agent.radius},
               {"--agent-height", has_tiles && !settings.level && agent.height}},
              "here: a patch changes only the polygons of the file");
    note_idle(notes, {{"--drop-links", settings.import.drop_links}},
              "here but let a link lose its ground: a patch removes none from the file");
}

} // namespace navcheck
