// Starts from the Delaunay triangulation, which is the dual of Boost's Voronoi diagram, and brings in each required
// edge by flipping the edges that cross it (Sloan, "A fast algorithm for generating constrained Delaunay
// triangulations", 1993). Lawson's flips then fatten what those left thin.

#include "geometry/constrained_triangulation.hpp"
#include "geometry/vectors.hpp"

#include <boost/polygon/point_data.hpp>
#include <boost/polygon/voronoi.hpp>

#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace navcheck {
namespace {

class Triangulation {
public:
    Triangulation(std::span<const Vertex> points, WorkLimit& work) : at_(points), work_(work), spoke_(points.size()) {
        std::vector<boost::polygon::point_data<std::int32_t>> sites;
        for (const Vertex& point : points) {
            sites.emplace_back(point.x, point.y);
        }
        boost::polygon::voronoi_diagram<double> diagram;
        boost::polygon::construct_voronoi(sites.begin(), sites.end(), &diagram);
        // Each vertex of the diagram is the centre of an empty circle, with three points or more on it.
        for (const auto& centre : diagram.vertices()) {
            const auto site = [](const auto* edge) { return static_cast<std::uint32_t>(edge->cell()->source_index()); };
            const auto* const first = centre.incident_edge();
            for (const auto* edge = first->rot_next(); edge->rot_next() != first; edge = edge->rot_next()) {
                add(site(first), site(edge->rot_next()), site(edge));
            }
        }
    }

    void require(std::uint32_t from, std::uint32_t to) {
        required_.insert(edge_key(std::min(from, to), std::max(from, to)));
        if (apex(from, to) != none || apex(to, from) != none) {
            return;
        }
        for (std::deque<Edge> crossing = edges_across(from, to); !crossing.empty() && work_.spend();
             crossing.pop_front()) {
            if (!can_flip(crossing.front())) {
                crossing.push_back(crossing.front());
            } else if (const auto [a, b] = flip(crossing.front()); side(from, to, a) * side(from, to, b) < 0) {
                crossing.emplace_back(a, b);
            }
        }
    }

    void fatten() {
        while (!unsettled_.empty() && work_.spend()) {
            const auto [a, b] = unsettled_.back();
            unsettled_.pop_back();
            // The margin keeps rounding from flipping an edge to and fro.
            if (!required_.contains(edge_key(std::min(a, b), std::max(a, b))) && can_flip({a, b}) &&
                angle_facing(a, b) + angle_facing(b, a) > std::numbers::pi + 1e-6) {
                flip({a, b});
            }
        }
    }

    [[nodiscard]] std::vector<std::array<std::uint32_t, 3>> triangles() const {
        std::vector<std::array<std::uint32_t, 3>> found;
        for (const auto& [key, c] : apexes_) {
            const auto a = static_cast<std::uint32_t>(key >> 32U);
            if (const auto b = static_cast<std::uint32_t>(key); a < b && a < c) {
                found.push_back({a, b, c});
            }
        }
        std::ranges::sort(found);
        return found;
    }

private:
    using Edge = std::pair<std::uint32_t, std::uint32_t>;
    static constexpr std::uint32_t none = UINT32_MAX;

    /// -1 when c lies to the right of the line from a to b, and 1 to the left.
    [[nodiscard]] int side(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        const std::int64_t area = cross(at_[a], at_[b], at_[c]);
        return int{area > 0} - int{area < 0};
    }

    /// The third corner of the triangle to the right of an edge.
    [[nodiscard]] std::uint32_t apex(std::uint32_t from, std::uint32_t to) const {
        const auto found = apexes_.find(edge_key(from, to));
        return found == apexes_.end() ? none : found->second;
    }

    [[nodiscard]] double angle_facing(std::uint32_t from, std::uint32_t to) const {
        const Point corner = to_point(at_[apex(from, to)]);
        return std::atan2(-static_cast<double>(cross(at_[from], at_[to], at_[apex(from, to)])),
                          dot(to_point(at_[from]) - corner, to_point(at_[to]) - corner));
    }

    void add(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        for (const auto& [from, to, third] : {std::array{a, b, c}, std::array{b, c, a}, std::array{c, a, b}}) {
            apexes_[edge_key(from, to)] = third;
            spoke_[from] = to;
        }
    }

    [[nodiscard]] bool can_flip(Edge edge) const {
        const auto [a, b] = edge;
        const std::uint32_t c = apex(a, b);
        const std::uint32_t d = apex(b, a);
        return c != none && d != none && side(d, c, a) < 0 && side(c, d, b) < 0;
    }

    /// Returns the new edge.
    Edge flip(Edge edge) {
        const auto [a, b] = edge;
        const std::uint32_t c = apex(a, b);
        const std::uint32_t d = apex(b, a);
        apexes_.erase(edge_key(a, b));
        apexes_.erase(edge_key(b, a));
        add(d, c, a);
        add(c, d, b);
        unsettled_.insert(unsettled_.end(), {{c, d}, {a, c}, {a, d}, {b, c}, {b, d}});
        return {c, d};
    }

    /// Each runs from the left of the line to its right.
    std::deque<Edge> edges_across(std::uint32_t from, std::uint32_t to) {
        const auto faces_goal = [&](std::uint32_t left) {
            return apex(from, left) != none && side(from, to, left) > 0 && side(from, to, apex(from, left)) < 0;
        };
        // Round the start one way and, if the hull stops that, the other.
        std::uint32_t left = spoke_[from];
        while (left != none && !faces_goal(left) && work_.spend()) {
            left = apex(from, left);
        }
        if (left == none) {
            for (left = spoke_[from]; left != none && !faces_goal(left) && work_.spend();) {
                left = apex(left, from);
            }
        }
        std::deque<Edge> crossing;
        for (std::uint32_t right = apex(from, left); right != none && work_.spend();) {
            crossing.emplace_back(left, right);
            const std::uint32_t beyond = apex(right, left);
            if (beyond == to || beyond == none) {
                break;
            }
            if (side(from, to, beyond) > 0) {
                left = beyond;
            } else {
                right = beyond;
            }
        }
        return crossing;
    }

    std::span<const Vertex> at_;
    WorkLimit& work_;
    std::unordered_map<std::uint64_t, std::uint32_t> apexes_;
    /// For each point, the far end of one of its edges.
    std::vector<std::uint32_t> spoke_;
    std::unordered_set<std::uint64_t> required_;
    std::vector<Edge> unsettled_;
};

} // namespace

std::vector<std::array<std::uint32_t, 3>> triangulate_snapped(const Snapped& snapped, WorkLimit& work) {
    Triangulation triangulation{snapped.points, work};
    for (const std::vector<std::uint32_t>& chain : snapped.chains) {
        for (std::size_t link = 1; link < chain.size(); ++link) {
            triangulation.require(chain[link - 1], chain[link]);
        }
    }
    triangulation.fatten();
    return triangulation.triangles();
}

} // namespace navcheck
