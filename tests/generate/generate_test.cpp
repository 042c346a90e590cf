#include "courses.hpp"
#include "formats/importing.hpp"
#include "generate/mismatches.hpp"
#include "geometry/vectors.hpp"
#include "query/walking.hpp"

#include <fmt/format.h>

namespace navcheck::test {
namespace {

Document generated(const std::string& level, ImportOptions options = {}) {
    options.ground = GroundFrom::generation;
    return imported(level, options);
}

std::string notes_of(const Document& document) {
    return testing::PrintToString(document.import_record->notes);
}

} // namespace

RC_GTEST_PROP(Generated, HasTheRoutesHeightsAndTypesOfALevelAtAnyAngle, ()) {
    std::mt19937 random = seeded();
    RC_ASSERT(fuzz::broken_generation_promise(fuzz::make_course(picking(random), 3)) == "");
}

TEST(Generate, FollowsRoughTerrainToWithinACell) {
    std::mt19937 random{1};
    for (const int side : {7, 45, 200}) {
        BuiltLevel level{random};
        const auto at = [&](int column, int row) {
            const Point flat{1.0 * column * side, 1.0 * row * side};
            return flat + Point{0, 0,
                                60 * std::sin(flat.x / 170) * std::cos(flat.y / 140) +
                                    (column * 7 + row * 13) % 3 * side / 20.0};
        };
        for (int cell = 0, count = 1000 / side; cell < count * count; ++cell) {
            const auto [x, y] = std::div(cell, count);
            level.add({at(x, y), at(x + 1, y), at(x, y + 1)});
            level.add({at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)});
        }
        const Document ground = level.imported({.ground = GroundFrom::generation});
        EXPECT_THAT(labels(validate(ground)), IsEmpty());
        const Walkable source{level.imported().mesh};
        const Walkable made{ground.mesh};
        EXPECT_EQ(boundary_loops(made.mesh).size(), 1U);
        for (int sample = 0; sample < 3000; ++sample) {
            const Point point = level.placed({between(random, 12, 975), between(random, 12, 975)});
            EXPECT_NEAR(made.ground.ground_at(point).value().at.z, source.ground.ground_at(point)->at.z, 10) << side;
        }
    }
}

TEST(Generate, AStepIsInCornerHeightsAndBothFloorsStayLevel) {
    const Document ground = generated("plane 10 10\nbox 4 0.45 4 rotate 0 17 0 at 0 0.225 0");
    EXPECT_EQ(measure(ground).island_count, 1U);
    EXPECT_NEAR(tallest_step(ground.mesh), 45, 0.01);
    EXPECT_LT(ground.mesh.face_count(), 100U);
    for (const FaceId face : ground.mesh.face_ids()) {
        EXPECT_EQ(height_span(ground.mesh.triangle(face)), 0);
    }
}

TEST(Generate, KeepsEveryStoreyAndAllOfALongRoad) {
    std::string tower;
    for (int storey = 0; storey < 80; ++storey) {
        tower += fmt::format("plane 3 3 at 0 {0} 0 material m{0}\n", 3 * storey);
    }
    const MeshInfo storeys = measure(generated(tower));
    EXPECT_EQ(storeys.island_count, 80U);
    EXPECT_EQ(storeys.surface_types.size(), 80U);
    const MeshInfo road = measure(generated("plane 2000 1 rotate 0 0.3 0"));
    EXPECT_EQ(road.island_count, 1U);
    EXPECT_NEAR(road.area, 200'000 * 94, 200'000 * 2);
}

