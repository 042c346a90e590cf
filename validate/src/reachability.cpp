#include "reachability.hpp"

#include "navmesh/face_search.hpp"
#include "navmesh/section_parts.hpp"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace navcheck {
namespace {

using IslandLink = std::pair<std::size_t, std::size_t>;

/// A face of the right island for each end of each connection: by its cell or, where that is not known, by its place.
std::vector<FaceId> faces_at_ends(const Document& document, const Links& links) {
    std::vector<Position> ends;
    for (const OffMeshConnection& connection : off_mesh_connections(document)) {
        ends.insert(ends.end(), {connection.from, connection.to});
    }
    if (ends.empty()) {
        return {};
    }
    const Mapping mapping{document};
    if (mapping.is_opaque) {
        std::vector<Point> points;
        points.reserve(ends.size());
        for (const Position& end : ends) {
            points.push_back(to_point({end.x, end.y}));
        }
        return nearest_faces(document.mesh, points);
    }
    std::vector<FaceId> faces;
    for (const Position& end : ends) {
        HalfEdgeId edge;
        if (!mapping.outline(end.cell).empty()) {
            const Element& first = document.tree[mapping.cells[end.cell.index()].edges.front()];
            edge = links.vertex_edges()[static_cast<std::size_t>(integer_attribute(first, "startVert").value_or(0))];
        }
        faces.push_back(edge ? face_of(edge) : FaceId{});
    }
    return faces;
}

void mark_reached(const std::vector<IslandLink>& edges, std::uint32_t main, std::vector<Reach>& reach,
                  bool Reach::*mark) {
    const boost::compressed_sparse_row_graph<> graph{boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(),
                                                     reach.size()};
    std::vector<boost::default_color_type> colours(reach.size(), boost::white_color);
    boost::queue<std::size_t> queue;
    boost::breadth_first_visit(graph, std::size_t{main}, queue, boost::default_bfs_visitor{}, colours.data());
    for (std::size_t island = 0; island < reach.size(); ++island) {
        reach[island].*mark = colours[island] != boost::white_color;
    }
}

} // namespace

std::vector<Reach> find_reach(const Document& document, const Links& links, const Islands& islands,
                              std::uint32_t main) {
    const std::vector<FaceId> faces = faces_at_ends(document, links);
    std::vector<IslandLink> forwards;
    std::vector<IslandLink> backwards;
    for (std::size_t index = 0; index < faces.size(); index += 2) {
        if (faces[index] && faces[index + 1]) {
            const auto [from, to] =
                forwards.emplace_back(islands.of_face[faces[index].index()], islands.of_face[faces[index + 1].index()]);
            backwards.emplace_back(to, from);
        }
    }
    std::vector<Reach> reach(islands.count);
    mark_reached(forwards, main, reach, &Reach::from_main);
    mark_reached(backwards, main, reach, &Reach::back_to_main);
    return reach;
}

} // namespace navcheck
