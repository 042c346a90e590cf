// Every way to make a level.

#include "api/c/handles.hpp"
#include "api/hand_over.hpp"
#include "api/job.hpp"
#include "base/platform.hpp"
#include "formats/engines.hpp"
#include "navmesh/face_search.hpp"

#include <navcheck/diff.hpp>
#include <navcheck/import.hpp>

#include <algorithm>
#include <cmath>

using namespace navcheck;
using namespace navcheck::c;

namespace {

/// `make` takes the settings, which it may change, and returns an outcome or refuses.
template <class Make>
navcheck_level* new_level(const navcheck_options* options, Make make) noexcept {
    try {
        auto level = std::make_unique<navcheck_level>();
        level->settings = or_defaults(options).settings;
        if (Result<Outcome> made = guarded([&] { return make(level->settings); })) {
            level->outcome = std::move(*made);
            ask_for_ground(level->outcome);
        } else {
            level->outcome.add_failure(made.failure());
        }
        fill_in(*level);
        return level.release();
    } catch (...) {
        return nullptr;
    }
}

const Outcome& outcome_of(const navcheck_level* level) {
    static const Outcome none = run(Failure{FailureKind::bad_value, "the level is NULL"});
    return level != nullptr ? level->outcome : none;
}

navcheck_level* doing_again(const navcheck_level* level, const navcheck_options* options, std::optional<Task> task) {
    return new_level(options, [&](RunSettings& settings) {
        settings.task = task.value_or(settings.task);
        if (task == Task::route && settings.routes.empty() && settings.goals.empty()) {
            refuse(FailureKind::bad_value, "there is no route to answer: set start and goal, or add a route");
        }
        return run_again(outcome_of(level), settings);
    });
}

Source with_companions(Source source, const navcheck_options* options) {
    for (const auto& [name, bytes] : or_defaults(options).companions) {
        source = source.with_companion(path_from_text(name), bytes);
    }
    return source;
}

GroundMesh mesh_from(const navcheck_mesh_input& input) {
    GroundMesh mesh;
    mesh.reserve(input.vertex_count, input.face_count);
    for (const navcheck_vertex& vertex : std::span{input.vertices, input.vertex_count}) {
        mesh.add_vertex({vertex.x, vertex.y, vertex.z});
    }
    for (const FaceId face : IdRange<FaceId>{input.face_count}) {
        for (const HalfEdgeId edge : half_edges(mesh.add_face({}))) {
            mesh.set_start(edge, VertexId{input.corners[edge.index()]});
            mesh.set_connection(edge,
                                input.connections != nullptr ? FaceId{input.connections[edge.index()]} : FaceId{});
            if (input.corner_heights != nullptr && !std::isnan(input.corner_heights[edge.index()])) {
                mesh.set_corner_height(edge, input.corner_heights[edge.index()]);
            }
        }
        for (const FaceAttribute attribute : face_attributes) {
            const std::int32_t* const values = input.attributes[static_cast<std::size_t>(attribute)];
            if (values != nullptr && values[face.index()] != input.absent) {
                mesh.set_attribute(face, attribute, values[face.index()]);
            }
        }
    }
    return mesh;
}

std::vector<Link> links_on(const GroundMesh& mesh, std::span<const navcheck_link> links) {
    std::vector<Point> ends;
    for (const navcheck_link& link : links) {
        ends.insert(ends.end(), {point_at(link.from), point_at(link.to)});
    }
    if (!std::ranges::all_of(ends, [](const Point& end) { return std::isfinite(end.x + end.y + end.z); })) {
        refuse(FailureKind::bad_value, "an end of a link is not finite");
    }
    const std::vector<FaceId> faces = nearest_faces(mesh, ends);
    for (std::size_t index = 0; index < ends.size(); ++index) {
        if (!faces[index]) {
            refuse(FailureKind::bad_value, "link {} has an end at {}, and no face lies over or under that", index / 2,
                   ends[index]);
        }
        ends[index].z = height_at(mesh.triangle(faces[index]), ends[index]);
    }
    std::vector<Link> placed;
    for (std::size_t from = 0; from < ends.size(); from += 2) {
        placed.push_back({{faces[from], ends[from]}, {faces[from + 1], ends[from + 1]}});
    }
    return placed;
}

template <class Real>
Polygons polygons_from(const Real* positions, std::size_t position_count, const std::uint32_t* indices,
                       std::size_t index_count) {
    require_given((positions != nullptr || position_count == 0) && (indices != nullptr || index_count == 0) &&
                  std::max(position_count, index_count / 3) <= max_mesh_elements);
    Polygons polygons{.indices = {indices, indices + index_count}};
    for (std::size_t at = 0; at < 3 * position_count; at += 3) {
        polygons.positions.push_back({positions[at], positions[at + 1], positions[at + 2]});
    }
    return polygons;
}

/// Each type becomes a material that is given that type.
void add_surface_types(std::span<const std::int32_t> types, Polygons& polygons, ImportOptions& options) {
    std::map<std::int32_t, std::int32_t> materials;
    for (const std::int32_t type : types) {
        const auto [material, is_new] = materials.try_emplace(type, static_cast<std::int32_t>(materials.size()));
        if (is_new) {
            options.surfaces.emplace(polygons.material_names.emplace_back(fmt::format("surfaceType_{}", type)), type);
        }
        polygons.materials.push_back(material->second);
    }
}

} // namespace

