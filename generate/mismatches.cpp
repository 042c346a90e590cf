#include "generate/mismatches.hpp"
#include "base/disjoint_sets.hpp"
#include "base/say.hpp"
#include "geometry/vectors.hpp"

#include <navcheck/pathfinder.hpp>

#include <map>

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

std::vector<Finding> find_mismatches(const HalfEdgeMesh& mesh, std::span<const std::uint32_t> islands,
                                     std::span<const std::vector<Probe>> tiles, const Allowed& allowed) {
    std::vector<Finding> mismatches;
    const auto add = [&](const Point& at, Message message) {
        mismatches.push_back({{.message = std::move(message), .position = at}, "generation-mismatch"});
    };
    const GroundIndex ground{mesh};
    const double tolerance = allowed.height_error;
    for (const std::vector<Probe>& probes : tiles) {
        // For each floor of the level, its first probe on each island of the mesh.
        std::map<std::pair<std::uint32_t, std::uint32_t>, Point> met;
        for (const Probe& probe : probes) {
            const Point at = to_point(probe.at);
            // Off the grid, so that a probe on a tile's border is in the next tile.
            const std::optional<GroundPoint> found = ground.ground_at(at + Point{0.01, 0.007});
            if (!found || std::abs(found->at.z - at.z) > tolerance + 1e-6 * std::abs(at.z)) {
                add(at, "the level has floor here, and the mesh has " +
                            (found ? say("it at a height of {}", Length{found->at.z}) : "none"));
                continue;
            }
            const auto first = met.lower_bound({probe.floor, 0});
            const bool is_known = first != met.end() && first->first.first == probe.floor;
            if (met.try_emplace({probe.floor, islands[found->face.index()]}, at).second && is_known) {
                add(at, say("the level leads from here to {}, and the mesh does not", first->second));
            }
        }
    }
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const double rise =
            mesh.is_external(edge) ? 0 : double{mesh.corner(edge).z} - mesh.corner(next(mesh.twin(edge))).z;
        if (std::abs(rise) > allowed.step) {
            add(to_point(mesh.corner(edge)), say("the mesh is connected over a step of {}", Length{std::abs(rise)}));
        }
    }
    return mismatches;
}

} // namespace navcheck::generate
