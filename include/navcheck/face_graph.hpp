#pragma once

#include <navcheck/mesh.hpp>

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/property_map.hpp>

#include <cmath>
#include <utility>

namespace navcheck {

/// The faces as an undirected Boost.Graph graph (IncidenceGraph and VertexListGraph) that copies nothing.
/// A graph vertex is a FaceId; a graph edge is the HalfEdgeId through which its source face is left.
class FaceGraph {
public:
    class OutEdgeIterator
        : public boost::iterator_facade<OutEdgeIterator, HalfEdgeId, std::forward_iterator_tag, HalfEdgeId> {
    public:
        OutEdgeIterator() = default;
        OutEdgeIterator(const HalfEdgeId* twins, std::uint32_t at, std::uint32_t end)
            : twins_(twins), at_(at), end_(end) {
            skip_external();
        }

    private:
        friend class boost::iterator_core_access;
        [[nodiscard]] HalfEdgeId dereference() const { return HalfEdgeId{at_}; }
        [[nodiscard]] bool equal(const OutEdgeIterator& other) const { return at_ == other.at_; }
        void increment() {
            ++at_;
            skip_external();
        }
        void skip_external() {
            while (at_ != end_ && !twins_[at_]) {
                ++at_;
            }
        }
        const HalfEdgeId* twins_ = nullptr;
        std::uint32_t at_ = 0;
        std::uint32_t end_ = 0;
    };

    struct Traversal : boost::incidence_graph_tag, boost::vertex_list_graph_tag {};

    using vertex_descriptor = FaceId;
    using edge_descriptor = HalfEdgeId;
    using directed_category = boost::undirected_tag;
    using edge_parallel_category = boost::allow_parallel_edge_tag;
    using traversal_category = Traversal;
    using vertex_iterator = IdRange<FaceId>::Iterator;
    using out_edge_iterator = OutEdgeIterator;
    using vertices_size_type = std::size_t;
    using edges_size_type = std::size_t;
    using degree_size_type = std::size_t;

    explicit FaceGraph(const HalfEdgeMesh& mesh) : twins_(mesh.arrays().twins) {}
    explicit FaceGraph(const Links& links) : twins_(links.twins()) {}

    static FaceId null_vertex() { return {}; }
    [[nodiscard]] std::span<const HalfEdgeId> twins() const { return twins_; }

private:
    std::span<const HalfEdgeId> twins_;
};

// These are the functions that Boost.Graph asks of a graph. Each takes constant time.

inline std::size_t num_vertices(const FaceGraph& graph) {
    return graph.twins().size() / 3;
}
inline std::pair<FaceGraph::vertex_iterator, FaceGraph::vertex_iterator> vertices(const FaceGraph& graph) {
    const IdRange<FaceId> faces{num_vertices(graph)};
    return {faces.begin(), faces.end()};
}
inline std::pair<FaceGraph::OutEdgeIterator, FaceGraph::OutEdgeIterator> out_edges(FaceId face,
                                                                                   const FaceGraph& graph) {
    const std::uint32_t first = half_edge(face, 0).index();
    return {{graph.twins().data(), first, first + 3}, {graph.twins().data(), first + 3, first + 3}};
}
inline std::size_t out_degree(FaceId face, const FaceGraph& graph) {
    const auto [first, last] = out_edges(face, graph);
    return static_cast<std::size_t>(std::distance(first, last));
}
inline FaceId source(HalfEdgeId edge, const FaceGraph& /*graph*/) {
    return face_of(edge);
}
inline FaceId target(HalfEdgeId edge, const FaceGraph& graph) {
    return face_of(graph.twins()[edge.index()]);
}

/// The graph's `vertex_index` property: a face's number.
struct FaceIndexMap {
    using key_type = FaceId;
    using value_type = std::size_t;
    using reference = std::size_t;
    using category = boost::readable_property_map_tag;
};
inline std::size_t get(FaceIndexMap /*map*/, FaceId face) {
    return face.index();
}
inline FaceIndexMap get(boost::vertex_index_t /*property*/, const FaceGraph& /*graph*/) {
    return {};
}
inline std::size_t get(boost::vertex_index_t /*property*/, const FaceGraph& /*graph*/, FaceId face) {
    return face.index();
}

/// Makes a vector with one entry for each face into a property map.
template <class T>
auto face_property(std::vector<T>& values) {
    return boost::make_iterator_property_map(values.begin(), FaceIndexMap{});
}

/// The straight distance between the centres of two faces, in mesh units.
inline double centre_distance(const HalfEdgeMesh& mesh, FaceId from, FaceId to) {
    const Point a = centre(mesh.triangle(from));
    const Point b = centre(mesh.triangle(to));
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

/// An edge weight map: the centre_distance of the two faces.
struct CentreDistanceMap {
    using key_type = HalfEdgeId;
    using value_type = double;
    using reference = double;
    using category = boost::readable_property_map_tag;
    HalfEdgeMesh mesh;
};
inline double get(const CentreDistanceMap& map, HalfEdgeId edge) {
    return centre_distance(map.mesh, face_of(edge), face_of(map.mesh.twin(edge)));
}

} // namespace navcheck

template <>
struct boost::property_map<navcheck::FaceGraph, boost::vertex_index_t> {
    using type = navcheck::FaceIndexMap;
    using const_type = navcheck::FaceIndexMap;
};
