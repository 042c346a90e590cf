#pragma once

#include "generate/columns.hpp"

#include <map>

namespace navcheck::generate {

using NodeId = Id<struct NodeTag>;
using MarkId = Id<struct MarkTag>;

/// Clockwise from above. It also names the corner of a cell from which the cell's side runs that way.
enum Heading : std::uint8_t { north, east, south, west };
inline constexpr std::array headings{north, east, south, west};

constexpr Heading turned(Heading heading, unsigned quarters) {
    return headings[(heading + quarters) % 4];
}
constexpr Heading opposite(Heading heading) {
    return turned(heading, 2);
}
constexpr Heading forward_on(Axis axis) {
    return axis == x_axis ? east : north;
}
constexpr Axis axis_of(Heading heading) {
    return heading == east || heading == west ? x_axis : y_axis;
}
constexpr Vec unit(Heading heading) {
    return std::array<Vec, 4>{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}}[heading];
}

/// What becomes of a node's ground on the way to the next column.
struct Mark {
    enum class Kind : std::uint8_t {
        end,
        step,
        bend, ///< it goes on at the same height, with another slope or surface type
    };
    Kind kind = Kind::end;
    double distance = 0;
    /// There, on the node's side.
    double z = 0;
};

/// A place on a column where the agent can stand.
struct Node {
    Column column = 0;
    FaceId face;
    double z = 0;
    /// The next node of the same column.
    NodeId next{};
    /// It stands over a crack, or on the slanting front of a step, and `face` is the floor beside that.
    bool is_bridge = false;
    bool is_removed = false;
    /// By heading. A node with no neighbour there has a mark that is an end.
    std::array<NodeId, 4> neighbours{};
    std::array<MarkId, 4> marks{};
};

/// The nodes of one cell that follow each other clockwise round it.
struct Chain {
    std::array<NodeId, 4> nodes{};
    std::size_t size = 0;
    Heading first_corner = north;
    bool is_closed = false;

    [[nodiscard]] Heading corner(std::size_t index) const { return turned(first_corner, static_cast<unsigned>(index)); }
    [[nodiscard]] NodeId last() const { return nodes[size - 1]; }
    /// From the first node back along the cell's side.
    [[nodiscard]] Heading way_back() const { return turned(first_corner, 1); }
};

/// The floors of a window, as nodes that are linked to their neighbours along the lines.
class Lattice {
public:
    Lattice(const Scenery& level, const Window& part)
        : scenery(level), window(part), firsts_(part.column_count()), lowest_(part.column_count()) {}

    const Scenery& scenery;
    const Window& window;

    [[nodiscard]] IdRange<NodeId> node_ids() const { return IdRange<NodeId>{nodes_.size()}; }
    [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[id.index()]; }
    Node& operator[](NodeId id) { return nodes_[id.index()]; }
    [[nodiscard]] NodeId first_on(Column column) const { return firsts_[column]; }
    [[nodiscard]] Vec at(NodeId id) const { return window.at((*this)[id].column); }
    [[nodiscard]] NodeId neighbour(NodeId id, Heading heading) const { return (*this)[id].neighbours[heading]; }
    /// Null where the ground goes on unchanged.
    [[nodiscard]] const Mark* mark(NodeId id, Heading heading) const {
        const MarkId found = (*this)[id].marks[heading];
        return found ? &marks_[found.index()] : nullptr;
    }
    /// To the next column; 0 at the edge of the window.
    [[nodiscard]] double spacing(NodeId id, Heading heading) const {
        const std::span<const double> lines = window.lines(axis_of(heading));
        const std::size_t index = window.index((*this)[id].column, axis_of(heading));
        const std::size_t other = heading == north || heading == east ? index + 1 : index - 1;
        return other < lines.size() ? std::abs(lines[other] - lines[index]) : 0;
    }
    /// The height of a node's plane.
    [[nodiscard]] double plane_at(NodeId id, const Vec& point) const {
        return (*this)[id].z + along(scenery.facts((*this)[id].face).gradient, point - at(id));
    }

