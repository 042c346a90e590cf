#include "formats/engine_files.hpp"
#include "support/godot_scenes.hpp"
#include "support/level_writers.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

class WholeProject : public Workspace {
protected:
    /// Godot 4.4 refuses two edges of it, and 4.6 none.
    static constexpr const char* coarse_fault =
        "vertices = PackedVector3Array(0, 0, 0, 4, 0, 0, 0, 0, 4, 4.1, 0, 0.1, 4, 0, 4)\n"
        "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(1, 3, 2), PackedInt32Array(3, 4, 2)]\n";

    void write_project(const std::string& version) const {
        write("game/project.godot", fmt::format("[application]\nconfig/features=PackedStringArray(\"{}\")\n", version));
    }
    static std::string scene_using(const std::string& path, const std::string& more = "") {
        return godot_scene(
            {},
            "[node name=\"Floor\" type=\"NavigationRegion3D\" parent=\".\"]\nnavigation_mesh = ExtResource(\"1\")\n" +
                more,
            fmt::format("[ext_resource type=\"NavigationMesh\" path=\"res://{}\" id=\"1\"]\n", path));
    }
    /// "PATH STATUS" for each file, and the number of its findings of a rule if one is given.
    [[nodiscard]] Names reported(const std::string& arguments, const std::string& rule = "") const {
        Names found;
        const nlohmann::json files = nav(arguments + " --format json").json().at("files");
        std::ranges::transform(files, std::back_inserter(found), [&](const nlohmann::json& file) {
            const auto count = std::ranges::count_if(file.at("findings"),
                                                     [&](const nlohmann::json& one) { return one.at("rule") == rule; });
            EXPECT_EQ(file.at("counts").value(rule, 0), count);
            return fmt::format("{} {}{}", file.value("path", ""), file.value("status", ""),
                               rule.empty() ? "" : fmt::format(" {}", count));
        });
        return found;
    }
};

TEST_F(WholeProject, AFolderYieldsEveryFormatAndSkipsWhatIsNoMesh) {
    write("all/a.xml", square());
    for (const std::string name : {"b.navmesh", "c.tres", "d.mesh --to polyanya", "e.bin --to detour"}) {
        EXPECT_EQ(nav("convert all/a.xml -o all/" + name).exit_code, 0);
    }
    write("all/f.txt", face_list_of(square()));
    write("all/g.navmesh", read("all/b.navmesh").substr(0, 100));
    write("all/h.bin", read("all/g.navmesh"));
    write("all/buffer.bin", std::string(100, '\7'));
    write("all/notes.txt", "v for victory\n");
    write("all/material.tres", godot_resource("", "StandardMaterial3D"));
    write("all/menu.tscn", godot_scene({}));
    write("all/icon.res", std::string{"\0\0\0\0 \0\0\0\xff\xff\0\0\xff\xff\0\0", 16});
    write("all/main.obj", std::string{"\x64\x86\x07\0\x11\x22\0\0", 8});
    EXPECT_THAT(reported("all"),
                ElementsAre("all/a.xml valid", "all/b.navmesh valid", "all/c.tres valid", "all/d.mesh valid",
                            "all/e.bin valid", "all/f.txt valid", "all/g.navmesh unreadable", "all/h.bin unreadable"));
    EXPECT_EQ(nav("all --format json").json().at("summary").at("skipped"), 6);

    // A buffer beside its glTF has no output that could collide with that one's.
    write("some/a.obj", obj_of(square()));
    write("some/a.bin", read("all/buffer.bin"));
    EXPECT_EQ(nav("convert some --out-dir made --to xml").exit_code, 0);
}

TEST_F(WholeProject, AGodotProjectYieldsItsNavigationAndNotItsArt) {
    write_project("4.6");
    const std::string floor = godot_resource(godot_floor(0, 0, 4, 4));
    for (const std::string path : {"levels/a.tres", ".godot/b.tres", ".hidden/c.tres", "raw/deep/d.tres"}) {
        write("game/" + path, floor);
    }
    write("game/raw/.gdignore", "");
    write("game/levels/crate.obj", obj_of(square()));
    write("export.obj", obj_of(square()));
    EXPECT_THAT(reported("."), ElementsAre("./export.obj valid", "./game/levels/a.tres valid"));
    EXPECT_THAT(reported("game/levels"), ElementsAre("game/levels/a.tres valid"));
    EXPECT_THAT(nav("game").out, HasSubstr("1 model passed over, which --include takes"));
    EXPECT_THAT(reported("game/levels/crate.obj"), ElementsAre("game/levels/crate.obj valid"));
    EXPECT_THAT(reported("game --include *.obj --include *.tres"),
                ElementsAre("game/levels/a.tres valid", "game/levels/crate.obj valid"));
}

