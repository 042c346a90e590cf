#pragma once

#include <array>
#include <cstdint>

namespace navcheck {

/// The engine's range for x and y, bounds included.
inline constexpr std::int32_t default_max_coord = 1'500'000;
/// The widest range in which the predicates below are exact.
inline constexpr std::int32_t largest_max_coord = 1'000'000'000;

/// A point in mesh units. Seen from above, x points right and y up the page; z is height.
struct Vertex {
    std::int32_t x = 0;
    std::int32_t y = 0;
    float z = 0;
    bool operator==(const Vertex&) const = default;
};

/// A point that need not lie on the integer grid.
struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
    bool operator==(const Point&) const = default;
};

using Triangle = std::array<Vertex, 3>;

enum class FaceShape : std::uint8_t { clockwise, counter_clockwise, vertical, zero_area };

/// Twice the signed area from above: negative when a, b, c run clockwise. Needs x and y within ±largest_max_coord.
constexpr std::int64_t cross(const Vertex& a, const Vertex& b, const Vertex& c) {
    return (std::int64_t{b.x} - a.x) * (std::int64_t{c.y} - a.y) -
           (std::int64_t{b.y} - a.y) * (std::int64_t{c.x} - a.x);
}
constexpr std::int64_t cross(const Triangle& corners) {
    return cross(corners[0], corners[1], corners[2]);
}

/// Which way a face points, decided exactly. Needs finite heights, and x and y within ±largest_max_coord.
FaceShape shape_of(const Triangle& corners);

constexpr Point to_point(const Vertex& vertex) {
    return {static_cast<double>(vertex.x), static_cast<double>(vertex.y), static_cast<double>(vertex.z)};
}

/// The mean of the corners.
Point centre(const Triangle& corners);

} // namespace navcheck
