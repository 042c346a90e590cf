#include "courses.hpp"
#include "query/walking.hpp"
#include "support/level_writers.hpp"
#include "support/real_detour.hpp"
#include "support/tool.hpp"

#include <navcheck/run.hpp>

#include <numeric>

namespace navcheck::test {

class LevelFit : public Workspace {
protected:
    static constexpr const char* only = " --select no-floor,obstructed,missed-floor --format json";

    /// The areas of each rule's findings.
    [[nodiscard]] std::map<std::string, std::vector<double>> misfits(const std::string& arguments) const {
        const Ran ran = nav(arguments + only);
        EXPECT_EQ(ran.exit_code, 0) << ran.out << ran.err;
        std::map<std::string, std::vector<double>> areas;
        const nlohmann::json file = ran.file();
        for (const nlohmann::json& finding : file.at("findings")) {
            areas[finding.at("rule")].push_back(finding.at("area"));
        }
        return areas;
    }
    static auto is_one(const std::string& rule, double area, double within) {
        return ElementsAre(testing::Pair(rule, ElementsAre(testing::DoubleNear(area, within))));
    }
    /// A floor of 10 by 6 metres, and more.
    void write_level(const std::string& more) const {
        write("level.omesh", "box 10 0.2 6 at 5 -0.1 -3\n" + more + "\n");
    }

