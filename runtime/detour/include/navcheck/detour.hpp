#pragma once

#include <navcheck/encoded.hpp>
#include <navcheck/half_edge_mesh.hpp>
#include <navcheck/result.hpp>
#include <navcheck/sections.hpp>

namespace navcheck {

/// A point p in mesh units becomes q = (p - offset) / scale, and then (q.x, q.z, -q.y), since Detour's y is up.
struct DetourOptions {
    double scale = 100;
    Point offset{};
    /// In mesh units, for the tile's header.
    double agent_height = 180;
    double agent_radius = 0;
    double max_step = 50;
};

/// A tile set with one tile, in which polygon f is face f and its area is the surface type, or 0.
/// What does not fit is refused with the limit. `locate_off_mesh_connections` gives the links of a document.
Result<Encoded> write_detour(const HalfEdgeMesh& mesh, std::span<const OffMeshLink> links = {},
                             const DetourOptions& options = {});

} // namespace navcheck
