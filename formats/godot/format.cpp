// Godot's row in the table of formats, and its profiles.

#include "formats/godot/godot.hpp"
#include "formats/godot/mesh_rules.hpp"
#include "formats/godot/origin.hpp"
#include "formats/godot/project.hpp"
#include "formats/patching/storage.hpp"
#include "formats/table.hpp"
#include "validate/rule_table.hpp"

namespace navcheck::godot {
namespace {

Evidence recognise_godot(const Sample& sample) {
    if (sample.head.starts_with("RSRC") || sample.head.starts_with("RSCC")) {
        return Evidence::magic;
    }
    // A compiled resource of Windows has the same extension.
    if (sample.head.starts_with(std::string_view{"\0\0\0\0 \0\0\0\xff\xff", 10})) {
        return Evidence::ruled_out;
    }
    return sample.text.starts_with("[gd_") ? Evidence::opening : Evidence::none;
}

void join_any_polygons(PolygonMesh& mesh, const ImportOptions& options) {
    const auto origin = std::make_shared<Origin>();
    if (origin_of(mesh) != nullptr) {
        *origin = *origin_of(mesh);
    } else {
        const Project project{options.project_folder};
        origin->settings = mesh.placement.axes == Axes::space ? project.map_3d : project.map_2d;
    }
    origin->version = version_of(mesh.engine).value_or(Version::from_4_6);
    join_polygons(mesh, *origin);
    mesh.engine_data = origin;
}

const EngineProfile& version_for(const EngineProfile& named, const Document& file, const ImportOptions& options) {
    if (&named != &profile_of(Version::from_4_6)) {
        return named;
    }
    const Origin* const own = file.format == Format::godot && file.polygons ? origin_of(*file.polygons) : nullptr;
    return profile_of(own != nullptr ? own->project_version : Project{options.project_folder}.version);
}

constexpr std::array<Remedy, 4> remedies{{
    {"island", "Bake it as one with the rest, lay a NavigationLink to it, or keep it out of the bake with "
               "region_min_size or a NavigationObstacle. `navcheck fix --drop-islands` removes it."},
    {"overlap", "Delete or move one of two regions that cover the same floor, or give them other navigation layers. "
                "Within one mesh, bake again or run `navcheck fix --join`."},
    {"link-unattached", "Move the end of the NavigationLink onto an enabled region, or raise "
                        "default_link_connection_radius in the project's navigation settings."},
    {"empty-mesh", "Bake the mesh and save it, or enable a region that has one."},
}};

EngineProfile make_profile(std::string name, const detail::EngineCode& code) {
    static const std::vector<Rule> listed = polygon_engine_rules(
        std::array{edge_merge()}, std::array{cell_size(), huge_polygon(), outline_covered()}, remedies);
    return polygon_engine_profile(std::move(name), listed, &code,
                                  {"agent_radius", "agent_height", "agent_max_climb", "agent_max_slope",
                                   "default_edge_connection_margin in the project's navigation settings"});
}

constexpr detail::EngineCode code_with(std::uint32_t search_limit) {
    return {Format::godot,
            join_any_polygons,
            mend_keys,
            storage_of,
            fit_to_grid,
            "godot-grid",
            {make_search, search_limit, "polygons", "path_search_max_polygons of its NavigationAgent or query"},
            version_for};
}

// Up to 4.4, a search has no limit.
constexpr detail::EngineCode older_code = code_with(0);
constexpr detail::EngineCode newer_code = code_with(4096);

} // namespace

const EngineProfile& profile_of(Version version) {
    static const EngineProfile older = make_profile("godot-4.4", older_code);
    static const EngineProfile newer = make_profile("godot", newer_code);
    return version == Version::before_4_6 ? older : newer;
}

const EngineProfile& forced_newest_profile() {
    static const EngineProfile profile = make_profile("godot-4.6", newer_code);
    return profile;
}

std::optional<Version> version_of(const EngineProfile* engine) {
    if (engine == nullptr || engine->code == nullptr || engine->code->format != Format::godot ||
        engine == &profile_of(Version::from_4_6)) {
        return std::nullopt;
    }
    return engine->code == &older_code ? Version::before_4_6 : Version::from_4_6;
}

} // namespace navcheck::godot

navcheck::FormatRow navcheck::godot_format() {
    return {.format = Format::godot,
            .name = "godot",
            .extensions = ".tres .res .tscn .scn",
            .kind = FileKind::engine_mesh,
            .recognise = godot::recognise_godot,
            .read = godot::read_file,
            .write = godot::write_file,
            .companions = godot::companions,
            .engine = []() -> const EngineProfile& { return godot::profile_of(godot::Version::from_4_6); },
            .is_in_metres = true,
            .holds_links = true,
            .has_objects = true,
            .writes_every_extension = true};
}