TEST_F(WholeProject, NoFileThatARouteNamesIsPassedOverOrSkipped) {
    write_project("4.6");
    write("game/levels/dock.obj", obj_of(square()));
    write("game/levels/crate.obj", obj_of(square()));
    write("game/levels/hall.tscn", godot_scene({}));
    const auto require_of = [&](const std::string& pattern) {
        write("game/navcheck.toml", fmt::format("[[route]]\npaths = [\"{}\"]\nstart = \"A\"\ngoal = \"B\"\n", pattern));
    };
    require_of("levels/d*.obj");
    EXPECT_THAT(reported("game", "off-mesh"), ElementsAre("game/levels/dock.obj valid 2"));
    require_of("levels/hall.tscn");
    EXPECT_THAT(reported("game"), ElementsAre("game/levels/hall.tscn unreadable"));
    require_of("levels/*");
    EXPECT_THAT(reported("game"), IsEmpty());
}

TEST_F(WholeProject, TheConfigurationIncludesAndExcludes) {
    for (const std::string path : {"a.xml", "old/b.xml", "levels/c.xml", "levels/d.level"}) {
        write("game/" + path, square());
    }
    write("game/navcheck.toml", "exclude = [\"old/\", \"levels/c.*\"]\n");
    EXPECT_THAT(reported("game"), ElementsAre("game/a.xml valid"));
    EXPECT_THAT(reported("game/old/b.xml"), ElementsAre("game/old/b.xml valid"));
    EXPECT_EQ(reported("game --no-config").size(), 3);
    write("game/navcheck.toml", "include = [\"levels\"]\nexclude = \"c.xml\"\n");
    EXPECT_THAT(reported("."), ElementsAre("./game/levels/d.level valid"));
    EXPECT_THAT(reported("game/levels"), ElementsAre("game/levels/d.level valid"));
    EXPECT_THAT(reported("game --include *.xml --exclude old"), ElementsAre("game/a.xml valid"));
}

TEST_F(WholeProject, ItsVersionChoosesTheRulesUnlessOneIsForced) {
    write("game/floor.tres", godot_resource(coarse_fault));
    EXPECT_EQ(nav("convert game/floor.tres -o game/floor.obj").exit_code, 0);
    for (const auto& [version, usual] : {std::pair{"4.4", 1}, std::pair{"4.5", 0}, std::pair{"4.6", 0}}) {
        write_project(version);
        EXPECT_EQ(nav("game").exit_code, usual) << version;
        for (const std::string input : {"game", "game/floor.obj"}) {
            EXPECT_EQ(nav(input + " --engine godot").exit_code, usual) << version << input;
            EXPECT_EQ(nav(input + " --engine godot-4.6").exit_code, 0) << version << input;
            EXPECT_EQ(nav(input + " --engine godot-4.4").exit_code, 1) << version << input;
        }
    }
    write_project("4.4");
    EXPECT_EQ(nav("fix game/floor.tres -o game/same.tres --engine godot-4.6").exit_code, 0);
    EXPECT_EQ(read("game/same.tres"), read("game/floor.tres"));
    EXPECT_EQ(nav("fix game --in-place --engine godot").exit_code, 0);
    EXPECT_EQ(nav("game").exit_code, 0);
}

TEST_F(WholeProject, AFaultOfASharedMeshIsReportedOnceWhereItIsHeld) {
    write_project("4.4");
    write("game/m.tres", godot_resource(coarse_fault));
    write("game/a.tscn", scene_using("m.tres"));
    write("game/z.tscn", scene_using("m.tres", "position = Vector3(8, 0, 0)\n"));
    EXPECT_THAT(reported("game", "edge-merge"),
                ElementsAre("game/a.tscn invalid 0", "game/m.tres invalid 2", "game/z.tscn invalid 0"));
    EXPECT_THAT(
        nav("game").out,
        HasSubstr("game/a.tscn: invalid: 3 polygons, for godot-4.4; faults of its meshes are reported in game/m.tres"));
    EXPECT_THAT(reported("game/a.tscn game/z.tscn", "edge-merge"),
                ElementsAre("game/a.tscn invalid 2", "game/z.tscn invalid 0"));
    EXPECT_THAT(reported("game/z.tscn", "edge-merge"), ElementsAre("game/z.tscn invalid 2"));
}

TEST_F(WholeProject, AFaultOfAnInstancedSceneIsReportedThereAndAScenesOwnFaultStays) {
    write_project("4.4");
    write("game/room.tscn", godot_scene({coarse_fault}));
    write("game/level.tscn", godot_scene({}, "[node name=\"Room\" parent=\".\" instance=ExtResource(\"1\")]\n",
                                         "[ext_resource type=\"PackedScene\" path=\"res://room.tscn\" id=\"1\"]\n"));
    // This mesh is sound until the scene shrinks it into one cell of the grid.
    write("game/sound.tres", godot_resource(replaced(coarse_fault, "4.1, 0, 0.1", "4.3, 0, 0.3")));
    write("game/small.tscn", scene_using("sound.tres", "scale = Vector3(0.25, 1, 0.25)\n"));
    EXPECT_THAT(reported("game", "edge-merge"), ElementsAre("game/level.tscn invalid 0", "game/room.tscn invalid 2",
                                                            "game/small.tscn invalid 2", "game/sound.tres valid 0"));
}

