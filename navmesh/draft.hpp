#pragma once

#include <navcheck/document.hpp>

namespace navcheck {

/// Positions with the same x and y are welded if their heights are this close.
inline constexpr double import_weld_height = 0.01;

/// Refuses a source that has, or would make, more vertices or faces than any mesh may.
void require_within_limit(std::uint64_t count, std::string_view plural);

/// A ground mesh on its way from a level.
struct Draft {
    GroundMesh mesh;
    /// For each vertex and each face, the position or polygon of the level that it came from.
    std::vector<std::uint32_t> positions;
    std::vector<std::uint32_t> polygons;
};

struct DraftCounts {
    std::size_t welded = 0;
    std::size_t unused = 0;
    std::size_t repeated_corners = 0;
    std::size_t split = 0;
    /// The polygons whose outline crosses itself.
    std::vector<std::size_t> crossed{};
    /// Each position that was welded to another that is not just the same, and that other.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> inexact_welds{};
};

/// Rounds, welds and triangulates polygons whose positions are in mesh units and whose front is counter-clockwise.
/// `weld_height` is nothing for no welding. Unused vertices are left out.
Draft draft_faces(const Polygons& placed, const std::vector<bool>& kept, std::optional<double> weld_height,
                  DraftCounts& counts);

/// Declares the connections, and gives floors that only touch at a corner a vertex each.
void connect_faces(Draft& draft, DraftCounts& counts);

} // namespace navcheck
