#pragma once

#include <navcheck/mesh.hpp>

namespace navcheck {

struct Islands {
    /// For each face. Islands are numbered in the order of their first faces.
    std::vector<std::uint32_t> of_face;
    std::uint32_t count = 0;
};

/// Follows every declared connection to a face that exists, paired or not, so that a fault does not also make an
/// island.
Islands find_islands(const GroundMesh& mesh, const Links& links);

} // namespace navcheck
