#include "engine_files.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck::test {
namespace {

/// An L of three unit squares, as a rectangle with a straight corner and a square.
constexpr const char* polyanya_ell =
    "mesh\n2\n7 2\n"
    "0 0 2 0 -1\n2 0 2 0 -1\n2 1 2 0 -1\n1 1 3 0 1 -1\n0 1 3 0 1 -1\n1 2 2 1 -1\n0 2 2 1 -1\n"
    "5 0 1 2 3 4 -1 -1 -1 -1 1\n"
    "4 4 3 5 6 -1 0 -1 -1\n";

} // namespace

TEST(Polyanya, RoutesBendAtTheCorner) {
    const Outcome outcome = run_bytes(
        polyanya_ell,
        {.task = Task::route, .start = RoutePlace{.x = 190, .y = 90}, .goals = {RoutePlace{.x = 90, .y = 190}}});
    EXPECT_NEAR(outcome.routes.at(0).length, 2 * std::hypot(90, 10), 1e-6);
    EXPECT_EQ(faults_of(run_bytes(polyanya_ell)), Counts{});
    EXPECT_EQ(measure(*outcome.document()->polygons).area, 30000);
}

TEST(Polyanya, VersionThreeLeavesOutObstaclesAndKeepsWalls) {
    const std::string squares = "mesh\n3\n8 3\n0 0\n1 0\n2 0\n3 0\n0 1\n1 1\n2 1\n3 1\n"
                                "1 4 1 2 6 5 0 0 2 0\n1 4 2 3 7 6 1 0 -3 0\n0 4 3 4 8 7 -2 0 0 0\n";
    const PolygonInfo info = measure(*run_bytes(squares).document()->polygons);
    EXPECT_EQ(info.polygon_count, 2);
    EXPECT_EQ(info.island_count, 1);
    const Outcome walled = run_bytes(replaced(replaced(squares, "0 0 2 0\n", "0 0 -2 0\n"), "6 1 0", "6 -1 0"));
    EXPECT_EQ(measure(*walled.document()).island_count, 2);
}

TEST(Polyanya, NamesTheLineOfEachFault) {
    for (const auto& [from, to, rule, line] : std::vector<std::tuple<std::string, std::string, std::string, int>>{
             {"4 4 3 5 6", "4 4 3 5 9", "polygon-index", 12},
             {"6 -1 0 -1 -1", "6 -1 -1 -1 -1", "neighbour-mismatch", 11},
             {"6 -1 0 -1 -1", "6 -1 0 7 -1", "neighbour-mismatch", 12},
             {"1 2 2 1", "0.2 1.2 2 1", "polygon-concave", 12},
             {"1 2 2 1 -1\n0 2", "1 1 2 1 -1\n0.5 1", "polygon-flat", 12},
             {"1 2 2 1 -1\n0 2", "1 0.5 2 1 -1\n0 0.5", "polygon-winding", 12},
             {"2 1 2 0", "2 1,5 2 0", "bad-value", 6},
             {"mesh\n2", "mesh\n4", "unsupported", 2},
             {"7 2", "7 1", "syntax", 12}}) {
        const Outcome outcome = run_bytes(replaced(polyanya_ell, from, to));
        const auto found = std::ranges::find(outcome.report.findings, rule, &Finding::rule);
        ASSERT_NE(found, outcome.report.findings.end()) << to;
        EXPECT_EQ(found->place.line, line) << to;
    }
}

TEST(Polyanya, WhatIsWrittenHasTheSameRoutes) {
    std::mt19937 random{1};
    for (int round = 0; round < 30; ++round) {
        const GroundMesh mesh = fuzz::make_floor(picking(random), fuzz::FloorKind(round % 2), 300);
        const Outcome back = run_bytes(write_polyanya({mesh})->bytes);
        ASSERT_EQ(back.report.status, Status::valid);
        EXPECT_EQ(measure(*back.document()).area, measure(Document{mesh}).area);
        const Loaded given = load({mesh});
        Pathfinder before{RouteIndex{given.mesh()}};
        const Loaded again = load(*back.document());
        Pathfinder after{RouteIndex{again.mesh()}};
        const GroundIndex ground{again.mesh()};
        for (int trip = 0; trip < 10; ++trip) {
            const FaceId a{random() % mesh.face_count()};
            const FaceId b{random() % mesh.face_count()};
            const Point from = centre(mesh.triangle(a));
            const Point to = centre(mesh.triangle(b));
            EXPECT_NEAR(after.find_path(ground.ground_at(from).value(), ground.ground_at(to).value()).length,
                        before.find_path({a, from}, {b, to}).length, 1e-6);
        }
    }
}

TEST(Polyanya, RefusesToWriteFloorsOverOneAnother) {
    GroundMesh mesh = square();
    add_room(mesh, 50, 50, 200, 200, 300);
    EXPECT_THAT(write_polyanya({mesh}).failure().message, HasSubstr("two floors"));
}

TEST(Polyanya, AFileWithoutNeighboursIsJoinedByWhatItsVerticesList) {
    const auto square = [](const std::string& first_vertex, const std::string& second_polygon) {
        return "mesh\n2\n4 2\n" + first_vertex + "\n1 0 2 -1 0\n1 1 3 -1 0 1\n0 1 2 -1 1\n3 0 1 2\n" + second_polygon +
               "\n";
    };
    const std::string sound = square("0 0 3 -1 0 1", "3 0 2 3");
    EXPECT_EQ(faults_of(run_bytes(sound)), Counts{});
    EXPECT_EQ(measure(*run_bytes(sound).document()).island_count, 1);
    EXPECT_EQ(fixed_bytes(sound)->bytes, sound);
    EXPECT_EQ(run_bytes(square("0 0 2 -1 0", "3 0 2 3")).report.count("neighbour-mismatch"), 1);
    const std::string mended = fixed_bytes(square("0 0 3 -1 0 1", "3 0 3 2"))->bytes;
    EXPECT_EQ(mended.size(), sound.size());
    EXPECT_EQ(faults_of(run_bytes(mended)), Counts{});
}

} // namespace navcheck::test
