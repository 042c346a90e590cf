#pragma once

#include <navcheck/document.hpp>

namespace navcheck {

struct Bounds {
    Point min;
    Point max;
};

struct MeshInfo {
    std::size_t vertex_count = 0;
    std::size_t face_count = 0;
    /// Pairs of connected edges.
    std::size_t connection_count = 0;
    /// By edge connections alone.
    std::size_t island_count = 0;
    /// The faces' areas from above, whichever way they point, in square mesh units.
    double area = 0;
    /// Of the faces' corners. Nothing when no corner exists.
    std::optional<Bounds> bounds{};
    /// How many faces have each surface type. Faces without one are not counted.
    std::map<std::int32_t, std::size_t> surface_types{};
    /// The names of the other sections.
    std::vector<std::string> sections{};
    std::size_t off_mesh_connection_count = 0;
};

/// Measures any mesh, valid or not. Corners that are missing or not finite are passed over.
MeshInfo measure(const Document& document);

/// Just the bounds, which is much cheaper.
std::optional<Bounds> bounds_of(const GroundMesh& mesh);

} // namespace navcheck
