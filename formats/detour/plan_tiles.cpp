// Which parts of which faces each tile gets.
//
// Faces are clipped to cells one line at a time (Sutherland and Hodgman, 1974). Each new corner is worked out from the
// ends of the face's own edge, in one order, so the two faces at an edge and the two tiles at a border all agree on it.

#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/detour/tiling.hpp"
#include "geometry/clipping.hpp"
#include "navmesh/face_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace navcheck::tiling {
namespace {

constexpr std::size_t most_tiles = 1U << 18U;
constexpr std::size_t most_polygons = 1U << reference_bits;

bool runs_along_y(Border border) {
    return border == Border::low_x || border == Border::high_x;
}

/// Where the side that starts at a corner meets a border's line. `end` is the side's other end.
Point crossing(const HalfEdgeMesh& mesh, FaceId face, const Piece::Corner& from, const Point& end, Border border,
               double line) {
    if (!from.edge) {
        return {from.at.x, line, height_at(mesh.triangle(face), {from.at.x, -line})};
    }
    Point a = mirrored(to_point(mesh.corner(from.edge)));
    Point b = mirrored(to_point(mesh.corner(next(from.edge))));
    if (std::pair{b.x, b.y} < std::pair{a.x, a.y}) {
        std::swap(a, b);
    }
    const double share = runs_along_y(border) ? (line - a.x) / (b.x - a.x) : (line - a.y) / (b.y - a.y);
    const Point at = a + (b - a) * share;
    return runs_along_y(border)
               ? Point{line, at.y, at.z}
               : Point{std::clamp(at.x, std::min(from.at.x, end.x), std::max(from.at.x, end.x)), line, at.z};
}

Piece clipped(const HalfEdgeMesh& mesh, const Piece& piece, Border border, double line) {
    const auto is_inside = [&](const Point& at) {
        return ((runs_along_y(border) ? at.x : at.y) < line) == (border == Border::high_x || border == Border::high_y);
    };
    Piece kept{piece.face};
    // No corner counts as on the line, and the crossing is worked out from the face, so that both tiles get the same
    // one.
    cut_convex(
        piece.size, [&](std::size_t k) { return is_inside(piece[k].at) ? -1.0 : 1.0; },
        [&](std::size_t k, double excess) {
            if (excess < 0) {
                kept.corners.at(kept.size++) = piece[k];
            }
        },
        [&](std::size_t k, std::size_t after, double /*share*/) {
            const Piece::Corner& from = piece[k];
            const Point at = crossing(mesh, piece.face, from, piece[after].at, border, line);
            kept.corners.at(kept.size++) =
                is_inside(from.at) ? Piece::Corner{at, {}, border} : Piece::Corner{at, from.edge, from.border};
        });
    return kept;
}

Piece clip_to_column(const Job& job, const Grid& grid, FaceId face, std::int32_t x) {
    return clipped(job.mesh, clipped(job.mesh, whole_face(job, face), Border::low_x, grid.corner({x, 0}).x),
                   Border::high_x, grid.corner({x + 1, 0}).x);
}

Piece clip_to_row(const HalfEdgeMesh& mesh, const Grid& grid, const Piece& column, std::int32_t y) {
    return clipped(mesh, clipped(mesh, column, Border::low_y, grid.corner({0, y}).y), Border::high_y,
                   grid.corner({0, y + 1}).y);
}

Cell cell_at(const Grid& grid, const Point& at) {
    const auto count = [&](double length) {
        return static_cast<std::int32_t>(std::clamp(std::floor(length / grid.size), -1.0, 1e9));
    };
    return {count(at.x - grid.origin.x), count(at.y - grid.origin.y)};
}

/// The first and the last cell of a piece's bounds.
std::array<Cell, 2> cells_under(const Grid& grid, const Piece& piece) {
    Point low = piece[0].at;
    Point high = low;
    for (std::size_t k = 1; k < piece.size; ++k) {
        low = {std::min(low.x, piece[k].at.x), std::min(low.y, piece[k].at.y)};
        high = {std::max(high.x, piece[k].at.x), std::max(high.y, piece[k].at.y)};
    }
    return {cell_at(grid, low), cell_at(grid, high)};
}

/// The cell as Detour finds it, in floats.
Cell cell_of_end(const Job& job, const Grid& grid, const Point& end) {
    Cell cell = cell_at(grid, mirrored(end));
    const std::array at = job.world(mirrored(end));
    const std::array beyond = job.world(grid.corner({cell.x + 1, cell.y + 1}));
    cell.x += at[0] >= beyond[0] ? 1 : 0;
    cell.y += at[2] >= beyond[2] ? 1 : 0;
    return cell;
}

double reach_of(const Link& link) {
    return std::max(std::abs(link.to.at.x - link.from.at.x), std::abs(link.to.at.y - link.from.at.y));
}

void place_connections(const Job& job, TilePlan& plan) {
    for (std::uint32_t index = 0; index < job.links.size(); ++index) {
        const Link& link = job.links[index];
        const Cell from = cell_of_end(job, plan.grid, link.from.at);
        const Cell to = cell_of_end(job, plan.grid, link.to.at);
        if (std::abs(from.x - to.x) > 1 || std::abs(from.y - to.y) > 1) {
            refuse(FailureKind::unsupported,
                   "the off-mesh connection from {} to {} ends more than one tile from its start, where Detour does "
                   "not attach it; it needs a --tile-size of {}",
                   link.from.at, link.to.at, std::floor(reach_of(link)) + 1);
        }
        if (const auto found = plan.cells.find(from); found != plan.cells.end()) {
            found->second.links.push_back(index);
            ++found->second.polygon_count;
        }
        if (const auto found = plan.cells.find(to); found != plan.cells.end() && to != from) {
            found->second.links.push_back(index);
        }
    }
}

/// Which of Detour's limits a plan is past, if any.
std::optional<std::string> excess_of(const TilePlan& plan) {
    const auto& [cell, fullest] =
        *std::ranges::max_element(plan.cells, {}, [](const auto& entry) { return entry.second.polygon_count; });
    if (fullest.polygon_count > most_tile_polygons) {
        const Point middle = mirrored(midpoint(plan.grid.corner(cell), plan.grid.corner({cell.x + 1, cell.y + 1})));
        return fmt::format(
            "a Detour tile holds at most {} polygons and off-mesh connections, and with a --tile-size of {} the "
            "one round ({:.0f}, {:.0f}) has {}",
            most_tile_polygons, plan.grid.size, middle.x, middle.y, fullest.polygon_count);
    }
    if (std::bit_ceil(plan.cells.size()) * std::bit_ceil(fullest.polygon_count) > most_polygons) {
        return fmt::format(
            "with a --tile-size of {} there are {} of up to {}, and Detour has only {} bits to number both",
            plan.grid.size, count_text(plan.cells.size(), "tile"), count_text(fullest.polygon_count, "polygon"),
            reference_bits);
    }
    return std::nullopt;
}

TilePlan plan_on(const Job& job, const Grid& grid) {
    TilePlan plan{grid, {}};
    const auto add = [&](Cell cell, const Piece& piece) {
        TilePlan::Contents& contents = plan.cells[cell];
        contents.faces.push_back(piece.face);
        contents.polygon_count += piece.size > usual_most_corners ? 2U : 1U;
        if (++plan.piece_count > most_polygons || plan.cells.size() > most_tiles) {
            refuse(FailureKind::limit,
                   "with a --tile-size of {} there are more than the limit of {} tiles or {} polygons", grid.size,
                   most_tiles, most_polygons);
        }
    };
    for (const FaceId face : job.mesh.face_ids()) {
        if (!job.paving.leads(face)) {
            continue;
        }
        const Piece whole = whole_face(job, face);
        const auto [first, last] = cells_under(grid, whole);
        if (first == last) {
            add(first, whole);
            continue;
        }
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            const Piece column = clip_to_column(job, grid, face, x);
            const auto [low, high] = cells_under(grid, column);
            // A corner that is all but on a line may be counted to either side of it.
            for (std::int32_t y = low.y - 1; y <= high.y + 1; ++y) {
                if (const Piece piece = clip_to_row(job.mesh, grid, column, y); piece.size != 0) {
                    add({x, y}, piece);
                }
            }
        }
    }
    place_connections(job, plan);
    return plan;
}

} // namespace

