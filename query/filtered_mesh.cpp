#include "base/disjoint_sets.hpp"
#include "navmesh/topology.hpp"
#include "query/barriers.hpp"
#include "query/stand_link.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck {

struct FilteredMesh::Data {
    void take_faces(const Barriers& barriers) {
        const HalfEdgeMesh& given = barriers.mesh();
        faces.resize(given.face_count());
        for (const FaceId source : given.face_ids()) {
            if (barriers.on(source) == Bar::none) {
                faces[source.index()] = FaceId{sources.size()};
                sources.push_back(source);
            }
        }
        twins.resize(3 * sources.size());
        for (const HalfEdgeId edge : IdRange<HalfEdgeId>{twins.size()}) {
            if (const HalfEdgeId old = source_edge(edge), twin = given.twin(old); twin && barriers.is_open(old)) {
                twins[edge.index()] = half_edge(faces[face_of(twin).index()], edge_number(twin));
            }
        }
    }

    /// A vertex at which the ground now falls into several fans becomes one for each.
    void make_mesh(const HalfEdgeMesh& given) {
        DisjointSets fans{twins.size()};
        for (const HalfEdgeId edge : IdRange<HalfEdgeId>{twins.size()}) {
            if (twins[edge.index()]) {
                fans.unite(edge.index(), next(twins[edge.index()]).index());
            }
        }
        GroundMesh& made = mesh.emplace();
        for (const FaceId source : sources) {
            const FaceId face = made.add_face({});
            copy_attributes(given, source, made, face);
            for (const HalfEdgeId edge : half_edges(face)) {
                if (fans.is_root(edge.index())) {
                    made.set_start(edge, made.add_vertex(given.vertex(given.start(source_edge(edge)))));
                    vertex_edges.push_back(edge);
                }
                made.set_start(edge, made.start(HalfEdgeId{fans.find(edge.index())}));
                made.set_corner_height(edge, given.corner_height(source_edge(edge)));
                if (const HalfEdgeId twin = twins[edge.index()]; !twin) {
                    vertex_edges[made.start(edge).index()] = edge;
                } else if (twin < edge) {
                    made.set_connection(edge, face_of(twin));
                }
            }
        }
    }

    [[nodiscard]] HalfEdgeId source_edge(HalfEdgeId edge) const {
        return half_edge(sources[face_of(edge).index()], edge_number(edge));
    }

    /// Nothing if no ground is barred, and then the four arrays are empty.
    std::optional<GroundMesh> mesh;
    std::vector<HalfEdgeId> twins;
    std::vector<HalfEdgeId> vertex_edges;
    std::vector<FaceId> sources;
    /// For each face of the given mesh.
    std::vector<FaceId> faces;
    std::vector<Link> links;
};

FilteredMesh::FilteredMesh(const HalfEdgeMesh& given, std::span<const Link> links, const Filter& filter)
    : mesh_(given) {
    const auto data = std::make_shared<Data>();
    data_ = data;
    const Barriers barriers{given, filter};
    if (barriers.bars_ground()) {
        data->take_faces(barriers);
        data->make_mesh(given);
        mesh_ = detail::MeshAccess::view(*data->mesh, data->twins, data->vertex_edges);
    }
    std::optional<GroundIndex> ground;
    for (Link link : links) {
        const bool is_placed = link.from.face && link.to.face;
        if ((is_placed || stand_link(ground ? *ground : ground.emplace(given), link, default_reach)) &&
            barriers.is_open(link)) {
            link.from.face = face_for(link.from.face);
            link.to.face = face_for(link.to.face);
            data->links.push_back(std::move(link));
        }
    }
}

std::span<const Link> FilteredMesh::links() const {
    return data_->links;
}

const GroundMesh* FilteredMesh::own_mesh() const {
    return data_->mesh ? &*data_->mesh : nullptr;
}

FaceId FilteredMesh::source_of(FaceId face) const {
    return data_->mesh ? data_->sources[face.index()] : face;
}

FaceId FilteredMesh::face_for(FaceId source) const {
    return data_->mesh ? data_->faces[source.index()] : source;
}

} // namespace navcheck
