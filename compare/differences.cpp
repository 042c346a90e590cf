#include "compare/differences.hpp"
#include "base/side_by_side.hpp"
#include "compare/one_way.hpp"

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
    const std::size_t faces = before.mesh.face_count() + after.mesh.face_count();
    Work old_work{options.max_work, faces};
    Work new_work{options.max_work, faces};
    const bool compares_routes = options.compares_routes && before.can_be_walked && after.can_be_walked;
    const std::optional<Agent> agent = compares_routes ? std::optional{options.agent} : std::nullopt;
    const auto grounds = side_by_side(
        options.uses_a_thread,
        [&] {
            return ZonedGround{before, agent, old_work};
        },
        [&] {
            return ZonedGround{after, agent, new_work};
        });
    const std::array equals = pair_equal_plates(grounds.first.plates(), grounds.second.plates());
    auto [lost, gained] = side_by_side(
        options.uses_a_thread,
        [&] {
            return surplus_of({grounds.first, grounds.second, equals[0], options, old_work}, true);
        },
        [&] {
            return surplus_of({grounds.second, grounds.first, equals[1], options, new_work}, false);
        });
    return {std::move(lost), std::move(gained)};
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
