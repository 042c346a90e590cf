#pragma once

#include <navcheck/mesh.hpp>

namespace navcheck {

struct Weldable {
    GroundMesh mesh;
    /// For each face, the one that it is, or is a part of.
    std::vector<FaceId> source_faces{};
    /// Connections with a step that were welded, and that became a ramp.
    std::size_t welded_steps = 0;
    std::size_t ramps = 0;
    /// Vertices that were raised a little, so that they are not welded to another.
    std::size_t raised_vertices = 0;
};

/// A valid mesh for a format that has only positions: there are no corner heights, and welding vertices within
/// `weld_height` and connecting the edges that they share gives back its connections. Ground moves by at most a unit in
/// height, except in a narrow ramp on the upper side of each larger step. Refuses if that cannot be done.
/// Without `weld_height`, vertices at one place stay there.
Weldable make_weldable(const GroundMesh& mesh, const Links& links, std::optional<double> weld_height);

} // namespace navcheck
