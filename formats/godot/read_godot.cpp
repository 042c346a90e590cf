#include "base/foreign_formats.hpp"
#include "base/platform.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/godot/godot.hpp"
#include "formats/godot/mesh_rules.hpp"
#include "formats/godot/regions.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_places.hpp"

namespace navcheck::godot {
namespace {

class RegionReader {
public:
    RegionReader(const Library& library, PolygonFile& read, Origin& origin)
        : library_(library), read_(read), mesh_(read.mesh), origin_(origin) {}

    void add(const Region& region) {
        const File& file = *region.holder->file;
        const ValueId polygons = find_property(region.resource->properties, "polygons");
        const bool is_in_input = region.holder == &library_.input();
        const auto [place, is_new] = places_.try_emplace(region.resource);
        if (is_new && !is_in_input) {
            place->second = region.holder->place_of(polygons);
        }
        mesh_.groups.push_back({.kind = region.tile           ? PolygonGroup::Kind::cell
                                        : region.path.empty() ? PolygonGroup::Kind::whole
                                                              : PolygonGroup::Kind::region,
                                .name = region.path,
                                .first = PolygonId{mesh_.states.size()},
                                .file = place->second,
                                .map = region.map,
                                .uses_margin = region.uses_margin,
                                .layers = region.layers,
                                .mesh_file = is_in_input ? "" : path_text(region.holder->source.path()),
                                .mesh_number = number_of(region),
                                .cell = region.cell,
                                .tile = region.tile.value_or(0),
                                .lists_backwards = region.is_backwards});

        const std::size_t first_vertex = mesh_.vertices.size();
        add_vertices(region);
        if (polygons && file[polygons].kind != Value::Kind::list && file[polygons].text != "Array") {
            region.holder->refuse_value(polygons, FailureKind::bad_value, "polygons is not an array");
        }
        bool is_corrupt = false;
        for (const ValueId polygon : file.items(polygons)) {
            add_polygon(region, polygon, first_vertex, is_corrupt);
            if (read_.text) {
                mesh_.offsets.push_back(is_in_input ? file[polygon].offset : region.offset);
            }
        }
        if (region.is_chosen && mesh_.groups.back().first.index() < mesh_.states.size()) {
            judge_cells(region);
            judge_outlines(region);
            tilted_ += !region.is_2d() && !region.tile && region.world.y.y <= 0 ? 1U : 0U;
        } else if (region.is_chosen) {
            report_unbaked(region);
        }
        disabled_ += region.is_chosen && !region.is_enabled ? 1U : 0U;
    }

    void report_unbaked(const Region& region) {
        // A resource that is the input and has no polygons is an empty mesh.
        if (region.path.empty() || !region.is_chosen) {
            return;
        }
        Remark remark{fmt::format("the region {} has no {}, so it was not checked", in_quotes(region.path),
                                  region.is_bare() ? "mesh" : "polygons")};
        remark.key = remark.place.region = region.path;
        remark.place.offset = read_.text ? std::optional{region.offset} : std::nullopt;
        read_.findings.push_back(finding_of("unbaked", std::move(remark)));
    }

    void add_notes() const {
        const auto note = [&](std::size_t count, std::string_view one, std::string_view many, std::string_view rest) {
            if (count != 0) {
                read_.record.notes.push_back(say("{} {}", count_text(count, one, many), rest));
            }
        };

        note(disabled_, "region is", "regions are",
             origin_.version == Version::from_4_6
                 ? "disabled: no path uses such a one, but its edges still take their places on the grid"
                 : "disabled, and left out");
        note(tilted_, "region is", "regions are", "turned 90 degrees or more from upright, which Godot warns of");
    }

private:
    /// Among the resources of its file.
    static std::optional<std::uint32_t> number_of(const Region& region) {
        return region.is_bare()
                   ? std::nullopt
                   : std::optional{static_cast<std::uint32_t>(region.resource - region.holder->file->resources.data())};
    }

