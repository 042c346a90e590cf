#pragma once

#include "compare/convex.hpp"
#include "compare/patch.hpp"
#include "compare/work.hpp"

#include <functional>

namespace navcheck::compare {

using PieceId = Id<struct PieceTag>;

/// A stretch of a piece's edge, in that edge's direction.
struct Seam {
    PieceId piece;
    /// The piece on its other side; none on the outline.
    PieceId beyond;
    std::array<Point, 2> ends;
};

/// Visits every stretch of every edge. Pieces meet where they share a line from above, within `max_step` in height,
/// whatever their faces' connections say.
void for_each_seam(std::span<const Piece> pieces, double max_step, Work& work,
                   const std::function<void(const Seam&)>& visit);

} // namespace navcheck::compare
