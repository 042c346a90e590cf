// Most edges have a partner with the very same ends, which sorting finds. The others are compared with those near them.

#include "compare/seams.hpp"
#include "compare/overlay.hpp"

namespace navcheck::compare {
namespace {

struct PieceEdge {
    /// The same in both directions.
    std::uint64_t hash;
    PieceId piece;
    std::uint32_t number;
};

class SeamFinder {
public:
    SeamFinder(std::span<const Piece> pieces, double max_step, Work& work,
               const std::function<void(const Seam&)>& visit)
        : pieces_(pieces), max_step_(max_step + 0.1), work_(work), visit_(visit) {}

    /// Returns the edges that are left.
    std::vector<PieceEdge> pair_whole_edges() {
        std::vector<PieceEdge> edges = sorted_edges();
        std::vector<PieceEdge> left;
        for (std::size_t first = 0, last = 0; first < edges.size(); first = last) {
            while (last < edges.size() && edges[last].hash == edges[first].hash) {
                ++last;
            }
            // Stacked floors have the same edges from above.
            const std::span run = std::span{edges}.subspan(first, last - first);
            if (run.size() > 2) {
                std::ranges::stable_sort(run, {}, [&](const PieceEdge& edge) { return mean_of(ends_of(edge)).z; });
            }
            for (std::size_t index = 0; index < run.size(); ++index) {
                if (index + 1 < run.size() && are_partners(run[index], run[index + 1])) {
                    visit_({run[index].piece, run[index + 1].piece, ends_of(run[index])});
                    visit_({run[index + 1].piece, run[index].piece, ends_of(run[index + 1])});
                    ++index;
                } else {
                    left.push_back(run[index]);
                }
            }
        }
        return left;
    }

    void pair_parts_of(std::span<const PieceEdge> edges) {
        const ShapeTree tree{boxes_with_headings(edges), [&](std::uint32_t index) { return ends_of(edges[index]); }};
        std::vector<std::pair<double, double>> covered;
        for (std::uint32_t index = 0; index < edges.size(); ++index) {
            const PieceEdge& edge = edges[index];
            const Ends ends = ends_of(edge);
            Box extent = tree.box(index).grown({hairline, hairline});
            std::tie(extent.min.z, extent.max.z) = std::pair{-extent.max.z, -extent.min.z};
            covered.clear();
            search_near(tree, ends, extent, hairline, work_, [&](std::uint32_t other) {
                if (const auto shares =
                        edges[other].piece != edge.piece ? shared_stretch(ends, ends_of(edges[other])) : std::nullopt) {
                    covered.push_back(*shares);
                    visit_({edge.piece, edges[other].piece, {at(ends, shares->first), at(ends, shares->second)}});
                }
                return false;
            });
            visit_outline(edge, covered);
        }
    }

private:
    using Ends = std::array<Point, 2>;

    static Point at(const Ends& ends, double share) { return ends[0] + (ends[1] - ends[0]) * share; }
    static double share_of(const Ends& ends, const Point& point) {
        return nearest_share(from_above(point), from_above(ends[0]), from_above(ends[1]));
    }

    [[nodiscard]] Ends ends_of(const PieceEdge& edge) const {
        const std::vector<Point>& corners = pieces_[edge.piece.index()].corners;
        return {corners[edge.number], corners[edge.number + 1 == corners.size() ? 0 : edge.number + 1]};
    }

    /// In place of heights, z stands for the direction and changes sign with it. That keeps the spokes of a fan apart.
    [[nodiscard]] std::vector<Box> boxes_with_headings(std::span<const PieceEdge> edges) const {
        double scale = 0;
        for (const PieceEdge& edge : edges) {
            scale += 2 * length_from_above(ends_of(edge)[1] - ends_of(edge)[0]) / static_cast<double>(edges.size());
        }
        std::vector<Box> boxes;
        for (const PieceEdge& edge : edges) {
            const auto [from, to] = ends_of(edge);
            const double heading = along(from_above(to - from), {0.6, 0.8});
            Box& box = boxes.emplace_back(box_of(from, to));
            box.min.z = (heading - 2 * hairline) * scale / length_from_above(to - from);
            box.max.z = (heading + 2 * hairline) * scale / length_from_above(to - from);
        }
        return boxes;
    }

    [[nodiscard]] std::vector<PieceEdge> sorted_edges() const {
        std::vector<PieceEdge> edges;
        for (const PieceId piece : IdRange<PieceId>{pieces_.size()}) {
            for (std::uint32_t number = 0; number < pieces_[piece.index()].corners.size(); ++number) {
                if (const auto [from, to] = ends_of({0, piece, number}); length_from_above(to - from) > hairline) {
                    edges.push_back({hash_from_above(from) + hash_from_above(to), piece, number});
                }
            }
        }
        std::ranges::sort(edges, {}, [](const PieceEdge& edge) { return std::pair{edge.hash, edge.piece}; });
        return edges;
    }

    [[nodiscard]] bool are_partners(const PieceEdge& one, const PieceEdge& other) const {
        const auto meet = [&](const Point& a, const Point& b) {
            return from_above(a) == from_above(b) && std::abs(a.z - b.z) <= max_step_;
        };
        return meet(ends_of(one)[0], ends_of(other)[1]) && meet(ends_of(one)[1], ends_of(other)[0]);
    }

    /// As shares of the first edge.
    [[nodiscard]] std::optional<std::pair<double, double>> shared_stretch(const Ends& own, const Ends& other) const {
        const double first = share_of(own, other[1]);
        const double last = share_of(own, other[0]);
        if ((last - first) * length_from_above(own[1] - own[0]) <= hairline ||
            !is_on_line(at(own, first), at(own, last), other[0], other[1])) {
            return std::nullopt;
        }
        const Point middle = at(own, (first + last) / 2);
        if (std::abs(at(other, share_of(other, middle)).z - middle.z) > max_step_) {
            return std::nullopt;
        }
        return std::pair{first, last};
    }

    void visit_outline(const PieceEdge& edge, std::vector<std::pair<double, double>>& covered) {
        const Ends ends = ends_of(edge);
        std::ranges::sort(covered);
        covered.emplace_back(1, 1);
        double reached = 0;
        for (const auto& [first, last] : covered) {
            if ((first - reached) * length_from_above(ends[1] - ends[0]) > 10 * hairline) {
                visit_({edge.piece, {}, {at(ends, reached), at(ends, first)}});
            }
            reached = std::max(reached, last);
        }
    }

    std::span<const Piece> pieces_;
    double max_step_;
    Work& work_;
    const std::function<void(const Seam&)>& visit_;
};

} // namespace

void for_each_seam(std::span<const Piece> pieces, double max_step, Work& work,
                   const std::function<void(const Seam&)>& visit) {
    SeamFinder finder{pieces, max_step, work, visit};
    finder.pair_parts_of(finder.pair_whole_edges());
}

} // namespace navcheck::compare
