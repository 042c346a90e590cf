#include "diff_promises.hpp"
#include "query/walking.hpp"

#include <navcheck/diff.hpp>

namespace navcheck::test {
namespace {

GroundMesh floor_to_edit(std::mt19937& random, int cell) {
    return fuzz::make_floor(picking(random), static_cast<fuzz::FloorKind>(pick(random, 0, 2)), cell);
}

Outcome compared(Document older, Document newer, const RunSettings& settings = {}) {
    return diff(run(std::move(older)), run(std::move(newer)), settings);
}

Outcome compared(const BuiltLevel& older, const BuiltLevel& newer, const RunSettings& settings = {}) {
    return compared(*repair(older.imported(), {.join = true}).document,
                    *repair(newer.imported(), {.join = true}).document, settings);
}

std::vector<Finding> findings_of(const Outcome& outcome, const std::string& rule) {
    std::vector<Finding> findings = outcome.report.findings;
    std::erase_if(findings, [&](const Finding& finding) { return finding.rule != rule; });
    return findings;
}

double distance_between(const Point& a, const Point& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

} // namespace

RC_GTEST_PROP(Diff, IsEmptyForTheSameGroundInOtherTrianglesAndAnotherOrder, ()) {
    std::mt19937 random = seeded();
    const GroundMesh floor = pick(random, 0, 1) == 0 ? random_floor(random, 60) : random_level(random);
    const GroundMesh other = shuffled(fuzz::retriangulated(floor, picking(random)), random);
    const Outcome outcome =
        compared({floor}, {other}, {.radius = pick(random, 0, 1) * between(random, 1, 30), .tolerance = 0});
    RC_ASSERT(labels(outcome.report) == Names{});
    RC_ASSERT(outcome.exit_code == ExitCode::success);
}

RC_GTEST_PROP(Diff, EveryPointIsLostGainedOrResurfacedAsBruteForceHasIt, ()) {
    std::mt19937 random = seeded();
    std::array floors{floor_to_edit(random, 60), floor_to_edit(random, 44)};
    for (GroundMesh& floor : floors) {
        const float lift = pick(random, 0, 1) * pick(random, 0, 60);
        for (const VertexId vertex : floor.vertex_ids()) {
            const auto [x, y, z] = floor.vertex(vertex);
            floor.set_vertex(vertex, {x - floor.vertices().back().x, y - floor.vertices().back().y, z + lift});
        }
        for (const FaceId face : floor.face_ids()) {
            floor.set_attribute(face, FaceAttribute::surface_type,
                                pick(random, 0, 2) == 0 ? std::optional{pick(random, 0, 1)} : std::nullopt);
        }
    }
    RC_ASSERT(fuzz::broken_ground_promise(floors[0], floors[1]) == "");
}

RC_GTEST_PROP(Diff, AreasAndRoutesAreThoseOfTheFacesAndLinksThatCameAndWent, ()) {
    std::mt19937 random = seeded();
    RC_ASSERT(fuzz::broken_cut_off_promise(floor_to_edit(random, 60), 0, picking(random)) == "");
}

RC_GTEST_PROP(Diff, RoutesForAnAgentAreThoseOfThePathfinder, ()) {
    std::mt19937 random = seeded();
    RC_ASSERT(fuzz::broken_cut_off_promise(floor_to_edit(random, 60), between(random, 1, 9), picking(random)) == "");
}

RC_GTEST_PROP(Diff, StripsAreIgnoredAtAnyAngleAndAddNothingToAPatch, ()) {
    std::mt19937 random = seeded();
    BuiltLevel older{random};
    BuiltLevel newer = older;
    const double tolerance = between(random, 20, 80);
    const bool is_wide = pick(random, 0, 1) == 0;
    const double strip = tolerance + (is_wide ? 3 : -3);
    // A strip goes from the whole of one side, and two bites of 300 by 200 that it would join.
    older.add_floor(0, 0, 3000, 1000, 0, 300);
    newer.add_floor(0, 200, 3000, 1000, 0, 300);
    newer.add_floor(300, strip, 2700, 200, 30, 270);
    const std::vector<Finding> lost = findings_of(compared(older, newer, {.tolerance = tolerance}), "ground-lost");
    RC_ASSERT(lost.size() == (is_wide ? 1U : 2U));
    const double stub = is_wide ? 0 : strip * tolerance;
    for (const Finding& finding : lost) {
        const double area = is_wide ? 2 * 300 * 200 + 2400 * strip : 300 * 200;
        RC_ASSERT(*finding.area > area - 2500);
        RC_ASSERT(*finding.area < area + 2500 + stub);
    }
}

RC_GTEST_PROP(Diff, ALostRouteIsPlacedAtTheDoorThatTheAgentUsedToTake, ()) {
    std::mt19937 random = seeded();
    BuiltLevel older{random};
    BuiltLevel newer = older;
    const bool is_first = pick(random, 0, 1) == 0;
    const double narrowed = pick(random, 0, 1) * 50;
    add_two_rooms(older, is_first ? 120 : 40, is_first ? 40 : 120);
    add_two_rooms(newer, is_first ? narrowed : 40, is_first ? 40 : narrowed);
    RC_ASSERT(compared(older, newer).report.count("route-lost") == 0U);
    for (const auto& [outcome, rule] : {std::pair{compared(older, newer, {.radius = 40}), "route-lost"},
                                        std::pair{compared(newer, older, {.radius = 40}), "route-gained"}}) {
        const std::vector<Finding> found = findings_of(outcome, rule);
        RC_ASSERT(outcome.report.count(Severity::warning) == 1U);
        RC_ASSERT(std::abs(*found.at(0).area - 500'000) < 3000);
        RC_ASSERT(distance_between(*found.at(0).position, older.placed({510, is_first ? 260.0 : 860.0})) < 65);
    }
}

TEST(Diff, ALostRampCutsOffTheStoreyAboveAndNotTheFloorUnderIt) {
    BuiltLevel older{31};
    older.add_floor(0, 0, 2000, 1000, 0, 0);
    older.add_floor(1000, 0, 2000, 1200, 300, 300);
    BuiltLevel newer = older;
    older.add_floor(0, 1000, 200, 1200, 0, 0);
    older.add_floor(200, 1005, 1000, 1200, 0, 300);
    const Outcome outcome = compared(older, newer);
    EXPECT_EQ(outcome.report.count("ground-lost"), 1);
    const std::vector<Finding> lost = findings_of(outcome, "route-lost");
    ASSERT_EQ(lost.size(), 1);
    EXPECT_NEAR(*lost[0].area, 1000 * 1200, 2000);
    EXPECT_LT(distance_between(*lost[0].position, older.placed({1000, 1100, 300})), 100);
}

TEST(Diff, APatchMayWindOverItself) {
    BuiltLevel ramp{17};
    BuiltLevel nothing = ramp;
    const auto at = [](int step, double radius) {
        return Point{radius * std::cos(step * std::numbers::pi / 12), radius * std::sin(step * std::numbers::pi / 12),
                     10.0 * step};
    };
    for (int step = 0; step < 72; ++step) {
        ramp.add({at(step, 400), at(step, 600), at(step + 1, 600), at(step + 1, 400)});
    }
    nothing.add_floor(5000, 0, 5100, 100, 0, 0);
    const std::vector<Finding> lost = findings_of(compared(ramp, nothing, {.tolerance = 150}), "ground-lost");
    ASSERT_EQ(lost.size(), 1);
    EXPECT_NEAR(*lost[0].area, 72 * std::sin(std::numbers::pi / 12) * (600 * 600 - 400 * 400) / 2, 4000);
    // It is narrower than this, but lies along no ground that both have.
    EXPECT_EQ(compared(ramp, nothing, {.tolerance = 230}).report.count("ground-lost"), 1);
}

TEST(Diff, SaysWhichWayALinkNoLongerLeads) {
    Document plain;
    add_room(plain.mesh, 0, 0, 1000, 1000);
    add_room(plain.mesh, 1100, 0, 1400, 300, 200);
    const Link up{{FaceId{0}, {10, 900, 0}}, {FaceId{2}, {1110, 250, 200}}};
    const Link down{up.to, up.from};
    const auto with = [&](std::vector<Link> links) { return Document{.mesh = plain.mesh, .links = std::move(links)}; };
    const auto only_message = [](Outcome outcome) {
        EXPECT_EQ(std::erase_if(outcome.report.findings,
                                [](const Finding& finding) { return finding.rule.starts_with("link-"); }),
                  1U);
        EXPECT_EQ(outcome.report.findings.size(), 1);
        EXPECT_LT(distance_between(*outcome.report.findings.at(0).position, {1110, 250, 200}), 0.01);
        return outcome.report.findings.at(0).message;
    };
    EXPECT_EQ(only_message(compared(with({up, down}), with({up}))), "an area of 90000 no longer leads to the rest");
    EXPECT_EQ(only_message(compared(with({up, down}), with({down}))),
              "an area of 90000 can no longer be reached from the rest");
    EXPECT_EQ(only_message(compared(with({up, down}), plain)), "an area of 90000 is cut off from the rest");
    EXPECT_EQ(only_message(compared(with({down}), plain)), "an area of 90000 no longer leads to the rest");
    EXPECT_EQ(only_message(compared(plain, with({up}))), "an area of 90000 can now be reached from the rest");
}

TEST(Diff, FloorsThatOverlapAtOneHeightAreNotMistakenForEachOther) {
    std::mt19937 random{3};
    GroundMesh mesh;
    add_room(mesh, 0, 0, 1000, 1000);
    add_room(mesh, 200, 200, 1100, 800);
    mesh.set_attribute(FaceId{2}, FaceAttribute::surface_type, 4);
    for (int round = 0; round < 10; ++round) {
        EXPECT_THAT(labels(compared({mesh}, {fuzz::retriangulated(mesh, picking(random))}).report), IsEmpty());
    }
}

TEST(Diff, AFanOfThousandsOfFacesIsWithinTheLimitOfWorkAndTheLimitIsAnError) {
    const Document fan{wheel(5000, 100'000)};
    const Outcome outcome = compared(fan, {square()});
    ASSERT_EQ(outcome.report.count("ground-lost"), 1);
    EXPECT_NEAR(*outcome.report.findings.at(0).area, std::numbers::pi * 1e10, 1e6);
    const Outcome stopped = compared(fan, {square()}, {.validation = {.max_work = 0}});
    EXPECT_EQ(stopped.exit_code, ExitCode::trouble);
    EXPECT_THAT(stopped.report.findings.at(0).message, HasSubstr("--max-work"));
}

} // namespace navcheck::test
