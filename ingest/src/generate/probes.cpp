#include "generate/probes.hpp"

#include "base/disjoint_sets.hpp"

namespace navcheck::generate {
namespace {

constexpr std::int64_t cells_between_probes = 8;

/// The cell that has this node at its lower corner.
bool has_whole_cell(const Lattice& lattice, NodeId node) {
    NodeId corner = node;
    for (const Heading heading : headings) {
        corner = corner ? lattice.neighbour(corner, heading) : corner;
    }
    return corner == node && !lattice[node].is_removed;
}

/// True when no step or wall comes within a cell of the node.
bool is_in_the_open(const Lattice& lattice, NodeId node) {
    const auto goes_on = [&](NodeId from, Heading heading) {
        const Mark* const mark = lattice.mark(from, heading);
        return lattice.neighbour(from, heading) && !lattice[from].is_bridge &&
               (mark == nullptr || mark->kind == Mark::Kind::bend);
    };
    return std::ranges::all_of(headings, [&](Heading heading) {
        return goes_on(node, heading) && goes_on(lattice.neighbour(node, heading), turned(heading, 1)) &&
               goes_on(lattice.neighbour(node, heading), turned(heading, 3));
    });
}

} // namespace

std::vector<Probe> probes_of(const Lattice& lattice, const LineRange& tile) {
    const auto is_near_tile = [&](NodeId node) {
        return std::ranges::all_of(std::array{x_axis, y_axis}, [&](Axis axis) {
            const std::int64_t line = lattice.window.line_number(lattice[node].column, axis);
            return line >= tile.first[axis] && line <= tile.last[axis];
        });
    };
    // Whole cells that share a side are connected however the outline is drawn.
    std::vector<bool> is_whole(lattice.node_ids().size());
    for (const NodeId node : lattice.node_ids()) {
        is_whole[node.index()] = is_near_tile(node) && has_whole_cell(lattice, node);
    }
    DisjointSets floors{is_whole.size()};
    for (const NodeId node : lattice.node_ids()) {
        for (const Heading heading : {north, east}) {
            if (is_whole[node.index()] && is_whole[lattice.neighbour(node, heading).index()]) {
                floors.unite(node.index(), lattice.neighbour(node, heading).index());
            }
        }
    }
    std::vector<Probe> probes;
    const Window& window = lattice.window;
    const auto first_probed = [&](Axis axis) {
        return static_cast<std::uint32_t>((cells_between_probes - window.line_number(0, axis) % cells_between_probes) %
                                          cells_between_probes);
    };
    for (std::uint32_t y = first_probed(y_axis); y < window.size(y_axis); y += cells_between_probes) {
        for (std::uint32_t x = first_probed(x_axis); x < window.size(x_axis); x += cells_between_probes) {
            for (NodeId node = lattice.first_on(y * window.stride(y_axis) + x); node; node = lattice[node].next) {
                if (is_whole[node.index()] && is_in_the_open(lattice, node)) {
                    const Vec at = lattice.at(node);
                    probes.push_back({{static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y),
                                       static_cast<float>(lattice[node].z)},
                                      floors.find(node.index())});
                }
            }
        }
    }
    return probes;
}

} // namespace navcheck::generate
