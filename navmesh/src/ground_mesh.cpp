#include <navcheck/ground_mesh.hpp>

#include <algorithm>
#include <bit>

namespace navcheck {
namespace {

std::optional<std::uint32_t> bits_of(std::optional<float> height) {
    return height ? std::optional{std::bit_cast<std::uint32_t>(*height)} : std::nullopt;
}

} // namespace

bool operator==(const GroundMesh& a, const GroundMesh& b) {
    const auto same_vertex = [](const Vertex& p, const Vertex& q) {
        return p.x == q.x && p.y == q.y && bits_of(p.z) == bits_of(q.z);
    };
    const auto same_edge = [&](HalfEdgeId edge) {
        const FaceAttribute which = face_attributes[edge_number(edge)];
        return a.connection(edge) == b.connection(edge) &&
               bits_of(a.corner_height(edge)) == bits_of(b.corner_height(edge)) &&
               a.attribute(face_of(edge), which) == b.attribute(face_of(edge), which);
    };
    return std::ranges::equal(a.vertices(), b.vertices(), same_vertex) &&
           std::ranges::equal(a.corners(), b.corners()) && std::ranges::all_of(a.half_edge_ids(), same_edge);
}

} // namespace navcheck