TEST(Generate, HeadroomAndRadiusHaveNoLimitInCells) {
    const std::string room = "plane 6 6\nplane 6 6 rotate 180 0 0 at 0 4 0";
    EXPECT_EQ(generated(room, {.agent = {.height = 401}, .cell_size = 2}).mesh.face_count(), 0U);
    EXPECT_NEAR(measure(generated(room, {.agent = {.radius = 200, .height = 400}, .cell_size = 1})).area, 40'000, 900);
    const double round_a_pillar =
        measure(generated("plane 10 10\nbox 1 0.8 1 rotate 0 30 0 at 0 0.4 0", {.agent = {.radius = 80}})).area;
    EXPECT_NEAR(round_a_pillar, 840 * 840 - (100 * 100 + 4 * 100 * 80 + std::numbers::pi * 80 * 80), 3000);
}

RC_GTEST_PROP(Generated, ADoorLetsThroughAnAgentRadiusThatFitsAndNoOther, ()) {
    std::mt19937 random = seeded();
    const double door = between(random, 30, 120);
    BuiltLevel built{random};
    built.add_floor(-250, -250, 250, 250, 0, 0);
    for (const double side : {1, -1}) {
        built.add({{0, side * door / 2, 0}, {0, side * 300, 0}, {0, side * 300, 250}, {0, side * door / 2, 250}});
    }
    for (const double spare : {10, -10}) {
        const GroundMesh mesh =
            built.imported({.ground = GroundFrom::generation, .agent = {.radius = door / 2 - spare}}).mesh;
        RC_ASSERT(built.are_joined(mesh, {-125, 0}, {125, 0}) == (spare > 0));
    }
}

TEST(Generate, APoleThinnerThanACellIsStillInTheWay) {
    for (const double x : {0.05, 0.0, 0.033}) {
        for (const double z : {0.05, 0.0}) {
            const Walkable level{generated(fmt::format("plane 4 4\nbox 0.03 2 0.03 at {} 1 {}", x, z)).mesh};
            EXPECT_FALSE(level.ground.ground_at({100 * x, -100 * z, 0})) << x << ' ' << z;
            EXPECT_THAT(labels(level.loaded.report()), IsEmpty());
        }
    }
}

TEST(Generate, TilesAreJoinedOverTheirCracksAndNotOverAGap) {
    for (const auto& [gap, islands] : {std::pair{0.09, 1U}, std::pair{0.2, 16U}}) {
        for (const double angle : {0.0, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, std::numbers::pi / 4, 0.9, 1.1}) {
            std::string tiles;
            for (int tile = 0; tile < 16; ++tile) {
                const auto [row, column] = std::div(tile, 4);
                const double x = (column - 1.5) * (1.5 + gap);
                const double z = (row - 1.5) * (1.5 + gap);
                tiles +=
                    fmt::format("plane 1.5 1.5 rotate 0 {} 0 at {} 0 {}\n", angle * 180 / std::numbers::pi,
                                x * std::cos(angle) + z * std::sin(angle), z * std::cos(angle) - x * std::sin(angle));
            }
            const Walkable level{generated(tiles).mesh};
            EXPECT_EQ(boundary_loops(level.mesh).size(), islands) << gap << ' ' << angle;
        }
    }
}

TEST(Generate, AnEditChangesOnlyItsOwnTileAndThreadsChangeNothing) {
    const std::string level =
        "plane 70 20 at 35 0 -10\nwedge 8 3 2 rotate 0 20 0 at 50 1.5 -9\nbox 2 0.3 2 rotate 0 40 0 at 30 0.15 -5\n";
    const auto beyond_first_tile = [](const GroundMesh& mesh) {
        std::set<std::array<std::tuple<int, int, float>, 3>> faces;
        for (const FaceId face : mesh.face_ids()) {
            if (const auto [a, b, c] = mesh.triangle(face); std::min({a.x, b.x, c.x}) >= 1280) {
                faces.insert({place_key(a), place_key(b), place_key(c)});
            }
        }
        return faces;
    };
    const GroundMesh before = generated(level + "box 3 3 1 at 5 1.5 -10", {.threads = 1}).mesh;
    EXPECT_TRUE(before == generated(level + "box 3 3 1 at 5 1.5 -10", {.threads = 3}).mesh);
    const GroundMesh after = generated(level + "box 3 3 1 rotate 0 9 0 at 5.03 1.5 -10").mesh;
    EXPECT_FALSE(before == after);
    EXPECT_GT(beyond_first_tile(before).size(), 20U);
    EXPECT_EQ(beyond_first_tile(before), beyond_first_tile(after));
}

TEST(Generate, NamesTheLikelySlip) {
    EXPECT_THAT(import_error("plane 4000 4000", {.ground = GroundFrom::generation}),
                testing::ContainsRegex("limit.*400 million columns.*--scale 1.*--cell-size 21 would fit"));
    EXPECT_THAT(import_error("plane 4 4", {.ground = GroundFrom::generation, .agent = {.radius = 900}, .cell_size = 1}),
                HasSubstr("--agent-radius may be at most 400 cells"));
    const Document stray = generated("plane 9 9\nbox 1 1 1\nplane 0.1 0.1 at 9000 0 9000");
    EXPECT_THAT(notes_of(stray), HasSubstr("2 triangles lie far from the rest of the level, and may be stray: line 3"));
    EXPECT_THAT(notes_of(generated("plane 100 100\nbox 1 1 1")), Not(HasSubstr("stray")));
    EXPECT_THAT(notes_of(generated("box 9 3 9")), HasSubstr("--flip"));
    EXPECT_THAT(notes_of(generated("box 9 0.3 9")), Not(HasSubstr("--flip")));
    EXPECT_NEAR(extent(generated("box 9 3 9", {.placement = {.flip = true}}))[2], -150, 0.01);
}

TEST(Generate, AMeshThatDiffersFromItsProbesIsReportedWithThePlace) {
    GroundMesh mesh;
    add_room(mesh, 0, 0, 100, 100);
    add_room(mesh, 200, 0, 300, 100, 40);
    mesh.set_corner_height(HalfEdgeId{6}, 140);
    const Walkable level{mesh};
    const std::vector<std::vector<generate::Probe>> probes{
        {{{50, 40, 0}, 1}, {{150, 50, 0}, 1}, {{290, 10, 40}, 1}, {{60, 40, 30}, 2}}};
    Document document{mesh};
    document.findings = generate::find_mismatches(level.mesh, fuzz::parts_of(mesh), probes, {10, 50});
    Names found;
    for (const Finding& finding : validate(document).findings) {
        if (finding.rule == "generation-mismatch") {
            found.push_back(fmt::format("{}: {}", finding.position->x, finding.message));
        }
    }
    EXPECT_THAT(found,
                testing::UnorderedElementsAre("150: the level has floor here, and the mesh has none",
                                              "290: the level leads from here to (50, 40, 0), and the mesh does not",
                                              "60: the level has floor here, and the mesh has it at a height of 0",
                                              "200: the mesh is connected over a step of 100"));
}

TEST(Generate, LeavesOutWhatIsUnderFurnitureAndKeepsTypesAndHeights) {
    const std::string room =
        "material floor\nplane 6 6 at 0 0.123 0\nbox 2 0.1 2 at 0 1 0 material table\nbox 0.5 0.1 0.5 at 2 1 2";
    const Document ground = imported(room, {.ground = GroundFrom::generation});
    EXPECT_THAT(errors_of(ground.mesh), IsEmpty());
    std::map<int, double> areas;
    for (const FaceId face : ground.mesh.face_ids()) {
        const int type = ground.mesh.attribute(face, FaceAttribute::surface_type).value();
        areas[type] -= static_cast<double>(cross(ground.mesh.triangle(face))) / 2;
        EXPECT_NEAR(centre(ground.mesh.triangle(face)).z, type == 0 ? 12.3 : 105, 0.01);
    }
    EXPECT_NEAR(areas[0], 594 * 594 - 206 * 206 - 56 * 56, 800);
    EXPECT_NEAR(areas[1], 194 * 194, 400);
    EXPECT_LT(measure(imported(room, {.ground = GroundFrom::generation, .agent = {.radius = 40}})).area, 260'000);
    EXPECT_EQ(measure(imported(room, {.ground = GroundFrom::walkable_faces})).area, 402'500);
}

TEST(Generate, ClimbsStairs) {
    const Document stairs =
        imported("plane 8 4\nstairs 3 1.2 2 steps 6 at 0 0.6 0", {.ground = GroundFrom::generation});
    EXPECT_EQ(measure(stairs).island_count, 1U);
    EXPECT_NEAR(extent(stairs)[5], 120, 0.01);
}

} // namespace navcheck::test
