#pragma once

#include "geometry/vectors.hpp"

namespace navcheck {

/// A linear map, given by where it takes the three axes, and then a move.
struct Affine {
    Point x{1, 0, 0};
    Point y{0, 1, 0};
    Point z{0, 0, 1};
    Point move{};

    [[nodiscard]] Point turn(const Point& point) const { return x * point.x + y * point.y + z * point.z; }
    [[nodiscard]] Point operator()(const Point& point) const { return turn(point) + move; }
    /// `inner` first, and then this.
    [[nodiscard]] Affine after(const Affine& inner) const {
        return {turn(inner.x), turn(inner.y), turn(inner.z), (*this)(inner.move)};
    }
    [[nodiscard]] bool mirrors() const { return dot(cross_product(x, y), z) < 0; }
};

inline Affine scaling(const Point& factors) {
    return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}};
}

} // namespace navcheck
