#pragma once

#include <navcheck/geometry.hpp>

#include <vector>

namespace navcheck::compare {

/// A convex part of one face, clockwise from above.
struct Piece {
    std::vector<Point> corners;
    FaceId face;
    /// The face of the other mesh, or of the level, that it lies at, if any.
    FaceId other{};
};

/// Ground of one mesh, about which one thing is to be said.
struct Patch {
    std::vector<Piece> pieces;
    /// From above.
    double area = 0;
    /// Its point that is nearest to its centre of area, and the faces of the piece there.
    Point middle{};
    FaceId face{};
    FaceId other{};
};

} // namespace navcheck::compare
