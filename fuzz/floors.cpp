#include "floors.hpp"

#include "base/disjoint_sets.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <random>

namespace navcheck::fuzz {
namespace {

/// Faces on the nodes of a grid, before it is known which of them share a vertex.
struct Patchwork {
    std::vector<Vertex> nodes;
    std::vector<std::array<std::size_t, 3>> faces;

    [[nodiscard]] bool is_clockwise(std::size_t a, std::size_t b, std::size_t c) const {
        return cross(nodes[a], nodes[b], nodes[c]) < 0;
    }
    [[nodiscard]] std::size_t node_at(HalfEdgeId edge) const { return faces[face_of(edge).index()][edge_number(edge)]; }
};

std::vector<Vertex> grid_nodes(const Pick& pick, int columns, int rows, int cell, bool is_turned) {
    const auto lines = [&](int count) {
        std::vector<int> at{0};
        for (int line = 0; line < count; ++line) {
            at.push_back(at.back() + cell * pick(1, 6) / 4 + 1);
        }
        return at;
    };
    const std::vector<int> xs = lines(columns);
    const std::vector<int> ys = lines(rows);
    const double angle = is_turned ? pick(0, 250) / 40.0 : 0;
    const int jitter = is_turned ? pick(0, 1) * cell / 5 : 0;
    std::vector<Vertex> nodes;
    for (const int x_line : xs) {
        for (const int y_line : ys) {
            const double x = x_line + pick(0, jitter);
            const double y = y_line + pick(0, jitter);
            nodes.push_back({static_cast<std::int32_t>(std::lround(x * std::cos(angle) - y * std::sin(angle))),
                             static_cast<std::int32_t>(std::lround(x * std::sin(angle) + y * std::cos(angle))),
                             static_cast<float>(pick(0, 9))});
        }
    }
    return nodes;
}

std::vector<Vertex> spiral_nodes(const Pick& pick, int columns, int rows, int cell, int inner_radius) {
    std::vector<Vertex> nodes;
    const double first_angle = pick(0, 250) / 40.0;
    for (int column = 0; column <= columns; ++column) {
        for (int row = 0; row <= rows; ++row) {
            const double angle = first_angle - column * 0.9;
            const double radius = inner_radius + row * cell + (row == 0 ? 0 : pick(0, cell / 2));
            nodes.push_back({static_cast<std::int32_t>(std::lround(radius * std::cos(angle))),
                             static_cast<std::int32_t>(std::lround(radius * std::sin(angle))),
                             static_cast<float>(column * 0.9 * 500 / std::numbers::pi)});
        }
    }
    return nodes;
}

void add_cells(const Pick& pick, Patchwork& patch, std::size_t columns, std::size_t rows, bool has_newel) {
    const int holes = pick(0, 4);
    for (std::size_t index = 0; index < columns * rows; ++index) {
        const bool is_at_newel = has_newel && index % rows == 0;
        const std::size_t first = index / rows * (rows + 1) + index % rows;
        std::array corners{is_at_newel ? 0 : first, first + 1, first + rows + 2, is_at_newel ? 0 : first + rows + 1};
        std::rotate(corners.begin(), corners.begin() + pick(0, 1), corners.end());
        const bool is_pillar = pick(0, 15) < holes && !is_at_newel;
        for (const std::size_t k : {0U, 2U}) {
            if (!is_pillar && patch.is_clockwise(corners[k], corners[k + 1], corners[(k + 2) % 4]) &&
                pick(0, 47) >= holes) {
                patch.faces.push_back({corners[k], corners[k + 1], corners[(k + 2) % 4]});
            }
        }
    }
}

/// For each half-edge, the one that runs between the same nodes the other way.
std::vector<HalfEdgeId> opposite_edges(const Patchwork& patch) {
    std::map<std::pair<std::size_t, std::size_t>, HalfEdgeId> seen;
    std::vector<HalfEdgeId> twins(3 * patch.faces.size());
    for (const HalfEdgeId edge : IdRange<HalfEdgeId>{twins.size()}) {
        seen[{patch.node_at(edge), patch.node_at(next(edge))}] = edge;
        if (const auto other = seen.find({patch.node_at(next(edge)), patch.node_at(edge)}); other != seen.end()) {
            twins[edge.index()] = other->second;
            twins[other->second.index()] = edge;
        }
    }
    return twins;
}

void flip_some(const Pick& pick, Patchwork& patch) {
    for (int flips = pick(0, 1) * 60; flips > 0; --flips) {
        const HalfEdgeId edge{static_cast<std::size_t>(pick(0, static_cast<int>(3 * patch.faces.size()) - 1))};
        if (const HalfEdgeId twin = opposite_edges(patch)[edge.index()]) {
            const std::array quad{patch.node_at(edge), patch.node_at(previous(twin)), patch.node_at(twin),
                                  patch.node_at(previous(edge))};
            if (patch.is_clockwise(quad[1], quad[2], quad[3]) && patch.is_clockwise(quad[3], quad[0], quad[1])) {
                patch.faces[face_of(edge).index()] = {quad[1], quad[2], quad[3]};
                patch.faces[face_of(twin).index()] = {quad[3], quad[0], quad[1]};
            }
        }
    }
}

GroundMesh sewn(const Pick& pick, const Patchwork& patch) {
    std::vector<HalfEdgeId> twins = opposite_edges(patch);
    const int slits = pick(0, 3);
    DisjointSets fans{twins.size()};
    for (const HalfEdgeId edge : IdRange<HalfEdgeId>{twins.size()}) {
        HalfEdgeId& twin = twins[edge.index()];
        if (twin < edge && pick(0, 23) >= slits) {
            fans.unite(edge.index(), next(twin).index());
            fans.unite(twin.index(), next(edge).index());
        } else {
            twin = {};
        }
    }
    GroundMesh mesh;
    std::vector<VertexId> vertices(twins.size());
    for (const HalfEdgeId edge : IdRange<HalfEdgeId>{twins.size()}) {
        const Vertex& node = patch.nodes[patch.node_at(edge)];
        vertices[edge.index()] = fans.is_root(edge.index()) ? mesh.add_vertex(node) : vertices[fans.find(edge.index())];
        if (edge_number(edge) == 0) {
            mesh.add_face({});
        }
        mesh.set_start(edge, vertices[edge.index()]);
        mesh.set_connection(edge, twins[edge.index()] ? face_of(twins[edge.index()]) : FaceId{});
        if (face_of(edge).index() % 5 == 4) {
            mesh.set_corner_height(edge, node.z + 20);
        }
    }
    return mesh;
}

} // namespace

Pick picking_from(std::span<const std::uint8_t> bytes) {
    return [bytes, used = std::size_t{0}, further = std::minstd_rand{}](int low, int high) mutable {
        const auto number = static_cast<unsigned>(used < bytes.size() ? bytes[used++] : further());
        return low + static_cast<int>(number % static_cast<unsigned>(high - low + 1));
    };
}

GroundMesh make_floor(const Pick& pick, FloorKind kind, int cell) {
    const bool is_grid = kind == FloorKind::square || kind == FloorKind::turned;
    const int columns = is_grid ? pick(2, 7) : pick(8, 13);
    const int rows = is_grid ? pick(2, 7) : pick(2, 3);
    Patchwork patch{is_grid ? grid_nodes(pick, columns, rows, cell, kind == FloorKind::turned)
                            : spiral_nodes(pick, columns, rows, cell, kind == FloorKind::newel ? 0 : cell),
                    {}};
    // Seen from above, a spiral's rows run outwards and its columns clockwise, as a grid's run up and right.
    add_cells(pick, patch, static_cast<std::size_t>(columns), static_cast<std::size_t>(rows), kind == FloorKind::newel);
    if (patch.faces.empty()) {
        patch = {{{0, 0, 0}, {0, cell, 0}, {cell, 0, 0}}, {{0, 1, 2}}};
    }
    if (is_grid) {
        flip_some(pick, patch);
    }
    return sewn(pick, patch);
}

} // namespace navcheck::fuzz
