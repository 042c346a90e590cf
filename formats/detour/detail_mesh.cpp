// As Recast makes one: points are added where the surface is farthest off, and the triangles are kept Delaunay by
// flipping edges (M. Garland and P. Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields", 1995). The
// points on offer are the earlier meshes' own vertices, and the places where the polygon's sides cross their edges.

#include "formats/detour/detail_mesh.hpp"
#include "geometry/plane.hpp"
#include "geometry/triangulate.hpp"
#include "geometry/vectors.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace navcheck {
namespace {

/// In Detour's units. Recast's own detail meshes are off by far more.
constexpr double detail_tolerance = 0.005;
constexpr std::size_t most_detail_points = 120;

/// Seen so that Detour's polygons run counter-clockwise.
Vec on_plan(const Point& at) {
    return {at.z, at.x};
}

double twice_area(const Point& a, const Point& b, const Point& c) {
    return leftward(on_plan(b - a), on_plan(c - a));
}

bool lies_on_side(const Point& at, const Point& from, const Point& to) {
    return squared_distance(on_plan(at), on_plan(from), on_plan(to)) <= 1e-6;
}

class DetailBuilder {
public:
    explicit DetailBuilder(std::vector<Point> corners)
        : size_(static_cast<std::uint32_t>(corners.size())), points_(std::move(corners)) {
        std::vector<Point> flat;
        for (const Point& at : points_) {
            flat.push_back({on_plan(at).x, on_plan(at).y, 0});
        }
        std::ranges::for_each(triangulate(flat), [&](const CornerTriple& triple) { add(triple); });
    }

    void follow(std::vector<Point> offers) {
        while (points_.size() < most_detail_points) {
            std::erase_if(offers, [&](const Point& at) { return !triangle_under(at); });
            const auto worst = std::ranges::max_element(offers, {}, [&](const Point& at) { return error_at(at); });
            if (worst == offers.end() || error_at(*worst) <= detail_tolerance) {
                return;
            }
            insert(*worst);
            offers.erase(worst);
        }
    }

    [[nodiscard]] DetailMesh finish() const {
        DetailMesh mesh{points_, size_};
        for (const auto& [edge, apex] : apexes_) {
            const CornerTriple triple{edge.first, edge.second, apex};
            if (triple[0] != std::ranges::min(triple)) {
                continue;
            }
            TileDetailTriangle& made = mesh.triangles.emplace_back();
            for (unsigned k = 0; k < 3; ++k) {
                made[k] = static_cast<std::uint8_t>(triple[k]);
                made[3] |=
                    static_cast<std::uint8_t>(apexes_.contains({triple[(k + 1) % 3], triple[k]}) ? 0 : 1U << (2 * k));
            }
        }
        return mesh;
    }

private:
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    void add(const CornerTriple& triple) {
        for (std::size_t k = 0; k < 3; ++k) {
            apexes_[{triple[k], triple[(k + 1) % 3]}] = triple[(k + 2) % 3];
        }
    }
    void remove(const CornerTriple& triple) {
        for (std::size_t k = 0; k < 3; ++k) {
            apexes_.erase({triple[k], triple[(k + 1) % 3]});
        }
    }

    /// It starts with the side that the point lies on, if any. Nothing for a point outside, or at a vertex.
    [[nodiscard]] std::optional<CornerTriple> triangle_under(const Point& at) const {
        std::optional<CornerTriple> found;
        for (const auto& [edge, apex] : apexes_) {
            const auto& [a, b, c] = std::array{points_[edge.first], points_[edge.second], points_[apex]};
            if (squared(on_plan(at - a)) <= 1e-4) {
                return std::nullopt;
            }
            if (lies_on_side(at, a, b) ||
                (!found && twice_area(a, b, at) > 0 && twice_area(b, c, at) > 0 && twice_area(c, a, at) > 0)) {
                found = {edge.first, edge.second, apex};
            }
        }
        return found;
    }

    [[nodiscard]] double error_at(const Point& at) const {
        const CornerTriple triple = triangle_under(at).value_or(CornerTriple{});
        const auto& [a, b, c] = std::array{points_[triple[0]], points_[triple[1]], points_[triple[2]]};
        const double whole = twice_area(a, b, c);
        return whole <= 0
                   ? 0
                   : std::abs((twice_area(b, c, at) * a.y + twice_area(c, a, at) * b.y + twice_area(a, b, at) * c.y) /
                                  whole -
                              at.y);
    }