    [[nodiscard]] std::shared_ptr<const StoredMesh> stored_mesh(const Region& region) const {
        const File& file = *region.holder->file;
        const ValueId vertices = find_property(region.resource->properties, "vertices");
        const std::span<const double> numbers = file.numbers(vertices);
        const std::size_t size = region.is_2d() ? 2 : 3;
        if (vertices && (numbers.size() % size != 0 || file[vertices].kind != Value::Kind::numbers ||
                         !file[vertices].text.ends_with(fmt::format("Vector{}Array", size)))) {
            region.holder->refuse_value(
                vertices, FailureKind::bad_value,
                fmt::format("vertices is not a packed array with {} numbers for each vertex", size));
        }
        const auto stored = std::make_shared<StoredMesh>();
        if (region.holder != &library_.input()) {
            stored->file = region.holder->source;
            stored->name = region.holder->path_in_project;
        }
        stored->resource = number_of(region).value_or(UINT32_MAX);
        stored->vertices.reserve(numbers.size() / size);
        for (std::size_t at = 0; at < numbers.size(); at += size) {
            stored->vertices.push_back(to_vector({numbers[at], numbers[at + 1], size == 3 ? numbers[at + 2] : 0}));
        }
        return stored;
    }

    void add_vertices(const Region& region) {
        std::shared_ptr<const StoredMesh>& stored = meshes_[region.resource];
        if (!stored) {
            stored = stored_mesh(region);
        }
        require_room(mesh_, stored->vertices.size(), 0);
        origin_.regions.push_back({stored, region.world, static_cast<std::uint32_t>(mesh_.vertices.size()),
                                   region.is_chosen, region.is_enabled, region.costs});
        for (const Vector& own : stored->vertices) {
            mesh_.vertices.push_back(as_point(region.world(own)));
        }
    }

    void add_polygon(const Region& region, ValueId polygon, std::size_t first_vertex, bool& is_corrupt) {
        const File& file = *region.holder->file;
        std::span<const double> corners = file.numbers(polygon);
        if (file[polygon].kind != Value::Kind::numbers) {
            // Godot converts a plain array, whose numbers lie in a row as well.
            const std::vector<ValueId> items = file.items(polygon);
            if (file[polygon].kind != Value::Kind::list ||
                !std::ranges::all_of(items, [&](ValueId item) { return file[item].kind == Value::Kind::number; })) {
                region.holder->refuse_value(polygon, FailureKind::bad_value,
                                            "a polygon is not an array of the numbers of its vertices");
            }
            corners = std::span{file.all_numbers}.subspan(file[polygon].first, items.size());
        }
        require_room(mesh_, 0, corners.size() + 1);
        bool names_no_vertex = false;
        for (const double corner : corners) {
            const bool exists = corner >= 0 && corner < static_cast<double>(mesh_.vertices.size() - first_vertex);
            mesh_.corners.push_back(exists ? static_cast<std::uint32_t>(first_vertex + static_cast<std::size_t>(corner))
                                           : UINT32_MAX);
            names_no_vertex = names_no_vertex || !exists;
        }
        if (region.is_backwards) {
            std::reverse(mesh_.corners.end() - std::ssize(corners), mesh_.corners.end());
        }
        mesh_.end_polygon();
        PolygonState& state = mesh_.states.back();
        is_corrupt = is_corrupt || (names_no_vertex && state == PolygonState::bad_corner);
        if (state == PolygonState::ground && is_corrupt) {
            state = PolygonState::after_bad_corner;
        } else if (state == PolygonState::ground && !(region.is_chosen && region.is_enabled)) {
            state = PolygonState::set_aside;
        } else if (!region.is_chosen) {
            state = PolygonState::obstacle;
        }
    }

