#pragma once

#include "generate/scenery.hpp"

namespace navcheck::generate {

enum Axis : std::uint8_t { x_axis, y_axis };

constexpr Axis other_axis(Axis axis) {
    return axis == x_axis ? y_axis : x_axis;
}
constexpr double part(const Vec& vector, Axis axis) {
    return axis == x_axis ? vector.x : vector.y;
}

/// The lines of the grid, which is fixed to the origin, lie at whole coordinates.
inline double grid_line(std::int64_t number, double cell) {
    return std::floor(static_cast<double>(number) * cell + 0.5);
}
/// The last line that is not beyond a coordinate.
inline std::int64_t line_before(double coordinate, double cell) {
    const auto guess = static_cast<std::int64_t>(std::floor(coordinate / cell)) + 1;
    return guess - (grid_line(guess, cell) > coordinate ? 1 : 0) - (grid_line(guess - 1, cell) > coordinate ? 1 : 0);
}

/// Tiles are so many cells wide. The origin is in the middle of one, since so many levels are built round it.
inline std::int64_t first_line_of_tile(std::int64_t tile, std::int64_t tile_cells) {
    return tile * tile_cells - tile_cells / 2;
}
inline std::int64_t tile_at(double coordinate, double cell, std::int64_t tile_cells) {
    const std::int64_t line = line_before(coordinate, cell) - first_line_of_tile(0, tile_cells);
    return line / tile_cells - (line % tile_cells < 0 ? 1 : 0);
}

/// The least and greatest x of the part of a face that lies between two values of y.
inline std::pair<double, double> span_between(const Triangle& corners, double south, double north) {
    double west = std::numeric_limits<double>::infinity();
    double east = -west;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec a = from_above(corners[k]);
        const Vec b = from_above(corners[(k + 1) % 3]);
        if (std::max(a.y, b.y) >= south && std::min(a.y, b.y) <= north) {
            for (const Vec& end : {a, b}) {
                const double y = std::clamp(end.y, south, north);
                const double x = y == end.y ? end.x : a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                west = std::min(west, x);
                east = std::max(east, x);
            }
        }
    }
    return {west, east};
}

/// The level is looked at this far off each line, so that no line meets a vertex or runs along an edge.
inline constexpr Vec sampling_offset{0.0131, 0.0071};

/// A rectangle of the grid, by its first and last lines along each axis.
struct LineRange {
    std::array<std::int64_t, 2> first{};
    std::array<std::int64_t, 2> last{};
};

/// Where two lines of a window cross.
using Column = std::uint32_t;

/// The part of the grid on which one tile is worked out: the tile, and as much round it as can affect it.
class Window {
public:
    Window(const LineRange& range, double cell) : first_(range.first) {
        for (const Axis axis : {x_axis, y_axis}) {
            for (std::int64_t line = range.first[axis]; line <= range.last[axis]; ++line) {
                lines_[axis].push_back(grid_line(line, cell));
            }
        }
    }

    [[nodiscard]] std::span<const double> lines(Axis axis) const { return lines_[axis]; }
    [[nodiscard]] std::uint32_t size(Axis axis) const { return static_cast<std::uint32_t>(lines_[axis].size()); }
    [[nodiscard]] std::uint32_t column_count() const { return size(x_axis) * size(y_axis); }
    /// From one column to the next along an axis.
    [[nodiscard]] std::uint32_t stride(Axis axis) const { return axis == x_axis ? 1 : size(x_axis); }
    [[nodiscard]] std::uint32_t index(Column column, Axis axis) const {
        return axis == x_axis ? column % size(x_axis) : column / size(x_axis);
    }
    [[nodiscard]] std::int64_t line_number(Column column, Axis axis) const {
        return first_[axis] + index(column, axis);
    }
    [[nodiscard]] double at(Column column, Axis axis) const { return lines_[axis][index(column, axis)]; }
    [[nodiscard]] Vec at(Column column) const { return {at(column, x_axis), at(column, y_axis)}; }

private:
    std::array<std::int64_t, 2> first_;
    std::array<std::vector<double>, 2> lines_;
};

} // namespace navcheck::generate
