#include "engine_files.hpp"
#include "support/built_level.hpp"
#include "support/unity_project.hpp"

namespace navcheck::test {

/// The bake is a corridor of 20 by 4, and the agent's radius is 0.5.
class UnityCarving : public UnityProject {
protected:
    UnityCarving() { add_bake(1, floor_of({"..........", ".........."})); }
    [[nodiscard]] double ground_area() const {
        const Outcome outcome = run_file(folder / "Assets/Level.unity", {});
        const GroundMesh& mesh = outcome.document()->mesh;
        double area = 0;
        std::ranges::for_each(mesh.face_ids(), [&](FaceId face) { area += area_from_above(mesh.triangle(face)); });
        return area / 10'000;
    }

    UnityScene scene = UnityScene::with_bake(1);
    const std::string along = "--start 1,2 --goal 19,2 ";
};

TEST_F(UnityCarving, ARouteNamesTheObstacleThatBlocksItAndNotOneThatItCanPass) {
    scene.obstacle(scene.object("Pillar", {{4, 1, 2}}), {0.3, 1, 0.3}, false);
    const auto door = scene.obstacle(scene.object("Door", {{8, 1, 2}, no_turn, {1, 2, 4}}), {0.1, 0.5, 0.5});
    save(scene);
    const nlohmann::json blocked = finding("route-blocked", along);
    EXPECT_THAT(blocked.at("message").get<std::string>(), HasSubstr("is blocked by the obstacle \"Door\""));
    EXPECT_EQ(blocked.at("line"), line_of(scene.text, "--- !u!208 &" + std::to_string(door)));
    EXPECT_EQ(blocked.at("object"), "Door");
    EXPECT_NEAR(blocked.at("source_position").at(0).get<double>(), 7.4, 0.01);
    EXPECT_EQ(routes(along).at(0).at("obstacle"), "Door");
    EXPECT_THAT(finding("island").at("message").get<std::string>(), HasSubstr("the cause is the obstacle \"Door\""));
    EXPECT_EQ(status(along + "--skip-object Door"), "open");
    EXPECT_EQ(routes(along + "--skip-object Door --radius 70cm").at(0).at("obstacle"), "Pillar");
    EXPECT_THAT(nav("route Assets/Level.unity --start 1,2 --goal 8,0,2 --reach 10cm").out,
                HasSubstr("inside the obstacle \"Door\""));
    EXPECT_EQ(nav("info Assets/Level.unity --format json").json().at("polygons"), 20);
}

TEST_F(UnityCarving, AnObstacleOverAGapIsNotBlamedForIt) {
    add_bake(1, floor_of({".... .....", ".... ....."}));
    scene.obstacle(scene.object("Crate", {{9, 0, 2}}), {2, 1, 0.5});
    save(scene);
    EXPECT_EQ(status(along), "blocked");
    EXPECT_FALSE(routes(along).at(0).contains("obstacle"));
}

TEST_F(UnityCarving, OnlyWhatCarvesAtTheAgentsHeightCuts) {
    const Point wall{0.5, 0.5, 9};
    scene.obstacle(scene.object("Avoided", {{4, 0, 2}}), wall, true, false);
    scene.obstacle(scene.object("Inactive", {.at = {6, 0, 2}, .is_active = false}), wall);
    scene.obstacle(scene.object("Above", {{8, 2.6, 2}}), wall);
    scene.obstacle(scene.object("Below", {{10, -0.6, 2}}), wall);
    save(scene);
    EXPECT_EQ(ground_area(), 80);
    scene.obstacle(scene.object("Beam", {{12, 2.4, 2}}), wall);
    save(scene);
    EXPECT_EQ(ground_area(), 72);
}

TEST_F(UnityCarving, AnObstacleShutsALinkThatEndsUnderIt) {
    add_bake(1, floor_of({".... .....", ".... ....."}));
    const UnityScene bare = scene;
    for (const auto& [z, width, wanted] : {std::tuple{2.0, 0, "blocked"}, {2.6, 0, "open"}, {2.0, 3, "open"}}) {
        scene = bare;
        scene.link(scene.object("Link", {}), {7, 0, 2}, {11, 0, 2}, "  m_Width: " + std::to_string(width) + "\n");
        scene.obstacle(scene.object("Crate", {{11, 0, z}}), {0.3, 1, 0.3});
        save(scene);
        EXPECT_EQ(status(along), wanted) << z;
        EXPECT_EQ(routes(along).at(0).contains("obstacle"), wanted == std::string{"blocked"});
    }
}

TEST_F(UnityCarving, ADiffAndAnOutputHaveTheHoles) {
    save(scene, "Old");
    scene.obstacle(scene.object("Door", {{8, 1, 2}}), {0.1, 1, 2});
    save(scene);
    EXPECT_EQ(nav("diff Assets/Old.unity Assets/Level.unity --format json").file().at("counts").at("route-lost"), 1);
    for (const std::string output : {"a.navmesh", "a.obj"}) {
        ASSERT_EQ(nav("convert Assets/Level.unity -o " + output).exit_code, 0);
        EXPECT_EQ(nav("route " + output + " --start -1,2 --goal -19,2").exit_code, 1);
        EXPECT_EQ(nav("diff Assets/Level.unity " + output).exit_code, 0);
    }
}

// A box grown by the radius holds the hole's middle, and lies within that grown by a tenth more. So every sample
// outside the second must be ground, and none inside the first. Samples that are joined by clear steps must be on one
// island.
TEST_F(UnityCarving, HolesAndIslandsAreThoseThatSamplingFinds) {
    const Names rows(8, "........");
    add_bake(1, floor_of(rows));
    std::size_t parted = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random{seed};
        const bool is_on_grid = seed % 2 == 0;
        const auto number = [&](double low, double high) {
            return is_on_grid ? std::round(2 * between(random, low, high)) / 2 : between(random, low, high);
        };
        struct Crate {
            Point at;
            Point half;
            double angle;
        };
        std::vector<Crate> crates;
        const double floor_angle = is_on_grid ? 0 : between(random, 0, 360);
        scene = UnityScene::with_bake(0);
        const auto floor = scene.object("Floor", {{}, turn_about({0, 1, 0}, floor_angle)});
        scene.surface(floor, 1);
        for (int count = pick(random, 3, 16); count > 0; --count) {
            const Crate& crate =
                crates.emplace_back(Crate{{number(0, 16), 0, number(0, 16)},
                                          {number(0.3, 3.5), 1, number(0.3, 0.8)},
                                          is_on_grid ? 90.0 * pick(random, 0, 3) : between(random, 0, 360)});
            scene.obstacle(
                scene.object("Crate", {.at = crate.at, .turn = turn_about({0, 1, 0}, crate.angle), .parent = floor}),
                crate.half);
        }
        save(scene);
        const Outcome outcome = run_file(folder / "Assets/Level.unity", {.task = Task::load});
        ASSERT_EQ(outcome.exit_code, ExitCode::success) << first_message(outcome);
        const GroundMesh& mesh = outcome.document()->mesh;
        const std::vector<std::uint32_t> parts = fuzz::parts_of(mesh);
        const auto turned = [](const Point& at, double degrees) {
            const double angle = degrees * std::numbers::pi / 180;
            return Point{at.x * std::cos(angle) + at.z * std::sin(angle), 0,
                         at.z * std::cos(angle) - at.x * std::sin(angle)};
        };
        const auto clearance = [&](const Point& at) {
            double least = INFINITY;
            for (const Crate& crate : crates) {
                const Point own = turned(at - crate.at, -crate.angle);
                least = std::min(least, std::hypot(std::max(std::abs(own.x) - crate.half.x, 0.0),
                                                   std::max(std::abs(own.z) - crate.half.z, 0.0)));
            }
            return least;
        };
        const auto part_at = [&](const Point& at) {
            const Point world = turned(at, floor_angle);
            const std::vector<fuzz::Hit> hits = fuzz::hits_at(mesh, {-100 * world.x, -100 * world.z, 0});
            return hits.empty() ? std::nullopt : std::optional{parts[hits.front().face.index()]};
        };
        std::set<std::uint32_t> seen;
        for (int sample = 0; sample < 400; ++sample) {
            const Point at{between(random, 0.2, 15.6), 0, between(random, 0.2, 15.6)};
            const std::optional<std::uint32_t> part = part_at(at);
            if (clearance(at) < 0.48 || clearance(at) > 0.56) {
                EXPECT_EQ(part.has_value(), clearance(at) > 0.56);
            }
            if (clearance(at) > 0.9) {
                seen.insert(part.value_or(0));
                EXPECT_EQ(part_at(at + Point{0.2, 0, 0.2}), part);
            }
        }
        parted += seen.size() > 1;
        EXPECT_THAT(outcome.document()->links, IsEmpty());
        // A join that carving had lost would be an open seam.
        EXPECT_EQ(outcome.report.count("unconnected-edge") + outcome.report.count("overlap"), 0);
        for (const Finding& found : outcome.report.findings) {
            EXPECT_TRUE(found.rule != "island" || found.area < 200 ||
                        found.message.find("the obstacle") != std::string::npos)
                << found.message;
            EXPECT_EQ(found.rule, "island") << found.message;
        }
    }
    EXPECT_GT(parted, 10);
}

} // namespace navcheck::test
