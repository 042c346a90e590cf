#include "geometry/vectors.hpp"
#include "query/walking.hpp"

#include <navcheck/diff.hpp>

namespace navcheck::test {
namespace {

/// Two halls side by side, with a wall of 100 between them that has a door at the far end.
BuiltLevel halls(double angle, double length) {
    BuiltLevel level{angle};
    level.add_floor(0, 0, 500, length, 0, 0);
    level.add_floor(600, 0, 1100, length, 0, 0);
    level.add_floor(500, length - 200, 600, length, 0, 0);
    return level;
}

Document joined(const BuiltLevel& level) {
    return *repair(level.imported(), {.join = true}).document;
}

std::vector<Finding> found_by(const std::string& rule, Document older, Document newer,
                              const RunSettings& settings = {}) {
    std::vector<Finding> findings = diff(run(std::move(older)), run(std::move(newer)), settings).report.findings;
    std::erase_if(findings, [&](const Finding& finding) { return finding.rule != rule; });
    return findings;
}

Point turned(double angle, double x, double y) {
    const double turn = angle * std::numbers::pi / 180;
    return {x * std::cos(turn) - y * std::sin(turn), x * std::sin(turn) + y * std::cos(turn), 0};
}

} // namespace

TEST(Detours, ADoorThatIsWalledUpIsReportedOnceWhereItWas) {
    for (const double angle : {0.0, 29.0, 250.0}) {
        for (const double length : {700.0, 4000.0}) {
            BuiltLevel open = halls(angle, length);
            open.add_floor(500, 100, 600, 200, 0, 0);
            for (const double radius : {0.0, 30.0}) {
                const std::vector<Finding> longer =
                    found_by("route-longer", joined(open), joined(halls(angle, length)), {.radius = radius});
                // In the short halls the way has grown by less than 10 m.
                ASSERT_EQ(longer.size(), length > 1000 ? 1U : 0U) << angle << " " << radius;
                EXPECT_TRUE(longer.empty() || navcheck::length(*longer[0].position - turned(angle, 550, 150)) < 60);
            }
            EXPECT_THAT(found_by("route-longer", joined(halls(angle, length)), joined(open)), IsEmpty());
        }
    }
}

TEST(Detours, SoIsABentCorridorANarrowedDoorASeamAndALink) {
    const Document shut = joined(halls(0, 4000));
    BuiltLevel bent = halls(0, 4000);
    bent.add_floor(100, -400, 200, 0, 0, 0);
    bent.add_floor(200, -400, 900, -300, 0, 0);
    bent.add_floor(900, -400, 1000, 0, 0, 0);
    EXPECT_EQ(found_by("route-longer", joined(bent), shut).size(), 1U);

    BuiltLevel wide = halls(0, 4000);
    wide.add_floor(500, 100, 600, 200, 0, 0);
    BuiltLevel narrow = halls(0, 4000);
    narrow.add_floor(500, 100, 600, 150, 0, 0);
    EXPECT_THAT(found_by("route-longer", joined(wide), joined(narrow)), IsEmpty());
    EXPECT_EQ(found_by("route-longer", joined(wide), joined(narrow), {.radius = 40}).size(), 1U);

    BuiltLevel half = halls(0, 4000);
    half.add_floor(500, 100, 550, 200, 0, 0);
    half.add_floor(550, 100, 600, 200, 0, 0);
    // A step that is barred leaves the same ground with a seam that is not connected.
    GroundMesh stepped = joined(half).mesh;
    for (const HalfEdgeId edge : stepped.half_edge_ids()) {
        if (stepped.corner(edge).x == 550 && centre(stepped.triangle(face_of(edge))).x > 550) {
            stepped.set_corner_height(edge, 5);
        }
    }
    const Loaded with_step = load({stepped});
    const Document cracked{*FilteredMesh{with_step.mesh(), {}, {.max_step = 1}}.own_mesh()};
    EXPECT_EQ(found_by("route-longer", joined(half), cracked).size(), 1U);

    Document linked = shut;
    const Loaded loaded = load(shut);
    linked.links =
        *place_links(GroundIndex{loaded.mesh()}, std::array{Link{{{}, {450, 100, 0}}, {{}, {650, 100, 0}}, true}});
    EXPECT_EQ(found_by("route-longer", linked, shut).size(), 1U);
    ASSERT_EQ(found_by("link-lost", linked, shut).size(), 1U);
    EXPECT_THAT(found_by("link-lost", linked, shut)[0].message, HasSubstr("the way back"));
}

TEST(Tolerance, ExcusesOnlyAStripAlongGroundThatBothHave) {
    for (const double angle : {0.0, 41.0}) {
        BuiltLevel yard{angle};
        yard.add_floor(0, 0, 3000, 1000, 0, 0);
        const auto with_more = [&](double x0, double y0, double x1, double y1) {
            BuiltLevel level = yard;
            level.add_floor(x0, y0, x1, y1, 0, 0);
            return found_by("ground-lost", joined(level), joined(yard), {.tolerance = 50});
        };
        EXPECT_THAT(with_more(0, 1000, 3000, 1040), IsEmpty());
        const std::vector<Finding> catwalk = with_more(1000, 1000, 1040, 4000);
        ASSERT_EQ(catwalk.size(), 1U);
        EXPECT_NEAR(*catwalk[0].area, 120'000, 4000);
        EXPECT_EQ(with_more(0, 2000, 3000, 2040).size(), 1U);
    }
}

} // namespace navcheck::test