    void judge_outlines(const Region& region) {
        if (!region.is_2d() || !outlined_.insert(region.resource).second) {
            return;
        }
        const File& file = *region.holder->file;
        std::vector<std::vector<Point>> outlines;
        for (const ValueId outline : file.items(find_property(region.resource->properties, "outlines"))) {
            const std::span<const double> numbers = file.numbers(outline);
            std::vector<Point>& corners = outlines.emplace_back(numbers.size() / 2);
            for (std::size_t k = 0; k < corners.size(); ++k) {
                corners[k] = as_point(region.world(to_vector({numbers[2 * k], numbers[2 * k + 1]})));
            }
        }
        std::ranges::move(covered_holes(mesh_, mesh_.groups.size() - 1, outlines), std::back_inserter(read_.findings));
    }

    void judge_cells(const Region& region) {
        const File& file = *region.holder->file;
        if (!library_.project().is_found || file.is_godot_3 || !judged_.insert(region.resource).second) {
            return;
        }
        const MapSettings usual{.is_2d = region.is_2d()};
        for (const auto& [name, member] :
             {std::pair{"cell_size", &MapSettings::cell_size}, std::pair{"cell_height", &MapSettings::cell_height}}) {
            const ValueId value = find_property(region.resource->properties, name);
            const float baked = file.numbers(value).empty() ? usual.*member : to_float(file.numbers(value)[0]);
            if (baked < origin_.settings.*member && (!region.is_2d() || member == &MapSettings::cell_size)) {
                Remark remark{fmt::format("{} was baked with a {} of {}, and the project's map has {}",
                                          region.path.empty() ? "the mesh" : "the mesh of " + in_quotes(region.path),
                                          name, baked, origin_.settings.*member),
                              fmt::format("the map's is navigation/{}/default_{} in project.godot",
                                          region.is_2d() ? "2d" : "3d", name)};
                remark.key = region.path;
                remark.place.region = region.path;
                remark.place.mesh_file = mesh_.groups.back().mesh_file;
                remark.place.mesh_number = number_of(region);
                if (read_.text) {
                    remark.place.offset =
                        value && region.holder == &library_.input() ? file[value].offset : region.offset;
                }
                read_.findings.push_back(finding_of("cell-size", std::move(remark)));
                return;
            }
        }
    }

    const Library& library_;
    PolygonFile& read_;
    PolygonMesh& mesh_;
    Origin& origin_;
    std::map<const Resource*, std::string> places_;
    std::map<const Resource*, std::shared_ptr<const StoredMesh>> meshes_;
    std::set<const Resource*> judged_;
    std::set<const Resource*> outlined_;

