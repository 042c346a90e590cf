#include <navcheck/import.hpp>

#include <navcheck/links.hpp>

#include "ingest/src/level.hpp"
#include "ingest/src/placement.hpp"
#include "navmesh/src/left_behind.hpp"
#include "navmesh/src/text.hpp"

#include <bit>
#include <tuple>

namespace navcheck {
namespace {

using PlaceKey = std::tuple<std::int32_t, std::int32_t, float>;

PlaceKey key_of(const Vertex& at) {
    return {at.x, at.y, at.z};
}

void note_lost_topology(const GroundMesh& mesh, std::vector<std::string>& notes) {
    const Links links{mesh};
    std::size_t steps = 0;
    std::vector<std::pair<PlaceKey, PlaceKey>> external;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const HalfEdgeId twin = links.twin(edge);
        if (!twin) {
            external.emplace_back(key_of(mesh.corner(edge)), key_of(mesh.corner(next(edge))));
        } else if (twin < edge &&
                   (mesh.corner(edge) != mesh.corner(next(twin)) || mesh.corner(next(edge)) != mesh.corner(twin))) {
            ++steps;
        }
    }
    std::ranges::sort(external);
    const auto seams = static_cast<std::size_t>(std::ranges::count_if(external, [&](const auto& edge) {
        return edge.first < edge.second && std::ranges::binary_search(external, std::pair{edge.second, edge.first});
    }));
    if (steps != 0) {
        notes.push_back(
            fmt::format("OBJ cannot hold steps: {} will be unconnected; `fix --join --max-step` joins them again",
                        count_text(steps, "edge")));
    }
    if (seams != 0) {
        notes.push_back(fmt::format("OBJ cannot hold seams: {} will be connected when it is read back",
                                    count_text(seams, "unconnected edge")));
    }
}

class ObjWriter {
public:
    ObjWriter(const GroundMesh& mesh, const Placement& placement) : mesh_(mesh), placement_(placement) {}

    std::string write() {
        std::ranges::for_each(mesh_.vertices(), [&](const Vertex& vertex) { write_vertex(vertex); });
        std::optional<std::int32_t> material;
        for (const FaceId face : mesh_.face_ids()) {
            const auto [a, b, c] = half_edges(face);
            const std::array corners{number_of(a), number_of(is_clockwise_as_listed(placement_) ? b : c),
                                     number_of(is_clockwise_as_listed(placement_) ? c : b)};
            if (const std::optional<std::int32_t> type = mesh_.attribute(face, FaceAttribute::surface_type);
                type != material) {
                material = type;
                faces_ += type ? fmt::format("usemtl {}{}\n", surface_material_prefix, *type) : "usemtl (null)\n";
            }
            faces_ += fmt::format("f {} {} {}\n", corners[0], corners[1], corners[2]);
        }
        return std::move(vertices_ += faces_);
    }

private:
    void write_vertex(const Vertex& vertex) {
        const Point at = to_source_units(placement_, to_point(vertex));
        if (!is_finite(at)) {
            refuse(FailureKind::unsupported, "OBJ cannot hold the vertex at {}, which is not finite",
                   point_text(vertex));
        }
        vertices_ += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        ++written_;
    }

    /// A corner with a height of its own needs a vertex of its own.
    std::size_t number_of(HalfEdgeId edge) {
        if (!mesh_.contains(mesh_.start(edge))) {
            refuse(FailureKind::unsupported, "OBJ cannot hold face {}, which names a vertex that does not exist",
                   face_of(edge).index());
        }
        const Vertex corner = mesh_.corner(edge);
        if (corner == mesh_.vertex(mesh_.start(edge))) {
            return std::size_t{mesh_.start(edge).index()} + 1;
        }
        const auto [found, is_new] =
            raised_.try_emplace({mesh_.start(edge), std::bit_cast<std::uint32_t>(corner.z)}, written_ + 1);
        if (is_new) {
            write_vertex(corner);
        }
        return found->second;
    }

    const GroundMesh& mesh_;
    const Placement& placement_;
    std::string vertices_;
    std::string faces_;
    std::size_t written_ = 0;
    std::map<std::pair<VertexId, std::uint32_t>, std::size_t> raised_;
};

} // namespace

Result<Encoded> write_obj(const Document& document, const Placement& placement) {
    return guarded([&] {
        require_sound(placement);
        refuse_oversized_numbers(document);
        Encoded encoded{ObjWriter{document.mesh, placement}.write(), all_but_geometry_left_behind(document, "OBJ")};
        note_lost_topology(document.mesh, encoded.notes);
        return encoded;
    });
}

} // namespace navcheck
