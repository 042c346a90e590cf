#pragma once

#include "geometry/vectors.hpp"
#include "repair/edit_mesh.hpp"

namespace navcheck {

inline bool is_level(const Triangle& corners) {
    return height_span(corners) <= same_height;
}

struct GroundMove {
    /// The most that sound ground went up or down, and the face of the input where it did.
    double height = 0;
    FaceId face;
    /// Some of the ground that moved was level.
    bool tilts_a_floor = false;
};

/// Compares some faces before and after they were retriangulated among themselves. Sound ground is what pointed up,
/// was not upright, and had no fold over or under it.
GroundMove measure_ground_move(const EditMesh& before, const EditMesh& after, std::span<const FaceId> faces);

} // namespace navcheck
