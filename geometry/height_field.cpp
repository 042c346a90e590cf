// The point at which the surface is farthest off is always taken next, and the triangles round it are made Delaunay by
// flipping edges (M. Garland and P. Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields", 1995).

#include "geometry/height_field.hpp"
#include "geometry/plane.hpp"
#include "geometry/vectors.hpp"

#include <algorithm>
#include <numbers>
#include <queue>

namespace navcheck {
namespace {

double doubled_area(const Point& a, const Point& b, const Point& c) {
    return leftward(from_above(b - a), from_above(c - a));
}

} // namespace

HeightField::HeightField(std::vector<Point> points, std::span<const CornerTriple> triangles, double near)
    : points_(std::move(points)), near_(near) {
    std::ranges::for_each(triangles, [&](const CornerTriple& triple) { add(triple); });
}

void HeightField::add(const CornerTriple& triple) {
    for (std::size_t k = 0; k < 3; ++k) {
        apexes_[{triple[k], triple[(k + 1) % 3]}] = triple[(k + 2) % 3];
    }
}

void HeightField::remove(const CornerTriple& triple) {
    for (std::size_t k = 0; k < 3; ++k) {
        apexes_.erase({triple[k], triple[(k + 1) % 3]});
    }
}

bool HeightField::lies_on(const Edge& edge, const Point& at) const {
    return squared_distance(from_above(at), from_above(points_[edge.first]), from_above(points_[edge.second])) <=
           near_ * near_;
}

bool HeightField::has_triangle(const CornerTriple& triple) const {
    const auto found = apexes_.find({triple[0], triple[1]});
    return found != apexes_.end() && found->second == triple[2];
}

/// It starts with the edge that the point lies on, if any. Nothing for a point outside, or at a corner.
std::optional<CornerTriple> HeightField::triangle_under(const Point& at, Outline outline) const {
    std::optional<CornerTriple> found;
    for (const auto& [edge, apex] : apexes_) {
        const Point& a = points_[edge.first];
        const Point& b = points_[edge.second];
        const Point& c = points_[apex];
        const bool is_on_edge = lies_on(edge, at);
        if (squared(from_above(at - a)) <= 100 * near_ * near_ ||
            (is_on_edge && outline == Outline::stays && is_on_outline(edge.first, edge.second))) {
            return std::nullopt;
        }
        if (is_on_edge ||
            (!found && doubled_area(a, b, at) > 0 && doubled_area(b, c, at) > 0 && doubled_area(c, a, at) > 0)) {
            found = {edge.first, edge.second, apex};
        }
    }
    return found;
}

double HeightField::error_at(const Point& at, const CornerTriple& under) const {
    const Point& a = points_[under[0]];
    const Point& b = points_[under[1]];
    const Point& c = points_[under[2]];
    const double whole = doubled_area(a, b, c);
    return whole <= 0
               ? 0
               : std::abs((doubled_area(b, c, at) * a.z + doubled_area(c, a, at) * b.z + doubled_area(a, b, at) * c.z) /
                              whole -
                          at.z);
}

std::vector<std::size_t> HeightField::follow(std::span<const Point> offers, double tolerance, std::size_t most,
                                             Outline outline) {
    std::vector<std::optional<CornerTriple>> unders(offers.size());
    std::ranges::transform(offers, unders.begin(), [&](const Point& at) { return triangle_under(at, outline); });
    std::vector<std::size_t> taken;
    while (taken.size() < most) {
        double worst = tolerance;
        std::optional<std::pair<std::size_t, CornerTriple>> next;
        for (std::size_t index = 0; index < offers.size(); ++index) {
            std::optional<CornerTriple>& under = unders[index];
            if (under && !has_triangle(*under)) {
                under = triangle_under(offers[index], outline);
            }
            if (under && error_at(offers[index], *under) > worst) {
                worst = error_at(offers[index], *under);
                next = {index, *under};
            }
        }
        if (!next) {
            break;
        }
        insert(offers[next->first], next->second);
        taken.push_back(next->first);
    }
    return taken;
}

bool HeightField::follow(const WorstMiss& worst_in, std::size_t most_triangles) {
    struct Waiting {
        Miss miss;
        CornerTriple under;
        bool operator<(const Waiting& other) const {
            return std::pair{miss.weight, under} < std::pair{other.miss.weight, other.under};
        }
    };
    std::priority_queue<Waiting> waiting;
    const auto measure = [&](const CornerTriple& triple) {
        if (const std::optional<Miss> miss = worst_in({points_[triple[0]], points_[triple[1]], points_[triple[2]]})) {
            waiting.push({*miss, triple});
        }
    };
    std::ranges::for_each(triangles(), measure);
    while (!waiting.empty() && apexes_.size() <= 3 * most_triangles) {
        auto [miss, under] = waiting.top();
        waiting.pop();
        if (!has_triangle(under)) {
            continue;
        }
        for (int turns = 0; turns < 2 && !lies_on({under[0], under[1]}, miss.at); ++turns) {
            std::ranges::rotate(under, under.begin() + 1);
        }
        const auto added = static_cast<std::uint32_t>(points_.size());
        insert(miss.at, under);
        // Every triangle that is new has the new point, which has the highest number.
        for (auto edge = apexes_.lower_bound({added, 0}); edge != apexes_.end(); ++edge) {
            measure({added, edge->first.second, edge->second});
        }
    }
    return apexes_.size() <= 3 * most_triangles;
}

void HeightField::insert(const Point& at, const CornerTriple& under) {
    const auto [a, b, c] = under;
    const auto middle = static_cast<std::uint32_t>(points_.size());
    points_.push_back(at);
    std::vector<Edge> round{{b, c}, {c, a}};
    remove(under);
    if (const auto beyond = apexes_.find({b, a}); !lies_on({a, b}, at)) {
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
        if (beyond != apexes_.end() && wants_flip({from, to}, middle, beyond->second)) {
            const std::uint32_t far = beyond->second;
            remove({from, to, middle});
            remove({to, from, far});
            add({from, far, middle});
            add({far, to, middle});
            round.insert(round.end(), {{from, far}, {far, to}});
        }
    }
}

bool HeightField::wants_flip(const Edge& edge, std::uint32_t near, std::uint32_t far) const {
    const Point& from = points_[edge.first];
    const Point& to = points_[edge.second];
    const auto angle_at = [&](std::uint32_t apex) {
        return angle_between(from_above(from - points_[apex]), from_above(to - points_[apex]));
    };
    return angle_at(near) + angle_at(far) > std::numbers::pi && doubled_area(from, points_[far], points_[near]) > 0 &&
           doubled_area(points_[far], to, points_[near]) > 0 && !apexes_.contains({near, far}) &&
           !apexes_.contains({far, near});
}

std::vector<CornerTriple> HeightField::triangles() const {
    std::vector<CornerTriple> found;
    for (const auto& [edge, apex] : apexes_) {
        if (edge.first < edge.second && edge.first < apex) {
            found.push_back({edge.first, edge.second, apex});
        }
    }
    return found;
}

} // namespace navcheck