    std::size_t disabled_ = 0;
    std::size_t tilted_ = 0;
};

/// Instances multiply, so the whole is measured before any of it is made.
void make_room_for(std::span<const Region> regions, PolygonMesh& mesh) {
    struct Size {
        std::size_t vertices = 0;
        std::size_t polygons = 0;
        std::size_t corners = 0;
        std::size_t properties = 0;
    };
    std::map<const Resource*, Size> sizes;
    Size whole;
    for (const Region& region : regions) {
        const auto [known, is_new] = sizes.try_emplace(region.resource);
        Size& size = known->second;
        if (const File& file = *region.holder->file; is_new) {
            const std::vector<Property>& properties = region.resource->properties;
            size.properties = properties.size();
            size.vertices = file.numbers(find_property(properties, "vertices")).size() / (region.is_2d() ? 2 : 3);
            for (const ValueId polygon : file.items(find_property(properties, "polygons"))) {
                ++size.polygons;
                size.corners += file[polygon].count + file[polygon].end - polygon.index() - 1;
            }
        }
        whole = {whole.vertices + size.vertices, whole.polygons + size.polygons, whole.corners + size.corners,
                 whole.properties + size.properties};
        // Each region goes through its resource's properties.
        require_room(mesh, whole.vertices + whole.properties, whole.polygons + whole.corners);
    }
    reserve_polygons(mesh, whole.vertices, whole.polygons, whole.corners);
    mesh.groups.reserve(regions.size());
}

std::string grid_note(const Project& project, const Origin& origin, bool is_given) {
    const std::string note = fmt::format("joined as Godot {} does, on a grid of {}, with {}",
                                         origin.version == Version::from_4_6 ? "4.6" : "4.0 to 4.4",
                                         Grid{origin.settings, origin.version}.cell(),
                                         !project.is_found ? "its default settings" : "the settings of project.godot");
    const bool may_be_older =
        origin.version == Version::from_4_6 && !is_given && (!project.is_found || origin.is_godot_3);
    return note + (may_be_older ? "; for an older Godot, give --engine godot-4.4" : "");
}

} // namespace

Document read_file(const ReadJob& job) {
    return read_placed(job.source(), job.options, {});
}

Document read_placed(const Source& source, const ImportOptions& options,
                     const std::optional<Surroundings>& given_place) {
    require_sound(options.placement.or_defaults());
    refuse_foreign_formats(source);
    std::vector<std::filesystem::path> tried;
    Library library{source, tried, options.project_indexes};
    Navigation navigation = find_navigation(library, options);
    Project project = library.project();
    if (given_place) {
        navigation.regions.front().world = given_place->world;
        (given_place->settings.is_2d ? project.map_2d : project.map_3d) = given_place->settings;
    }
    const bool is_2d = navigation.regions.front().is_2d();
    const std::optional<Version> given = version_of(options.engine);
    const bool is_forced = options.engine == &forced_newest_profile();
    PolygonFile read{{.engine = is_forced ? options.engine : &profile_of(given.value_or(project.version)),
                      .lists_clockwise = true,
                      .placement = options.placement.or_defaults(is_2d ? Axes::plane_y_down : Axes::space)},
                     {std::move(navigation.notes), {}},
                     library.input().file->text};
    const auto origin = std::make_shared<Origin>();
    origin->version = given.value_or(project.version);
    origin->project_version = project.version;
    origin->settings = is_2d ? project.map_2d : project.map_3d;
    const File& input = *library.input().file;
    origin->extension = input.main_resource ? (input.text ? ".tres" : ".res") : input.text ? ".tscn" : ".scn";
    origin->links = std::move(navigation.links);

    // Of those that were chosen, the first that has been baked.
    const Region& first = *std::ranges::max_element(navigation.regions, {}, [](const Region& region) {
        return std::pair{region.is_chosen, region.has_polygons()};
    });
    keep_bake_settings(first, *origin);
    read.mesh.bake = bake_settings_of(first, read.mesh.placement.scale);
    read.mesh.tile_names = std::move(navigation.tile_names);
    make_room_for(navigation.regions, read.mesh);
    origin->regions.reserve(navigation.regions.size());
    RegionReader reader{library, read, *origin};
    for (const Region& region : navigation.regions) {
        reader.add(region);
    }
    std::ranges::for_each(navigation.bare_regions, [&](const Region& region) { reader.report_unbaked(region); });
    navigation.regions = std::vector<Region>{};
    reader.add_notes();
    read.record.notes.insert(read.record.notes.begin(), grid_note(project, *origin, given.has_value()));
    read.markers = std::move(navigation.markers);
    for (Marker& marker : read.markers) {
        marker.at = to_mesh_units(read.mesh.placement, marker.at);
    }
    join_polygons(read.mesh, *origin);
    std::ranges::move(attach_links(read.mesh, *origin), std::back_inserter(read.findings));
    read.mesh.engine_data = origin;
    Document document = document_of(std::move(read), Format::godot);
    // A resource gets its layers from the region that loads it.
    if (!input.main_resource) {
        document.layering = {1, project.layer_names[is_2d ? 0 : 1]};
    }
    return document;
}

std::vector<std::filesystem::path> companions(const Source& source, const SharedIndexes& indexes) {
    std::vector<std::filesystem::path> tried;
    // What was tried before a failure is still worth watching.
    static_cast<void>(guarded([&] {
        Library library{source, tried, indexes};
        return find_navigation(library, {}).regions.size();
    }));
    return tried;
}

} // namespace navcheck::godot
