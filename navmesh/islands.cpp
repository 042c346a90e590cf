#include "navmesh/islands.hpp"
#include "base/disjoint_sets.hpp"

#include <navcheck/face_graph.hpp>

#include <boost/graph/breadth_first_search.hpp>

namespace navcheck {
namespace {

/// Boost's connected_components searches depth first, and its stack would outweigh the mesh.
Islands paired_components(const Links& links) {
    const FaceGraph graph{links};
    Islands islands{std::vector<std::uint32_t>(num_vertices(graph))};
    struct Labeller : boost::default_bfs_visitor {
        Islands* islands;
        void discover_vertex(FaceId face, const FaceGraph& /*graph*/) const {
            islands->of_face[face.index()] = islands->count;
        }
    };
    const boost::two_bit_color_map<FaceIndexMap> colours{num_vertices(graph)};
    boost::queue<FaceId> queue;
    for (const FaceId face : IdRange<FaceId>{num_vertices(graph)}) {
        if (get(colours, face) == boost::two_bit_white) {
            boost::breadth_first_visit(graph, face, queue, Labeller{{}, &islands}, colours);
            ++islands.count;
        }
    }
    return islands;
}

} // namespace

Islands find_islands(const GroundMesh& mesh, const Links& links) {
    Islands islands = paired_components(links);
    if (links.unpaired().empty()) {
        return islands;
    }
    DisjointSets joined{islands.count};
    for (const UnpairedConnection& connection : links.unpaired()) {
        if (const FaceId target = mesh.connection(connection.edge); mesh.contains(target)) {
            joined.unite(islands.of_face[face_of(connection.edge).index()], islands.of_face[target.index()]);
        }
    }
    std::vector<std::uint32_t> numbers(islands.count);
    islands.count = 0;
    for (std::uint32_t part = 0; part < numbers.size(); ++part) {
        numbers[part] = joined.is_root(part) ? islands.count++ : numbers[joined.find(part)];
    }
    for (std::uint32_t& island : islands.of_face) {
        island = numbers[island];
    }
    return islands;
}

} // namespace navcheck
