#pragma once

#include "validate/analysis.hpp"

namespace navcheck {

/// Which way the faces that have an area point.
struct Facing {
    struct Share {
        double faces = 0;
        double area = 0;

        void add(double face_area) {
            faces += 1;
            area += face_area;
        }
    };
    Share all{};
    /// Within 60 degrees of level. Faces that are only listed backwards are not ceilings.
    Share floors{}, ceilings{};
    /// Steeper than that.
    Share walls{};
    /// Upright, taller than any step, and not between two floors, where it would be a cliff.
    Share free_walls{};
    /// Along the y axis more than along any other, on its positive and negative side.
    Share plus_y{}, minus_y{};
    bool any_upward = false;
    /// A face is upright, or the surface turns over. Without that it is ground, however its faces are listed.
    bool turns_over = false;

    [[nodiscard]] bool lies_on_its_side() const;
    [[nodiscard]] bool is_solid() const;
};

Facing measure_facing(const detail::Analysis& analysis);

} // namespace navcheck
