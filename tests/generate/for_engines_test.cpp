#include "formats/importing.hpp"
#include "geometry/vectors.hpp"
#include "rough_level.hpp"

namespace navcheck::test {
namespace {

Document written_and_read(const Document& ground, Format format) {
    Document read = imported(encode(ground, format)->bytes);
    const Report report = validate(read);
    EXPECT_EQ(report.status, Status::valid);
    EXPECT_EQ(report.count("polygon-concave") + report.count("polygon-flat") + report.count("polygon-winding"), 0U);
    EXPECT_EQ(measure(read).island_count, measure(ground).island_count);
    return read;
}

} // namespace

RC_GTEST_PROP(GeneratedForGodot, HasFewerPolygonsThanOtherGroundAndTheSameIslands, ()) {
    std::mt19937 random = seeded();
    const Document ground =
        rough_level(random).imported({.ground = GroundFrom::generation, .agent = {.radius = 40}, .cell_size = 25});
    const Document read = written_and_read(ground, Format::godot);
    RC_ASSERT(read.polygons->states.size() < written_and_read({ground.mesh}, Format::godot).polygons->states.size());
    RC_ASSERT(std::abs(measure(read).area / measure(ground).area - 1) < 0.01);
}

TEST(GeneratedForGodot, IsMergedOnlyWhereItIsFlatAndRecordsItsAgent) {
    BuiltLevel level{25};
    level.add_floor(0, 0, 600, 400, 0, 0, 0);
    level.add_floor(600, 0, 1200, 400, 0, 0, 1);
    level.add_floor(1200, 0, 1800, 400, 0, 120, 0);
    const Agent agent{.radius = 30, .height = 200, .max_step = 35, .max_slope = 40};
    const Document read = written_and_read(
        level.imported({.ground = GroundFrom::generation, .agent = agent, .cell_size = 20}), Format::godot);
    const Walkable walked{read.mesh};
    for (const double x : {100, 590, 1100, 1250, 1500, 1700}) {
        const double height = std::max(0.0, (x - 1200) / 5);
        EXPECT_NEAR(walked.at(level.placed({x, 200, height + 5})).at.z, height, 3) << x;
    }
    const Bake bake = read.polygons->bake.value();
    EXPECT_THAT((std::vector{*bake.agent.radius, *bake.agent.height, *bake.agent.max_step, *bake.agent.max_slope,
                             bake.cell_size}),
                testing::Pointwise(testing::DoubleNear(1e-4), {30, 200, 35, 40, 20}));
}

RC_GTEST_PROP(GeneratedForPolyanya, HasNoMorePolygonsThanItsOutlineCallsFor, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    level.add_floor(0, 0, 3000, 900, 0, 0, 0);
    level.add_floor(3000, 0, 6000, 900, 0, 600, 1);
    const int pillars = pick(random, 0, 4);
    for (int pillar = 0; pillar < pillars; ++pillar) {
        level.add_box({300.0 + 600 * pillar, 400, 0}, {360.0 + 600 * pillar, 460, 200});
    }
    const Document ground = level.imported({.ground = GroundFrom::generation, .cell_size = 20});
    const Document read = written_and_read(ground, Format::polyanya);
    RC_ASSERT(boundary_loops(Walkable{read.mesh}.mesh).size() == pillars + 1U);
    RC_ASSERT(read.polygons->states.size() <= 8U + 8U * pillars);
    RC_ASSERT(std::abs(measure(read).area / measure(ground).area - 1) < 0.005);
}

RC_GTEST_PROP(Generated, KeepsMostOfTheRadiusFromWallsAndIsTrueToACell, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    level.add_floor(-500, -500, 500, 500, 0, 0);
    level.add_box({-60, -40, 0}, {60, 40, 120});
    const double radius = between(random, 30, 70);
    const double cell = pick(random, 0, 1) == 0 ? 10 : 30;
    const Walkable made{level.imported({.ground = GroundFrom::generation, .agent = {radius}, .cell_size = cell}).mesh};
    for (int sample = 0; sample < 2000; ++sample) {
        const Point at{between(random, -500, 500), between(random, -500, 500)};
        const double from_box = std::hypot(std::max(0.0, std::abs(at.x) - 60), std::max(0.0, std::abs(at.y) - 40));
        const double room = std::min({from_box, 500 - std::abs(at.x), 500 - std::abs(at.y)});
        const std::optional<GroundPoint> found = made.ground.ground_at(level.placed(at));
        const bool is_ground = found && found->at.z < 1;
        RC_ASSERT((is_ground ? room > std::max(0.0, radius - cell) : room < radius + cell));
    }
}

} // namespace navcheck::test