Piece whole_face(const Job& job, FaceId face) {
    Piece piece{face};
    const HalfEdgeId first = job.paving.first_side(face);
    for (HalfEdgeId side = first; piece.size == 0 || side != first; side = job.paving.side_after(side)) {
        piece.corners.at(piece.size++) = {mirrored(to_point(job.mesh.corner(next(side)))), side};
    }
    std::reverse(piece.corners.begin(), piece.corners.begin() + piece.size);
    return piece;
}

std::optional<std::size_t> find_piece(const Job& job, std::span<const Piece> pieces, HalfEdgeId edge) {
    const FaceId face = job.paving.leader(face_of(edge));
    const auto found = std::ranges::lower_bound(pieces, face, {}, &Piece::face);
    return found != pieces.end() && found->face == face
               ? std::optional{static_cast<std::size_t>(found - pieces.begin())}
               : std::nullopt;
}

Piece Grid::clip(const Job& job, FaceId face, Cell cell) const {
    Piece piece = clip_to_row(job.mesh, *this, clip_to_column(job, *this, face, cell.x), cell.y);
    if (job.ground != nullptr) {
        const Relief relief = job.ground->under(face);
        for (std::size_t k = 0; k < piece.size; ++k) {
            if (!piece[k].edge || !piece[k + piece.size - 1].edge) {
                piece[k].at.z = relief.height_at(mirrored(piece[k].at));
            }
        }
    }
    return piece;
}

TilePlan plan_tiles(const Job& job) {
    Point low = whole_face(job, FaceId{0})[0].at;
    Point high = low;
    for (const HalfEdgeId corner : job.mesh.half_edge_ids()) {
        const Point at = mirrored(to_point(job.mesh.corner(corner)));
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    // Vertices have whole coordinates. The two fractions differ so that diagonals miss the corners of cells.
    const Point origin = low - Point{0.5, 0.381966};
    // Detour links tiles in a time that grows with the square of their polygons, so they are kept well under the limit.
    constexpr double wanted_polygons = 4000;
    double size = std::sqrt((high.x - low.x) * (high.y - low.y) * wanted_polygons /
                            static_cast<double>(job.mesh.face_count() + job.links.size()));
    double least = 1;
    std::ranges::for_each(job.links, [&](const Link& link) { least = std::max(least, reach_of(link) + 1); });
    if (job.options.tile_size) {
        size = least = *job.options.tile_size;
    }
    for (;; size *= 0.7) {
        TilePlan plan = plan_on(job, {origin, std::ceil(std::max(size, least))});
        const std::optional<std::string> excess = excess_of(plan);
        if (!excess) {
            return plan;
        }
        // Smaller tiles cannot help once cutting has multiplied the faces.
        if (size <= least || plan.piece_count > 8 * job.mesh.face_count() || plan.piece_count > most_polygons / 2 ||
            plan.cells.size() > most_tiles / 4) {
            refuse(FailureKind::limit, "{}", *excess);
        }
    }
}

} // namespace navcheck::tiling
