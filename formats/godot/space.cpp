#include "formats/godot/space.hpp"
#include "geometry/vectors.hpp"

#include <limits>

namespace navcheck::godot {

float to_float(double number) {
    return std::abs(number) > std::numeric_limits<float>::max() ? (number < 0 ? -INFINITY : INFINITY)
                                                                : static_cast<float>(number);
}

Grid::Grid(const MapSettings& settings, Version version) : is_2d_(settings.is_2d) {
    const float scale = version == Version::from_4_6 ? std::clamp(settings.cell_scale, 0.01F, 0.1F)
                                                     : std::max(settings.cell_scale, 0.01F);
    cell_ = std::max(settings.cell_size, 0.01F) * scale;
    height_ = std::max(settings.cell_height, 0.01F) * scale;
}

PointKey Grid::key(const Vector& point) const {
    const auto bits = [](float cells, unsigned count) {
        const auto whole = static_cast<std::int64_t>(std::abs(cells) < 1e18F ? std::floor(cells) : 0);
        return static_cast<PointKey>(whole) & ((PointKey{1} << count) - 1);
    };
    return is_2d_
               ? bits(point[0] / cell_, 32) << 32U | bits(point[1] / cell_, 32)
               : bits(point[0] / cell_, 21) << 43U | bits(point[1] / height_, 22) << 21U | bits(point[2] / cell_, 21);
}

Vector as_godot_has_it(const PolygonMesh& mesh, const Point& own) {
    if (mesh.placement.axes == Axes::plane_y_up) {
        return to_vector({own.x, -own.y, 0});
    }
    return to_vector(mesh.placement.axes == Axes::space && mesh.placement.up == UpAxis::z ? Point{own.x, own.z, -own.y}
                                                                                          : own);
}

} // namespace navcheck::godot
