// The level is cut by the upright plane through the line. In that section the floor is traced from one end to the
// other, and whatever else lies within the agent's height over it is a wall if it reaches down to the floor, and a low
// ceiling if it does not.

#include "validate/solids.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace navcheck {
namespace {

constexpr double sample_spacing = 2.5;
constexpr double no_height = -std::numeric_limits<double>::infinity();

std::vector<FaceId> finite_faces(const GroundMesh& mesh) {
    std::vector<FaceId> faces;
    const auto is_finite_corner = [&](HalfEdgeId edge) {
        return mesh.contains(mesh.start(edge)) && std::isfinite(mesh.corner(edge).z);
    };
    std::ranges::copy_if(mesh.face_ids(), std::back_inserter(faces),
                         [&](FaceId face) { return std::ranges::all_of(half_edges(face), is_finite_corner); });
    return faces;
}

std::vector<Box> boxes_of_faces(const GroundMesh& mesh, std::span<const FaceId> faces) {
    std::vector<Box> boxes(faces.size());
    std::ranges::transform(faces, boxes.begin(), [&](FaceId face) { return box_of(mesh.triangle(face)); });
    return boxes;
}

/// Where the upright plane cuts a face, with `from` <= `to` along the plane, counted in samples.
struct Stroke {
    double from = 0;
    double to = 0;
    double from_z = 0;
    double to_z = 0;
    /// In degrees. Nothing unless the face points up.
    std::optional<double> slope{};

