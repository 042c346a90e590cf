#include "geometry/nearest_on_triangle.hpp"

#include "geometry/vectors.hpp"

#include <algorithm>

namespace navcheck {

Point nearest_on_triangle(const std::array<Point, 3>& corners, const Point& point) {
    const Point normal = cross_product(corners[1] - corners[0], corners[2] - corners[0]);
    bool is_over = dot(normal, normal) > 0;
    Point nearest = corners[0];
    for (std::size_t k = 0; k < 3; ++k) {
        const Point& from = corners[k];
        const Point edge = corners[(k + 1) % 3] - from;
        is_over = is_over && dot(cross_product(edge, point - from), normal) >= 0;
        const Point on_edge =
            from + edge * (dot(edge, edge) == 0 ? 0 : std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0));
        nearest = length(on_edge - point) < length(nearest - point) ? on_edge : nearest;
    }
    return is_over ? point - normal * (dot(point - corners[0], normal) / dot(normal, normal)) : nearest;
}

} // namespace navcheck
