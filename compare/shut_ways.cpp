// A way that has grown now meets a wall where it met none. Each such wall spreads over the lost ground behind it, and
// wherever two of them meet, the old way led from one to the other. These are the neighbours in a Voronoi diagram of
// the walls, which is how K. Mehlhorn finds the pairs that matter ("A faster approximation algorithm for the Steiner
// problem in graphs", 1988).

#include "compare/shut_ways.hpp"
#include "base/disjoint_sets.hpp"
#include "compare/seams.hpp"
#include "query/scratch.hpp"

namespace navcheck::compare {
namespace {

/// The walls of the newer mesh, but for those that the older has just so.
class NewWalls {
public:
    NewWalls(const OneWay& sides, std::span<const PlateId> new_equals)
        : sides_(sides), mesh_(sides.other.version().mesh), tree_(gather(new_equals)) {}

    [[nodiscard]] std::span<const HalfEdgeId> all() const { return walls_; }
    [[nodiscard]] Border line_of(HalfEdgeId wall) const {
        return {to_point(mesh_.corner(wall)), to_point(mesh_.corner(next(wall)))};
    }

    /// The point of the wall that a line runs against, nearest to a point of that line.
    [[nodiscard]] std::optional<GroundPoint> facing(const Border& line, const Point& point) const {
        const Box reach = Box{point, point}.grown({1, 1, sides_.options.max_step});
        std::optional<GroundPoint> found;
        tree_.search(
            [&](const BoxTree::Node& node, std::uint32_t) {
                sides_.work.spend();
                return node.box.touches(reach);
            },
            [&](std::uint32_t item) {
                const auto [start, end] = line_of(walls_[item]);
                const Point at =
                    start + (end - start) * nearest_share(from_above(point), from_above(start), from_above(end));
                if (reach.touches({at, at}) && along(from_above(end - start), from_above(line[1] - line[0])) < 0) {
                    found = {face_of(walls_[item]), at};
                }
                return found.has_value();
            });
        return found;
    }

private:
    std::vector<Box> gather(std::span<const PlateId> new_equals) {
        std::vector<Box> boxes;
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            if (sides_.other.version().links.twin(edge)) {
                continue;
            }
            const Border line = line_of(edge);
            if (const PlateId equal = new_equals[face_of(edge).index()];
                !equal || !sides_.own.is_wall(sides_.own.plates().face(equal), line)) {
                walls_.push_back(edge);
                boxes.push_back(box_of(line[0], line[1]));
            }
        }
        return boxes;
    }

    const OneWay& sides_;
    const GroundMesh& mesh_;
    std::vector<HalfEdgeId> walls_;
    BoxTree tree_;
};

class LostGroundCrosser {
public:
    LostGroundCrosser(const OneWay& sides, const NewWalls& walls, std::span<const Piece> lost)
        : walls_(walls), stretches_(lost.size()), areas_(lost.size()), gates_(lost.size()) {
        for_each_seam(lost, sides.options.max_step, sides.work, [&](const Seam& seam) {
            if (sides.own.is_wall(lost[seam.piece.index()].face, seam.ends)) {
                return;
            }
            if (seam.beyond) {
                inner_.push_back(seam);
                stretches_.unite(seam.piece.index(), seam.beyond.index());
            } else {
                gates_[seam.piece.index()].push_back(mouths_.size());
                mouths_.push_back(seam);
            }
        });
        std::ranges::stable_sort(inner_, {}, &Seam::piece);
        for (std::uint32_t piece = 0; piece < lost.size(); ++piece) {
            areas_[stretches_.find(piece)] += polygon_area(lost[piece].corners);
        }
    }

