// The heights are taken at the earlier meshes' own vertices, and where the polygon's sides cross their edges.

#include "formats/detour/detail_mesh.hpp"
#include "geometry/plane.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <algorithm>

namespace navcheck {
namespace {

/// In Detour's units. Recast's own detail meshes are off by far more.
constexpr double detail_tolerance = 0.005;
constexpr double on_side_within = 0.001;
constexpr std::size_t most_detail_points = 100;

std::span<const Point> detail_vertices_of(const PolygonMesh& mesh, PolygonId polygon) {
    const PolygonDetail::Range& range = mesh.detail.ranges[polygon.index()];
    return std::span{mesh.detail.vertices}.subspan(range.first_vertex, range.vertex_count);
}

std::span<const std::array<std::uint8_t, 3>> detail_triples_of(const PolygonMesh& mesh, PolygonId polygon) {
    const PolygonDetail::Range& range = mesh.detail.ranges[polygon.index()];
    return std::span{mesh.detail.triangles}.subspan(range.first_triangle, range.triangle_count);
}

double twice_area(const Point& a, const Point& b, const Point& c) {
    return leftward(on_plan(b - a), on_plan(c - a));
}

bool lies_on_side(const Point& at, const Point& from, const Point& to) {
    return squared_distance(on_plan(at), on_plan(from), on_plan(to)) <= on_side_within * on_side_within;
}

/// Whether edge k of a triangle lies on a side of the polygon.
bool is_on_outline(const DetailMesh& mesh, const TileDetailTriangle& triple, unsigned k) {
    for (std::size_t side = 0; side < mesh.corner_count; ++side) {
        const auto is_on_it = [&](unsigned end) {
            return lies_on_side(mesh.points[triple[end % 3]], mesh.points[side],
                                mesh.points[(side + 1) % mesh.corner_count]);
        };
        if (is_on_it(k) && is_on_it(k + 1)) {
            return true;
        }
    }
    return false;
}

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
            if (area < -slack || ((unsigned{triple[3]} >> (2 * k) & 1U) != 0 && !is_on_outline(*this, triple, k))) {
                return false;
            }
        }
    }
    return std::abs(left) <= slack;
}

std::vector<TileDetailTriangle> detail_triangles_of(const HeightField& field) {
    std::vector<TileDetailTriangle> triangles;
    for (const CornerTriple& triple : field.triangles()) {
        TileDetailTriangle& stored = triangles.emplace_back();
        for (unsigned k = 0; k < 3; ++k) {
            stored[k] = static_cast<std::uint8_t>(triple[k]);
            stored[3] |=
                static_cast<std::uint8_t>(field.is_on_outline(triple[k], triple[(k + 1) % 3]) ? 1U << (2 * k) : 0);
        }
    }
    return triangles;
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
    const auto upright = [](const Point& at) { return Point{at.z, at.x, at.y}; };
    DetailMesh made{corners, corners.size()};
    std::ranges::transform(corners, corners.begin(), upright);
    std::vector<Point> flat = corners;
    std::ranges::for_each(flat, [](Point& at) { at.z = 0; });
    std::vector<Point> heights(offers.size());
    std::ranges::transform(offers, heights.begin(), upright);
    HeightField field{std::move(corners), triangulate(flat), on_side_within};
    for (const std::size_t taken :
         field.follow(heights, detail_tolerance, most_detail_points, HeightField::Outline::may_be_split)) {
        made.points.push_back(offers[taken]);
    }
    made.triangles = detail_triangles_of(field);
    return made;
}

DetailMesh detail_mesh_of(const PolygonMesh& mesh, PolygonId polygon) {
    DetailMesh detail{{}, mesh.size(polygon)};
    for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
        detail.points.push_back(mesh.start(mesh.edge(polygon, k)));
    }
    std::ranges::copy(detail_vertices_of(mesh, polygon), std::back_inserter(detail.points));
    for (const auto& [a, b, c] : detail_triples_of(mesh, polygon)) {
        TileDetailTriangle& triple = detail.triangles.emplace_back(TileDetailTriangle{a, b, c, 0});
        for (unsigned k = 0; k < 3; ++k) {
            triple[3] |= static_cast<std::uint8_t>(is_on_outline(detail, triple, k) ? 1U << (2 * k) : 0);
        }
    }
    return detail;
}

Box box_with_detail(const PolygonMesh& mesh, PolygonId polygon) {
    Box box = box_of(mesh, polygon);
    std::ranges::for_each(detail_vertices_of(mesh, polygon), [&](const Point& at) { box.include({at, at}); });
    return box;
}

Point nearest_on_detail(const PolygonMesh& mesh, PolygonId polygon, const Point& point) {
    const auto flat = [](const Point& at) { return Point{at.x, 0, at.z}; };
    Point best = mesh.start(mesh.edge(polygon, 0));
    double least = INFINITY;
    for (const auto& triple : detail_triples_of(mesh, polygon)) {
        std::array<Point, 3> corners;
        std::ranges::transform(triple, corners.begin(), [&](std::uint32_t k) {
            return k < mesh.size(polygon) ? mesh.start(mesh.edge(polygon, k))
                                          : detail_vertices_of(mesh, polygon)[k - mesh.size(polygon)];
        });
        Point at = nearest_on_triangle({flat(corners[0]), flat(corners[1]), flat(corners[2])}, flat(point));
        const Point normal = cross_product(corners[1] - corners[0], corners[2] - corners[0]);
        if (const double distance = length(at - flat(point)); normal.y != 0 && distance < least) {
            at.y = corners[0].y - dot(flat(normal), at - corners[0]) / normal.y;
            best = at;
            least = distance;
        }
    }
    return best;
}

} // namespace navcheck
