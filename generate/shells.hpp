#pragma once

#include "geometry/box_tree.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck::generate {

using ShellId = Id<struct ShellTag>;

/// Faces of a level that edges join: a solid, the inside of a room, or a sheet.
class Shell {
public:
    /// `open_edges` is how many of the face's edges no other face has.
    void add(const Triangle& corners, unsigned open_edges);

    [[nodiscard]] Box box() const { return {{low_[0], low_[1], low_[2]}, {high_[0], high_[1], high_[2]}}; }
    /// By their reach up, down, and in eight directions round the compass.
    [[nodiscard]] bool encloses(const Shell& other) const;

    /// From above, of the faces that point up less those that point down.
    [[nodiscard]] double net_area() const { return area_up_ - area_down_; }
    [[nodiscard]] double area_from_above() const { return std::max(area_up_, area_down_); }
    [[nodiscard]] bool has_two_sides() const { return area_up_ > 0 && area_down_ > 0; }
    [[nodiscard]] double surface() const { return surface_; }
    /// It has as much underside as top, so that it has a volume.
    [[nodiscard]] bool is_closed_from_above() const { return std::abs(net_area()) <= area_from_above() / 20; }
    [[nodiscard]] bool is_watertight() const { return is_watertight_; }
    /// Negative if the faces point inwards.
    [[nodiscard]] double volume() const { return moment_ - net_area() * (low_[2] + high_[2]) / 2; }

private:
    static constexpr double far = std::numeric_limits<double>::infinity();
    /// Along x, y, z and the two diagonals.
    using Reach = std::array<double, 5>;

    Reach low_{far, far, far, far, far};
    Reach high_{-far, -far, -far, -far, -far};
    double area_up_ = 0;
    double area_down_ = 0;
    double surface_ = 0;
    /// The sum of each face's height times its signed area from above.
    double moment_ = 0;
    bool is_watertight_ = true;
};

/// True when the shells make far more sense with every face turned round, as they do after an export with the other
/// handedness. A level that could be either, such as one closed box, is not.
bool is_inside_out(std::span<const Shell> shells, double headroom);

} // namespace navcheck::generate
