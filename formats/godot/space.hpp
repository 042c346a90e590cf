#pragma once

// Godot's arithmetic. It is done in floats and in Godot's order, since baked vertices lie on the very borders of cells.

#include "geometry/affine.hpp"

#include <navcheck/document.hpp>

#include <array>

namespace navcheck::godot {

/// In 2D, z is 0.
struct Vector {
    float x = 0;
    float y = 0;
    float z = 0;
    bool operator==(const Vector&) const = default;

    float& operator[](std::size_t axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    float operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    friend Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vector operator*(const Vector& a, float factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
    friend float dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
};

/// Infinite where a float cannot hold it.
float to_float(double number);
inline Vector to_vector(const Point& point) {
    return {to_float(point.x), to_float(point.y), to_float(point.z)};
}
inline Point as_point(const Vector& vector) {
    return {vector[0], vector[1], vector[2]};
}

using Transform = AffineOf<Vector>;

inline Affine in_doubles(const Transform& transform) {
    return {as_point(transform.x), as_point(transform.y), as_point(transform.z), as_point(transform.move)};
}

/// A project's settings for its 2D or its 3D map.
struct MapSettings {
    bool is_2d = false;
    float cell_size = is_2d ? 1.0F : 0.25F;
    float cell_height = 0.25F;
    float cell_scale = 1;
    bool uses_margin = true;
    float margin = is_2d ? 1.0F : 0.25F;
    float link_radius = is_2d ? 4.0F : 1.0F;
};

/// What a region or a link adds to the cost of a path.
struct Costs {
    float enter = 0;
    /// For each unit of length.
    float travel = 1;
};

using PointKey = std::uint64_t;
/// The lower first.
using EdgeKey = std::pair<PointKey, PointKey>;

/// Godot changed its grid, and the order in which it joins, with 4.6.
enum class Version : std::uint8_t { before_4_6, from_4_6 };

/// The grid on which one version of Godot joins edges.
class Grid {
public:
    Grid(const MapSettings& settings, Version version);

    [[nodiscard]] PointKey key(const Vector& point) const;
    [[nodiscard]] EdgeKey key(const Vector& from, const Vector& to) const { return std::minmax({key(from), key(to)}); }
    [[nodiscard]] float cell() const { return cell_; }
    [[nodiscard]] float height() const { return height_; }

private:
    bool is_2d_;
    float cell_;
    float height_;
};

/// A point of any polygon mesh as Godot would have it: with y up in space, and down in a plane.
Vector as_godot_has_it(const PolygonMesh& mesh, const Point& own);

} // namespace navcheck::godot