    void add_ways(std::vector<ShutWay>& ways) {
        const std::vector<std::optional<std::size_t>> nearest = spread();
        for (const Seam& seam : inner_) {
            if (const std::optional<std::size_t>& mouth = nearest[seam.beyond.index()]) {
                gates_[seam.piece.index()].push_back(*mouth);
            }
        }
        std::vector<std::pair<std::size_t, std::size_t>> pairs;
        for (std::vector<std::size_t>& gates : gates_) {
            std::ranges::sort(gates);
            gates.erase(std::unique(gates.begin(), gates.end()), gates.end());
            // Of a piece that has very many, a sample will do.
            constexpr std::size_t most_paired = 16;
            const std::size_t stride = gates.size() / most_paired + 1;
            for (std::size_t one = 0; one < gates.size(); one += stride) {
                for (std::size_t other = one + stride; other < gates.size(); other += stride) {
                    pairs.emplace_back(gates[one], gates[other]);
                }
            }
        }
        std::ranges::sort(pairs);
        pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
        std::ranges::for_each(pairs,
                              [&](const auto& pair) { add_way(mouths_[pair.first], mouths_[pair.second], ways); });
    }

private:
    /// For each piece, the mouth that is nearest over lost ground, by Dijkstra's algorithm.
    [[nodiscard]] std::vector<std::optional<std::size_t>> spread() const {
        struct Front {
            double cost;
            PieceId piece;
            std::size_t mouth;
            Point at;
        };
        CheapestFirst<Front> waiting;
        for (std::size_t mouth = 0; mouth < mouths_.size(); ++mouth) {
            waiting.push({0, mouths_[mouth].piece, mouth, mean_of(mouths_[mouth].ends)});
        }
        std::vector<std::optional<std::size_t>> nearest(gates_.size());
        while (!waiting.empty()) {
            const Front front = waiting.pop();
            if (nearest[front.piece.index()]) {
                continue;
            }
            nearest[front.piece.index()] = front.mouth;
            for (const Seam& seam : std::ranges::equal_range(inner_, front.piece, {}, &Seam::piece)) {
                waiting.push(
                    {front.cost + length(mean_of(seam.ends) - front.at), seam.beyond, front.mouth, mean_of(seam.ends)});
            }
        }
        return nearest;
    }

    /// It leads from the middle of the shorter mouth to the nearest point of the other.
    void add_way(const Seam& one, const Seam& other, std::vector<ShutWay>& ways) {
        const auto [from, to] = std::ranges::minmax({one.ends, other.ends}, {},
                                                    [](const Border& line) { return length(line[1] - line[0]); });
        const Point start = mean_of(from);
        const Point goal =
            to[0] + (to[1] - to[0]) * nearest_share(from_above(start), from_above(to[0]), from_above(to[1]));
        if (const std::optional<GroundPoint> first = walls_.facing(from, start), second = walls_.facing(to, goal);
            first && second && first->face != second->face) {
            const std::uint32_t stretch = stretches_.find(one.piece.index());
            ways.push_back({{*first, *second}, stretch, areas_[stretch]});
        }
    }

    const NewWalls& walls_;
    DisjointSets stretches_;
    /// For the first piece of each stretch.
    std::vector<double> areas_;
    /// Where lost ground meets ground that both meshes have.
    std::vector<Seam> mouths_;
    /// Where it meets more lost ground, in the order of the pieces.
    std::vector<Seam> inner_;
    /// For each piece, its own mouths and those that are nearest to its neighbours.
    std::vector<std::vector<std::size_t>> gates_;
};

} // namespace

std::vector<ShutWay> find_shut_ways(const OneWay& sides, std::span<const PlateId> new_equals,
                                    std::span<const Piece> lost) {
    const NewWalls walls{sides, new_equals};
    std::vector<ShutWay> ways;
    LostGroundCrosser{sides, walls, lost}.add_ways(ways);
    for (const HalfEdgeId wall : walls.all()) {
        const Border line = walls.line_of(wall);
        if (const std::optional<GroundPoint> beyond = walls.facing(line, mean_of(line));
            beyond && beyond->face != face_of(wall)) {
            ways.push_back({{GroundPoint{face_of(wall), mean_of(line)}, *beyond}});
        }
    }
    return ways;
}

} // namespace navcheck::compare
