#include "route_truth.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <queue>

namespace navcheck::fuzz {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

double apart(const Point& a, const Point& b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

double side_of(const Point& a, const Point& b, const Point& point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

Point foot_of(const Point& point, const Point& a, const Point& b) {
    const double whole = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    const double part = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
    const double share = whole == 0 ? 0 : std::clamp(part / whole, 0.0, 1.0);
    return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

double between_segments(const Point& a, const Point& b, const Point& c, const Point& d) {
    if (side_of(a, b, c) * side_of(a, b, d) < -1e-12 && side_of(c, d, a) * side_of(c, d, b) < -1e-12) {
        return 0;
    }
    return std::min({apart(a, foot_of(a, c, d)), apart(b, foot_of(b, c, d)), apart(c, foot_of(c, a, b)),
                     apart(d, foot_of(d, a, b))});
}

/// The distances from `a` between which the segment to `b` touches the one from `c` to `d`, given that it does.
std::pair<double, double> stretch_touched(const Point& a, const Point& b, const Point& c, const Point& d) {
    const auto distance_to = [&](const Point& point) { return apart(a, foot_of(point, a, b)); };
    const double left_c = side_of(a, b, c);
    const double left_d = side_of(a, b, d);
    if (std::abs(left_c - left_d) <= 1e-7 * apart(a, b)) {
        return std::minmax({distance_to(c), distance_to(d)});
    }
    const double share = left_c / (left_c - left_d);
    const double crossing = distance_to({c.x + (d.x - c.x) * share, c.y + (d.y - c.y) * share});
    return {crossing, crossing};
}

Point corner_at(const HalfEdgeMesh& mesh, HalfEdgeId edge) {
    return to_point(mesh.corner(edge));
}

/// Dijkstra's search from the first node to the second.
double shortest_through(const HalfEdgeMesh& mesh, const std::vector<GroundPoint>& nodes, std::size_t link_count,
                        double radius) {
    std::vector<double> costs(nodes.size(), never);
    std::vector<bool> is_done(nodes.size());
    costs[0] = 0;
    for (std::size_t here = 0; here != 1 && costs[here] != never;) {
        is_done[here] = true;
        std::size_t nearest = 1;
        for (std::size_t there = 1; there < nodes.size(); ++there) {
            const double cost = costs[here] + apart(nodes[here].at, nodes[there].at);
            const bool is_link = here >= 2 && here < 2 + 2 * link_count && here % 2 == 0 && there == here + 1;
            const auto sees = [&] {
                return std::ranges::count(faces_along(mesh, nodes[here], nodes[there].at, radius), nodes[there].face) !=
                       0;
            };
            if (cost < costs[there] && (is_link || sees())) {
                costs[there] = cost;
            }
            nearest = !is_done[there] && costs[there] < costs[nearest] ? there : nearest;
        }
        here = nearest;
    }
    return costs[1];
}

struct GridNode {
    Point at;
    double clearance;
    double widest = 0;
};
using Grid = std::multimap<std::pair<long, long>, GridNode>;

Grid grid_over(const HalfEdgeMesh& mesh, double step, double storey) {
    Grid grid;
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = mesh.triangle(face);
        const auto [west, east] = std::minmax({a.x, b.x, c.x});
        const auto [south, north] = std::minmax({a.y, b.y, c.y});
        for (long column = std::lround(west / step); column <= std::lround(east / step); ++column) {
            for (long row = std::lround(south / step); row <= std::lround(north / step); ++row) {
                Point at{static_cast<double>(column) * step, static_cast<double>(row) * step};
                const std::array shares{side_of(to_point(b), to_point(c), at), side_of(to_point(c), to_point(a), at),
                                        side_of(to_point(a), to_point(b), at)};
                if (std::ranges::max(shares) <= 0) {
                    at.z = (shares[0] * a.z + shares[1] * b.z + shares[2] * c.z) / (shares[0] + shares[1] + shares[2]);
                    grid.emplace(std::pair{column, row}, GridNode{at, clearance_by_height(mesh, at, storey)});
                }
            }
        }
    }
    return grid;
}

} // namespace

bool holds(const HalfEdgeMesh& mesh, FaceId face, const Point& point) {
    return std::ranges::all_of(half_edges(face), [&](HalfEdgeId edge) {
        const Point start = corner_at(mesh, edge);
        const Point end = corner_at(mesh, next(edge));
        return side_of(start, end, point) <= 1e-6 * apart(start, end);
    });
}

std::vector<FaceId> faces_along(const HalfEdgeMesh& mesh, const GroundPoint& from, const Point& to, double radius) {
    // How far along the line each was first reached. Without a radius it may not turn back, as round the tip of a slit.
    std::map<FaceId, double> reached{{from.face, 0}};
    for (std::vector waiting{from.face}; !waiting.empty();) {
        const FaceId face = waiting.back();
        waiting.pop_back();
        for (const HalfEdgeId edge : half_edges(face)) {
            const Point start = corner_at(mesh, edge);
            const Point end = corner_at(mesh, next(edge));
            if (between_segments(from.at, to, start, end) >= std::max(radius, 1e-7)) {
                continue;
            }
            if (mesh.is_external(edge) && radius > 0) {
                return {};
            }
            const auto [first, last] = radius > 0 ? std::pair{0.0, 0.0} : stretch_touched(from.at, to, start, end);
            if (!mesh.is_external(edge) && last >= reached[face] - 1e-3) {
                double& earliest = reached.try_emplace(face_of(mesh.twin(edge)), never).first->second;
                if (const double progress = std::max(first, reached[face]); progress < earliest) {
                    earliest = progress;
                    waiting.push_back(face_of(mesh.twin(edge)));
                }
            }
        }
    }
    std::vector<FaceId> faces;
    std::ranges::transform(reached, std::back_inserter(faces), [](const auto& entry) { return entry.first; });
    return faces;
}

double shortest_by_sight(const HalfEdgeMesh& mesh, std::span<const Link> links, const GroundPoint& from,
                         const GroundPoint& to) {
    std::vector nodes{from, to};
    for (const Link& link : links) {
        nodes.insert(nodes.end(), {link.from, link.to});
    }
    for (const VertexId vertex : mesh.vertex_ids()) {
        nodes.push_back({*mesh.faces_around(vertex).begin(), to_point(mesh.vertex(vertex))});
    }
    return shortest_through(mesh, nodes, links.size(), 0);
}

double shortest_by_polygons(const HalfEdgeMesh& mesh, const GroundPoint& from, const GroundPoint& to, double radius) {
    constexpr int sides = 24;
    const double spoke = radius / std::cos(std::numbers::pi / sides) + 1e-3;
    std::vector nodes{from, to};
    for (const HalfEdgeId wall : mesh.half_edge_ids()) {
        const GroundPoint centre{face_of(wall), corner_at(mesh, wall)};
        for (int side = 0; side < sides && mesh.is_external(wall); ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            const Point at{centre.at.x + spoke * std::cos(angle), centre.at.y + spoke * std::sin(angle)};
            for (const FaceId face : faces_along(mesh, centre, at)) {
                if (holds(mesh, face, at) && !faces_along(mesh, {face, at}, at, radius).empty()) {
                    nodes.push_back({face, at});
                }
            }
        }
    }
    return shortest_through(mesh, nodes, 0, radius);
}

double clearance_by_height(const HalfEdgeMesh& mesh, const Point& point, double storey) {
    double nearest = never;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (mesh.is_external(edge)) {
            const Point foot = foot_of(point, corner_at(mesh, edge), corner_at(mesh, next(edge)));
            nearest = std::abs(foot.z - point.z) <= storey ? std::min(nearest, apart(point, foot)) : nearest;
        }
    }
    return nearest;
}

double widest_on_grid(const HalfEdgeMesh& mesh, const Point& from, const Point& to, double step, double storey) {
    Grid grid = grid_over(mesh, step, storey);
    std::priority_queue<std::pair<double, const Point*>> waiting;
    waiting.emplace(std::min(clearance_by_height(mesh, from, storey), clearance_by_height(mesh, to, storey)), &from);
    while (!waiting.empty()) {
        const auto [radius, here] = waiting.top();
        waiting.pop();
        if (apart(*here, to) <= step && std::abs(here->z - to.z) <= storey) {
            return 2 * radius;
        }
        for (long around = 0; around < 9; ++around) {
            const std::pair cell{std::lround(here->x / step) + around % 3 - 1,
                                 std::lround(here->y / step) + around / 3 - 1};
            for (auto [found, last] = grid.equal_range(cell); found != last; ++found) {
                GridNode& node = found->second;
                if (const double width = std::min(radius, node.clearance);
                    width > node.widest && std::abs(node.at.z - here->z) <= storey) {
                    node.widest = width;
                    waiting.emplace(width, &node.at);
                }
            }
        }
    }
    return 0;
}

} // namespace navcheck::fuzz
