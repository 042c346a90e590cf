// Tells a wall from a face with no area at all, without rounding.
//
// A face with no area from above is a line if it has none from two sides either. Its area from a side is a sum of three
// products of an integer and a float, and doubles can get that wrong: 1e30 + 1 - 1e30 comes out as 0. So the sum is
// kept as an *expansion*, a list of doubles whose bits do not overlap, here {1, 1e30} and then {1, 0}. Adding a term to
// a part gives a rounded sum and what the rounding lost, which is itself a double. An expansion is zero only if every
// part is.
//
// J. R. Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates", Discrete &
// Computational Geometry 18 (1997): Grow-Expansion, built on Knuth's Two-Sum.

#include "geometry/vectors.hpp"

#include <navcheck/geometry.hpp>

#include <algorithm>
#include <cstddef>

namespace navcheck {
namespace {

/// A sum of integer-times-float products, kept as doubles whose bits do not overlap, so nothing is rounded away.
class ExactSum {
public:
    void add_product(std::int64_t whole, float height) {
        // Each half has at most 17 bits and a float has 24, so both products fit a double.
        const std::int64_t low = whole % 65536;
        add(static_cast<double>(low) * static_cast<double>(height));
        add(static_cast<double>(whole - low) * static_cast<double>(height));
    }

    [[nodiscard]] bool is_zero() const {
        return std::ranges::all_of(parts_, [](double part) { return part == 0; });
    }

private:
    void add(double term) {
        for (std::size_t i = 0; i < used_; ++i) {
            // Two-Sum: the part becomes exactly what `sum` has lost of the two.
            const double sum = term + parts_[i];
            const double taken = sum - term;
            parts_[i] = (term - (sum - taken)) + (parts_[i] - taken);
            term = sum;
        }
        parts_[used_++] = term;
    }

    std::array<double, 6> parts_{};
    std::size_t used_ = 0;
};

bool in_line_from_side(const Triangle& corners, std::int32_t Vertex::*axis) {
    ExactSum area;
    for (std::size_t k = 0; k < 3; ++k) {
        area.add_product(std::int64_t{corners[(k + 1) % 3].*axis} - corners[(k + 2) % 3].*axis, corners[k].z);
    }
    return area.is_zero();
}

} // namespace

FaceShape shape_of(const Triangle& corners) {
    if (const std::int64_t area = cross(corners); area != 0) {
        return area < 0 ? FaceShape::clockwise : FaceShape::counter_clockwise;
    }
    const bool in_line = in_line_from_side(corners, &Vertex::x) && in_line_from_side(corners, &Vertex::y);
    return in_line ? FaceShape::zero_area : FaceShape::vertical;
}

Point centre(const Triangle& corners) {
    const Point a = to_point(corners[0]);
    const Point b = to_point(corners[1]);
    const Point c = to_point(corners[2]);
    return {(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, (a.z + b.z + c.z) / 3};
}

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
