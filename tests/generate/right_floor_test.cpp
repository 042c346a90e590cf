#include "formats/importing.hpp"
#include "geometry/vectors.hpp"
#include "query/walking.hpp"
#include "support/built_level.hpp"

namespace navcheck::test {
namespace {

using Faces = BuiltLevel::Faces;

GroundMesh checked_floor_of(const BuiltLevel& level) {
    const Document document = level.imported({.ground = GroundFrom::generation});
    EXPECT_THAT(errors_of(document.mesh), IsEmpty());
    EXPECT_EQ(validate(document).count("generation-mismatch"), 0U);
    return document.mesh;
}

/// Across the floor from -400 to 400, along y. The profile is of x and z, from left to right.
void add_ridge(BuiltLevel& level, const std::vector<Vec>& profile) {
    for (std::size_t k = 1; k < profile.size(); ++k) {
        level.add_floor(profile[k - 1].x, -400, profile[k].x, 400, profile[k - 1].y, profile[k].y);
    }
}

bool is_crossed(const BuiltLevel& level, double far_height = 0) {
    return level.are_joined(checked_floor_of(level), {-303, 7}, {303, 7, far_height});
}

} // namespace

RC_GTEST_PROP(RightFloor, OfARoomWithThickWallsIsKeptAndThatInsideItsCrateIsNot, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    const double wall = between(random, 5, 60);
    const double sunk = between(random, 0, 1) < 0.5 ? wall : 0;
    level.add_box({-900, -900, -100}, {900, 900, -wall + sunk});
    level.add_box({-400 - wall, -300 - wall, -wall}, {400 + wall, 300 + wall, 400 + wall});
    level.add_box({-400, -300, 0}, {400, 300, 400}, Faces::inwards);
    level.add_box({100, -100, 0}, {300, 100, 200});
    const GroundMesh mesh = checked_floor_of(level);
    RC_ASSERT(level.are_joined(mesh, {-350, -250}, {350, 250}));
    RC_ASSERT(bool{level.face_at(mesh, {200, 0, 200})});
    RC_ASSERT(bool{level.face_at(mesh, {0, 0, 400 + wall})});
    RC_ASSERT(!level.face_at(mesh, {200, 0, 0}, 100));
    RC_ASSERT(!level.face_at(mesh, {-400 - wall / 2, 0, 0}, 100));
}

TEST(RightFloor, OfEachRoomInOneBlockIsKeptAndALooseCeilingHollowsNothing) {
    BuiltLevel level{17};
    level.add_floor(-900, -900, 900, 900, 0, 0);
    level.add_box({-600, -300, 0}, {600, 300, 900});
    level.add_box({-550, -250, 30}, {-50, 250, 330}, Faces::inwards);
    level.add_box({-550, -250, 400}, {-50, 250, 800}, Faces::inwards);
    level.add({{100, -200, 500}, {100, 200, 500}, {500, 200, 500}, {500, -200, 500}});
    const GroundMesh mesh = checked_floor_of(level);
    EXPECT_TRUE(level.face_at(mesh, {-300, 0, 30}));
    EXPECT_TRUE(level.face_at(mesh, {-300, 0, 400}));
    EXPECT_FALSE(level.face_at(mesh, {300, 0, 0}));
}

TEST(RightFloor, ALevelThatIsInsideOutIsRefusedAndTheSameLevelFlippedIsNot) {
    const std::string slab = "box 20 0.2 20 at 0 -0.1 0\n";
    for (const std::string& level :
         Names{slab, slab + "box 20 0.2 20 at 0 3 0", slab + "box 6 4 6 at 3 2 3\nbox 1 1 1 at -5 0.5 0",
               "plane 30 30\nbox 6 4 6 at 0 2 0", "box 9 3 9\nbox 8 4 8 at 8.5 0.5 0\nbox 7 5 7 at 16 1 0",
               "box 20 1 20 at 0 -0.5 0\nstairs 3 1.2 2 steps 6 at 0 0.6 0"}) {
        EXPECT_EQ(import_error(level, {.ground = GroundFrom::generation}), "no error") << level;
        EXPECT_THAT(import_error(level, {.placement = {.flip = true}, .ground = GroundFrom::generation}),
                    HasSubstr("leave out --flip"))
            << level;
    }
}

TEST(RightFloor, AFurnishedRoomTellsWhichWayItFaces) {
    for (const bool is_mirrored : {false, true}) {
        BuiltLevel level{30};
        level.add_box({0, 0, 0}, {900, 700, 300}, is_mirrored ? Faces::outwards : Faces::inwards);
        level.add_box({100, 100, 0}, {300, 200, 80}, is_mirrored ? Faces::inwards : Faces::outwards);
        const Result<Document> made =
            import_polygons(level.polygons(), {.placement = {UpAxis::z, 1}, .ground = GroundFrom::generation});
        EXPECT_THAT(made ? "" : std::string{made.failure().message},
                    is_mirrored ? testing::Matcher<std::string>{HasSubstr("give --flip")} : IsEmpty());
    }
}

TEST(RightFloor, OneFlippedCrateOrSeaDoesNotCondemnALevel) {
    BuiltLevel level{0};
    level.add_box({0, 0, -20}, {900, 700, 0});
    level.add_box({100, 100, 0}, {200, 200, 80}, Faces::inwards);
    level.add({{-9000, -9000, -500}, {-9000, 9000, -500}, {9000, 9000, -500}, {9000, -9000, -500}});
    EXPECT_TRUE(level.face_at(checked_floor_of(level), {500, 500, 0}));
}

RC_GTEST_PROP(RightFloor, GoesOverARidgeOrADitchThatIsLowerThanAStepAndNoOther, ()) {
    std::mt19937 random = seeded();
    const double half = between(random, 3, 30);
    const double sunk = between(random, 0, 1) < 0.5 ? 0 : 2;
    for (const double height : {between(random, 31, 46), between(random, 54, 120)}) {
        BuiltLevel ridge{random};
        ridge.add_floor(-400, -400, 400, 400, 0, 0);
        add_ridge(ridge, {{-half * (1 + sunk), -sunk * height}, {0, height}, {half * (1 + sunk), -sunk * height}});
        RC_ASSERT(is_crossed(ridge) == (height < 50));
        BuiltLevel ditch{random};
        add_ridge(ditch, {{-400, 0}, {-half - 15, 0}, {0, -height}, {half + 15, 0}, {400, 0}});
        RC_ASSERT(is_crossed(ditch) == (height < 50 || height < half + 15));
    }
}

RC_GTEST_PROP(RightFloor, HasNoHoleAtABumpAndLiesOnIt, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    level.add_floor(-400, -400, 400, 400, 0, 0);
    const double height = between(random, 20, 46);
    const double top = between(random, 0, 1) < 0.5 ? 0 : between(random, 5, 60);
    const double foot = top + height * between(random, 0.2, 0.95);
    const int sides = static_cast<int>(between(random, 4, 9));
    const auto rim = [&](int k, double radius, double z) {
        const double angle = 2 * std::numbers::pi * (k % sides) / sides;
        return Point{radius * std::cos(angle), radius * std::sin(angle), z};
    };
    for (int k = 0; k < sides; ++k) {
        level.add({rim(k, foot, 0), rim(k + 1, foot, 0), rim(k + 1, top, height), rim(k, top, height)});
        level.add({rim(k, top, height), rim(k + 1, top, height), {0, 0, height}});
    }
    const Walkable made{checked_floor_of(level)};
    RC_ASSERT(boundary_loops(made.mesh).size() == 1U);
    RC_ASSERT(top < 30 || std::abs(made.ground.ground_at(level.placed({0, 0, height}))->at.z - height) <= 3);
}

TEST(RightFloor, AHeapOfSteepFacesInOnePlaceIsRefusedAtItsLimit) {
    BuiltLevel level{0};
    for (int count = 0; count < 8000; ++count) {
        level.add({{0, 0, 0}, {20, 0, 30}, {20, 20, 30}});
    }
    const Result<Document> made =
        import_polygons(level.polygons(), {.placement = {UpAxis::z, 1}, .ground = GroundFrom::generation});
    ASSERT_FALSE(made);
    EXPECT_THAT(made.failure().message, HasSubstr("too many steep faces"));
}

TEST(RightFloor, DoesNotClimbACliffOfSmallFacets) {
    for (const double degrees : {0, 23}) {
        BuiltLevel level{degrees};
        std::vector<Vec> profile{{-400, 0}};
        for (int facet = 0; facet <= 10; ++facet) {
            profile.push_back({12.0 * facet + facet % 2 * 3, 20.0 * facet});
        }
        profile.push_back({400, 200});
        add_ridge(level, profile);
        EXPECT_FALSE(is_crossed(level, 200));
    }
}

} // namespace navcheck::test
