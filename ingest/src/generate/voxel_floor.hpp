#pragma once

#include <navcheck/import.hpp>

namespace navcheck {

struct VoxelFloor {
    /// Triangles in mesh units, counter-clockwise from above. A material is an area: 1 to `most_areas`.
    Polygons triangles;
    /// The height of one voxel.
    double cell_height = 0;
};

inline constexpr std::uint8_t most_areas = 62;

/// Runs Recast over triangles in mesh units. `areas` has an area for each walkable face, and 0 for the rest.
VoxelFloor find_voxel_floor(const GroundMesh& solid, std::span<const std::uint8_t> areas, const ImportOptions& options);

} // namespace navcheck