    [[nodiscard]] double z_at(double along) const { return from_z + (to_z - from_z) * ((along - from) / (to - from)); }
    /// Its lowest and highest point between two samples.
    [[nodiscard]] std::pair<double, double> heights(double first, double last) const {
        const bool is_upright = to - from < 1e-9;
        const double one = is_upright ? from_z : z_at(std::max(first, from));
        const double other = is_upright ? to_z : z_at(std::min(last, to));
        return {std::min(one, other), std::max(one, other)};
    }
};

std::optional<Stroke> stroke_of(const Triangle& corners, const Point& origin, const Point& heading) {
    std::array<Point, 2> ends;
    std::size_t count = 0;
    for (std::size_t k = 0; k < 3; ++k) {
        const Point a = to_point(corners[k]);
        const Point b = to_point(corners[(k + 1) % 3]);
        const double side_a = cross_product(heading, a - origin).z;
        const double side_b = cross_product(heading, b - origin).z;
        if ((side_a < 0) != (side_b < 0)) {
            ends[count++] = a + (b - a) * (side_a / (side_a - side_b));
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    const auto along = [&](const Point& at) { return dot(at - origin, heading) / sample_spacing; };
    std::ranges::stable_sort(ends, {}, along);
    // The corners are in doubles, since those of a level may be out of range.
    const Point normal =
        cross_product(to_point(corners[2]) - to_point(corners[0]), to_point(corners[1]) - to_point(corners[0]));
    return Stroke{along(ends[0]), along(ends[1]), ends[0].z, ends[1].z,
                  normal.z > 0 ? std::optional{slope_degrees(normal)} : std::nullopt};
}

/// The floor under a line, at even spacing.
class FloorProfile {
public:
    /// It is the highest face that points up between two heights.
    FloorProfile(std::span<const Stroke> strokes, std::size_t count, double lowest, double highest)
        : heights_(count, no_height), slopes_(count) {
        for (const Stroke& stroke : strokes) {
            for (std::size_t at = sample_from(std::ceil(stroke.from));
                 stroke.slope && stroke.to > stroke.from && at < count && static_cast<double>(at) <= stroke.to; ++at) {
                if (const double z = stroke.z_at(static_cast<double>(at));
                    z >= lowest && z <= highest && z > heights_[at]) {
                    heights_[at] = z;
                    slopes_[at] = *stroke.slope;
                }
            }
        }
    }

    /// Bridges the cracks that rounding leaves between two floors. False if there is a hole.
    bool close_cracks() {
        constexpr std::size_t widest = 2;
        std::size_t missing = 0;
        for (std::size_t at = 0; at < heights_.size(); ++at) {
            missing = heights_[at] == no_height ? missing + 1 : 0;
            if (missing > (at == 0 ? 0 : widest)) {
                return false;
            }
            heights_[at] = missing != 0 ? heights_[at - 1] : heights_[at];
        }
        return true;
    }

    void measure(const Agent& agent, Solids::Passage& passage) const {
        // The front of a step is seldom quite upright.
        constexpr double least_riser = 75;
        double stepped = 0;
        double climbed = 0;
        double steepest = 0;
        for (std::size_t at = 1; at < heights_.size(); ++at) {
            const double rise = std::abs(heights_[at] - heights_[at - 1]);
            const auto [milder, steeper] = std::minmax(slopes_[at], slopes_[at - 1]);
            const bool is_riser = steeper > std::max(least_riser, agent.slope_or_default());
            const bool is_steep = !is_riser && milder > agent.slope_or_default();
            stepped = is_riser ? stepped + rise : 0;
            passage.step = std::max({passage.step, stepped, is_steep ? 0 : rise});
            climbed = is_steep ? climbed + rise : 0;
            steepest = is_steep ? std::max(steepest, steeper) : 0;
            passage.slope = climbed > agent.step_or_default() ? std::max(passage.slope, steepest) : passage.slope;
        }
    }

    /// How far over the floor a stroke starts, if it is in the room that the agent needs.
    [[nodiscard]] std::optional<double> room_under(const Stroke& stroke, const Agent& agent) const {
        std::optional<double> least;
        for (std::size_t at = sample_from(std::floor(stroke.from));
             at + 1 < heights_.size() && static_cast<double>(at) <= stroke.to; ++at) {
            const double floor = std::max(heights_[at], heights_[at + 1]);
            const auto [low, high] = stroke.heights(static_cast<double>(at), static_cast<double>(at + 1));
            if (high > floor + std::max(agent.step_or_default(), 1.0) && low < floor + agent.height_or_default()) {
                least = std::min(least.value_or(low - floor), low - floor);
            }
        }
        return least;
    }

private:
    [[nodiscard]] std::size_t sample_from(double along) const {
        return static_cast<std::size_t>(std::clamp(along, 0.0, static_cast<double>(heights_.size())));
    }

    std::vector<double> heights_;
    std::vector<double> slopes_;
};

} // namespace

Solids::Solids(const GroundMesh& level, const Bake& bake)
    : level_(level), bake_(bake), faces_(finite_faces(level)), tree_(boxes_of_faces(level, faces_)) {}

Solids::Passage Solids::between(const Point& from, const Point& to, WorkLimit& work) const {
    const Agent& agent = bake_.agent;
    const double distance = length_from_above(to - from);
    if (!(distance > sample_spacing)) {
        return {};
    }
    const Point heading = Point{to.x - from.x, to.y - from.y} * (1 / distance);
    // A bake lies over its floor by up to a cell or two.
    const double lowest = std::min(from.z, to.z) - agent.step_or_default() - 2 * bake_.cell_size;
    const double highest = std::max(from.z, to.z) + std::max(agent.step_or_default(), bake_.cell_size);
    Box room = box_of(from, to).grown({1, 1, 0});
    room.min.z = lowest;
    room.max.z = highest + agent.height_or_default();
    std::vector<Stroke> strokes;
    tree_.search([&](const BoxTree::Node& node, std::uint32_t) { return work.spend() && node.box.touches(room); },
                 [&](std::uint32_t index) {
                     if (const std::optional<Stroke> stroke =
                             stroke_of(level_.triangle(faces_[index]), from, heading)) {
                         strokes.push_back(*stroke);
                     }
                     return !work.spend();
                 });
    FloorProfile floor{strokes, static_cast<std::size_t>(distance / sample_spacing) + 1, lowest, highest};
    if (work.is_passed() || !floor.close_cracks()) {
        return {};
    }
    Passage passage;
    floor.measure(agent, passage);
    for (const Stroke& stroke : strokes) {
        if (const std::optional<double> room_left = floor.room_under(stroke, agent)) {
            passage.headroom = std::min(passage.headroom.value_or(*room_left), *room_left);
        }
    }
    passage.has_floor = !passage.headroom || *passage.headroom > std::max(agent.step_or_default(), 1.0);
    return passage;
}

} // namespace navcheck
