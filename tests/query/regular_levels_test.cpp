// On a grid, corners stand in rows and ways tie. In a fan, the mesh and its plan have no edge in common.

#include "query/disc_check.hpp"
#include "query/route_data.hpp"
#include "query/walking.hpp"

namespace navcheck::test {
namespace {

/// On the grid, at an angle that keeps rows straight in whole units, or at any.
BuiltLevel on_some_grid(std::mt19937& random) {
    const std::array degrees{0.0, 0.0, std::atan2(3, 4) * 180 / std::numbers::pi, between(random, 0, 360)};
    return BuiltLevel{degrees[pick(random, 0, 3)]};
}

void add_grid_cell(BuiltLevel& level, int x, int y) {
    level.add_floor(100 * x, 100 * y, 100 * x + 100, 100 * y + 100, 0, 0);
}

/// Two jagged walls, each a fan from the far corner.
BuiltLevel with_two_fans(BuiltLevel level, int teeth, int tooth) {
    const auto south = [&](int k) { return Point{100.0 * k, -1.0 * tooth * (k % 2)}; };
    const auto north = [&](int k) { return Point{100.0 * k, 100.0 * teeth + tooth * (k % 2)}; };
    for (int k = 0; k < teeth; ++k) {
        level.add({south(0), north(k + 1), north(k)});
        level.add({north(teeth), south(k), south(k + 1)});
    }
    return level;
}

} // namespace

RC_GTEST_PROP(OnAGrid, APathIsTheShortestAndKeepsItsRadius, ()) {
    std::mt19937 random = seeded();
    BuiltLevel built = on_some_grid(random);
    const int period = pick(random, 2, 3);
    std::vector<Point> middles;
    for (int cell = 0, columns = pick(random, 5, 12); cell < 5 * columns; ++cell) {
        const auto [x, y] = std::div(cell, 5);
        if (x % period != 1 || y % period != 1 || pick(random, 0, 5) == 0) {
            add_grid_cell(built, x, y);
            middles.push_back(built.placed({100.0 * x + 50, 100.0 * y + 50}));
        }
    }
    Walkable level{built};
    const auto anywhere = [&] { return level.at(middles[pick(random, 0, middles.size() - 1)]); };
    const GroundPoint from = anywhere();
    const GroundPoint to = anywhere();
    RC_ASSERT(fuzz::broken_path_promise(level.mesh, {}, from, to) == "");
    RC_ASSERT(fuzz::broken_radius_promise(level.mesh, from, to, {std::array{20.0, 49.0, 50.0}[pick(random, 0, 2)]}) ==
              "");
}

TEST(OnAGrid, ARouteAlongThousandsOfAlcovesTurnsOnlyAtTheLast) {
    constexpr int alcoves = 2000;
    BuiltLevel built{0};
    for (int x = 0; x < 2 * alcoves; ++x) {
        for (int y = 0; y < 2 + x % 2; ++y) {
            add_grid_cell(built, x, y);
        }
    }
    Walkable level{built.imported().mesh};
    // It starts just a radius from the row of corners, goes a quarter round the last, and then straight on.
    const double last_corner = 200.0 * alcoves - 100;
    const Route route = level.finder.find_route(level.at({50, 170}), level.at({last_corner + 30, 260}), {30});
    ASSERT_EQ(route.status, RouteStatus::open);
    EXPECT_NEAR(route.length, last_corner - 50 + 15 * std::numbers::pi + 60, 0.2);
}

RC_GTEST_PROP(BetweenFans, PathsAndClearanceAreThoseOfBruteForce, ()) {
    std::mt19937 random = seeded();
    const int teeth = pick(random, 2, 60);
    Walkable level{with_two_fans(on_some_grid(random), teeth, pick(random, 3, 25)).imported().mesh};
    const auto anywhere = [&] { return fuzz::pick_point(picking(random), level.mesh); };
    for (int round = 0; round < 20; ++round) {
        const GroundPoint point = anywhere();
        RC_ASSERT(std::abs(level.finder.clearance_at(point) - fuzz::clearance_by_height(level.mesh, point.at, 1)) <
                  1e-6);
    }
    const GroundPoint from = anywhere();
    RC_ASSERT(fuzz::broken_path_promise(level.mesh, {}, from, anywhere()) == "");
}

RC_GTEST_PROP(BetweenFans, ALargeDiscIsClearJustIfAWalkOverItMeetsNoWall, ()) {
    std::mt19937 random = seeded();
    const int teeth = pick(random, 300, 400);
    BuiltLevel built = with_two_fans(on_some_grid(random), teeth, pick(random, 3, 25));
    // Other storeys lie over it, and over its walls.
    for (int storey = pick(random, 0, 2); storey > 0; --storey) {
        const double x = between(random, -20'000, 30'000);
        const double y = between(random, -20'000, 30'000);
        built.add_floor(x, y, x + 20'000, y + 20'000, 500 * storey, 500 * storey);
    }
    const Walkable level{built.imported().mesh};
    const detail::RouteData data{level.mesh, {}};
    DiscCheck discs{data.plan};
    WallSearch walk{data.plan};
    for (int round = 0; round < 50; ++round) {
        const Spot spot = data.end_at(fuzz::pick_point(picking(random), level.mesh)).spot;
        const double radius = between(random, 0, 50.0 * teeth);
        RC_ASSERT(discs.is_clear(spot.face, spot.at, radius) == walk.is_clear(spot.face, {spot.at, spot.at, radius}));
    }
}

TEST(BetweenFans, TheWidthIsThatBetweenTheTwoRowsOfTips) {
    constexpr int teeth = 3000;
    Walkable level{with_two_fans(BuiltLevel{0}, teeth, 20).imported().mesh};
    const GroundPoint from = level.at({150, 150'000});
    const GroundPoint to = level.at({100 * teeth - 150, 150'000});
    EXPECT_EQ(level.finder.narrowest_passage(from, to).value().width, 100 * teeth);
    EXPECT_EQ(level.finder.find_route(from, to, {100}).length, 100 * teeth - 300);
}

} // namespace navcheck::test
