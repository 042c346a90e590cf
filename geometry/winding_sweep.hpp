#pragma once

#include <navcheck/geometry.hpp>

#include <span>

namespace navcheck {

struct Segment {
    Vertex from;
    Vertex to;
};

/// Takes the outline of a set of clockwise faces, in any order. True only if, seen from above, it winds round no point
/// twice, so that the faces cannot overlap. The outline may touch itself. Exact, and O(n log n).
bool winds_at_most_once(std::span<const Segment> outline);

} // namespace navcheck
