#pragma once

#include <navcheck/mesh.hpp>
#include <navcheck/result.hpp>
#include <navcheck/sections.hpp>

namespace navcheck {

/// A point p in mesh units becomes q = (p - offset) / scale, and then (q.x, q.z, -q.y), since Detour's y is up.
struct DetourOptions {
    double scale = 100;
    Point offset{};
    /// Its height, radius and step go into the tiles' headers.
    Agent agent{};
    /// In mesh units. Without it there is one tile if that can hold the mesh, and otherwise a size is chosen.
    std::optional<std::int32_t> tile_size{};
    /// A face's `userData` is its polygon's flags, as in a mesh that was read from Detour. Other polygons have flags 1.
    bool user_data_is_flags = false;
    /// For generated ground, the size of its cells. Its faces are then merged into few polygons, whose detail meshes
    /// follow it to within a unit, or 0.3 cells on terrain.
    std::optional<double> generated_cell{};
};

struct DetourTile {
    /// The tile's cell in the grid. `y` counts along Detour's z.
    std::int32_t x = 0;
    std::int32_t y = 0;
    /// For `dtNavMesh::addTile`, which writes into them.
    std::string bytes{};
    /// For each polygon, the face that it is or is a part of or, if faces were merged, that at its middle. Those of
    /// off-mesh connections follow, and have none.
    std::vector<FaceId> faces{};
};

struct DetourTiles {
    /// These four are `dtNavMeshParams`. A tile is square.
    std::array<float, 3> origin{};
    float tile_size = 0;
    std::int32_t max_tiles = 0;
    std::int32_t max_polygons = 0;
    std::vector<DetourTile> tiles{};
    /// What was left behind or differs from the mesh, each as a sentence.
    std::vector<Message> notes{};
};

/// Tiles that Detour has loaded, and linked wherever the mesh is connected. A polygon's area is the surface type, or 0.
/// What does not fit is refused with the limit. `locate_off_mesh_connections` gives the links of a document.
Result<DetourTiles> build_detour_tiles(const HalfEdgeMesh& mesh, std::span<const Link> links = {},
                                       const DetourOptions& options = {});

} // namespace navcheck
