#include "formats/godot/target.hpp"
#include "base/text.hpp"
#include "formats/godot/godot.hpp"
#include "formats/godot/project.hpp"
#include "formats/godot/text_values.hpp"
#include "geometry/plane.hpp"
#include "navmesh/placement.hpp"

namespace navcheck::godot {

namespace {

/// So that Godot's next bake is for the same agent.
std::string settings_text(const Bake& bake, double scale) {
    const auto text = [&](double length) { return exact_text(to_float(length / scale)); };
    return fmt::format("cell_size = {0}\ncell_height = {0}\nagent_height = {1}\nagent_radius = {2}\n"
                       "agent_max_climb = {3}\nagent_max_slope = {4}\n",
                       text(bake.cell_size), text(bake.agent.height_or_default()), text(bake.agent.radius_or_default()),
                       text(bake.agent.step_or_default()), exact_text(to_float(bake.agent.slope_or_default())));
}

} // namespace

Target::Target(const Document& document, const ImportOptions& options, Kind kind)
    : placement_(options.placement.or_defaults()), grid_({}, Version::from_4_6) {
    require_sound(options.placement.or_defaults());
    const PolygonMesh* const source =
        document.format == Format::godot && document.polygons && origin_of(*document.polygons) != nullptr
            ? document.polygons.get()
            : nullptr;
    if (source == nullptr) {
        const Project project{options.project_folder};
        origin_.version = project.version;
        origin_.settings = project.map_3d;
        // Godot 3 and 4 both load the older spelling.
        origin_.is_godot_3 = true;
        if (const std::optional<ImportRecord>& record = document.import_record; record && record->generation) {
            origin_.bake_settings = settings_text(*record->generation, placement_.scale);
        }
    } else {
        placement_ = source->placement;
        origin_ = *origin_of(*source);
    }
    origin_.version = version_of(options.engine).value_or(origin_.version);
    // Godot's y is up, whatever an export's was.
    placement_.up = source == nullptr ? UpAxis::y : placement_.up;
    grid_ = {origin_.settings, origin_.version};
    const std::optional<std::size_t> only = kind == Kind::resource ? origin_.only_chosen() : std::nullopt;
    const PlacedRegion* const own = only ? &origin_.regions[*only] : nullptr;
    own_space_ = own != nullptr ? own->world : Transform{};
    if (!is_finite(undo(in_doubles(own_space_), {}))) {
        refuse(FailureKind::unsupported,
               "the region's transform flattens it, so it has no space of its own to write in");
    }

    const std::size_t count = source == nullptr ? 0
                              : own != nullptr  ? own->mesh->vertices.size()
                                                : source->vertices.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Point& world = source->vertices[(own != nullptr ? own->first_vertex : 0) + index];
        if (const Point at = to_mesh_units(placement_, world); length(at) < 2.0 * largest_max_coord) {
            originals_.try_emplace({static_cast<std::int32_t>(std::lround(at.x)),
                                    static_cast<std::int32_t>(std::lround(at.y)), static_cast<float>(at.z)},
                                   Original{own != nullptr ? own->mesh->vertices[index] : to_vector(world), at});
        }
    }
    drop_originals_that_fold(document.mesh);
}

/// The ground is sound in whole units, and a thin face of it need not be in the source's floats.
void Target::drop_originals_that_fold(const GroundMesh& mesh) {
    constexpr std::size_t most_rounds = 8;
    for (std::size_t round = 0, before = 0; originals_.size() != before && round < most_rounds; ++round) {
        before = originals_.size();
        for (const FaceId face : mesh.face_ids()) {
            const Triangle corners = mesh.triangle(face);
            const auto at = [&](std::size_t k) {
                const auto original = originals_.find(place_key(corners[k]));
                return from_above(original == originals_.end() ? to_point(corners[k]) : original->second.in_mesh);
            };
            if (-4 * leftward(at(1) - at(0), at(2) - at(0)) < -static_cast<double>(cross(corners))) {
                std::ranges::for_each(corners, [&](const Vertex& corner) { originals_.erase(place_key(corner)); });
            }
        }
    }
}

Vector Target::stored(const Vertex& vertex) const {
    const auto original = originals_.find(place_key(vertex));
    return original != originals_.end()
               ? original->second.stored
               : to_vector(undo(in_doubles(own_space_), to_source_units(placement_, to_point(vertex))));
}

std::array<PointKey, 2> Target::keys(const Vertex& vertex) const {
    const Vector own = stored(vertex);
    return {grid_.key(own_space_(own)), grid_.key(own)};
}

} // namespace navcheck::godot
