// A binary space partition of one polygon (Thibault and Naylor, "Set operations on polyhedra using binary space
// partitioning trees", 1987). One cutter is taken out, and each part that is left goes on with only the cutters that
// reach it. Taking them in a scrambled order keeps that near n log n for a large face over many small ones.
//
// Polygon libraries work in one plane. Here a patch may wind over itself, and heights decide what counts as covered.

#include "geometry/carver.hpp"
#include "geometry/clipping.hpp"

#include <numeric>

namespace navcheck {
namespace {

enum class Reach : std::uint8_t { misses, may_cut, holds };

Reach reach_of(const Cutter& cutter, const Polygon& polygon) {
    Reach reach = Reach::holds;
    for (const HalfSpace& side : cutter.sides) {
        double least = side.excess(polygon[0]);
        double most = least;
        for (const Point& corner : corners_of(polygon).subspan(1)) {
            least = std::min(least, side.excess(corner));
            most = std::max(most, side.excess(corner));
        }
        if (least >= -on_plane) {
            return Reach::misses;
        }
        reach = most > on_plane ? Reach::may_cut : reach;
    }
    return reach;
}

} // namespace

Point left_of(const Point& from, const Point& to) {
    return Point{from.y - to.y, to.x - from.x} * (1 / length_from_above(to - from));
}

Polygon split_off(Polygon& polygon, const HalfSpace& side) {
    boost::container::small_vector<double, 8> excesses;
    bool has_inside = false;
    bool has_outside = false;
    for (const Point& corner : polygon) {
        const double excess = side.excess(corner);
        excesses.push_back(std::abs(excess) <= on_plane ? 0 : excess);
        has_inside = has_inside || excesses.back() < 0;
        has_outside = has_outside || excesses.back() > 0;
    }
    Polygon outside;
    if (!has_inside || !has_outside) {
        if (!has_inside) {
            outside = polygon;
            polygon.clear();
        }
        return outside;
    }
    Polygon inside;
    cut_convex(
        polygon.size(), [&](std::size_t k) { return excesses[k]; },
        [&](std::size_t k, double excess) {
            if (excess <= 0) {
                inside.push_back(polygon[k]);
            }
            if (excess >= 0) {
                outside.push_back(polygon[k]);
            }
        },
        [&](std::size_t k, std::size_t after, double share) {
            inside.push_back(polygon[k] + (polygon[after] - polygon[k]) * share);
            outside.push_back(inside.back());
        });
    polygon = inside;
    return outside;
}

Polygon common_part(Corners corners, const Cutter& cutter) {
    Polygon polygon{corners.begin(), corners.end()};
    for (const HalfSpace& side : cutter.sides) {
        split_off(polygon, side);
    }
    return polygon;
}

/// Appends those that may cut the part, unless one holds all of it.
const Cutter* Carver::list_near(const Part& part, std::span<const Cutter> cutters) {
    for (std::size_t index = part.first; index < part.last; ++index) {
        spend_();
        const std::uint32_t number = near_[index];
        const Reach reach = reach_of(cutters[number], part.polygon);
        if (reach == Reach::holds) {
            return &cutters[number];
        }
        if (reach == Reach::may_cut) {
            near_.push_back(number);
        }
    }
    return nullptr;
}

/// False if none of the listed cutters reaches the part after all.
bool Carver::cut_once(const Part& part, std::span<const Cutter> cutters, const TakePart& take) {
    constexpr std::size_t scrambler = 2'654'435'761;
    while (near_.size() > part.last) {
        std::swap(near_[part.last + scrambler % (near_.size() - part.last)], near_.back());
        const Cutter& cutter = cutters[near_.back()];
        near_.pop_back();
        const std::size_t before = waiting_.size();
        Polygon inside = part.polygon;
        for (const HalfSpace& side : cutter.sides) {
            if (Polygon outside = split_off(inside, side); !outside.empty()) {
                waiting_.push_back({std::move(outside), part.last, near_.size()});
            }
        }
        if (!inside.empty()) {
            take(corners_of(inside), &cutter);
            return true;
        }
        waiting_.resize(before);
    }
    return false;
}

void Carver::carve(Corners corners, std::span<const Cutter> cutters, const TakePart& take) {
    near_.resize(cutters.size());
    std::iota(near_.begin(), near_.end(), std::uint32_t{0});
    waiting_.assign(1, {{corners.begin(), corners.end()}, 0, cutters.size()});
    while (!waiting_.empty()) {
        const Part part = std::move(waiting_.back());
        waiting_.pop_back();
        near_.resize(part.last);
        if (const Cutter* const holder = list_near(part, cutters);
            holder != nullptr || !cut_once(part, cutters, take)) {
            take(corners_of(part.polygon), holder);
        }
    }
}

double bare_area(const Triangle& corners, std::span<const Triangle> covers) {
    std::vector<Cutter> cutters(covers.size());
    for (std::size_t index = 0; index < covers.size(); ++index) {
        for (std::size_t k = 0; k < 3; ++k) {
            const Point from = to_point(covers[index][k]);
            cutters[index].sides.push_back({from, left_of(from, to_point(covers[index][(k + 1) % 3]))});
        }
    }
    double bare = 0;
    Carver{}.carve(std::array{to_point(corners[0]), to_point(corners[1]), to_point(corners[2])}, cutters,
                   [&](Corners part, const Cutter* cover) { bare += cover == nullptr ? polygon_area(part) : 0; });
    return bare;
}

} // namespace navcheck