TEST_F(WholeProject, ARegionWithNoPolygonsIsCountedAsUnbakedAndARouteOnItFails) {
    write_project("4.6");
    const std::string bare = "[node name=\"Later\" type=\"NavigationRegion3D\" parent=\".\"]\n";
    write("game/bare.tscn", godot_scene({}, bare));
    write("game/empty.tscn", godot_scene({""}));
    write("game/partly.tscn", godot_scene({"", godot_floor(0, 0, 4, 4)}, bare));
    write("game/target.tres", godot_resource(""));
    write("game/uses.tscn", scene_using("target.tres"));
    EXPECT_THAT(reported("game", "unbaked"), ElementsAre("game/bare.tscn valid 1", "game/empty.tscn valid 1",
                                                         "game/partly.tscn valid 2", "game/uses.tscn valid 1"));
    EXPECT_THAT(nav("game --select errors").out, HasSubstr("5 unbaked regions not checked"));
    EXPECT_EQ(nav("game --format json").json().at("summary").at("unbaked"), 5);
    EXPECT_EQ(nav("game --fail-on unbaked").exit_code, 1);
    EXPECT_EQ(nav("game/target.tres").exit_code, 1);
    for (const std::string scene : {"game/bare.tscn", "game/empty.tscn"}) {
        EXPECT_EQ(nav("route --start 1,1 --goal 2,2 " + scene).exit_code, 1);
        EXPECT_EQ(nav("--start 1,1 --goal 2,2 " + scene).exit_code, 1);
        EXPECT_EQ(nav("convert -o out.xml " + scene).exit_code, 1);
        const std::string before = read(scene);
        EXPECT_EQ(nav("fix --in-place --join --drop-islands " + scene).exit_code, 0);
        EXPECT_EQ(read(scene), before);
    }
    EXPECT_EQ(nav("fix --in-place game").exit_code, 0);
    write("game/unused.tres", godot_resource(""));
    EXPECT_EQ(nav("game").exit_code, 1);
    write("game/target.tres", godot_resource("polygons = [PackedInt32Array(0, 1, 2)]\n"));
    EXPECT_THAT(reported("game", "polygon-index"), testing::Contains("game/target.tres invalid 1"));
}

TEST_F(WholeProject, ItsReportFitsTwoPagesWithTheErrorsFirst) {
    write_project("4.4");
    std::string vertices = "0, 0, -20, 10, 0, -20, 10, 0, -10";
    std::string polygons = "PackedInt32Array(0, 1, 2)";
    for (int island = 0; island < 30; ++island) {
        vertices += fmt::format(", {0}, 0, 0, {1}, 0, 0, {1}, 0, 1", 5 * island, 5 * island + 2);
        polygons += fmt::format(", PackedInt32Array({}, {}, {})", 3 * island + 3, 3 * island + 4, 3 * island + 5);
    }
    const std::string scraps = fmt::format("vertices = PackedVector3Array({})\npolygons = [{}]\n", vertices, polygons);
    for (int level = 0; level < 100; ++level) {
        write(fmt::format("game/{}{}.tscn", level < 20 ? "a" : "b", level),
              godot_scene({level < 20 ? scraps : godot_floor(0, 0, 4, 4)}));
    }
    write("game/y.tscn", godot_scene({godot_floor(0, 0, 4, 4), godot_floor(1, 1, 2, 2)}));
    write("game/z.tres", godot_resource(coarse_fault));
    const std::string report = nav("game").out;
    EXPECT_THAT(report, testing::StartsWith("game/z.tres:5:40: error"));
    EXPECT_LT(report.find("[overlap]"), report.find("game/a0.tscn"));
    EXPECT_THAT(report, HasSubstr("27 smaller islands, with an area of 27 m² in all, are not shown"));
    EXPECT_THAT(report, HasSubstr("80 more files have nothing to report"));
    EXPECT_THAT(report, testing::EndsWith("102 files: 101 valid, 1 invalid, 0 unreadable\n"));
    EXPECT_LT(std::ranges::count(report, '\n'), 100);
    EXPECT_GT(std::ranges::count(nav("game --max-findings 0").out, '\n'), 1800);
    EXPECT_THAT(nav("game/a0.tscn").out, HasSubstr("25 smaller islands, with an area of 25 m² in all"));
}

TEST_F(WholeProject, TheHelpHasTheCommonOptionsFirst) {
    const std::string help = nav("check --help").out;
    EXPECT_LT(help.find("--radius"), help.find("Rules:"));
    EXPECT_LT(help.find("Rules:"), help.find("--max-work"));
    EXPECT_THAT(nav("--help").out, testing::AllOf(HasSubstr("navcheck ."), HasSubstr("--radius")));
}

} // namespace navcheck::test