    void insert(const Point& at) {
        const auto [a, b, c] = triangle_under(at).value_or(CornerTriple{});
        const auto middle = static_cast<std::uint32_t>(points_.size());
        points_.push_back(at);
        std::vector<Edge> round{{b, c}, {c, a}};
        remove({a, b, c});
        if (const auto beyond = apexes_.find({b, a}); !lies_on_side(at, points_[a], points_[b])) {
            round.emplace_back(a, b);
        } else if (beyond != apexes_.end()) {
            const std::uint32_t d = beyond->second;
            remove({b, a, d});
            round.insert(round.end(), {{a, d}, {d, b}});
        }
        std::ranges::for_each(round, [&](const Edge& edge) { add({edge.first, edge.second, middle}); });
        // Each flip gives the new point one more edge, so this ends.
        while (!round.empty()) {
            const auto [from, to] = round.back();
            round.pop_back();
            const auto beyond = apexes_.find({to, from});
            if (beyond != apexes_.end() && wants_flip(from, to, middle, beyond->second)) {
                const std::uint32_t far = beyond->second;
                remove({from, to, middle});
                remove({to, from, far});
                add({from, far, middle});
                add({far, to, middle});
                round.insert(round.end(), {{from, far}, {far, to}});
            }
        }
    }

    [[nodiscard]] bool wants_flip(std::uint32_t from, std::uint32_t to, std::uint32_t near, std::uint32_t far) const {
        const auto angle_at = [&](std::uint32_t apex) {
            return angle_between(on_plan(points_[from] - points_[apex]), on_plan(points_[to] - points_[apex]));
        };
        return angle_at(near) + angle_at(far) > std::numbers::pi &&
               twice_area(points_[from], points_[far], points_[near]) > 0 &&
               twice_area(points_[far], points_[to], points_[near]) > 0;
    }

    std::uint32_t size_;
    std::vector<Point> points_;
    /// For each edge of each triangle, the third corner.
    std::map<Edge, std::uint32_t> apexes_;
};

void offer_crossings(std::span<const Point> corners, const Point& from, const Point& to, std::vector<Point>& offers) {
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Point& a = corners[k];
        const Point& b = corners[(k + 1) % corners.size()];
        const double before = twice_area(a, b, from);
        const double after = twice_area(a, b, to);
        if (before * after < 0 && !lies_on_side(from, a, b) && !lies_on_side(to, a, b)) {
            offers.push_back(from + (to - from) * (before / (before - after)));
        }
    }
}

} // namespace

bool DetailMesh::fits() const {
    double left = 0;
    for (std::size_t k = 2; k < corner_count; ++k) {
        left += twice_area(points[0], points[k - 1], points[k]);
    }
    const double slack = left * 1e-5;
    for (const TileDetailTriangle& triple : triangles) {
        const double area = twice_area(points[triple[0]], points[triple[1]], points[triple[2]]);
        left -= std::abs(area);
        for (unsigned k = 0; k < 3; ++k) {
            bool is_on_outline = false;
            for (std::size_t side = 0; side < corner_count; ++side) {
                const auto is_on_it = [&](unsigned end) {
                    return lies_on_side(points[triple[end % 3]], points[side], points[(side + 1) % corner_count]);
                };
                is_on_outline = is_on_outline || (is_on_it(k) && is_on_it(k + 1));
            }
            if (area < -slack || ((unsigned{triple[3]} >> (2 * k) & 1U) != 0 && !is_on_outline)) {
                return false;
            }
        }
    }
    return std::abs(left) <= slack;
}

DetailMesh detail_mesh_like(std::vector<Point> corners, std::span<const DetailMesh> earlier) {
    // Each point on offer is measured again for each that is taken.
    constexpr std::size_t most_offers = 400;
    std::vector<Point> offers;
    for (const DetailMesh& mesh : earlier) {
        offers.insert(offers.end(), mesh.points.begin() + static_cast<std::ptrdiff_t>(mesh.corner_count),
                      mesh.points.end());
    }
    for (const DetailMesh& mesh : earlier) {
        for (const TileDetailTriangle& triple :
             mesh.fits() ? std::span{mesh.triangles} : std::span<const TileDetailTriangle>{}) {
            for (std::size_t k = 0; k < 3; ++k) {
                offer_crossings(corners, mesh.points[triple[k]], mesh.points[triple[(k + 1) % 3]], offers);
            }
        }
    }
    offers.resize(std::min(offers.size(), most_offers));
    DetailBuilder builder{std::move(corners)};
    builder.follow(std::move(offers));
    return builder.finish();
}

} // namespace navcheck
