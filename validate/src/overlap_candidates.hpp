#pragma once

#include "validate/analysis.hpp"

namespace navcheck {

struct OverlapCandidate {
    FaceId face;
    /// Faces of one sheet are known not to overlap each other.
    std::uint32_t sheet = 0;
};

/// The faces that may overlap another, in file order. A connected patch, or a part of one, whose outline is simple
/// from above is one sheet, and its faces are left out unless they come near another patch.
std::vector<OverlapCandidate> overlap_candidates(const detail::Analysis& analysis);

} // namespace navcheck
