#include "support/level_writers.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

class DiffCommand : public Workspace {
protected:
    /// Two rooms in metres, with a door at each of these places along the wall between them.
    static std::string rooms_with_doors(const std::vector<int>& doors) {
        GroundMesh mesh;
        for (const int x : {0, 500, 520, 1220}) {
            for (int y = 0; y <= 1000; y += 100) {
                mesh.add_vertex({x, y});
            }
        }
        for (std::size_t column = 0; column < 3; ++column) {
            for (int row = 0; row < 10; ++row) {
                const auto at = [&](std::size_t right, int up) { return VertexId{(column + right) * 11 + row + up}; };
                if (column != 1 || std::ranges::count(doors, row) != 0) {
                    mesh.add_face({at(0, 0), at(0, 1), at(1, 1)});
                    mesh.add_face({at(0, 0), at(1, 1), at(1, 0)});
                }
            }
        }
        return obj_of(mesh);
    }

    DiffCommand() {
        write("two.obj", rooms_with_doors({1, 8}));
        write("one.obj", rooms_with_doors({8}));
        write("none.obj", rooms_with_doors({}));
    }
};

TEST_F(DiffCommand, ReportsInEveryFormatAndDraws) {
    const Ran ran = nav("diff one.obj none.obj --format json");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran.file().at("compared_with"), "one.obj");
    EXPECT_EQ(ran.file().at("counts"), nlohmann::json::parse(R"({"route-lost": 1, "ground-lost": 1})"));
    const nlohmann::json lost = ran.file().at("findings").at(0);
    EXPECT_EQ(lost.at("area"), 500'000);
    EXPECT_EQ(lost.at("position"), nlohmann::json::parse("[500, 850, 0]"));
    EXPECT_GT(lost.at("line"), 0);
    for (const std::string format : {"text", "github", "sarif", "junit", "msvc"}) {
        EXPECT_THAT(nav("diff one.obj none.obj --format " + format).out, HasSubstr("an area of 50 m² is cut off"))
            << format;
    }
    EXPECT_THAT(nav("diff one.obj none.obj --units mesh").out, HasSubstr("an area of 500000 is cut off"));
    write("moved.obj", rooms_with_doors({3}));
    for (const std::string picture : {"d.svg", "d.html"}) {
        EXPECT_EQ(nav("diff one.obj moved.obj -o " + picture).exit_code, 1);
        EXPECT_THAT(read(picture), testing::AllOf(HasSubstr("#d55e00"), HasSubstr("#56b4e9")));
    }
    EXPECT_EQ(nav("diff one.obj moved.obj -o d.glb").exit_code, 1);
    EXPECT_NEAR(nav("info d.glb --object 'ground of ground-lost*' --format json").json().at("area"), 2000, 1);
}

TEST_F(DiffCommand, IsQuietBetweenFormatsAndEngines) {
    for (const std::string name : {"a.xml", "a.tok", "a.navbin", "a.glb", "a.navmesh", "a.tres", "a.mesh"}) {
        ASSERT_EQ(nav("convert two.obj -o " + name).exit_code, 0);
        const Ran ran = nav("diff two.obj " + name + " --radius 40");
        EXPECT_EQ(ran.exit_code, 0) << ran.out;
        EXPECT_THAT(ran.out, HasSubstr("same: compared with two.obj"));
        EXPECT_EQ(nav("diff " + name + " none.obj --format json").file().at("counts").at("route-lost"), 1) << name;
    }
}

TEST_F(DiffCommand, MatchesMaterialsByNameWhereOnlyTheirOrderNumbersThem) {
    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\n";
    write("a.obj", vertices + "usemtl grass\nf 1 2 3\nusemtl mud\nf 1 3 4\n");
    write("b.obj", vertices + "usemtl mud\nf 1 3 4\nusemtl grass\nf 1 2 3\n");
    write("c.obj", vertices + "usemtl mud\nf 1 3 4\nf 1 2 3\n");
    const Ran reordered = nav("diff a.obj b.obj");
    EXPECT_EQ(reordered.exit_code, 0);
    EXPECT_THAT(reordered.out, HasSubstr("another order"));
    const Ran painted = nav("diff a.obj c.obj");
    EXPECT_THAT(painted.out, HasSubstr("an area of 0.5 m² has another surface type"));
    EXPECT_THAT(painted.out, HasSubstr(R"(it was 0 ("grass"), and is 0 ("mud"))"));
}

