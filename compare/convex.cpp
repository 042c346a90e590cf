#include "compare/convex.hpp"

#include <numeric>

namespace navcheck::compare {
namespace {

/// Heights are floats, so two spellings of one plane differ by about this much.
double height_noise(const Point& at) {
    return 0.01 + 2e-7 * std::abs(at.z);
}

Point upwards_of(const Facet& facet) {
    const Point normal = cross_product(facet[2] - facet[0], facet[1] - facet[0]);
    return {normal.x / normal.z, normal.y / normal.z, 1};
}

HalfSpace support(Corners corners, const Point& outwards, double margin) {
    const auto reach = [&](const Point& corner) { return dot(outwards, corner - corners[0]); };
    return {*std::ranges::max_element(corners, {}, reach) + outwards * margin, outwards};
}

} // namespace

HalfSpace under(const Facet& facet, double height) {
    return {facet[0] + Point{0, 0, height}, upwards_of(facet)};
}

Cutter slab_round(const Facet& facet, double below, double above, std::uint32_t tag) {
    const Point up = upwards_of(facet);
    const double noise = height_noise(facet[0]);
    return {{{facet[0], left_of(facet[0], facet[1])},
             {facet[1], left_of(facet[1], facet[2])},
             {facet[2], left_of(facet[2], facet[0])},
             {facet[0] + Point{0, 0, above + noise}, up},
             {facet[0] - Point{0, 0, below + noise}, up * -1}},
            tag};
}

Cutter column_round(Corners corners, double margin, std::uint32_t tag) {
    constexpr double half = std::numbers::sqrt2 / 2;
    constexpr std::array<Point, 4> compass{{{1, 0}, {0, 1}, {half, half}, {half, -half}}};
    Cutter cutter{{}, tag};
    const auto bound_both_ways = [&](const Point& outwards) {
        cutter.sides.push_back(support(corners, outwards, margin));
        cutter.sides.push_back(support(corners, outwards * -1, margin));
    };
    for (std::size_t k = 0; k < (corners.size() == 2 ? 1 : corners.size()); ++k) {
        if (const Point& to = corners[(k + 1) % corners.size()]; length_from_above(to - corners[k]) > hairline) {
            bound_both_ways(left_of(corners[k], to));
        }
    }
    std::ranges::for_each(compass, bound_both_ways);
    return cutter;
}

Cutter halo_round(Corners corners, double margin, double height) {
    Cutter cutter = column_round(corners, margin);
    const auto bound_heights = [&](const Point& up) {
        for (const Point& outwards : {up, up * -1}) {
            HalfSpace& side = cutter.sides.emplace_back(support(corners, outwards, 0));
            side.origin.z += outwards.z * (height + height_noise(side.origin));
        }
    };
    bound_heights({0, 0, 1});
    // The edge of a long ramp passes other storeys.
    if (const Point run = corners.back() - corners.front();
        corners.size() == 2 && std::abs(run.z) > height && length_from_above(run) > std::abs(run.z) / 2) {
        const Vec slope = from_above(run) * (run.z / squared(from_above(run)));
        bound_heights({-slope.x, -slope.y, 1});
    }
    return cutter;
}

Point mean_of(Corners corners) {
    const auto add = [](const Point& sum, const Point& corner) { return sum + corner; };
    return std::accumulate(corners.begin(), corners.end(), Point{}, add) * (1.0 / static_cast<double>(corners.size()));
}

Point nearest_in(Corners corners, const Point& point) {
    Point nearest = corners[0];
    Point normal;
    bool is_inside = true;
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Point& from = corners[k];
        const Point& to = corners[(k + 1) % corners.size()];
        const Point on_edge = from + (to - from) * nearest_share(from_above(point), from_above(from), from_above(to));
        nearest = length_from_above(on_edge - point) < length_from_above(nearest - point) ? on_edge : nearest;
        is_inside = is_inside && cross_product(to - from, point - from).z < 0;
        normal = normal + cross_product(to - corners[0], from - corners[0]);
    }
    if (!is_inside || !(normal.z > 0)) {
        return nearest;
    }
    return {point.x, point.y, point.z - dot(normal, point - corners[0]) / normal.z};
}

bool is_on_line(const Point& from, const Point& to, const Point& a, const Point& b) {
    const double most = hairline * length_from_above(b - a);
    return std::abs(cross_product(b - a, from - a).z) <= most && std::abs(cross_product(b - a, to - a).z) <= most;
}

} // namespace navcheck::compare
