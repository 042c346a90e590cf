#include "engines/stages.hpp"
#include "godot/origin.hpp"
#include "godot/project.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/places.hpp"
#include "navmesh/topology.hpp"

namespace navcheck {
namespace {

/// The faces of a ground mesh, with the connections that it declares.
PolygonMesh polygons_of_faces(const Document& document, const Placement& placement) {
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
    const Links links{ground};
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

void judge_by(Engine engine, Document& document, const ImportOptions& options) {
    const bool has_own_polygons = document.polygons != nullptr;
    if (is_engine_format(document.format) && document.polygons->engine == engine) {
        return;
    }
    auto mesh = std::make_shared<PolygonMesh>(
        has_own_polygons ? *document.polygons : polygons_of_faces(document, options.placement.or_defaults()));
    mesh->engine = engine;
    if (is_godot(engine)) {
        const godot::Project project{options.godot_folder};
        auto origin = mesh->godot ? std::make_shared<detail::GodotOrigin>(*mesh->godot)
                                  : std::make_shared<detail::GodotOrigin>(detail::GodotOrigin{
                                        mesh->placement.axes == Axes::space ? project.map_3d : project.map_2d});
        godot::join_polygons(*mesh, *origin);
        mesh->godot = std::move(origin);
        if (has_own_polygons) {
            document.mesh = {};
        }
    }
    document.polygons = std::move(mesh);
}

} // namespace navcheck