    LevelFit() {
        GroundMesh room;
        add_room(room, 0, 0, 1000, 600);
        write("room.xml", room);
    }
};

TEST_F(LevelFit, FindsWhatStandsBetweenTheStepAndTheAgentsHeight) {
    const auto with = [&](const std::string& more, const std::string& options = "") {
        write_level(more);
        return misfits("room.xml --level level.omesh " + options);
    };
    EXPECT_THAT(with(""), IsEmpty());
    EXPECT_THAT(with("box 2 0.45 1 rotate 0 25 0 at 5 0.225 -3"), IsEmpty());
    EXPECT_THAT(with("box 2 0.6 1 rotate 0 25 0 at 5 0.3 -3"), is_one("obstructed", 20'000, 500));
    EXPECT_THAT(with("box 2 0.6 1 rotate 0 25 0 at 5 0.3 -3", "--max-step 70"), IsEmpty());
    EXPECT_THAT(with("box 2 5 1 rotate 0 25 0 at 5 2.5 -3"), is_one("obstructed", 20'000, 500));
    EXPECT_THAT(with("box 0.04 3 8 at 5 1.5 -3"), is_one("obstructed", 5 * 600, 200));
    EXPECT_THAT(with("box 1 0.2 8 at 5 1.7 -3"), is_one("obstructed", 60'000, 1000));
    EXPECT_THAT(with("box 1 0.2 8 at 5 1.7 -3", "--agent-height 150"), IsEmpty());
    EXPECT_THAT(with("box 12 0.2 8 at 5 3 -3"), IsEmpty());
    // The wall of a room may stand a little inside the mesh's border.
    EXPECT_THAT(with("box 10 3 0.2 at 5 1.5 0.05"), IsEmpty());
}

TEST_F(LevelFit, ASteepSlopeIsNoFloorUnlessItIsAKerb) {
    const auto with_slope = [&](double run, double rise) {
        GroundMesh mesh;
        add_room(mesh, 0, 0, 1000, 600);
        for (const VertexId vertex : mesh.vertex_ids()) {
            const Vertex at = mesh.vertex(vertex);
            mesh.set_vertex(vertex,
                            {at.x == 0 ? 0 : static_cast<int>(run), at.y, at.x == 0 ? 0 : static_cast<float>(rise)});
        }
        write("slope.xml", mesh);
        write("slope.obj", obj_of(mesh));
        return misfits("slope.xml --level slope.obj");
    };
    EXPECT_THAT(with_slope(200, 190), IsEmpty());
    EXPECT_THAT(with_slope(200, 210), is_one("no-floor", 120'000, 1));
    EXPECT_THAT(with_slope(40, 48), IsEmpty());
}

TEST_F(LevelFit, MissesOnlyFloorThatTheAgentCouldWalkTo) {
    write_level("box 4 0.2 6 at 12.5 -0.1 -3");
    EXPECT_THAT(misfits("room.xml --level level.omesh"), IsEmpty());
    write_level("box 4 0.2 6 at 12.5 -0.1 -3\nbox 1 0.2 0.6 at 10.25 -0.1 -3");
    EXPECT_THAT(misfits("room.xml --level level.omesh"), is_one("missed-floor", 243'000, 8000));
    EXPECT_THAT(misfits("room.xml --level level.omesh --agent-radius 40"), IsEmpty());
}

TEST_F(LevelFit, TakesTheLevelFromTheConfigurationAndSkipsObjectsOfItAlone) {
    write("art/hall.obj", "o Floor\nv 0 0 0\nv 10 0 0\nv 10 0 -6\nv 0 0 -6\nf 1 2 3 4\n"
                          "o Door\nv 5 0 0\nv 5 0 -6\nv 5 2 -6\nv 5 2 0\nf 5 6 7 8\n"
                          "o Nav\nv 0 0.1 0\nv 10 0.1 0\nv 10 0.1 -6\nv 0 0.1 -6\nf 9 10 11 12\n");
    write("art/navcheck.toml",
          "level = 'hall.obj'\nobject = ['Nav']\nskip-object = ['Nav']\nfail-on = ['obstructed']\n");
    const Ran ran = nav("art/hall.obj");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, HasSubstr("art/hall.obj:12"));
    EXPECT_EQ(nav("art/hall.obj --skip-object Nav --skip-object Door").exit_code, 0);
    EXPECT_EQ(nav("fix art/hall.obj -o out.xml").exit_code, 1);
    EXPECT_EQ(nav("view art/hall.obj -o out.svg").exit_code, 0);
    EXPECT_THAT(read("out.svg"), HasSubstr("#cc79a7"));
}

TEST_F(LevelFit, ABaselineAcceptsAPatchUntilItGrows) {
    write_level("box 2 1 1 at 5 0.5 -3");
    ASSERT_EQ(nav("room.xml --level level.omesh --write-baseline ok.toml").exit_code, 0);
    const std::string check = "room.xml --level level.omesh --baseline ok.toml --fail-on warning";
    EXPECT_EQ(nav(check).exit_code, 0);
    write_level("box 3 1 1 at 5 0.5 -3");
    EXPECT_EQ(nav(check).exit_code, 1);
}

TEST_F(LevelFit, SaysWhatIsWrongWithTheLevelOrTheOptions) {
    write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    write_level("");
    for (const auto& [arguments, words] : {std::pair{"--level gone.obj", "the level gone.obj"},
                                           {"--level bad.obj", "the level bad.obj, line 2"},
                                           {"--level room.xml", "navcheck diff"},
                                           {"--tolerance 5", "needs --level"},
                                           {"--level level.omesh --report json=level.omesh", "would replace"}}) {
        const Ran ran = nav(std::string{"room.xml "} + arguments);
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.out + ran.err, HasSubstr(words));
    }
    EXPECT_THAT(nav("room.xml --level level.omesh --select errors").out, HasSubstr("--level does nothing"));
    EXPECT_THAT(nav("room.xml --level level.omesh --scale 100 --agent-height 170").out, Not(HasSubstr("nothing")));
}

TEST_F(LevelFit, IsQuietOnGeneratedGroundAndOnRecastsBakesAndFindsEachEdit) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        std::mt19937 random{seed};
        fuzz::Course course = fuzz::make_course(picking(random), 4);
        course.options.ground = GroundFrom::all_faces;
        GroundMesh solid = import_polygons(course.polygons, course.options)->mesh;
        write("course.obj", obj_of(solid));
        ASSERT_EQ(nav("convert course.obj --generate -o made.xml").exit_code, 0);
        EXPECT_THAT(misfits("made.xml --level course.obj"), IsEmpty()) << seed;
        write("baked.bin", baked_by_recast(solid, 64));
        double reported = 0;
        for (const auto& [rule, areas] : misfits("baked.bin --level course.obj")) {
            reported = std::accumulate(areas.begin(), areas.end(), reported);
        }
        EXPECT_LT(reported, 0.01 * nav("info baked.bin --format json").json().at("area").get<double>()) << seed;

        // A pyramid with no bottom, on the first platform.
        const Point at = course.legs.front().from;
        const auto corner = [&](int x, int y, float z) {
            return solid.add_vertex(
                {static_cast<int>(at.x) + x, static_cast<int>(at.y) + y, static_cast<float>(at.z) + z});
        };
        const std::array base{corner(-60, 0, 0), corner(0, 60, 0), corner(60, 0, 0), corner(0, -60, 0)};
        const VertexId tip = corner(0, 0, 150);
        for (std::size_t k = 0; k < 4; ++k) {
            solid.add_face({base[k], base[(k + 1) % 4], tip});
        }
        write("course.obj", obj_of(solid));
        EXPECT_THAT(misfits("made.xml --level course.obj"), is_one("obstructed", 2 * 38 * 38, 300)) << seed;
        EXPECT_TRUE(misfits("baked.bin --level course.obj").contains("obstructed")) << seed;
    }
}

} // namespace navcheck::test
