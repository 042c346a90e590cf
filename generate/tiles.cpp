#include "generate/tiles.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/mesh_info.hpp"

#include <map>

namespace navcheck::generate {
namespace {

constexpr double most_columns = 400'000'000;
/// Over all faces, so that storeys count.
constexpr double most_cells_drawn = 4'000'000'000;
constexpr std::int64_t least_tile_cells = 256;

[[noreturn]] void refuse_size(const Bounds& bounds, double excess, const ImportOptions& options,
                              std::string_view limit) {
    const Point size = bounds.max - bounds.min;
    // A source in centimetres that is read as metres is a hundred times too large.
    const bool may_be_centimetres = options.placement.or_defaults().scale > 1 && std::max(size.x, size.y) >= 100'000;
    refuse(FailureKind::limit,
           "the level is {} by {} units, which is more than the limit of {} for --generate; {}--cell-size {} would fit",
           Length{size.x}, Length{size.y}, limit,
           may_be_centimetres ? "if the source is in centimetres, give --scale 1, and otherwise " : "",
           number_text(std::ceil(options.cell_size_or_default() * std::max(std::sqrt(excess), 1.0) * 1.02)));
}

class Tiler {
public:
    Tiler(const Scenery& scenery, std::int64_t margin)
        : cell_(scenery.cell), cells_(std::max(least_tile_cells, 2 * margin)), margin_(margin) {}

    [[nodiscard]] std::int64_t cells() const { return cells_; }

    /// Calls `visit(row, first, last)` for the tiles that a face comes near.
    template <class Visit>
    void for_each_row(const Triangle& corners, Visit visit) const {
        const double reach = static_cast<double>(margin_ + 1) * cell_;
        const auto [south, north] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
        for (std::int64_t row = tile_at(south - reach); row <= tile_at(north + reach); ++row) {
            const auto [west, east] = span_between(corners, grid_line(first_line(row), cell_) - reach,
                                                   grid_line(first_line(row + 1), cell_) + reach);
            if (west <= east) {
                visit(row, tile_at(west - reach), tile_at(east + reach));
            }
        }
    }

    /// With an empty window.
    [[nodiscard]] Tile tile(std::int64_t row, std::int64_t column) const {
        return {{{first_line(column), first_line(row)}, {first_line(column + 1), first_line(row + 1)}},
                {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}},
                {}};
    }

    /// Widens a tile's window to hold the part of a walkable face that is near it, and a line more.
    void include(Tile& tile, const Triangle& corners) const {
        for (const Axis axis : {x_axis, y_axis}) {
            const auto [low, high] =
                std::minmax({part(from_above(corners[0]), axis), part(from_above(corners[1]), axis),
                             part(from_above(corners[2]), axis)});
            const auto near_tile = [&](std::int64_t line) {
                return std::clamp(line, tile.lines.first[axis] - margin_, tile.lines.last[axis] + margin_);
            };
            tile.window.first[axis] = std::min(tile.window.first[axis], near_tile(line_before(low, cell_) - 1));
            tile.window.last[axis] = std::max(tile.window.last[axis], near_tile(line_before(high, cell_) + 2));
        }
    }

private:
    [[nodiscard]] std::int64_t tile_at(double coordinate) const { return generate::tile_at(coordinate, cell_, cells_); }
    [[nodiscard]] std::int64_t first_line(std::int64_t tile) const { return first_line_of_tile(tile, cells_); }

    double cell_;
    std::int64_t cells_;
    std::int64_t margin_;
};

/// Of the tile itself, as far as it has ground.
double columns_of(const Tile& tile) {
    const auto extent = [&](Axis axis) {
        const std::int64_t last = std::min(tile.lines.last[axis], tile.window.last[axis]);
        return static_cast<double>(
            last > tile.window.first[axis]
                ? std::max<std::int64_t>(0, last - std::max(tile.lines.first[axis], tile.window.first[axis]))
                : 0);
    };
    return extent(x_axis) * extent(y_axis);
}

} // namespace

Tiling tiles_of(const Scenery& scenery, std::int64_t margin, const ImportOptions& options) {
    const Bounds bounds = bounds_of(scenery.mesh).value_or(Bounds{});
    double drawn = 0;
    for (const FaceId face : scenery.mesh.face_ids()) {
        const Triangle corners = scenery.triangle(face);
        const double outline =
            distance_from_above(corners[0], corners[1]) + distance_from_above(corners[1], corners[2]);
        drawn += (area_from_above(corners) / scenery.cell + 4 * outline) / scenery.cell;
    }
    const double all_columns =
        (bounds.max.x - bounds.min.x) * (bounds.max.y - bounds.min.y) / scenery.cell / scenery.cell;
    const double excess = std::max(all_columns / most_columns, drawn / most_cells_drawn);
    if (drawn > most_cells_drawn) {
        refuse_size(bounds, excess, options, "4,000 million cells under all faces");
    }
    const Tiler tiler{scenery, margin};
    std::map<std::pair<std::int64_t, std::int64_t>, Tile> tiles;
    double columns = 0;
    for (const FaceId face : scenery.mesh.face_ids()) {
        if (!scenery.facts(face).is_walkable) {
            continue;
        }
        const Triangle corners = scenery.triangle(face);
        tiler.for_each_row(corners, [&](std::int64_t row, std::int64_t first, std::int64_t last) {
            for (std::int64_t column = first; column <= last; ++column) {
                Tile& tile = tiles.try_emplace({row, column}, tiler.tile(row, column)).first->second;
                columns -= columns_of(tile);
                tiler.include(tile, corners);
                columns += columns_of(tile);
                // The lines round the outside of a level do not count against it.
                if (columns > 1.001 * most_columns) {
                    refuse_size(bounds, excess, options, "400 million columns");
                }
            }
        });
    }
    for (const FaceId face : scenery.mesh.face_ids()) {
        tiler.for_each_row(scenery.triangle(face), [&](std::int64_t row, std::int64_t first, std::int64_t last) {
            std::for_each(tiles.lower_bound({row, first}), tiles.upper_bound({row, last}),
                          [&](auto& entry) { entry.second.faces.push_back(face); });
        });
    }
    Tiling tiling{tiler.cells(), {}};
    for (auto& [place, tile] : tiles) {
        if (columns_of(tile) > 0) {
            tiling.tiles.push_back(std::move(tile));
        }
    }
    return tiling;
}

} // namespace navcheck::generate
