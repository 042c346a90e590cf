#include "formats/exports/scene_node.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>
#include <vector>

namespace navcheck {
namespace {

/// What exporters leave of a transform that was applied.
constexpr double no_change = 1e-6;

std::string triple_text(const Point& at) {
    const auto plain = [](double number) { return std::abs(number) < no_change ? 0 : number; };
    return fmt::format("({:.6g}, {:.6g}, {:.6g})", plain(at.x), plain(at.y), plain(at.z));
}

std::string rotation_text(const Affine& turn) {
    const Point twist{turn.y.z - turn.z.y, turn.z.x - turn.x.z, turn.x.y - turn.y.x};
    const double angle = std::atan2(length(twist), turn.x.x + turn.y.y + turn.z.z - 1);
    // Half a turn has no twist, and takes each axis to its mirror image in the axis of the turn.
    const Point axis =
        length(twist) > 1e-4 || angle < 1
            ? twist
            : std::ranges::max({turn.x + Point{1, 0, 0}, turn.y + Point{0, 1, 0}, turn.z + Point{0, 0, 1}}, {},
                               [](const Point& way) { return length(way); });
    return angle < no_change ? ""
                             : fmt::format("a rotation of {:.5g} degrees about {}", angle * 180 / std::numbers::pi,
                                           triple_text(axis * (1 / length(axis))));
}

} // namespace

std::string NodePose::text() const {
    std::vector<std::string> parts{length(move) < no_change ? "" : "translation " + triple_text(move),
                                   rotation_text(rotation),
                                   length(scale - Point{1, 1, 1}) < no_change ? "" : "scale " + triple_text(scale)};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, " and "));
}

NodePose pose_of(const Affine& transform) {
    Point scale{length(transform.x), length(transform.y), length(transform.z)};
    if (scale.x * scale.y * scale.z == 0) {
        return {transform.move, {}, scale};
    }
    if (transform.mirrors()) {
        const Point kept{transform.x.x / scale.x, transform.y.y / scale.y, transform.z.z / scale.z};
        scale.*std::ranges::min({&Point::x, &Point::y, &Point::z}, {}, [&](auto axis) { return kept.*axis; }) *= -1;
    }
    return {
        transform.move, {transform.x * (1 / scale.x), transform.y * (1 / scale.y), transform.z * (1 / scale.z)}, scale};
}

} // namespace navcheck
