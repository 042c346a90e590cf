#pragma once

#include "geometry/vectors.hpp"

#include <boost/container/small_vector.hpp>

#include <functional>
#include <span>
#include <vector>

namespace navcheck {

// Convex polygons in space, clockwise from above, and the convex solids that they are cut with.

/// A point this near a plane is on it. That is more than rounding does at the largest coordinates.
inline constexpr double on_plane = 1e-5;

using Polygon = boost::container::small_vector<Point, 8>;
using Corners = std::span<const Point>;

inline Corners corners_of(const Polygon& polygon) {
    return {polygon.data(), polygon.size()};
}

struct HalfSpace {
    Point origin;
    Point outwards;

    [[nodiscard]] double excess(const Point& point) const { return dot(outwards, point - origin); }
    [[nodiscard]] HalfSpace reversed() const { return {origin, outwards * -1}; }
};

struct Cutter {
    boost::container::small_vector<HalfSpace, 5> sides;
    /// The caller's number for it.
    std::uint32_t tag = 0;
};

/// Leaves in `polygon` what is inside, and returns the rest. Either may be empty.
Polygon split_off(Polygon& polygon, const HalfSpace& side);
Polygon common_part(Corners corners, const Cutter& cutter);

/// The direction to the left of a line from above, of length 1.
Point left_of(const Point& from, const Point& to);

/// Cuts polygons into convex parts, each of which is inside one cutter or outside them all.
class Carver {
public:
    /// The cutter is null for a part that is outside.
    using TakePart = std::function<void(Corners, const Cutter*)>;

    /// `spend` is called for each test of a part against a cutter. It may throw, to end work that has passed a limit.
    explicit Carver(std::function<void()> spend = [] {}) : spend_(std::move(spend)) {}

    /// Where cutters overlap, any of them may get the part. `take` may not use this carver.
    void carve(Corners corners, std::span<const Cutter> cutters, const TakePart& take);

private:
    struct Part {
        Polygon polygon;
        /// The range of `near_` with the cutters that may reach it.
        std::size_t first = 0;
        std::size_t last = 0;
    };

    const Cutter* list_near(const Part& part, std::span<const Cutter> cutters);
    bool cut_once(const Part& part, std::span<const Cutter> cutters, const TakePart& take);

    std::function<void()> spend_;
    std::vector<Part> waiting_;
    std::vector<std::uint32_t> near_;
};

/// The area from above of a clockwise face that lies in none of some others, which may overlap each other.
double bare_area(const Triangle& corners, std::span<const Triangle> covers);

} // namespace navcheck
