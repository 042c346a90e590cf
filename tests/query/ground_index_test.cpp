#include "query/walking.hpp"

#include "geometry/vectors.hpp"

namespace navcheck::test {

RC_GTEST_PROP(GroundAt, IsTheNearestInHeightOfAllFacesThere, ()) {
    std::mt19937 random = seeded();
    const Walkable level{random_floor(random, 80)};
    for (int round = 0; round < 30; ++round) {
        const Point near = fuzz::pick_point(picking(random), level.mesh).at;
        const Point point =
            near + Point{between(random, -30, 30), between(random, -30, 30), between(random, -900, 900)};
        const std::vector<fuzz::Hit> hits = fuzz::hits_at(level.loaded.document()->mesh, point);
        const std::optional<GroundPoint> found = level.ground.ground_at(point);
        RC_ASSERT(found.has_value() == !hits.empty());
        if (found) {
            const fuzz::Hit best =
                std::ranges::min(hits, {}, [&](const fuzz::Hit& hit) { return std::abs(hit.height - point.z); });
            RC_ASSERT(found->face == best.face);
            RC_ASSERT(std::abs(found->at.z - best.height) < 1e-6);
        }
        RC_ASSERT(level.ground.ground_at(near).has_value());
    }
}

RC_GTEST_PROP(NearestGround, IsOnTheMeshAndNoSampleIsNearer, ()) {
    std::mt19937 random = seeded();
    const Walkable level{random_floor(random, 80)};
    const Point point{between(random, -600, 600), between(random, -600, 600), between(random, -200, 1500)};
    const GroundPoint found = *level.ground.nearest_ground(point);
    const double distance = length(found.at - point);
    RC_ASSERT(fuzz::holds(level.mesh, found.face, found.at));
    RC_ASSERT(std::abs(level.ground.nearest_ground(found.at)->at.z - found.at.z) < 1e-3);
    for (int sample = 0; sample < 2000; ++sample) {
        RC_ASSERT(length(fuzz::pick_point(picking(random), level.mesh).at - point) >= distance - 1e-6);
    }
    RC_ASSERT(!level.ground.nearest_ground(point, distance - 0.01));
}

TEST(Stand, AMarkerKeepsToItsStoreyAndToItsReach) {
    BuiltLevel built{0};
    built.add_floor(0, 0, 1000, 1000, 0, 0);
    built.add_floor(0, 0, 400, 1000, 300, 300);
    const Walkable level{built};
    EXPECT_EQ(level.ground.stand({200, 500, 190})->at, (Point{200, 500, 0}));
    EXPECT_EQ(level.ground.stand({200, 500, 210})->at, (Point{200, 500, 300}));
    EXPECT_EQ(level.ground.stand({429, 500, 300})->at, (Point{400, 500, 300}));
    EXPECT_FALSE(level.ground.stand({431, 500, 300}));
    EXPECT_EQ(level.ground.stand({510, 500, 300}, 150)->at, (Point{400, 500, 300}));
    EXPECT_FALSE(level.ground.stand({700, 500, -101}));
    EXPECT_EQ(level.ground.stand(200, 500)->at, (Point{200, 500, 0}));
    EXPECT_EQ(level.ground.stand(-29, 500)->at, (Point{0, 500, 0}));
    EXPECT_FALSE(level.ground.stand(-25, -25));
    EXPECT_FALSE(level.ground.stand({NAN, 0, 0}) || level.ground.ground_at({0, INFINITY, 0}) ||
                 level.ground.stand(1e300, 0));
}

TEST(Stand, AMarkerOverASlopeStandsStraightBelowItself) {
    BuiltLevel built{0};
    built.add_floor(0, 0, 1000, 1000, 0, 500);
    const Walkable level{built};
    EXPECT_EQ(level.ground.stand({500, 500, 340})->at, (Point{500, 500, 250}));
    // Too high for the ground under it, but not for that a little way up the slope.
    EXPECT_NEAR(level.ground.stand({500, 500, 470}, 100)->at.z, 270, 15);
}

TEST(GroundIndex, AMeshWithNoFacesHasNoGround) {
    EXPECT_FALSE(GroundIndex{HalfEdgeMesh{}}.nearest_ground({}));
    EXPECT_EQ(RouteIndex{HalfEdgeMesh{}}.mesh().face_count(), 0U);
}

RC_GTEST_PROP(Ray, GoesAsFarAsTheGroundDoes, ()) {
    std::mt19937 random = seeded();
    const Walkable level{random_floor(random, 40)};
    for (int round = 0; round < 20; ++round) {
        const GroundPoint from = fuzz::pick_point(picking(random), level.mesh);
        RC_ASSERT(fuzz::broken_ray_promise(level.mesh, from, fuzz::pick_point(picking(random), level.mesh).at) == "");
    }
}

TEST(Ray, GrazesACornerAndStopsAtTheWallBeyond) {
    BuiltLevel built{0};
    add_two_rooms(built, 60, 0);
    const Walkable level{built};
    const RayEnd along_door = cast_ray(level.mesh, level.at({100, 200}), {1e300, 200});
    EXPECT_EQ(along_door.point.at, (Point{1020, 200, 0}));
    EXPECT_TRUE(along_door.wall);
    EXPECT_EQ(cast_ray(level.mesh, level.at({100, 500}), {900, 500}).point.at, (Point{500, 500, 0}));
}

} // namespace navcheck::test
