#include "support/damaged_polygons.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace navcheck::test {
namespace {

std::vector<int> starting_at(std::vector<int> corners, int first) {
    std::rotate(corners.begin(), corners.begin() + first, corners.end());
    return corners;
}

bool is_convex(const Soup& soup, const std::vector<int>& corners) {
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const auto &a = soup.vertices[corners[k]], &b = soup.vertices[corners[(k + 1) % corners.size()]],
                   &c = soup.vertices[corners[(k + 2) % corners.size()]];
        if ((b[0] - a[0]) * (c[2] - b[2]) - (b[2] - a[2]) * (c[0] - b[0]) < 0.01) {
            return false;
        }
    }
    return true;
}

/// Makes one polygon of a triangle and its neighbour, if that is convex or not as asked.
void merge(Soup& soup, int polygon, bool convex) {
    const std::vector<int> own = soup.polygons[polygon];
    if (own.size() != 3) {
        return;
    }
    if (const auto [other, k] = soup.edge(own[0], own[2]);
        other >= 0 && other != polygon && soup.polygons[other].size() == 3) {
        const std::vector<int> both{own[0], own[1], own[2], soup.polygons[other][(k + 2) % 3]};
        if (both[3] != own[1] && is_convex(soup, both) == convex) {
            soup.polygons[polygon] = both;
            soup.polygons.erase(soup.polygons.begin() + other);
        }
    }
}

} // namespace

Soup::Soup(const GroundMesh& mesh, std::mt19937& random) {
    for (const Vertex& at : mesh.vertices()) {
        vertices.push_back({at.x / 100.0F, at.z / 100, -at.y / 100.0F});
    }
    for (const FaceId face : mesh.face_ids()) {
        std::ranges::transform(half_edges(face), std::back_inserter(polygons.emplace_back()),
                               [&](HalfEdgeId corner) { return mesh.start(corner).index(); });
    }
    for (std::size_t tries = polygons.size() / 2; tries > 0; --tries) {
        merge(*this, random() % polygons.size(), true);
    }
}

std::pair<int, int> Soup::edge(int from, int to) const {
    for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
        const std::vector<int>& corners = polygons[polygon];
        for (std::size_t k = 0; k < corners.size() && corners.size() > 2; ++k) {
            if (corners[k] == from && corners[(k + 1) % corners.size()] == to) {
                return {polygon, k};
            }
        }
    }
    return {-1, -1};
}

void Soup::damage(std::mt19937& random) {
    const int polygon = random() % polygons.size();
    if (polygons[polygon].size() < 3 || !is_convex(*this, polygons[polygon])) {
        return;
    }
    const std::vector<int> corners = starting_at(polygons[polygon], random() % polygons[polygon].size());
    // A new vertex on the line from the first corner to the second, and so far towards the third.
    const auto add_vertex = [&](float share, float inwards) {
        std::array<float, 3> at{};
        for (int axis = 0; axis < 3; ++axis) {
            const float first = vertices[corners[0]][axis];
            at[axis] =
                first + (vertices[corners[1]][axis] - first) * share + (vertices[corners[2]][axis] - first) * inwards;
        }
        vertices.push_back(at);
        return static_cast<int>(vertices.size() - 1);
    };
    // The polygon gets that vertex as a corner, and a sliver lies between it and its neighbour.
    const auto add_sliver = [&](int middle) {
        polygons[polygon] = corners;
        polygons[polygon][0] = middle;
        polygons.push_back({corners[0], middle, corners.back()});
        polygons.push_back({corners[0], corners[1], middle});
    };
    switch (random() % 7) {
    case 0:
        std::ranges::reverse(polygons[polygon]);
        return;
    case 1:
        return merge(*this, polygon, false);
    case 2:
        return add_sliver(add_vertex(0.5F, 0));
    case 3:
        return add_sliver(add_vertex(0.5F, -0.02F));
    case 4:
        return add_sliver(add_vertex(0.001F, 0.001F));
    case 5:
        polygons.push_back({corners[0], corners[1]});
        return;
    default:
        polygons.push_back(corners);
    }
}

std::string Soup::as_godot() const {
    Names numbers;
    Names lists;
    std::ranges::for_each(vertices,
                          [&](const auto& at) { numbers.push_back(fmt::format("{:.9g}", fmt::join(at, ", "))); });
    std::ranges::for_each(polygons, [&](const auto& corners) {
        lists.push_back(fmt::format("PackedInt32Array({})", fmt::join(corners, ", ")));
    });
    return fmt::format("[gd_resource type=\"NavigationMesh\" format=3 uid=\"uid://b1\"]\n\n[resource]\n"
                       "vertices = PackedVector3Array({})\npolygons = [{}]\nagent_radius = 0.4\n",
                       fmt::join(numbers, ", "), fmt::join(lists, ", "));
}

std::string Soup::as_polyanya(int version) const {
    const int base = version - 2;
    Names lines{"mesh", std::to_string(version), fmt::format("{} {}", vertices.size(), polygons.size())};
    for (const auto& at : vertices) {
        // With y for Godot's z, the polygons run counter-clockwise. The reader does not use a vertex's list.
        lines.push_back(fmt::format("{} {}{}", at[0], at[2], version == 2 ? " 2 -1 -1" : ""));
    }
    for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
        const std::vector<int>& corners = polygons[polygon];
        std::vector<int> numbers(base, 1);
        numbers.push_back(corners.size());
        std::ranges::transform(corners, std::back_inserter(numbers), [&](int vertex) { return vertex + base; });
        for (std::size_t k = 0; k < corners.size(); ++k) {
            const int before = corners[(k + corners.size() - 1) % corners.size()];
            int other = edge(corners[k], before).first;
            for (std::size_t same = 0; other < 0 && same < polygons.size(); ++same) {
                // A reversed neighbour has the edge the same way.
                const auto found = std::ranges::find(polygons[same], before);
                const std::size_t size = polygons[same].size();
                if (same != polygon && size > 2 && found != polygons[same].end() &&
                    polygons[same][(found - polygons[same].begin() + 1) % size] == corners[k]) {
                    other = same;
                }
            }
            numbers.push_back(other + base);
        }
        lines.push_back(fmt::format("{}", fmt::join(numbers, " ")));
    }
    return fmt::format("{}\n", fmt::join(lines, version == 2 ? "\n" : "\r\n"));
}

} // namespace navcheck::test
