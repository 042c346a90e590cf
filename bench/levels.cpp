#include "levels.hpp"
#include "navmesh/edge_groups.hpp"

#include <navcheck/mesh.hpp>

#include <cmath>
#include <numeric>
#include <random>

namespace navcheck::bench {
namespace {

/// The standard's distributions and shuffle differ between libraries, so neither is used.
std::vector<std::size_t> numbering(std::size_t size, Order order, std::mt19937& random) {
    std::vector<std::size_t> numbers(size);
    std::iota(numbers.begin(), numbers.end(), std::size_t{0});
    for (std::size_t left = size; order == Order::shuffled && left > 1; --left) {
        std::swap(numbers[left - 1], numbers[random() % left]);
    }
    return numbers;
}

GroundMesh connected(GroundMesh mesh) {
    for_each_edge_group(mesh, [&](std::span<const HalfEdgeId> group) {
        if (group.size() == 2) {
            mesh.set_connection(group[1], face_of(group[0]));
        }
    });
    return mesh;
}

} // namespace

GroundMesh make_level(std::size_t faces, std::uint32_t seed, Order order) {
    std::mt19937 random{seed};
    // One cell in forty is a hole.
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(faces) / 2 / 0.975)));
    const std::vector<std::size_t> numbers = numbering((side + 1) * (side + 1), order, random);
    std::vector<Vertex> vertices(numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const auto jittered = [&](std::size_t cell) { return static_cast<std::int32_t>(cell * 100 + random() % 41); };
        const std::size_t quarters = random() % 4 == 0 ? random() % 120 : 4 * (random() % 30);
        vertices[numbers[index]] = {jittered(index % (side + 1)), jittered(index / (side + 1)),
                                    static_cast<float>(quarters) / 4};
    }
    std::vector<std::array<VertexId, 3>> corners;
    for (std::size_t cell = 0; cell < side * side; ++cell) {
        const std::size_t row = cell / side;
        const std::size_t column = cell % side;
        if (row % 2 == 1 && column % 2 == 1 && row + 1 < side && column + 1 < side && random() % 10 == 0) {
            continue;
        }
        const auto at = [&](std::size_t right, std::size_t up) {
            return VertexId{numbers[(row + up) * (side + 1) + column + right]};
        };
        const std::size_t rising = random() % 2;
        corners.push_back({at(0, 0), at(0, 1), at(1, rising)});
        corners.push_back({at(0, 1 - rising), at(1, 1), at(1, 0)});
    }
    GroundMesh mesh;
    std::ranges::for_each(vertices, [&](const Vertex& vertex) { mesh.add_vertex(vertex); });
    std::ranges::for_each(numbering(corners.size(), order, random),
                          [&](std::size_t index) { mesh.add_face(corners[index]); });
    return connected(std::move(mesh));
}

GroundMesh edited(const GroundMesh& level, Order order) {
    std::mt19937 random{1};
    GroundMesh mesh;
    std::vector<VertexId> numbers(level.vertex_count());
    for (const std::size_t index : numbering(level.face_count(), order, random)) {
        const FaceId face{index};
        // Of each 50 by 50 cells, 5 by 5 change. The level's own holes are in odd cells, so none touches a block.
        const Point at = centre(level.triangle(face));
        const auto column = static_cast<int>((at.x - 20) / 100);
        const auto row = static_cast<int>((at.y - 20) / 100);
        const auto is_in_block = [](int cell) { return cell % 50 >= 11 && cell % 50 <= 15; };
        const bool is_changed = is_in_block(column) && is_in_block(row);
        if (is_changed && (column / 50 + row / 50) % 2 == 0) {
            continue;
        }
        const FaceId kept = mesh.add_face({});
        for (const HalfEdgeId edge : half_edges(face)) {
            VertexId& number = numbers[level.start(edge).index()];
            number = number ? number : mesh.add_vertex(level.corner(edge));
            mesh.set_start(half_edge(kept, edge_number(edge)), number);
        }
        mesh.set_attribute(kept, FaceAttribute::surface_type, is_changed ? std::optional{1} : std::nullopt);
    }
    return connected(std::move(mesh));
}

GroundMesh rebaked(const GroundMesh& level) {
    GroundMesh mesh;
    std::ranges::for_each(level.vertices(), [&](const Vertex& vertex) { mesh.add_vertex(vertex); });
    for (std::size_t first = 0; first < level.corners().size(); first += 6) {
        const std::span corners = level.corners().subspan(first, 6);
        const std::array cell{corners[0], corners[1], corners[4], corners[5]};
        const std::size_t rising = corners[2] == cell[2] ? 0 : 1;
        mesh.add_face({cell[0], cell[1], cell[3 - rising]});
        mesh.add_face({cell[1 - rising], cell[2], cell[3]});
    }
    return connected(std::move(mesh));
}

GroundMesh damaged(GroundMesh mesh, std::uint32_t seed) {
    std::mt19937 random{seed};
    for (std::size_t count = 0; count < mesh.face_count() / 100; ++count) {
        const auto [a, b, c] = half_edges(FaceId{random() % mesh.face_count()});
        const VertexId moved = mesh.start(a);
        const auto [p, q, r] = mesh.triangle(face_of(a));
        if (count % 4 == 0) {
            const FaceId across = mesh.connection(b);
            mesh.set_start(a, mesh.start(b));
            mesh.set_start(b, moved);
            mesh.set_connection(b, mesh.connection(c));
            mesh.set_connection(c, across);
        } else if (count % 4 == 1) {
            mesh.set_vertex(moved, {(11 * (q.x + r.x) - 2 * p.x) / 20, (11 * (q.y + r.y) - 2 * p.y) / 20, p.z});
        } else if (count % 4 == 2) {
            mesh.set_vertex(moved, q);
        } else {
            mesh.set_connection(a, FaceId{mesh.face_count()});
        }
    }
    return mesh;
}

} // namespace navcheck::bench
