// Two surfaces of flat triangles are furthest apart at a corner of a piece that a triangle of one has in common with a
// triangle of the other. So a detail mesh is measured there, and takes in the worst of those points. What it takes on a
// side depends on that side alone, so two polygons that share one agree on its heights.

#include "formats/detour/relief.hpp"
#include "geometry/clipping.hpp"
#include "geometry/plane.hpp"
#include "navmesh/face_search.hpp"

#include <boost/container/static_vector.hpp>

namespace navcheck::tiling {
namespace {

constexpr std::size_t most_detail_triangles = 255;
constexpr double on_edge_within = 0.01;
/// A point that is nearer to a corner, or to a side that it is not on, would make a triangle that floats cannot hold.
constexpr double least_spacing = 1.5;

/// Each cut adds a corner or, where rounding has bent the piece, a few.
using Shard = boost::container::static_vector<Point, 24>;

Shard part_within(const std::array<Point, 3>& face, const std::array<Point, 3>& triangle) {
    Shard shard{face.begin(), face.end()};
    for (std::size_t side = 0; side < 3 && !shard.empty(); ++side) {
        const Vec start = from_above(triangle[side]);
        const Vec run = from_above(triangle[side == 2 ? 0 : side + 1]) - start;
        Shard kept;
        cut_convex(
            shard.size(), [&](std::size_t k) { return leftward(from_above(shard[k]) - start, run); },
            [&](std::size_t k, double excess) {
                if (excess <= 0) {
                    kept.push_back(shard[k]);
                }
            },
            [&](std::size_t k, std::size_t after, double share) {
                kept.push_back(shard[k] + (shard[after] - shard[k]) * share);
            });
        shard = kept;
    }
    return shard;
}

double distance_to_outline(const Point& at, std::span<const Point> outline) {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t k = 0; k < outline.size(); ++k) {
        least = std::min(least, squared_distance(from_above(at), from_above(outline[k]),
                                                 from_above(outline[(k + 1) % outline.size()])));
    }
    return std::sqrt(least);
}

} // namespace

Relief::Relief(const HalfEdgeMesh& ground, std::span<const FaceId> faces, std::span<const float> leeways)
    : ground_(ground) {
    for (const FaceId face : faces) {
        const Triangle corners = ground.triangle(face);
        facets_.push_back({face,
                           {to_point(corners[0]), to_point(corners[1]), to_point(corners[2])},
                           box_of(corners),
                           leeways[face.index()]});
    }
}

FaceId Relief::face_at(const Point& at) const {
    const auto outside_by = [&](const Facet& facet) {
        bool is_inside = true;
        double nearest = std::numeric_limits<double>::infinity();
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec start = from_above(facet.corners[k]);
            const Vec end = from_above(facet.corners[(k + 1) % 3]);
            is_inside = is_inside && leftward(end - start, from_above(at) - start) <= 0;
            nearest = std::min(nearest, squared_distance(from_above(at), start, end));
        }
        return is_inside ? 0 : nearest;
    };
    return std::ranges::min_element(facets_, {}, outside_by)->face;
}

double Relief::height_at(const Point& at) const {
    const Triangle corners = ground_.triangle(face_at(at));
    const Box box = box_of(corners);
    return std::clamp(navcheck::height_at(corners, at), box.min.z, box.max.z);
}

std::optional<HeightField::Miss> Relief::worst_miss(const std::array<Point, 3>& triangle,
                                                    std::span<const Point> outline) const {
    const Point normal = cross_product(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    if (!(normal.z > 0)) {
        return std::nullopt;
    }
    const Point upward = normal * (1 / normal.z);
    const auto height_above = [&](const Point& at) { return std::abs(dot(at - triangle[0], upward)); };
    Box box = box_of(triangle[0], triangle[1]);
    box.include({triangle[2], triangle[2]});
    box = box.grown({0, 0, std::numeric_limits<double>::infinity()});
    double worst = 1;
    Point worst_at;
    // The ground's own vertices bring its edges with them. A point where two edges cross would only call for more.
    HeightField::Miss worst_vertex{0.2, {}};
    bool has_vertex = false;
    for (const Facet& facet : facets_) {
        const auto matters = [&](const Point& at) {
            return height_above(at) > worst_vertex.weight * facet.leeway || height_above(at) > worst * facet.leeway;
        };
        if (!facet.box.touches(box) || std::ranges::none_of(facet.corners, matters)) {
            continue;
        }
        for (const Point& at : part_within(facet.corners, triangle)) {
            const auto is_near = [&](const Point& corner) {
                return squared(from_above(at - corner)) < least_spacing * least_spacing;
            };
            if (!matters(at) || std::ranges::any_of(triangle, is_near)) {
                continue;
            }
            const double weight = height_above(at) / facet.leeway;
            const double inside_by = distance_to_outline(at, outline);
            const bool is_on_side = inside_by <= on_edge_within / 2;
            if (!is_on_side && inside_by < least_spacing / 2) {
                continue;
            }
            if (weight > worst) {
                worst = weight;
                worst_at = at;
            }
            if (weight > worst_vertex.weight &&
                (is_on_side ? weight > 1 : std::ranges::count(facet.corners, at) != 0)) {
                worst_vertex = {weight, at};
                has_vertex = true;
            }
        }
    }
    return worst > 1 ? std::optional{HeightField::Miss{worst, has_vertex ? worst_vertex.at : worst_at}} : std::nullopt;
}

std::optional<HeightField> Relief::detail_over(std::span<const Point> corners) const {
    std::vector<Point> flat{corners.begin(), corners.end()};
    std::ranges::for_each(flat, [](Point& at) { at.z = 0; });
    HeightField field{{corners.begin(), corners.end()}, triangulate(flat), on_edge_within};
    const bool fits = field.follow([&](const std::array<Point, 3>& triangle) { return worst_miss(triangle, corners); },
                                   most_detail_triangles);
    return fits && field.points().size() <= most_detail_triangles ? std::optional{std::move(field)} : std::nullopt;
}

} // namespace navcheck::tiling
