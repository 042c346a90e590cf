#include "compare/differences.hpp"

#include "one_way.hpp"

namespace navcheck::compare {
namespace {

Surplus surplus_of(const OneWay& sides, bool with_surfaces) {
    GroundSurplus found = find_ground_surplus(sides);
    Patcher patcher{sides.options.max_step, sides.work};
    const double width = sides.options.tolerance;
    return {patcher.wider_than(width, std::move(found.uncovered)), find_cut_offs(sides, found.cover),
            with_surfaces ? patcher.wider_than(width, std::move(found.resurfaced)) : std::vector<Patch>{}};
}

} // namespace

Differences find_differences(const Version& before, const Version& after, const DiffOptions& options) {
    Work work{options.max_work, before.mesh.face_count() + after.mesh.face_count()};
    const bool compares_routes = options.compares_routes && before.can_be_walked && after.can_be_walked;
    const std::optional<Agent> agent = compares_routes ? std::optional{options.agent} : std::nullopt;
    const ZonedGround old_ground{before, agent, work};
    const ZonedGround new_ground{after, agent, work};
    const auto [old_equals, new_equals] = pair_equal_plates(old_ground.plates(), new_ground.plates());
    return {surplus_of({old_ground, new_ground, old_equals, options, work}, true),
            surplus_of({new_ground, old_ground, new_equals, options, work}, false)};
}

const Patch* first_patch_on(std::span<const Point> route, double radius, std::span<const Patch> patches,
                            double max_step) {
    for (std::size_t leg = 0; leg + 1 < route.size(); ++leg) {
        const Cutter swept = halo_round(route.subspan(leg, 2), radius + 10 * hairline, 2 * max_step);
        const Patch* nearest = nullptr;
        for (const Patch& patch : patches) {
            if ((nearest == nullptr || length(patch.middle - route[leg]) < length(nearest->middle - route[leg])) &&
                std::ranges::any_of(patch.pieces,
                                    [&](const Piece& piece) { return !common_part(piece.corners, swept).empty(); })) {
                nearest = &patch;
            }
        }
        if (nearest != nullptr) {
            return nearest;
        }
    }
    return nullptr;
}

} // namespace navcheck::compare
