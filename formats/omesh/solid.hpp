#pragma once

#include "geometry/triangulate.hpp"

#include <map>

namespace navcheck {

/// An area in the xy plane.
struct Region2D {
    /// Counter-clockwise.
    std::vector<Point> outline;
    /// Clockwise.
    std::vector<std::vector<Point>> holes{};
    /// The outline with bridges to its holes. It may be left empty when there are none.
    std::vector<Point> bridged{};
};

/// The cosine and sine of an angle in degrees, as x and y. Exact at quarter turns.
Point direction(double degrees);

/// Takes the polygons of one shape, counter-clockwise from outside.
class Surface {
public:
    Surface() = default;
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    virtual ~Surface() = default;

    /// Corners that repeat the one before are dropped, and so is a polygon with fewer than three left.
    void add(std::span<const Point> corners);
    void add(std::initializer_list<Point> corners) { add(std::span{corners.begin(), corners.size()}); }
    /// Quads between each row of points and the next. `point(row, column)` includes the last row and column.
    template <class PointAt>
    void add_grid(int rows, int columns, PointAt point) {
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                add({point(row, column), point(row + 1, column), point(row + 1, column + 1), point(row, column + 1)});
            }
        }
    }
    /// A region from z = -depth/2 to +depth/2.
    void add_prism(const Region2D& region, double depth);
    /// Turns a profile about y, from +x towards +z. In the profile x is the radius, and the solid lies to its left.
    void add_lathe(std::span<const Point> profile, int segments, double sweep = 360);

private:
    virtual void take(std::span<const Point> corners) = 0;

    std::vector<Point> corners_;
};

/// Tells how large a shape is without keeping it.
class FaceCounter final : public Surface {
public:
    std::size_t faces = 0;

private:
    void take(std::span<const Point> corners) override { faces += corners.size() - 2; }
};

/// Equal points are one vertex.
class Solid final : public Surface {
public:
    std::vector<Point> positions;
    std::vector<std::vector<std::uint32_t>> polygons;

    /// Moves the middle of its bounds to the origin. Nothing can be added afterwards.
    void centre();

private:
    void take(std::span<const Point> corners) override;

    std::map<std::array<double, 3>, std::uint32_t> known_;
};

} // namespace navcheck
