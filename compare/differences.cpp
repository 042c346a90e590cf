#include "compare/differences.hpp"
#include "base/side_by_side.hpp"
#include "compare/one_way.hpp"

namespace navcheck::compare {
namespace {

Surplus surplus_of(const OneWay& sides, GroundSurplus found) {
    sides.progress.reach(0.75);
    Surplus surplus{sides.patches_of(std::move(found.uncovered)), {}, sides.patches_of(std::move(found.resurfaced))};
    sides.progress.reach(0.85);
    surplus.routes = find_cut_offs(sides, found.cover);
    return surplus;
}

} // namespace

Differences find_differences(const Version& before, const Version& after, const DiffOptions& options) {
    const std::size_t faces = before.mesh.face_count() + after.mesh.face_count();
    Work old_work{options.max_work, faces};
    Work new_work{options.max_work, faces};
    const bool compares_routes = options.compares_routes && before.can_be_walked && after.can_be_walked;
    const std::optional<Agent> agent = compares_routes ? std::optional{options.agent} : std::nullopt;
    options.progress.reach(0);
    const auto grounds = side_by_side(
        options.uses_a_thread,
        [&] {
            return ZonedGround{before, agent, old_work};
        },
        [&] {
            return ZonedGround{after, agent, new_work};
        });
    const std::array equals = pair_equal_plates(grounds.first.plates(), grounds.second.plates());
    std::vector<Detour> detours;
    auto [lost, gained] = side_by_side(
        options.uses_a_thread,
        [&] {
            const OneWay sides{grounds.first, grounds.second,
                               equals[0],     options,
                               old_work,      options.progress.part(options.uses_a_thread ? 0.2 : 0.5, 1)};
            GroundSurplus found = find_ground_surplus(sides);
            if (compares_routes && options.least_detour) {
                detours = find_detours(sides, equals[1], found.uncovered);
            }
            return surplus_of(sides, std::move(found));
        },
        [&] {
            // With no thread this side comes first. With one it is the shorter, and keeps quiet.
            const OneWay sides{grounds.second, grounds.first,
                               equals[1],      options,
                               new_work,       options.uses_a_thread ? Progress{} : options.progress.part(0.2, 0.5)};
            GroundSurplus found = find_ground_surplus(sides);
            found.resurfaced.clear();
            return surplus_of(sides, std::move(found));
        });
    return {std::move(lost), std::move(gained), std::move(detours)};
}

std::vector<Link> links_only_in(const Version& own, const Version& other, const DiffOptions& options) {
    // An engine attaches an end to the nearest ground, which moves from one bake to the next.
    const double aside = std::max(options.tolerance, Reach{}.sideways);
    const auto round = [&](const GroundPoint& end) {
        return Box{end.at, end.at}.grown({aside, aside, options.max_step});
    };
    std::vector<Box> starts(other.connections.size());
    std::ranges::transform(other.connections, starts.begin(), [](const Link& link) {
        return Box{link.from.at, link.from.at};
    });
    const BoxTree tree{starts};
    Work work{options.max_work, own.connections.size() + starts.size()};
    std::vector<Link> found;
    std::ranges::copy_if(own.connections, std::back_inserter(found), [&](const Link& link) {
        return !tree.search(
            [&](const BoxTree::Node& node, std::uint32_t) {
                work.spend();
                return node.box.touches(round(link.from));
            },
            [&](std::uint32_t item) {
                const Point& end = other.connections[item].to.at;
                return round(link.from).touches(starts[item]) && round(link.to).touches({end, end});
            });
    });
    return found;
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
