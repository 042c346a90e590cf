#pragma once

#include "geometry/vectors.hpp"

namespace navcheck {

/// A linear map, given by where it takes the three axes, and then a move. It computes in the precision of `Vector`, and
/// adds its terms in the order x, y, z, move. That is Godot's order, which decides where a float falls on its grid.
template <class Vector>
struct AffineOf {
    Vector x{1, 0, 0};
    Vector y{0, 1, 0};
    Vector z{0, 0, 1};
    Vector move{};
    bool operator==(const AffineOf&) const = default;

    [[nodiscard]] Vector turn(const Vector& point) const { return x * point.x + y * point.y + z * point.z; }
    [[nodiscard]] Vector operator()(const Vector& point) const { return turn(point) + move; }
    /// `inner` first, and then this.
    [[nodiscard]] AffineOf after(const AffineOf& inner) const {
        return {turn(inner.x), turn(inner.y), turn(inner.z), (*this)(inner.move)};
    }
    [[nodiscard]] bool mirrors() const { return dot(cross_product(x, y), z) < 0; }
};

using Affine = AffineOf<Point>;

inline Affine scaling(const Point& factors) {
    return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}};
}

/// The point that a map takes to another. It is not finite if there is none.
inline Point undo(const Affine& map, const Point& point) {
    const Point a{map.x.x, map.y.x, map.z.x};
    const Point b{map.x.y, map.y.y, map.z.y};
    const Point c{map.x.z, map.y.z, map.z.z};
    const Point moved = point - map.move;
    const double volume = dot(a, cross_product(b, c));
    return (cross_product(b, c) * moved.x + cross_product(c, a) * moved.y + cross_product(a, b) * moved.z) *
           (volume == 0 ? NAN : 1 / volume);
}

} // namespace navcheck
