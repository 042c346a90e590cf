#include "compare/level_workspace.hpp"

namespace navcheck::test {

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

TEST_F(LevelFit, GroundOverALowRidgeOrInAClosedRoomFitsItsLevel) {
    const auto ridge = [](double height) {
        return fmt::format("v -4 0 -4\nv -4 0 4\nv -.4 0 -4\nv -.4 0 4\nv 0 {0} -4\nv 0 {0} 4\nv .4 0 -4\nv .4 0 4\n"
                           "v 4 0 -4\nv 4 0 4\nf 1 2 4 3\nf 3 4 6 5\nf 5 6 8 7\nf 7 8 10 9\n",
                           height);
    };
    write("low.obj", ridge(0.45));
    write("high.obj", ridge(0.6));
    ASSERT_EQ(nav("convert low.obj --generate -o ridge.xml").exit_code, 0);
    EXPECT_EQ(nav("ridge.xml --level low.obj").exit_code, 0);
    EXPECT_THAT(nav("ridge.xml --level high.obj").out, HasSubstr("[no-floor]"));

    const std::string corners = "v 0 0 0\nv 0 0 8\nv 0 3 0\nv 0 3 8\nv 9 0 0\nv 9 0 8\nv 9 3 0\nv 9 3 8\n";
    const std::string block = "v -1 -1 -1\nv -1 -1 9\nv -1 4 -1\nv -1 4 9\nv 10 -1 -1\nv 10 -1 9\nv 10 4 -1\nv 10 4 9\n"
                              "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n";
    write("block.obj", block);
    write("closed.obj",
          block + corners + "f 11 12 10 9\nf 14 16 15 13\nf 10 14 13 9\nf 15 16 12 11\nf 13 15 11 9\nf 12 16 14 10\n");
    ASSERT_EQ(nav("convert closed.obj --generate -o closed.xml").exit_code, 0);
    EXPECT_EQ(nav("closed.xml --level closed.obj").exit_code, 0);
    EXPECT_THAT(nav("closed.xml --level block.obj").out, HasSubstr("[obstructed]"));
}

TEST_F(LevelFit, AGodotFileSuppliesItsAgent) {
    write_level("box 2 0.48 2 at 5 0.24 -3");
    ASSERT_EQ(nav("convert level.omesh --generate -o made.tres").exit_code, 0);
    EXPECT_THAT(misfits("made.tres --level level.omesh"), IsEmpty());
    write("baked.tres",
          read("made.tres") + "agent_height = 2.5\nagent_radius = 0.3\nagent_max_climb = 0.6\ncell_size = 0.15\n");
    EXPECT_THAT(
        nav("baked.tres --level level.omesh").out,
        HasSubstr("2.5 m high with radius 0.3 m, steps of 0.6 m and slopes of 45 degrees; strips narrower than 0.3 m"));
    EXPECT_THAT(nav("baked.tres --level level.omesh --agent-height 180 --agent-radius 0").out,
                HasSubstr("1.8 m high with radius 0 m,"));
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

} // namespace navcheck::test
