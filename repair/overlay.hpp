#pragma once

#include "geometry/constrained_triangulation.hpp"

#include <map>
#include <optional>
#include <unordered_map>

namespace navcheck {

/// Clockwise faces laid over each other from above, and cut along all their edges into triangles on the grid, the
/// *cells*, so that each face covers each cell wholly or not at all. Faces are known by their place in the given list.
class Overlay {
public:
    using Cell = std::array<std::uint32_t, 3>;

    /// `cuts` are further lines that no cell crosses. It is of no use once the limit of work is passed.
    Overlay(std::span<const Triangle> faces, std::span<const Segment> cuts, WorkLimit& work);

    [[nodiscard]] std::span<const Vertex> points() const { return snapped_.points; }
    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
    /// The faces that cover a cell.
    [[nodiscard]] std::span<const std::uint32_t> covers(std::size_t cell) const { return covers_[cell]; }
    /// The points along an edge of a face.
    [[nodiscard]] std::span<const std::uint32_t> chain(std::uint32_t face, unsigned edge) const {
        return snapped_.chains[3 * std::size_t{face} + edge];
    }
    [[nodiscard]] std::optional<std::uint32_t> cell_right_of(std::uint32_t from, std::uint32_t to) const;
    /// Which edge of a face runs from one point straight to another.
    [[nodiscard]] std::optional<unsigned> edge_along(std::uint32_t face, std::uint32_t from, std::uint32_t to) const;

private:
    void fill(std::uint32_t face, WorkLimit& work);

    Snapped snapped_;
    std::vector<Cell> cells_;
    std::vector<std::vector<std::uint32_t>> covers_;
    std::unordered_map<std::uint64_t, std::uint32_t> cell_of_edge_;
    std::map<std::pair<std::uint32_t, std::uint64_t>, unsigned> edge_of_link_;
};

} // namespace navcheck