    /// Visits the nodes of a column that lie between two heights, and the nearest above and below.
    /// There may be thousands of storeys.
    template <class Visit>
    void for_each_near(Column column, double low, double high, Visit&& visit) const {
        NodeId node = lowest_[column];
        if (node != first_on(column)) {
            auto bridge = bridges_.lower_bound({column, low});
            bridge =
                bridge != bridges_.begin() && std::prev(bridge)->first.first == column ? std::prev(bridge) : bridge;
            for (bool goes_on = true; goes_on && bridge != bridges_.end() && bridge->first.first == column; ++bridge) {
                visit(bridge->second);
                goes_on = bridge->first.second <= high;
            }
        }
        // Those that are no bridges were added in one run from the top down, so the list can be leapt through.
        for (std::uint32_t leap = 1; node && leap != 0;) {
            const bool is_below = leap <= node.index() && nodes_[node.index() - leap].column == column &&
                                  nodes_[node.index() - leap].z < low;
            node = is_below ? NodeId{node.index() - leap} : node;
            leap = is_below ? 2 * leap : leap / 2;
        }
        for (; node; node = (*this)[node].z > high ? NodeId{} : (*this)[node].next) {
            visit(node);
        }
    }

    void reserve(std::size_t nodes) { nodes_.reserve(nodes); }
    NodeId add(Node node) {
        node.next = std::exchange(firsts_[node.column], NodeId{nodes_.size()});
        nodes_.push_back(node);
        if (node.is_bridge) {
            bridges_.emplace(std::pair{node.column, node.z}, firsts_[node.column]);
        } else {
            lowest_[node.column] = firsts_[node.column];
        }
        return firsts_[node.column];
    }
    void set_mark(NodeId id, Heading heading, const Mark& mark) {
        (*this)[id].marks[heading] = MarkId{marks_.size()};
        marks_.push_back(mark);
    }
    void link(NodeId from, Heading heading, NodeId to) {
        (*this)[from].neighbours[heading] = to;
        (*this)[to].neighbours[opposite(heading)] = from;
        (*this)[from].marks[heading] = (*this)[to].marks[opposite(heading)] = {};
    }

    /// The chain that starts with a node at a corner of a cell, if one does. A closed one starts at the corner `north`.
    /// One that winds on past its fourth node is cut short.
    [[nodiscard]] std::optional<Chain> chain_from(NodeId first, Heading corner) const {
        Chain chain{{}, 0, corner};
        const bool is_open = !neighbour(first, chain.way_back());
        if ((*this)[first].is_removed || (!is_open && corner != north)) {
            return std::nullopt;
        }
        NodeId node = first;
        for (; node && chain.size < 4; node = neighbour(node, chain.corner(chain.size++))) {
            chain.nodes[chain.size] = node;
        }
        chain.is_closed = node == first;
        const bool has_cell =
            chain.is_closed || (is_open && spacing(first, corner) > 0 && spacing(first, chain.way_back()) > 0);
        return has_cell ? std::optional{chain} : std::nullopt;
    }

    template <class Visit>
    void for_each_open_chain(Visit&& visit) const {
        for (const NodeId node : node_ids()) {
            if (const Node& own = (*this)[node]; own.is_removed || (own.neighbours[north] && own.neighbours[east] &&
                                                                    own.neighbours[south] && own.neighbours[west])) {
                continue;
            }
            for (const Heading corner : headings) {
                if (!neighbour(node, turned(corner, 1))) {
                    if (const std::optional<Chain> chain = chain_from(node, corner)) {
                        visit(*chain);
                    }
                }
            }
        }
    }

private:
    std::vector<Node> nodes_;
    std::vector<Mark> marks_;
    std::vector<NodeId> firsts_;
    /// For each column, the first node that is no bridge.
    std::vector<NodeId> lowest_;
    std::multimap<std::pair<Column, double>, NodeId> bridges_;
};

// The steps that make a lattice, in order.

/// Finds the nodes and links them, bridging cracks.
void find_floors(Lattice& lattice, const Columns& columns);
/// How many cells a bridge may span, and so how far outside a tile the level can matter to its links.
inline constexpr std::uint32_t longest_bridge = 8;

/// Takes away the ground that is nearer than `radius` to where it ends.
void erode(Lattice& lattice, const Columns& columns, double radius);

} // namespace navcheck::generate
