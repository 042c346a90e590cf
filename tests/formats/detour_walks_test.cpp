#include "engine_files.hpp"
#include "geometry/vectors.hpp"
#include "support/real_detour.hpp"

namespace navcheck::test {

TEST(DetourWalks, ARouteIsOpenJustWhenDetourArrivesWithTheSameFlagsAndNodes) {
    std::size_t arrived = 0;
    std::size_t stopped = 0;
    std::size_t exact = 0;
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::mt19937 random{seed};
        Document level{fuzz::make_floor(picking(random), fuzz::FloorKind(seed % 2), 300)};
        const auto anywhere = [&] {
            const FaceId face{random() % level.mesh.face_count()};
            return GroundPoint{face, centre(level.mesh.triangle(face))};
        };
        for (const FaceId face : level.mesh.face_ids()) {
            level.mesh.set_attribute(face, FaceAttribute::layers, random() % 6 == 0 ? pick(random, 0, 7) : 1);
        }
        for (int left = 4; left > 0; --left) {
            level.links.push_back({.from = anywhere(),
                                   .to = anywhere(),
                                   .both_ways = random() % 2 == 0,
                                   .radius = 20,
                                   .layers = static_cast<std::uint32_t>(pick(random, 0, 7))});
        }
        // A connection must end in the next tile at most.
        std::erase_if(level.links,
                      [&](const Link& link) { return seed % 3 == 0 && length(link.to.at - link.from.at) > 700; });
        const Result<Encoded> set =
            encode(level, Format::detour, {.tile_size = seed % 3 == 0 ? std::optional{800} : std::nullopt});
        ASSERT_TRUE(set) << set.failure().message;
        RealDetour real{set->bytes};
        std::vector<RequiredRoute> routes;
        std::vector<std::array<std::size_t, 2>> ends;
        for (int trip = 0; trip < 60; ++trip) {
            const auto [from, to] =
                ends.emplace_back(std::array{random() % real.polygons.size(), random() % real.polygons.size()});
            const auto place = [&](std::size_t polygon) {
                return RoutePlace{"", real.middle(polygon).x, real.middle(polygon).y, real.middle(polygon).z};
            };
            routes.push_back({.start = place(from), .goal = place(to)});
            if (trip % 3 != 0) {
                routes.back().filter = {LayerChoice{2U * pick(random, 0, 3) + 1}, LayerChoice{4U * pick(random, 0, 1)}};
            }
        }
        const Outcome outcome =
            run_bytes(set->bytes, {.task = Task::route, .routes = routes, .reach = 1, .search_limit = 60'000});
        for (std::size_t trip = 0; trip < routes.size(); ++trip) {
            const RouteAnswer& answer = outcome.routes.at(trip);
            dtQueryFilter filter;
            filter.setIncludeFlags(routes[trip].filter.layers.value_or(LayerChoice{0xffff}).mask);
            filter.setExcludeFlags(routes[trip].filter.not_layers.value_or(LayerChoice{}).mask);
            const dtPolyRef from = real.polygons[ends[trip][0]];
            const dtPolyRef to = real.polygons[ends[trip][1]];
            const auto arrives_with = [&](std::size_t nodes) {
                dtNavMeshQuery query;
                query.init(&real.mesh, static_cast<int>(nodes));
                std::vector<dtPolyRef> path(4096);
                int count = 0;
                query.findPath(from, to, RealDetour::at(real.middle(ends[trip][0])).data(),
                               RealDetour::at(real.middle(ends[trip][1])).data(), &filter, path.data(), &count, 4096);
                return query.isValidPolyRef(from, &filter) && query.isValidPolyRef(to, &filter) && count > 0 &&
                       path[count - 1] == to;
            };
            // An end on a barred sliver may stand on the polygon beside it.
            if (length(answer.start.moved) + length(answer.goal.moved) > 0.01 ||
                answer.status == RouteStatus::off_mesh) {
                continue;
            }
            EXPECT_EQ(answer.status == RouteStatus::open, arrives_with(60'000)) << seed << ", trip " << trip;
            stopped += answer.status != RouteStatus::open;
            // Detour's pool cannot be smaller than its table.
            if (answer.search && answer.search->need > 10) {
                const std::size_t need = answer.search->need;
                ++arrived;
                exact += arrives_with(need) && !arrives_with(need - 1);
                EXPECT_TRUE(arrives_with(need + 4) && !arrives_with(need - 5)) << seed << ", trip " << trip;
            }
        }
    }
    std::cout << arrived << " arrive and " << stopped << " do not; the need is exact for " << exact << "\n";
    EXPECT_GT(std::min(arrived, stopped), 100U);
}

} // namespace navcheck::test