TEST_F(DiffCommand, SaysWhenARequiredRouteGrowsOrCloses) {
    write("navcheck.toml", "select = ['errors']\n[[route]]\nstart = [250, 150]\ngoal = [800, 150]\n");
    const nlohmann::json longer = nav("diff two.obj one.obj --format json").file().at("findings").at(0);
    EXPECT_EQ(longer.at("rule"), "route-longer");
    EXPECT_THAT(longer.at("message"), HasSubstr("from 5.5 m to 14.242 m"));
    EXPECT_EQ(longer.at("position"), nlohmann::json::parse("[510, 150, 0]"));
    EXPECT_EQ(longer.at("area"), 2000);
    EXPECT_THAT(nav("diff one.obj two.obj").out, Not(HasSubstr("route-longer")));
    EXPECT_THAT(nav("diff two.obj none.obj").out, HasSubstr("held, and now is blocked"));
    write("navcheck.toml", "ignore = ['ground-lost', 'route-longer']\n");
    EXPECT_EQ(nav("diff two.obj one.obj").exit_code, 0);
}

TEST_F(DiffCommand, ComparesFoldersLevelByLevel) {
    for (const auto& [name, source] : {std::pair{"old/same.obj", "two.obj"},
                                       {"new/same.obj", "two.obj"},
                                       {"old/a/cut.obj", "one.obj"},
                                       {"new/a/cut.obj", "none.obj"},
                                       {"old/gone.obj", "two.obj"},
                                       {"new/added.obj", "two.obj"},
                                       {"old/saved.obj", "two.obj"}}) {
        write(name, read(source));
    }
    ASSERT_EQ(nav("convert two.obj -o new/saved.xml").exit_code, 0);
    write("old/notes.xml", "<notes/>");
    write("new/notes.xml", "<notes/>");
    const Ran ran = nav("diff old new --format json");
    EXPECT_EQ(ran.exit_code, 1);
    Names lines;
    const nlohmann::json report = ran.json();
    for (const nlohmann::json& file : report.at("files")) {
        lines.push_back(file.at("path").get<std::string>() + " " + file.at("counts").dump());
    }
    EXPECT_THAT(lines,
                ElementsAre(R"(new/a/cut.obj {"ground-lost":1,"route-lost":1})", R"(new/added.obj {"ground-gained":1})",
                            R"(new/gone.obj {"ground-lost":1})", "new/same.obj {}", "new/saved.xml {}"));
    EXPECT_THAT(nav("diff old new").out, HasSubstr("5 files: 3 changed, 2 the same, 0 unreadable; 1 skipped"));
    // A level that has turned into another document is not passed over.
    write("new/same.obj", "<notes/>");
    EXPECT_EQ(nav("diff old new").exit_code, 2);
}

TEST_F(DiffCommand, WalksAMeshWithErrorsAsRepairedAndNeverGuessesAtOneThatCannotBe) {
    GroundMesh mesh = square();
    write("sound.xml", mesh);
    reverse_face(mesh, FaceId{1});
    write("reversed.xml", mesh);
    const Ran repaired = nav("diff sound.xml reversed.xml");
    EXPECT_EQ(repaired.exit_code, 0);
    EXPECT_THAT(repaired.out, HasSubstr("the new mesh has errors"));
    mesh = square();
    mesh.set_vertex(mesh.start(half_edge(FaceId{0}, 1)), {0, 2'000'000'000});
    write("wild.xml", mesh);
    const Ran wild = nav("diff sound.xml wild.xml");
    EXPECT_EQ(wild.exit_code, 2);
    EXPECT_THAT(wild.out, testing::AllOf(HasSubstr("routes cannot be compared"), HasSubstr("[ground-lost]")));
}

TEST_F(DiffCommand, SaysWhatIsWrongWithItsArguments) {
    write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    write("folder/a.obj", read("one.obj"));
    write("old.glb", "");
    for (const auto& [arguments, words] : {std::pair{"one.obj", "name the old mesh and the new one"},
                                           {"- -", "only once"},
                                           {"gone.obj one.obj", "gone.obj: error"},
                                           {"bad.obj one.obj", "bad.obj:2"},
                                           {"one.obj bad.obj", "bad.obj:2"},
                                           {"folder one.obj", "two files or two folders"},
                                           {"one.obj two.obj --select errors", "none of the rules of a diff"},
                                           {"one.obj two.obj --level x.obj", "not expected"},
                                           {"old.glb two.obj -o old.glb", "would replace"},
                                           {". . -o d.svg", "draws one level"}}) {
        const Ran ran = nav(std::string{"diff "} + arguments);
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.out + ran.err, HasSubstr(words));
    }
    EXPECT_THAT(nav("diff /dev/null one.obj").out, HasSubstr("this level is new"));
    EXPECT_EQ(nav("diff - one.obj", "one.obj").exit_code, 0);
}

} // namespace navcheck::test
