#include "geometry/clipping.hpp"

namespace navcheck {

std::vector<Point> clip_to_right_of(std::span<const Point> polygon, const Point& a, const Point& b) {
    return part_where(polygon, [&](const Point& at) { return cross_product(b - a, at - a).z; });
}

double polygon_area(std::span<const Point> polygon) {
    double area = 0;
    for (std::size_t index = 2; index < polygon.size(); ++index) {
        area -= cross_product(polygon[index - 1] - polygon[0], polygon[index] - polygon[0]).z / 2;
    }
    return area;
}

bool share_no_area(const Triangle& a, const Triangle& b) {
    const auto an_edge_parts = [](const Triangle& face, const Triangle& other) {
        return all_left_of(face[0], face[1], other) || all_left_of(face[1], face[2], other) ||
               all_left_of(face[2], face[0], other);
    };
    return an_edge_parts(a, b) || an_edge_parts(b, a);
}

std::vector<Point> common_piece(const Triangle& a, const Triangle& b) {
    if (share_no_area(a, b)) {
        return {};
    }
    std::vector<Point> common{to_point(a[0]), to_point(a[1]), to_point(a[2])};
    for (std::size_t k = 0; k < 3; ++k) {
        common = clip_to_right_of(common, to_point(b[k]), to_point(b[(k + 1) % 3]));
    }
    return common;
}

std::vector<std::vector<Point>> pieces_outside(std::vector<Point> polygon, const Triangle& face) {
    constexpr double rounding = 1e-6;
    std::vector<std::vector<Point>> pieces;
    for (std::size_t k = 0; k < 3; ++k) {
        const Point a = to_point(face[k]);
        const Point b = to_point(face[(k + 1) % 3]);
        if (std::vector<Point> outside = clip_to_right_of(polygon, b, a); polygon_area(outside) > rounding) {
            pieces.push_back(std::move(outside));
        }
        polygon = clip_to_right_of(polygon, a, b);
    }
    return pieces;
}

} // namespace navcheck
