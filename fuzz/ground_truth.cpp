#include "ground_truth.hpp"

#include <navcheck/mesh.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace navcheck::fuzz {

std::vector<Hit> hits_at(const GroundMesh& mesh, const Point& point) {
    std::vector<Hit> hits;
    for (const FaceId face : mesh.face_ids()) {
        const Triangle corners = mesh.triangle(face);
        const auto area = static_cast<double>(cross(corners));
        Point slope;
        double height = 0;
        bool is_inside = area != 0;
        for (std::size_t k = 0; k < 3 && is_inside; ++k) {
            const Point from = to_point(corners[(k + 1) % 3]);
            const Point to = to_point(corners[(k + 2) % 3]);
            const double weight = ((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)) / area;
            const double z = corners[k].z;
            is_inside = weight > 0;
            height += weight * z;
            slope = {slope.x - z * (to.y - from.y) / area, slope.y + z * (to.x - from.x) / area};
        }
        if (is_inside) {
            hits.push_back({face, height, area<0, std::hypot(slope.x, slope.y)> 5.6712});
        }
    }
    return hits;
}

std::vector<Point> samples_of(const GroundMesh& mesh, FaceId face) {
    const Triangle corners = mesh.triangle(face);
    std::vector<Point> samples;
    for (std::size_t k = 0; k < 3 && cross(corners) != 0; ++k) {
        const Point a = to_point(corners[k]);
        const Point b = to_point(corners[(k + 1) % 3]);
        const Point c = to_point(corners[(k + 2) % 3]);
        const auto mix = [&](double Point::*axis) {
            return a.*axis + 0.1414213562 * (b.*axis - a.*axis) + 0.1732050808 * (c.*axis - a.*axis);
        };
        samples.push_back({mix(&Point::x), mix(&Point::y), mix(&Point::z)});
    }
    return samples;
}

std::vector<std::uint32_t> parts_of(const GroundMesh& mesh) {
    const Links links{mesh};
    std::vector<std::uint32_t> parts(mesh.face_count(), UINT32_MAX);
    for (const FaceId first : mesh.face_ids()) {
        for (std::vector<FaceId> waiting{first}; !waiting.empty();) {
            const FaceId face = waiting.back();
            waiting.pop_back();
            if (parts[face.index()] != UINT32_MAX) {
                continue;
            }
            parts[face.index()] = first.index();
            for (const HalfEdgeId edge : half_edges(face)) {
                if (links.twin(edge)) {
                    waiting.push_back(face_of(links.twin(edge)));
                }
            }
        }
    }
    return parts;
}

std::vector<std::string> ground_of(const GroundMesh& mesh) {
    const Links links{mesh};
    const auto spelt = [&](HalfEdgeId first) {
        std::string text;
        for (const HalfEdgeId edge : {first, next(first), previous(first)}) {
            text += fmt::format("({} {} {})", mesh.corner(edge).x, mesh.corner(edge).y, mesh.corner(edge).z + 0.0F);
        }
        for (const FaceAttribute which : face_attributes) {
            text += fmt::format(" {}", mesh.attribute(face_of(first), which).value_or(INT32_MIN));
        }
        return text;
    };
    std::vector<std::string> edges;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        edges.push_back(spelt(edge) + " | " + (links.twin(edge) ? spelt(links.twin(edge)) : "wall"));
    }
    std::ranges::sort(edges);
    return edges;
}

} // namespace navcheck::fuzz
