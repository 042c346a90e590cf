#include "formats/omesh/solid.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {

Point direction(double degrees) {
    const double reduced = std::fmod(std::fmod(degrees, 360) + 360, 360);
    const double within = std::fmod(reduced, 90) * std::numbers::pi / 180;
    Point result{std::cos(within), std::sin(within)};
    for (int quarter = static_cast<int>(reduced / 90); quarter > 0; --quarter) {
        result = {-result.y, result.x};
    }
    return result;
}

void Surface::add(std::span<const Point> corners) {
    corners_.clear();
    std::ranges::unique_copy(corners, std::back_inserter(corners_));
    if (corners_.size() > 1 && corners_.front() == corners_.back()) {
        corners_.pop_back();
    }
    if (corners_.size() >= 3) {
        take(corners_);
    }
}

void Surface::add_prism(const Region2D& region, double depth) {
    const Point half{0, 0, depth / 2};
    std::vector<Point> front = region.bridged.empty() ? region.outline : region.bridged;
    std::vector<Point> back{front.rbegin(), front.rend()};
    std::ranges::for_each(front, [&](Point& at) { at = at + half; });
    std::ranges::for_each(back, [&](Point& at) { at = at - half; });
    add(front);
    add(back);
    const auto add_sides = [&](const std::vector<Point>& ring) {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const Point& a = ring[index];
            const Point& b = ring[(index + 1) % ring.size()];
            add({a - half, b - half, b + half, a + half});
        }
    };
    add_sides(region.outline);
    std::ranges::for_each(region.holes, add_sides);
}

void Surface::add_lathe(std::span<const Point> profile, int segments, double sweep) {
    add_grid(static_cast<int>(profile.size()) - 1, segments, [&](int row, int column) {
        const Point& at = profile[static_cast<std::size_t>(row)];
        const Point around = direction(sweep * column / segments);
        return Point{at.x * around.x, at.y, at.x * around.y};
    });
}

void Solid::take(std::span<const Point> corners) {
    std::vector<std::uint32_t>& polygon = polygons.emplace_back();
    for (const Point& at : corners) {
        const auto [found, is_new] =
            known_.try_emplace({at.x, at.y, at.z}, static_cast<std::uint32_t>(positions.size()));
        if (is_new) {
            positions.push_back(at);
        }
        polygon.push_back(found->second);
    }
}

void Solid::centre() {
    Point low = positions.front();
    Point high = low;
    for (const Point& at : positions) {
        low = lowest(low, at);
        high = highest(high, at);
    }
    // Moving by a rounding error would only spoil exact coordinates.
    const auto beyond_rounding = [&](double move) { return std::abs(move) > 1e-12 * length(high - low) ? move : 0; };
    const Point middle = midpoint(low, high);
    for (Point& at : positions) {
        at = at - Point{beyond_rounding(middle.x), beyond_rounding(middle.y), beyond_rounding(middle.z)};
    }
}

} // namespace navcheck
