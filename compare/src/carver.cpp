// A binary space partition of one polygon (Thibault and Naylor, "Set operations on polyhedra using binary space
// partitioning trees", 1987). One cutter is taken out, and each part that is left goes on with only the cutters that
// reach it. Taking them in a scrambled order keeps that near n log n for a large face over many small ones.
//
// Polygon libraries work in one plane. Here a patch may wind over itself, and heights decide what counts as covered.

#include "carver.hpp"

#include <numeric>

namespace navcheck::compare {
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

/// Appends those that may cut the part, unless one holds all of it.
const Cutter* Carver::list_near(const Part& part, std::span<const Cutter> cutters) {
    for (std::size_t index = part.first; index < part.last; ++index) {
        work_.spend();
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

} // namespace navcheck::compare
