#include "query/walking.hpp"

namespace navcheck::test {
namespace {

constexpr double half_a_storey = 500;

/// Round a newel, heights do not tell the storeys apart.
GroundMesh floor_without_newel(std::mt19937& random, int cell) {
    return fuzz::make_floor(picking(random), static_cast<fuzz::FloorKind>(pick(random, 0, 2)), cell);
}

GroundPoint roomiest_of_some(Walkable& level, std::mt19937& random) {
    std::array<GroundPoint, 6> points;
    std::ranges::generate(points, [&] { return fuzz::pick_point(picking(random), level.mesh); });
    return std::ranges::max(points, {}, [&](const GroundPoint& point) { return level.finder.clearance_at(point); });
}

} // namespace

RC_GTEST_PROP(Clearance, IsTheDistanceToTheNearestWallOfTheStorey, ()) {
    std::mt19937 random = seeded();
    Walkable level{floor_without_newel(random, 60)};
    for (int round = 0; round < 30; ++round) {
        const GroundPoint point = fuzz::pick_point(picking(random), level.mesh);
        RC_ASSERT(std::abs(level.finder.clearance_at(point) -
                           fuzz::clearance_by_height(level.mesh, point.at, half_a_storey)) < 1e-6);
    }
}

RC_GTEST_PROP(Clearance, TheWidthIsThatOfTheWidestWayOnAFineGrid, ()) {
    std::mt19937 random = seeded();
    Walkable level{floor_without_newel(random, 12)};
    const GroundPoint from = roomiest_of_some(level, random);
    const GroundPoint to = roomiest_of_some(level, random);
    RC_PRE(level.finder.reaches(from, to));
    const std::optional<Passage> passage = level.finder.narrowest_passage(from, to);
    const double room = 2 * std::min(level.finder.clearance_at(from), level.finder.clearance_at(to));
    constexpr double step = 0.4;
    RC_ASSERT(std::abs(std::min(room, passage ? passage->width : room) -
                       fuzz::widest_on_grid(level.mesh, from.at, to.at, step, half_a_storey)) <= 3 * step);
    for (const GroundPoint& wall : passage ? std::span{passage->walls} : std::span<const GroundPoint>{}) {
        RC_ASSERT(fuzz::clearance_by_height(level.mesh, wall.at, 0.001) < 1e-6);
    }
}

RC_GTEST_PROP(Clearance, EachPlaceWithRoomThatTheAgentCannotReachIsShut, ()) {
    std::mt19937 random = seeded();
    Walkable level{floor_without_newel(random, 20)};
    const Agent agent{between(random, 3, 9), 0};
    const GroundPoint start = roomiest_of_some(level, random);
    RC_PRE(level.finder.clearance_at(start) > agent.radius_or_default());
    std::vector places{start};
    for (const FaceId face : level.mesh.face_ids()) {
        const auto [a, b, c] = level.mesh.triangle(face);
        for (int sample = 0; sample < 16 * 16; ++sample) {
            const auto [u, v] = std::minmax({sample % 16 / 15.0, std::floor(sample / 16.0) / 15});
            const GroundPoint point{face,
                                    {u * a.x + (v - u) * b.x + (1 - v) * c.x, u * a.y + (v - u) * b.y + (1 - v) * c.y}};
            if (level.finder.clearance_at(point) > agent.radius_or_default() - 1.5 &&
                level.finder.reaches(start, point)) {
                const std::optional<GroundPoint> spot = level.finder.fit(point, agent);
                if (spot && std::ranges::none_of(places, [&](const GroundPoint& place) {
                        return level.finder.find_route(place, *spot, agent).status == RouteStatus::open;
                    })) {
                    places.push_back(*spot);
                }
            }
        }
    }
    const ShutPlaces shut = level.finder.shut_places(start, agent);
    RC_ASSERT(shut.places.size() == places.size() - 1);
    for (const ShutPlace& place : shut.places) {
        RC_ASSERT(place.passage->width < 2 * agent.radius_or_default());
        RC_ASSERT(place.area > 0 && place.area < measure(*level.loaded.document()).area);
    }
}

RC_GTEST_PROP(Clearance, TheWiderDoorCountsAtAnyAngleAndTheRoomDoesNot, ()) {
    std::mt19937 random = seeded();
    BuiltLevel built{random};
    add_two_rooms(built, 60, 120);
    built.add_floor(400, 700, 600, 870, 300, 300);
    Walkable level{built};
    const auto at = [&](double x, double y) { return level.at(built.placed({x, y})); };
    RC_ASSERT(std::abs(level.finder.narrowest_passage(at(200, 200), at(800, 300))->width - 120) < 1.5);
    RC_ASSERT(!level.finder.narrowest_passage(at(200, 200), at(490, 990)));
    RC_ASSERT(level.finder.find_route(at(200, 200), at(1015, 500), {58}).status == RouteStatus::open);
    RC_ASSERT(level.finder.find_route(at(200, 200), at(1015, 500), {62}).status == RouteStatus::too_narrow);
}

TEST(Clearance, TheWallThatMattersMayBelongToALongThinFaceFurtherOff) {
    // A spike comes within 37 of a long wall, and every edge that leaves its tip is over 1,000 long.
    const GroundMesh mesh = connected(mesh_of({{-1000, 0}, {1000, 0}, {1000, 500}, {0, 37}, {-1000, 500}, {-1000, 5}},
                                              {{{0, 5, 1}}, {{5, 3, 1}}, {{3, 2, 1}}, {{5, 4, 3}}}));
    Walkable level{mesh};
    const Passage passage = *level.finder.narrowest_passage(level.at({-800, 200}), level.at({800, 200}));
    EXPECT_NEAR(passage.width, 37, 1e-6);
    EXPECT_NEAR(std::abs(passage.walls[0].at.x) + std::abs(passage.walls[1].at.x), 0, 1e-6);
    EXPECT_EQ(level.finder.find_route(level.at({-800, 200}), level.at({800, 200}), {18.5}).status, RouteStatus::open);
}

TEST(Clearance, AnEndIsNotMovedThroughAWall) {
    // A dead end of 60 runs beside the room, behind a slit.
    GroundMesh mesh =
        connected(mesh_of({{0, 0}, {0, 1000}, {500, 1000}, {500, 940}, {500, 0}, {500, 0}, {560, 0}, {560, 1000}},
                          {{{0, 1, 2}}, {{0, 2, 3}}, {{0, 3, 4}}, {{3, 2, 7}}, {{3, 7, 6}}, {{3, 6, 5}}}));
    Walkable level{mesh};
    const Route route = level.finder.find_route(level.at({200, 200}), level.at({510, 300}), {40});
    EXPECT_EQ(route.status, RouteStatus::too_narrow);
    EXPECT_EQ(route.no_room_at, RouteEnd::goal);
    EXPECT_NEAR(route.narrowest->width, 60, 1e-6);
    EXPECT_EQ(level.finder.find_route(level.at({200, 200}), level.at({510, 300}), {30}).status, RouteStatus::open);
    EXPECT_FALSE(level.finder.fit(level.at({200, 200}), {251}));
    EXPECT_FALSE(level.finder.fit(level.at({200, 200}), {INFINITY}));
}

} // namespace navcheck::test