Outcome c::loaded_outcome(const navcheck_level& level, std::optional<Format> to) {
    if (level.outcome.document() == nullptr || !level.outcome.refusals.empty() || is_patched(level.outcome) ||
        (level.outcome.mesh().face_count() != 0 &&
         (level.settings.task != Task::check || !to || fitting_code(engine_of(*to)) == nullptr))) {
        return level.outcome;
    }
    RunSettings settings = level.settings;
    settings.task = Task::load;
    settings.to = to;
    settings.level.reset();
    return run_again(level.outcome, settings);
}

navcheck_level* navcheck_load_file(const char* path, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given(path != nullptr);
        const Result<Source> source = Source::from_file(path_from_text(path), settings.max_size);
        return source ? run(with_companions(*source, options), settings)
                      : run(source.failure(), settings, path_text(path_from_text(path)));
    });
}

navcheck_level* navcheck_load_bytes(const void* bytes, size_t size, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given((bytes != nullptr || size == 0) && size <= settings.max_size);
        // A copy, so that a later repair can still give lines.
        return run(with_companions(Source::from_string(size == 0 ? std::string{}
                                                                 : std::string{static_cast<const char*>(bytes), size}),
                                   options),
                   settings);
    });
}

navcheck_level* navcheck_load_tiles(const char* const* paths, size_t count, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given(paths != nullptr && count != 0);
        std::vector<Source> tiles;
        for (const char* const path : std::span{paths, count}) {
            require_given(path != nullptr);
            const Result<Source> tile = Source::from_file(path_from_text(path), settings.max_size);
            if (!tile) {
                refuse(tile.failure().kind, "{}: {}", path, tile.failure().message);
            }
            tiles.push_back(*tile);
        }
        return run(tiles, settings, paths[0]);
    });
}

navcheck_level* navcheck_load_mesh(const navcheck_mesh_input* mesh, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given(mesh != nullptr);
        if (mesh->size != sizeof(navcheck_mesh_input)) {
            refuse(FailureKind::bad_value, "the size of the navcheck_mesh_input is {}, and this navcheck knows {}",
                   mesh->size, sizeof *mesh);
        }
        require_given((mesh->vertices != nullptr || mesh->vertex_count == 0) &&
                      (mesh->corners != nullptr || mesh->face_count == 0) &&
                      (mesh->links != nullptr || mesh->link_count == 0) &&
                      std::max({mesh->vertex_count, mesh->face_count, mesh->link_count}) <= max_mesh_elements);
        Document document{mesh_from(*mesh)};
        document.links = links_on(document.mesh, {mesh->links, mesh->link_count});
        return run(std::move(document), settings);
    });
}

navcheck_level* navcheck_load_arrays(const navcheck_vertex* vertices, size_t vertex_count, const uint32_t* corners,
                                     const uint32_t* connections, size_t face_count, const navcheck_options* options) {
    const navcheck_mesh_input mesh{sizeof mesh, vertices, vertex_count, corners, connections, nullptr, face_count,
                                   {},          0,        nullptr,      0};
    return navcheck_load_mesh(&mesh, options);
}

navcheck_level* navcheck_import_triangles(const float* positions, size_t position_count, const uint32_t* indices,
                                          size_t triangle_count, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given(triangle_count <= max_mesh_elements);
        return run(
            import_polygons(polygons_from(positions, position_count, indices, 3 * triangle_count), settings.import),
            settings);
    });
}

navcheck_level* navcheck_import_polygons(const double* positions, size_t position_count, const uint32_t* indices,
                                         size_t index_count, const uint32_t* sizes, const int32_t* surface_types,
                                         size_t polygon_count, const navcheck_options* options) {
    return new_level(options, [&](const RunSettings& settings) {
        require_given(polygon_count <= max_mesh_elements);
        Polygons polygons = polygons_from(positions, position_count, indices, index_count);
        polygons.sizes.assign(sizes, sizes != nullptr ? sizes + polygon_count : sizes);
        ImportOptions import = settings.import;
        add_surface_types({surface_types, surface_types != nullptr ? polygon_count : 0}, polygons, import);
        return run(import_polygons(std::move(polygons), import), settings);
    });
}

navcheck_level* navcheck_check(const navcheck_level* level, const navcheck_options* options) {
    return doing_again(level, options, std::nullopt);
}

navcheck_level* navcheck_repair(const navcheck_level* level, const navcheck_options* options) {
    return doing_again(level, options, Task::repair);
}

navcheck_level* navcheck_answer_routes(const navcheck_level* level, const navcheck_options* options) {
    return doing_again(level, options, Task::route);
}

navcheck_level* navcheck_diff(const navcheck_level* older, const navcheck_level* newer,
                              const navcheck_options* options) {
    return new_level(options,
                     [&](const RunSettings& settings) { return diff(outcome_of(older), outcome_of(newer), settings); });
}

void navcheck_level_free(navcheck_level* level) {
    delete level;
}
