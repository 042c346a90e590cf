// Detour links two tiles by the geometry of their border alone: wherever two edges on it overlap by 0.02 of its units,
// and come within twice the climb in height. Both tests can disagree with the mesh, and both are seen to here.

#include "base/refusal.hpp"
#include "base/work_limit.hpp"
#include "formats/detour/tiling.hpp"

#include <algorithm>
#include <cmath>

namespace navcheck::tiling {
namespace {

constexpr double least_overlap = 0.02;

double Point::*axis_along(Border border) {
    return border == Border::low_x || border == Border::high_x ? &Point::y : &Point::x;
}

/// A side of a piece, on a border.
struct Gate {
    Point* low;
    Point* high;
};

class Crossings {
public:
    Crossings(const Job& job, std::span<Piece> pieces) : job_(job), pieces_(pieces) {}

    /// The gates from one wall or corner of the cell to the next, in rising order. Empty unless they start at side k.
    [[nodiscard]] std::vector<Gate> starting_at(Piece& first, std::size_t k) const {
        const Border border = first[k].border;
        if (first[k].edge || across(first[k + first.size - 1].edge).first != nullptr) {
            return {};
        }
        const bool is_rising = border == Border::low_x || border == Border::high_y;
        std::vector<Gate> gates;
        for (Piece* piece = &first; piece != nullptr; ++k) {
            Point* const from = &(*piece)[k].at;
            Point* const to = &(*piece)[k + 1].at;
            gates.push_back(is_rising ? Gate{from, to} : Gate{to, from});
            std::tie(piece, k) = across((*piece)[k + 1].edge);
        }
        if (!is_rising) {
            std::ranges::reverse(gates);
        }
        return gates;
    }

private:
    /// The piece and the side that meet an edge, if there is ground beyond it.
    [[nodiscard]] std::pair<Piece*, std::size_t> across(HalfEdgeId edge) const {
        const HalfEdgeId twin = edge ? job_.mesh.twin(edge) : HalfEdgeId{};
        if (!twin) {
            return {};
        }
        Piece& piece = pieces_[find_piece(job_, pieces_, twin).value()];
        return {&piece, static_cast<std::size_t>(std::ranges::find(piece.corners, twin, &Piece::Corner::edge) -
                                                 piece.corners.begin())};
    }

    const Job& job_;
    std::span<Piece> pieces_;
};

/// A short gate that is not linked would be a small wall in the middle of a floor. Its neighbours give it what it
/// lacks, if that moves no end far. False if they cannot.
bool even_out(std::span<const Gate> gates, double Point::*along, double least) {
    std::vector<double> ends{gates.front().low->*along};
    for (const Gate& gate : gates) {
        ends.push_back(std::max(gate.high->*along, ends.back() + least));
    }
    ends.back() = gates.back().high->*along;
    for (std::size_t k = gates.size(); k-- > 0;) {
        ends[k] = std::min(ends[k], ends[k + 1] - least);
        if (std::abs(ends[k] - gates[k].low->*along) > (k == 0 ? least * 1e-6 : 4 * least)) {
            return false;
        }
    }
    for (std::size_t k = 1; k < gates.size(); ++k) {
        gates[k - 1].high->*along = gates[k].low->*along = ends[k];
    }
    return true;
}

/// One link is enough for a crossing, since its pieces are joined to each other on either side. If no gate is long
/// enough the longest is stretched, and the others make way within the cell's bounds.
bool widen(std::span<const Gate> gates, double Point::*along, double least, double cell_low, double cell_high) {
    const auto length = [&](const Gate& gate) { return gate.high->*along - gate.low->*along; };
    const Gate& longest = *std::ranges::max_element(gates, {}, length);
    const double missing = least - length(longest);
    if (missing <= 0 || cell_high - cell_low <= least) {
        return false;
    }
    const double low = gates.front().low->*along;
    const double high = gates.back().high->*along;
    const double down = std::min(low - cell_low, std::max(missing / 2, missing - (cell_high - high)));
    const double up = std::min(cell_high - high, missing - down);
    const double others = high - low - length(longest);
    const double squeeze = others > 0 ? (high + up - (low - down) - least) / others : 1;
    double at = low - down;
    for (const Gate& gate : gates) {
        const double step = &gate == &longest ? least : length(gate) * squeeze;
        gate.low->*along = at;
        at += step;
        gate.high->*along = at;
    }
    return true;
}

struct Span {
    Border border;
    double low;
    double high;
    double low_height;
    double high_height;

    [[nodiscard]] double height(double at) const {
        return low_height + (high_height - low_height) * (at - low) / (high - low);
    }
};

std::vector<Span> border_spans(std::span<const Piece> pieces) {
    std::vector<Span> spans;
    for (const Piece& piece : pieces) {
        for (std::size_t k = 0; k < piece.size; ++k) {
            if (!piece[k].edge) {
                double Point::*const along = axis_along(piece[k].border);
                const auto [low, high] = std::ranges::minmax({piece[k].at, piece[k + 1].at}, {}, along);
                spans.push_back({piece[k].border, low.*along, high.*along, low.z, high.z});
            }
        }
    }
    std::ranges::stable_sort(spans, {}, [](const Span& span) { return std::pair{span.border, span.low}; });
    return spans;
}

} // namespace

std::size_t widen_crossings(const Job& job, const Grid& grid, Cell cell, std::span<Piece> pieces) {
    const Point low = grid.corner(cell);
    const Point high = grid.corner({cell.x + 1, cell.y + 1});
    const Crossings crossings{job, pieces};
    std::size_t widened = 0;
    for (Piece& piece : pieces) {
        for (std::size_t k = 0; k < piece.size; ++k) {
            if (const std::vector<Gate> gates = crossings.starting_at(piece, k); !gates.empty()) {
                const Border border = piece[k].border;
                double Point::*const along = axis_along(border);
                // Far from the origin, floats take their share of the overlap.
                const double far = std::abs(low.*along - mirrored(job.options.offset).*along) + grid.size;
                const double least = 1.05 * least_overlap * job.options.scale + far * 5e-7;
                const bool is_high = border == Border::high_x || border == Border::high_y;
                const bool is_widened =
                    !even_out(gates, along, least) && widen(gates, along, least, low.*along, high.*along);
                widened += is_widened && is_high ? 1U : 0U;
            }
        }
    }
    return widened;
}

double safe_climb(const Job& job, std::span<const Piece> pieces) {
    const std::vector<Span> spans = border_spans(pieces);
    const double trim = 0.45 * least_overlap * job.options.scale;
    double climb = std::max(job.options.agent.step_or_default(), 1.0);
    WorkLimit work{500, spans.size()};
    for (auto a = spans.begin(); a != spans.end(); ++a) {
        for (auto b = a + 1; b != spans.end() && b->border == a->border && b->low < a->high; ++b) {
            if (!work.spend()) {
                refuse(FailureKind::limit, "too many floors lie over one another at the border of a Detour tile");
            }
            const double from = b->low + trim;
            const double to = std::min(a->high, b->high) - trim;
            const double at_from = b->height(from) - a->height(from);
            const double at_to = b->height(to) - a->height(to);
            // No climb keeps apart floors that cross or touch.
            if (const double gap = std::min(std::abs(at_from), std::abs(at_to));
                from <= to && at_from * at_to > 0 && gap > 0.05) {
                climb = std::min(climb, 0.45 * gap);
            }
        }
    }
    return climb;
}

} // namespace navcheck::tiling
