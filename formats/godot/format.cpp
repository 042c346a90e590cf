// Godot's row in the table of formats, and its profiles with their own rules.

#include "formats/godot/godot.hpp"
#include "formats/godot/origin.hpp"
#include "formats/godot/project.hpp"
#include "formats/patching/storage.hpp"
#include "formats/table.hpp"
#include "navmesh/polygon_places.hpp"
#include "validate/rule_table.hpp"

#include <navcheck/rule_context.hpp>

namespace navcheck::godot {
namespace {

void check_edge_merge(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    if (origin_of(mesh) == nullptr) {
        return;
    }
    for (const RefusedEdge& refused : origin_of(mesh)->refused_edges) {
        context.report({}, [&] {
            const auto [first, second] = refused.holders;
            return remark_on(mesh, refused.edge,
                             say("Godot refuses {}: {} and {} already join the same two cells",
                                 edge_text(mesh, refused.edge), edge_text(mesh, first), edge_text(mesh, second)),
                             say("it runs {}, and they run {} and {}", ends_text(mesh, refused.edge),
                                 ends_text(mesh, first), ends_text(mesh, second)));
        });
    }
}

Rule edge_merge() {
    return {.name = "edge-merge",
            .severity = Severity::error,
            .summary = "More than two edges fall on the same two cells of Godot's grid.",
            .explanation = "Godot stores no neighbours. It rounds both ends of every edge down to a grid, and joins "
                           "the first two edges that then agree. Each further one is left as a wall, and counted in "
                           "\"Navigation region synchronization had N edge error(s)\" or \"More than 2 edges\". The "
                           "cause is a polygon that is there twice, or one that is thinner than the grid. By default "
                           "the grid is 0.025 (0.1 in 2D), and 0.25 (1 in 2D) before Godot 4.6.",
            .remedy = "Run `navcheck fix --in-place`. Between regions, it is better to delete or move the one that "
                      "lies over another.",
            .check = check_edge_merge,
            .judges_polygons = true};
}

Rule cell_size() {
    return {.name = "cell-size",
            .summary = "A Godot mesh was baked on finer cells than the project's map has.",
            .explanation =
                "Its details can then be smaller than the grid on which Godot joins edges. Godot warns of it only when "
                "a mesh is assigned while the game runs. It is checked where a `project.godot` is found.",
            .remedy = "Give the mesh and `navigation/3d/default_cell_size` and `default_cell_height` the same values "
                      "(`2d` for a polygon), and bake again.",
            .judges_polygons = true};
}

Evidence recognise_godot(const Sample& sample) {
    if (sample.head.starts_with("RSRC") || sample.head.starts_with("RSCC")) {
        return Evidence::magic;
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

} // namespace

const EngineProfile& profile_of(Version version) {
    static const std::vector<Rule> listed = polygon_engine_rules(std::array{edge_merge()}, std::array{cell_size()});
    constexpr auto code_with = [](std::uint32_t limit) {
        return detail::EngineCode{
            Format::godot,
            join_any_polygons,
            mend_keys,
            storage_of,
            fit_to_grid,
            "godot-grid",
            {make_search, limit, "polygons", "path_search_max_polygons of its NavigationAgent or query"}};
    };
    // Up to 4.4, a search has no limit.
    static constexpr std::array codes{code_with(0), code_with(4096)};
    static const EngineProfile older = polygon_engine_profile("godot-4.4", listed, &codes.front());
    static const EngineProfile newer = polygon_engine_profile("godot", listed, &codes.back());
    return version == Version::before_4_6 ? older : newer;
}

std::optional<Version> version_of(const EngineProfile* engine) {
    if (engine == nullptr || engine->code == nullptr || engine->code->format != Format::godot) {
        return std::nullopt;
    }
    return engine->name == profile_of(Version::before_4_6).name ? Version::before_4_6 : Version::from_4_6;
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
            .in_folders = InFolders::with_its_engine,
            .holds_links = true,
            .has_objects = true,
            .writes_every_extension = true};
}
