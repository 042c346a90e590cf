#include "navmesh/face_heirs.hpp"
#include "geometry/plane.hpp"
#include "navmesh/face_search.hpp"

#include <numeric>

namespace navcheck {
namespace {

Vec nearest_in_face(const Triangle& corners, const Vec& point) {
    bool is_inside = true;
    Vec nearest = from_above(corners[0]);
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec a = from_above(corners[k]);
        const Vec b = from_above(corners[(k + 1) % 3]);
        is_inside = is_inside && leftward(b - a, point - a) <= 0;
        if (const Vec on_edge = nearest_on_segment(point, a, b); squared(on_edge - point) < squared(nearest - point)) {
            nearest = on_edge;
        }
    }
    return is_inside ? point : nearest;
}

} // namespace

FaceHeirs::FaceHeirs(const GroundMesh& mesh, const Links& links, std::span<const std::uint32_t> sources,
                     std::size_t source_count)
    : mesh_(mesh), links_(links), faces_(sources.size()), firsts_(source_count + 2) {
    std::ranges::for_each(sources, [&](std::uint32_t source) { ++firsts_[source + 2]; });
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    for (const FaceId face : mesh.face_ids()) {
        faces_[firsts_[sources[face.index()] + 1]++] = face;
    }
}

std::pair<FaceId, Point> FaceHeirs::nearest(std::span<const FaceId> faces, const Point& point) const {
    const Vec wanted = from_above(point);
    const auto distance = [&](FaceId face) { return squared(nearest_in_face(mesh_.triangle(face), wanted) - wanted); };
    const FaceId own = std::ranges::min(faces, {}, distance);
    FaceId best = own;
    for (const HalfEdgeId edge : half_edges(own)) {
        if (links_.twin(edge) && distance(face_of(links_.twin(edge))) + 1 < distance(best)) {
            best = face_of(links_.twin(edge));
        }
    }
    const Triangle corners = mesh_.triangle(best);
    const Vec on_face = nearest_in_face(corners, wanted);
    // On the very edge, an engine could take it to be on a floor that only touches this one.
    const bool is_on_edge = std::ranges::any_of(half_edges(best), [&](HalfEdgeId edge) {
        return squared_distance(on_face, from_above(mesh_.corner(edge)), from_above(mesh_.corner(next(edge)))) < 0.01;
    });
    const Vec inwards = is_on_edge ? from_above(centre(corners)) - on_face : Vec{};
    const Vec at = on_face + inwards * std::min(0.5, 0.5 / std::max(norm(inwards), 1.0));
    return {best, {at.x, at.y, height_at(corners, {at.x, at.y, 0})}};
}

} // namespace navcheck
