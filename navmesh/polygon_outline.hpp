#pragma once

#include "geometry/plane.hpp"

#include <navcheck/document.hpp>

#include <span>
#include <vector>

namespace navcheck {

/// From the mildest fault to the gravest.
enum class PolygonShape : std::uint8_t { sound, concave, flat, facing_down };

/// A polygon from above, allowing for the rounding of its own numbers.
class PolygonOutline {
public:
    /// These turn to another polygon, keeping their memory. Its corners must exist.
    const PolygonOutline& of(const PolygonMesh& mesh, PolygonId polygon);
    /// In the file's own units.
    const PolygonOutline& of(std::span<const Vec> corners);

    [[nodiscard]] bool is_flat() const;
    /// The first corner that turns against the rest, if any.
    [[nodiscard]] std::optional<std::uint32_t> reflex_corner() const;
    /// True for a star, whose corners all turn the same way.
    [[nodiscard]] bool winds_twice() const;
    /// What the three rules on shapes make of it. `upward` is as `upward_sign` gives it.
    [[nodiscard]] PolygonShape shape(double upward) const;

private:
    template <class CornerAt>
    const PolygonOutline& take(std::uint32_t size, CornerAt corner_at);

    /// Without repeats, each with its number.
    std::vector<std::pair<Vec, std::uint32_t>> corners_;
    std::uint32_t size_ = 0;
    double area_ = 0;
    double noise_ = 0;
};

/// The sign of the area of a polygon that faces up, in one group.
double upward_sign(const PolygonMesh& mesh, std::size_t group);

} // namespace navcheck
