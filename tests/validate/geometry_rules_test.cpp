#include "support/saved_level.hpp"

#include <cmath>

namespace navcheck::test {
namespace {

Names beside_square(int x0, int y0, int x1, int y1, float z, const ValidateOptions& options = {}) {
    GroundMesh mesh = square();
    add_room(mesh, x0, y0, x1, y1, z);
    return labels(validate({mesh}, options));
}

/// One connected strip through the given pairs of left and right corners.
GroundMesh strip(int steps, const std::function<std::pair<Vertex, Vertex>(int)>& rung) {
    GroundMesh mesh;
    for (int i = 0; i <= steps; ++i) {
        mesh.add_vertex(rung(i).first);
        mesh.add_vertex(rung(i).second);
    }
    for (int i = 0; i < steps; ++i) {
        const FaceId first =
            mesh.add_face({VertexId(2 * i + 1), VertexId(2 * i), VertexId(2 * i + 2)}, {FaceId(2 * i - 1)});
        mesh.add_face({VertexId(2 * i + 1), VertexId(2 * i + 2), VertexId(2 * i + 3)}, {first});
    }
    return mesh;
}

GroundMesh spiral(int turns, int steps_a_turn, double rise) {
    return strip(turns * steps_a_turn, [=](int i) {
        const double angle = 2 * std::numbers::pi * i / steps_a_turn;
        const auto at = [&](double radius) {
            return Vertex{static_cast<int>(radius * std::cos(angle)), static_cast<int>(radius * std::sin(angle)),
                          static_cast<float>(rise * i / steps_a_turn)};
        };
        return std::pair{at(200'000), at(1'000'000)};
    });
}

/// A floor that is cut open from its rim to the origin. The upper side is `open` above the lower at its far end.
GroundMesh with_slit(int upper, int lower, int open) {
    return connected(mesh_of({{0, 0}, {upper, open}, {lower, 0}, {0, 500}, {0, -500}, {-500, 0}},
                             {{{0, 3, 1}}, {{0, 5, 3}}, {{0, 4, 5}}, {{0, 2, 4}}}));
}

} // namespace

TEST(JoinRules, TellSeamsCracksAndJunctionsFromWalls) {
    EXPECT_THAT(beside_square(100, 0, 150, 100, 2), ElementsAre("island f2", "unconnected-edge f2e0"));
    EXPECT_THAT(beside_square(102, 0, 150, 100, 0), ElementsAre("island f2", "near-miss f2e0"));
    EXPECT_THAT(beside_square(101, 20, 150, 60, 0), ElementsAre("island f2", "t-junction v4", "t-junction v5"));
    EXPECT_THAT(beside_square(100, 50, 150, 150, 0), ElementsAre("island f2", "t-junction v2", "t-junction v4"));
    EXPECT_THAT(beside_square(103, 0, 150, 100, 0), ElementsAre("island f2"));
    EXPECT_THAT(beside_square(100, 0, 150, 100, 3), ElementsAre("island f2"));
    EXPECT_THAT(beside_square(100, 100, 150, 150, 0), ElementsAre("island f2"));
    EXPECT_THAT(beside_square(100, 0, 150, 100, 20, {.max_step = 20}),
                ElementsAre("island f2", "unconnected-edge f2e0"));
}

TEST(JoinRules, FindASlitThatEndsInsideAFloor) {
    EXPECT_THAT(labels(validate({with_slit(8, 8, 0)})), ElementsAre("unconnected-edge f3e0"));
    EXPECT_THAT(labels(validate({with_slit(1000, 1000, 1)})), ElementsAre("near-miss f3e0"));
    EXPECT_THAT(labels(validate({with_slit(400, 1000, 0)})), ElementsAre("t-junction v1"));
}

TEST(Overlap, NeedsCommonAreaAtOneHeight) {
    EXPECT_THAT(beside_square(0, 0, 100, 100, 0), ElementsAre("island f2", "overlap f2", "overlap f3"));
    EXPECT_THAT(beside_square(0, 0, 100, 100, 3), ElementsAre("island f2"));
    GroundMesh crossing = square();
    crossing.add_face(
        {crossing.add_vertex({60, 10, -40}), crossing.add_vertex({90, 50, 70}), crossing.add_vertex({90, 10, 70})});
    EXPECT_THAT(labels(run_rule(crossing, "overlap")), ElementsAre("overlap f2"));
    EXPECT_EQ(run_rule(spiral(2, 16, 0), "overlap").count("overlap"), 32U);
}

TEST(Warnings, AreQuietOnSoundOddShapes) {
    const GroundMesh thin = strip(3, [](int i) { return std::pair{Vertex{0, 100 * i}, Vertex{1, 100 * i}}; });
    const GroundMesh spike = connected(mesh_of({{0, 0}, {100, 1}, {1000, 0}, {1000, 9}}, {{{0, 1, 3}}, {{0, 3, 2}}}));
    for (const GroundMesh& mesh : {thin, spike, with_slit(1000, 1000, 3), with_slit(7, 7, 0), spiral(50, 1000, 300),
                                   wheel(100'000, 1'400'000)}) {
        EXPECT_THAT(labels(validate({mesh})), IsEmpty());
    }
}

TEST(Scale, ThousandsOfCopiesGiveOneFindingEach) {
    GroundMesh mesh;
    for (int i = 0; i < 10'000; ++i) {
        add_room(mesh, 0, 0, 100, 100);
    }
    const Report report = validate({mesh}, {.max_findings = 1});
    EXPECT_EQ(report.count("overlap"), 19'998U);
    EXPECT_EQ(report.count("incomplete"), 0U);
}

TEST(Scale, LongDiagonalFloorsSideBySideStayWithinTheLimit) {
    GroundMesh mesh;
    for (int i = 0; i < 30'000; ++i) {
        mesh.add_face({mesh.add_vertex({20 * i, 0}), mesh.add_vertex({20 * i + 800'000, 800'000}),
                       mesh.add_vertex({20 * i + 10, 0})});
    }
    const Report report = validate({mesh}, {.max_findings = 1});
    EXPECT_EQ(report.count(Severity::warning), 0U);
}

TEST(Incomplete, NamesEachRuleThatStopped) {
    EXPECT_THAT(beside_square(0, 0, 100, 100, 0, {.max_work = 0}),
                ElementsAre("incomplete", "incomplete", "incomplete", "incomplete", "island f2"));
}

TEST(Island, FollowsOffMeshConnectionsOneWay) {
    GroundMesh mesh = square();
    add_room(mesh, 200, 0, 250, 50);
    const auto messages = [&](const std::string& sections, const ValidateOptions& options = {}) {
        Names found;
        for (const Finding& finding : validate(document_of(with_sections(mesh, sections)), options).findings) {
            found.push_back(finding.message);
        }
        return found;
    };
    EXPECT_THAT(messages(""), ElementsAre(HasSubstr("face 2, with an area of 2500, cannot be reached")));
    EXPECT_THAT(messages("", {.start = Point{210, 10}}), ElementsAre(HasSubstr("at face 0")));
    EXPECT_THAT(messages(room_cells(2) + jump("0:1,1", "1:210,1")), ElementsAre(HasSubstr("no way back")));
    EXPECT_THAT(messages(room_cells(2) + jump("1:210,1", "0:1,1")), ElementsAre(HasSubstr("cannot be reached")));
    EXPECT_THAT(messages(room_cells(2) + jump("0:1,1", "1:210,1", true)), IsEmpty());
    EXPECT_THAT(messages("<mappingTo2D><vert/></mappingTo2D>" + jump("5:1,1", "6:210,1", true)), IsEmpty());
    EXPECT_EQ(validate({mesh}, {.start = Point{150, 0}}).hints.at(0).id, "start-off-mesh");
    add_room(mesh, -50, 0, -1, 100);
    EXPECT_THAT(run_rule(mesh, "island").findings.at(1).detail, HasSubstr("near-miss at (-0.5, 50, 0)"));
}

TEST(Limits, SlopeStepAndWidthAreMeasured) {
    const GroundMesh ramp = mesh_of({{0, 0}, {0, 100, 100}, {100, 0}}, {{{0, 1, 2}}});
    EXPECT_THAT(labels(validate({ramp}, {.max_slope = 45})), IsEmpty());
    EXPECT_THAT(labels(validate({ramp}, {.max_slope = 44.9})), ElementsAre("steep-face f0"));
    GroundMesh step = square();
    step.set_corner_height(HalfEdgeId{0}, 30);
    EXPECT_THAT(labels(validate({step}, {.max_step = 30})), IsEmpty());
    EXPECT_THAT(labels(validate({step}, {.max_step = 29})), ElementsAre("island f0", "step-height f1e0"));
    EXPECT_EQ(run_rule(mesh_of({{0, 0}, {50, 1}, {100, 0}}, {{{0, 1, 2}}}), "sliver").findings.size(), 0U);
    EXPECT_EQ(run_rule(mesh_of({{0, 0}, {50, 1}, {100, 1}}, {{{0, 1, 2}}}), "sliver").findings.size(), 1U);
}

} // namespace navcheck::test
