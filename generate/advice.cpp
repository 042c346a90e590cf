#include "generate/advice.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::generate {

std::optional<Message> stray_faces_note(const GroundMesh& level, const std::function<std::string(FaceId)>& name) {
    if (level.face_count() < 3) {
        return std::nullopt;
    }
    std::vector<Point> centres;
    centres.reserve(level.face_count());
    std::ranges::transform(level.face_ids(), std::back_inserter(centres),
                           [&](FaceId face) { return centre(level.triangle(face)); });
    const auto median = [&](double Point::*axis) {
        std::ranges::nth_element(centres, centres.begin() + std::ssize(centres) / 2, {}, axis);
        return centres[centres.size() / 2].*axis;
    };
    const Point middle{median(&Point::x), median(&Point::y), median(&Point::z)};
    std::vector<std::pair<double, FaceId>> reaches;
    reaches.reserve(level.face_count());
    for (const FaceId face : level.face_ids()) {
        const auto [a, b, c] = level.triangle(face);
        reaches.emplace_back(
            std::max({length(to_point(a) - middle), length(to_point(b) - middle), length(to_point(c) - middle)}), face);
    }
    // They may be a box, or a hundredth of the level, and must be fewer than the rest.
    const std::size_t most = std::min(std::max<std::size_t>(12, reaches.size() / 100), (reaches.size() - 1) / 2);
    std::ranges::partial_sort(reaches, reaches.begin() + static_cast<std::ptrdiff_t>(most) + 1, std::ranges::greater{});
    for (std::size_t count = most; count > 0; --count) {
        const FaceId face = reaches[count - 1].second;
        const Point at = centre(level.triangle(face));
        // A large ground plane reaches far too, but lies round the rest.
        const bool is_apart =
            area_from_above(level.triangle(face)) < reaches[count - 1].first * reaches[count - 1].first / 100;
        if (is_apart && reaches[count - 1].first > 10 * reaches[count].first) {
            return say("{} far from the rest of the level, and may be stray: {}, at {}",
                       count_text(count, "triangle lies", "triangles lie"), name(face), at);
        }
    }
    return std::nullopt;
}

std::optional<std::string> lid_note(const Scenery& scenery, std::span<const FaceId> sources) {
    if (sources.empty()) {
        return std::nullopt;
    }
    const ShellId shell = scenery.facts(sources.front()).shell;
    double lowest_ground = std::numeric_limits<double>::infinity();
    for (const FaceId face : sources) {
        if (scenery.facts(face).shell != shell) {
            return std::nullopt;
        }
        lowest_ground = std::min(lowest_ground, centre(scenery.triangle(face)).z);
    }
    const auto is_deep_underside = [&](FaceId face) {
        const Triangle corners = scenery.triangle(face);
        return scenery.facts(face).shell == shell && cross(corners) > 0 && !is_upright(corners) &&
               centre(corners).z <= lowest_ground - scenery.headroom;
    };
    if (std::ranges::none_of(scenery.mesh.face_ids(), is_deep_underside)) {
        return std::nullopt;
    }
    return "the only ground is the top of one closed solid that is taller than the agent; if that is a room whose "
           "faces "
           "point outwards, give --flip";
}

} // namespace navcheck::generate
