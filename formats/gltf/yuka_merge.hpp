#pragma once

#include "geometry/triangulate.hpp"

#include <optional>

namespace navcheck {

/// yuka's own joining takes time with the square of the faces, so no game gives it more.
inline constexpr std::size_t most_faces_for_yuka = 20'000;

/// What goes wrong when yuka 0.7.8 merges triangles into convex regions, as it does by default.
///
/// It merges across one edge at a time, longest first, if the result is flat and turns right nowhere. Two regions that
/// share two edges in a line pass that test, and leave a slit whose tip is the vertex between those edges. No point
/// lies left of both sides of a slit, so the region then holds none. If the slit's edge comes up later, the region is
/// merged with itself, and deleted.
struct MergeFault {
    enum class Kind : std::uint8_t {
        hides,    ///< paths from there start in the region whose middle is nearest
        misleads, ///< and that is on another island
        deletes,
    };
    Kind kind = Kind::hides;
    std::size_t face = 0;
};

std::vector<CornerTriple> triples_of(std::span<const std::uint32_t> corners);

/// The worst fault. The positions are floats with y up.
std::optional<MergeFault> find_merge_fault(std::span<const Point> positions, std::span<const CornerTriple> faces);

/// Takes out each vertex that would be the tip of a slit, and cuts the flat ground round it anew. `plan` has the same
/// vertices in whole mesh units, so that no new face is flat. Gives the number that went.
std::size_t remove_slit_tips(std::span<const Point> positions, std::span<const Point> plan,
                             std::vector<CornerTriple>& faces);

} // namespace navcheck
