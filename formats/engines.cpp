// The table of engines, and the steps that go through it.

#include "formats/engines.hpp"
#include "formats/detour/detour.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/godot/godot.hpp"
#include "formats/polyanya/polyanya.hpp"
#include "formats/table.hpp"
#include "formats/unity/unity.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/topology.hpp"

#include <algorithm>
#include <array>

namespace navcheck {

std::span<const EngineProfile* const> engine_profiles() {
    static const std::array profiles{&pathengine_profile(),
                                     &detour_profile(),
                                     &polyanya_profile(),
                                     &godot::profile_of(godot::Version::from_4_6),
                                     &godot::forced_newest_profile(),
                                     &godot::profile_of(godot::Version::before_4_6),
                                     &web_profile(),
                                     &unity::profile()};
    return profiles;
}

namespace {

std::vector<Rule> rules_of_all_engines() {
    std::vector<Rule> rules;
    for (const EngineProfile* const engine : engine_profiles()) {
        std::ranges::copy_if(engine->rules, std::back_inserter(rules), [&](const Rule& rule) {
            return std::ranges::find(rules, rule.name, &Rule::name) == rules.end();
        });
    }
    // Those for ground keep the order in which they run.
    std::ranges::stable_sort(rules, {}, [](const Rule& rule) {
        return !rule.judges_polygons ? 0 : rule.severity == Severity::error ? 1 : 2;
    });
    return rules;
}

/// The faces of a ground mesh, with the connections that it declares.
PolygonMesh polygons_of_faces(const Level& level, const Placement& placement) {
    const Document& document = level.ground();
    require_sound(placement);
    const GroundMesh& ground = document.mesh;
    PolygonMesh mesh{.lists_clockwise = !placement.mirror, .placement = placement, .groups = {{}}};
    mesh.placement.flip = false;
    for (const FaceId face : ground.face_ids()) {
        for (const HalfEdgeId corner : half_edges(face)) {
            const bool exists = ground.contains(ground.start(corner));
            mesh.corners.push_back(exists ? static_cast<std::uint32_t>(mesh.vertices.size()) : UINT32_MAX);
            if (exists) {
                mesh.vertices.push_back(to_source_units(placement, to_point(ground.corner(corner))));
            }
        }
        mesh.end_polygon();
        if (const std::optional<std::uint64_t> offset = offset_of(document, face);
            offset && mesh.offsets.size() == face.index()) {
            mesh.offsets.push_back(*offset);
        }
    }
    const Links& links = level.twins();
    std::ranges::transform(links.twins(), mesh.twins.begin(),
                           [](HalfEdgeId twin) { return PolygonEdgeId{twin.index()}; });
    for (const UnpairedConnection& connection : links.unpaired()) {
        using enum UnpairedConnection::Cause;
        if (connection.cause != broken_face && connection.cause != same_way &&
            mesh.is_ground(PolygonId{face_of(connection.edge).index()})) {
            mesh.bad_neighbours.push_back({PolygonEdgeId{connection.edge.index()},
                                           signed_index(ground.connection(connection.edge)),
                                           connection.cause == no_target ? BadNeighbour::Cause::missing
                                           : connection.cause == no_edge ? BadNeighbour::Cause::no_shared_edge
                                                                         : BadNeighbour::Cause::not_mutual});
        }
    }
    return mesh;
}

} // namespace

std::span<const Rule> built_in_rules() {
    static const std::vector<Rule> rules = rules_of_all_engines();
    return rules;
}

const EngineProfile* engine_named(std::string_view name) {
    const auto found = std::ranges::find(engine_profiles(), name, &EngineProfile::name);
    return found != engine_profiles().end() ? *found : nullptr;
}

const EngineProfile& engine_of(Format format) {
    return row_of(format).engine != nullptr ? row_of(format).engine() : pathengine_profile();
}

SharedLevel as_joined_by(const EngineProfile& engine, SharedLevel level, const ImportOptions& options) {
    const PolygonMesh* const own = level->file().polygons.get();
    const auto join = engine.code != nullptr ? engine.code->join : nullptr;
    if (!engine.judges_polygons ||
        (own != nullptr && own->engine == &engine && (join == nullptr || own->engine_data))) {
        return level;
    }
    auto mesh = std::make_shared<PolygonMesh>(
        own != nullptr ? *own : polygons_of_faces(*level, options.placement.or_defaults()));
    mesh->engine = &engine;
    if (join != nullptr) {
        join(*mesh, options);
    }
    Document file = level->file();
    file.polygons = std::move(mesh);
    if (own == nullptr) {
        return std::make_shared<Level>(Ground{std::move(file), level->twins()});
    }
    if (join != nullptr) {
        // Its ground was made from the old joins.
        file.mesh = {};
    }
    return level_of(std::move(file));
}

SharedLevel with_joins_mended(SharedLevel level, std::vector<Change>& changes) {
    const Document& given = level->file();
    const detail::EngineCode* const code = engine_of(given.format).code;
    std::optional<MendedPolygons> mended =
        given.polygons && code != nullptr && code->mend != nullptr ? code->mend(*given.polygons) : std::nullopt;
    if (!mended) {
        return level;
    }
    locate_all(given, mended->changes);
    std::ranges::move(mended->changes, std::back_inserter(changes));
    Document file = given;
    file.polygons = std::make_shared<PolygonMesh>(std::move(mended->mesh));
    file.mesh = {};
    return level_of(std::move(file));
}

} // namespace navcheck
