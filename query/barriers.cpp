// A steep face bars the way only if it is more than a step. Its own height cannot tell: a cliff may be cut into low
// facets, and a kerb beside a ramp has corners that are far apart in height. So the line of steepest slope is followed
// from its centre, up and down, for as long as the ground stays steep.

#include "query/barriers.hpp"
#include "geometry/plane.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/topology.hpp"

namespace navcheck {

Barriers::Barriers(const HalfEdgeMesh& mesh, const Filter& filter) : mesh_(mesh), filter_(filter) {
    const auto has = [&](FaceAttribute which) {
        return !mesh.arrays().attributes[static_cast<std::size_t>(which)].values.empty();
    };
    if (has(FaceAttribute::layers) || !filter.admits_layers(1) || filter.map || !filter.not_surfaces.empty() ||
        filter.max_slope) {
        faces_.resize(mesh.face_count());
        std::ranges::transform(mesh.face_ids(), faces_.begin(), [&](FaceId face) { return judge(face); });
    }
    bars_ground_ = std::ranges::any_of(faces_, [](Bar bar) { return bar != Bar::none; }) ||
                   (filter.max_step && !mesh.arrays().corner_heights.values.empty() &&
                    std::ranges::any_of(mesh.half_edge_ids(),
                                        [&](HalfEdgeId edge) { return mesh.twin(edge) < edge && is_too_high(edge); }));
}

double Barriers::step_at(HalfEdgeId edge) const {
    const auto apart = [&](HalfEdgeId a, HalfEdgeId b) {
        return std::abs(double{mesh_.corner(a).z} - double{mesh_.corner(b).z});
    };
    const HalfEdgeId twin = mesh_.twin(edge);
    return std::max(apart(edge, next(twin)), apart(next(edge), twin));
}

double Barriers::slope_of(FaceId face) const {
    const auto exists = [&](HalfEdgeId corner) { return mesh_.start(corner).index() < mesh_.vertex_count(); };
    return std::ranges::all_of(half_edges(face), exists) ? slope_degrees(normal_of(mesh_.triangle(face))) : 0;
}

bool Barriers::is_steep(FaceId face) const {
    return slope_of(face) > filter_.max_slope.value_or(90) + 1e-9;
}

/// `sense` is 1 for uphill, and -1 for downhill.
double Barriers::rise_from(FaceId face, double sense, double enough) const {
    constexpr int most_faces = 1000;
    Vec at = from_above(centre(mesh_.triangle(face)));
    HalfEdgeId entry;
    double rise = 0;
    for (int crossed = 0; crossed < most_faces && rise <= enough; ++crossed) {
        const Point normal = normal_of(mesh_.triangle(face));
        // Its length is the height that is gained in a unit.
        const Vec heading = from_above(normal) * (-sense / normal.z);
        HalfEdgeId exit;
        double nearest = std::numeric_limits<double>::max();
        for (const HalfEdgeId edge : half_edges(face)) {
            const Vec start = from_above(mesh_.corner(edge));
            const Vec side = from_above(mesh_.corner(next(edge))) - start;
            if (const double outwards = leftward(side, heading);
                outwards > 0 && leftward(side, start - at) / outwards < nearest) {
                nearest = leftward(side, start - at) / outwards;
                exit = edge;
            }
        }
        // A way back through the same edge is a ridge or a furrow.
        if (!exit || exit == entry) {
            return rise;
        }
        rise += nearest * squared(heading);
        at = at + heading * nearest;
        entry = mesh_.twin(exit);
        if (!entry || !is_steep(face_of(entry))) {
            return rise;
        }
        face = face_of(entry);
    }
    return std::numeric_limits<double>::max();
}

Bar Barriers::judge(FaceId face) const {
    if (filter_.map && map_of(mesh_, face) != filter_.map) {
        return Bar::map;
    }
    if (!filter_.admits_layers(layers_of(mesh_, face))) {
        return Bar::layers;
    }
    if (!filter_.admits_surface(mesh_.attribute(face, FaceAttribute::surface_type).value_or(0))) {
        return Bar::surface;
    }
    if (!filter_.max_slope || !is_steep(face)) {
        return Bar::none;
    }
    const double step = Agent{.max_step = filter_.max_step}.step_or_default() + 1e-6;
    const double up = rise_from(face, 1, step);
    return up > step || rise_from(face, -1, step - up) > step - up ? Bar::slope : Bar::none;
}

} // namespace navcheck
