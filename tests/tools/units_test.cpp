#include "formats/engine_files.hpp"
#include "support/godot_scenes.hpp"
#include "support/level_writers.hpp"
#include "support/tool.hpp"

#include <navcheck/report_writer.hpp>

#include <regex>

namespace navcheck::test {

class OwnUnits : public Workspace {
protected:
    OwnUnits() {
        write("hall.tscn", godot_scene({godot_floor(0, 0, 12, 4, 1)}));
        // Two rooms with a door that is 10 pixels wide.
        write("door.tres",
              godot_resource("vertices = PackedVector2Array(0, 0, 200, 95, 200, 105, 0, 200, 400, 0, 400, 200)\n"
                             "polygons = [PackedInt32Array(0, 1, 2, 3), PackedInt32Array(1, 4, 5, 2)]\n",
                             "NavigationPolygon"));
    }

    [[nodiscard]] nlohmann::json answer(const std::string& arguments) const {
        const Ran ran = nav("route " + arguments + " --format json");
        EXPECT_FALSE(ran.json().at("routes").empty()) << ran.out;
        return ran.json().at("routes").at(0);
    }
};

TEST_F(OwnUnits, PlacesAndReportsCountAsTheEditorDoes) {
    EXPECT_THAT(nav("route hall.tscn --start 2,1,3 --goal 10,3").out,
                HasSubstr("from (2, 1, 3) to (10, 1, 3) is open, 8 m long"));
    EXPECT_THAT(nav("route hall.tscn --units blender --start 2,-3,1 --goal 10,-3").out,
                HasSubstr("from (2, -3, 1) to (10, -3, 1) is open, 8 m long"));
    EXPECT_THAT(nav("route hall.tscn --units mesh --start 200,-300,100 --goal 1000,-300").out,
                HasSubstr("from (200, -300, 100) to (1000, -300, 100) is open, 800 long"));
    EXPECT_THAT(nav("route door.tres --start 50,100 --goal 350,100").out,
                HasSubstr("from (50, 100) to (350, 100) is open, 300 px long, for agents up to 10 px wide"));
    const std::string info = nav("info hall.tscn").out;
    EXPECT_THAT(info, HasSubstr("48 m²"));
    EXPECT_THAT(info, HasSubstr("(0, 1, 0) to (12, 1, 4)"));
    EXPECT_THAT(info, Not(HasSubstr("face")));
}

TEST_F(OwnUnits, APlaceIsTheSameUnderAnyPlacementAndJsonHasBothCoordinates) {
    const nlohmann::json plain = answer("hall.tscn --start 2,1,3 --goal 10,1,1");
    EXPECT_EQ(plain.at("start"), nlohmann::json({200, -300, 100}));
    EXPECT_EQ(plain.at("source_points"), nlohmann::json({{2, 1, 3}, {10, 1, 1}}));
    EXPECT_EQ(plain.at("legs").at(0).at("source_to"), nlohmann::json({10, 1, 1}));
    for (const std::string placement :
         {"--scale 1000", "--offset 5000,-70,300", "--mirror --scale 250 --offset=-9,9,9"}) {
        const nlohmann::json moved = answer("hall.tscn --start 2,1,3 --goal 10,1 " + placement);
        EXPECT_EQ(moved.at("source_start"), nlohmann::json({2, 1, 3})) << placement;
        EXPECT_EQ(moved.at("source_goal"), nlohmann::json({10, 1, 1})) << placement;
    }
    EXPECT_EQ(answer("hall.tscn --start 2,1,3 --goal 10,1 --offset 5000,-70,300").at("start"),
              nlohmann::json({5200, -370, 400}));
    EXPECT_EQ(nav("info hall.tscn --format json").json().at("source_bounds").at("max"), nlohmann::json({12, 1, 4}));
}

TEST_F(OwnUnits, AGroundMeshIsInMeshUnitsAsEver) {
    write("square.xml", square());
    EXPECT_EQ(nav("route square.xml --start 1,2 --goal 7,2 --radius 0.5").out,
              nav("route square.xml --start 1,2 --goal 7,2 --radius 0.5 --units mesh").out);
    EXPECT_THAT(nav("route square.xml --start 1,2 --goal 7,2").out, HasSubstr("is open, 6 long"));
    EXPECT_FALSE(answer("square.xml --start 1,2 --goal 7,2").contains("source_start"));
}

TEST_F(OwnUnits, APlaceInMeshUnitsIsToldTheOptionForThose) {
    const Ran ran = nav("route hall.tscn --start 200,-300,100 --goal 10,3");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, HasSubstr("--units mesh"));
    EXPECT_THAT(nav("route hall.tscn --start 2000,1,300 --goal 10,3").out, Not(HasSubstr("--units mesh")));
    EXPECT_THAT(nav("hall.tscn --start 200,-300").out, HasSubstr("--units mesh"));
    EXPECT_THAT(nav("fix hall.tscn --dry-run --drop-islands --start 200,-300").out, HasSubstr("--units mesh"));
}

TEST_F(OwnUnits, EachLengthTakesAUnit) {
    const auto radius = [&](const std::string& arguments) {
        return answer(arguments + " --start 2,2 --goal 3,2").at("radius");
    };
    for (const std::string spelling : {"57", "57cm", "0.57m", "'0.57 M'"}) {
        EXPECT_EQ(radius("hall.tscn --radius " + spelling), 57) << spelling;
    }
    EXPECT_EQ(radius("hall.tscn --radius 0.57m --scale 1000"), 570);
    EXPECT_EQ(radius("hall.tscn --radius 57cm --scale 10"), 5.7);
    EXPECT_EQ(radius("door.tres --radius 4"), 400);
    EXPECT_EQ(radius("door.tres --radius 4px --scale 10"), 40);
    EXPECT_EQ(radius("door.tres --radius 4 --units mesh"), 4);
    EXPECT_EQ(answer("door.tres --start 50,100 --goal 350,100 --radius 5").at("status"), "open");
    EXPECT_EQ(answer("door.tres --start 50,100 --goal 350,100 --radius 5.1").at("status"), "too-narrow");

    // An export in centimetres, whose ground is generated while it is read.
    write("slab.omesh", "box 1000 20 600 at 0 -10 0\n");
    write("metres.omesh", "box 10 0.2 6 at 0 -0.1 0\n");
    const auto area = [&](const std::string& arguments) {
        return nav("info --generate --format json " + arguments).json().at("area").get<double>();
    };
    EXPECT_NEAR(area("slab.omesh --scale 1 --agent-radius 1m"), 800 * 400, 15'000);
    EXPECT_NEAR(area("metres.omesh --scale 200 --agent-radius 1m --cell-size 10cm"), 1600 * 800, 60'000);
    EXPECT_THAT(nav("info slab.omesh --scale 1 --generate").out, HasSubstr("cm²"));
}

TEST_F(OwnUnits, AnAreaTakesAUnitToo) {
    write("two.tscn", godot_scene({godot_floor(0, 0, 12, 4), godot_floor(20, 0, 22, 1)}));
    EXPECT_THAT(nav("fix two.tscn --dry-run --min-area 2.1m2").out, HasSubstr("drop-island"));
    EXPECT_THAT(nav("fix two.tscn --dry-run --min-area 1.9m²").out, Not(HasSubstr("[drop-island]")));
}

TEST_F(OwnUnits, ASlipOrAUnitThatTheFileCannotHaveIsRefused) {
    for (const std::string option : {"radius", "agent-radius", "agent-height", "max-step"}) {
        const Ran ran = nav(fmt::format("hall.tscn --{} 1.5", option));
        EXPECT_EQ(ran.exit_code, 2) << option;
        EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("1.5m"), HasSubstr("1.5cm")));
    }
    EXPECT_THAT(nav("hall.tscn --agent-height 0.9").err, HasSubstr("0.9m"));
    for (const std::string fine : {"--radius 0", "--radius 5", "--radius 0.6cm", "--gap 0.5"}) {
        EXPECT_EQ(nav("hall.tscn " + fine).exit_code, 0) << fine;
    }
    EXPECT_EQ(nav("diff hall.tscn hall.tscn --radius 0.6").exit_code, 2);
    EXPECT_EQ(nav("hall.tscn --radius 16px").exit_code, 2);
    EXPECT_EQ(nav("door.tres --radius 40cm").exit_code, 2);
    EXPECT_EQ(nav("door.tres --max-step 40cm").exit_code, 0);
    for (const std::string wrong : {"m", "4ft", "-1m", "1mm", "1m2", "1e99m"}) {
        EXPECT_EQ(nav("hall.tscn --radius=" + wrong).exit_code, 2) << wrong;
    }
}

TEST_F(OwnUnits, TheVersionOfAConfigurationSaysHowItCounts) {
    const std::string own = "[[route]]\nstart = [2, 1, 3]\ngoal = [10, 3]\nradius = \"0.5m\"\nmax-length = \"8.1m\"\n";
    write("navcheck.toml", "version = 2\n" + own);
    for (const std::string printing : {"", "--units mesh", "--units blender"}) {
        EXPECT_EQ(answer("hall.tscn " + printing).at("length"), 800) << printing;
    }
    write("navcheck.toml", "version = 2\n" + replaced(own, "8.1m", "7.9m"));
    EXPECT_EQ(nav("hall.tscn").exit_code, 1);
    write("navcheck.toml", "version = 2\n" + replaced(own, "\"0.5m\"", "0.5"));
    EXPECT_THAT(nav("hall.tscn").out, HasSubstr("navcheck.toml:2: radius 0.5 is surely a slip"));
    write("navcheck.toml", own);
    EXPECT_THAT(nav("hall.tscn").out, HasSubstr("`version = 2`"));

    const std::string stored = "radius = 0.5\n[[route]]\nstart = [200, -300, 100]\ngoal = [1000, -300]\n";
    for (const std::string top : {"", "units = \"source\"\n", "version = 1\n"}) {
        write("navcheck.toml", top + stored);
        EXPECT_EQ(answer("hall.tscn").at("length"), 800) << top;
        EXPECT_EQ(answer("hall.tscn").at("radius"), 0.5) << top;
    }
    write("navcheck.toml", stored);
    EXPECT_THAT(nav("hall.tscn").out, HasSubstr("its radius of 0.5 is in mesh units, which is 0.005 m"));
    for (const std::string wrong :
         {"version = 3\n", "version = \"2\"\n", "[[override]]\npaths = [\"*\"]\nversion = 2\n"}) {
        write("navcheck.toml", wrong);
        EXPECT_THAT(nav("hall.tscn").err, HasSubstr("version")) << wrong;
    }
}

TEST_F(OwnUnits, AnInheritedRouteCountsAsItsOwnFileDoes) {
    write("sub/door.tres", read("door.tres"));
    const auto status_under = [&](const std::string& above, const std::string& nearest) {
        write("navcheck.toml", above);
        write("sub/navcheck.toml", nearest);
        return answer("sub/door.tres").at("status");
    };
    EXPECT_EQ(status_under("version = 2\nradius = 6\n[[route]]\nstart = [50, 100]\ngoal = [350, 100]\n", ""),
              "too-narrow");
    EXPECT_EQ(status_under("radius = 6\n[[route]]\nstart = [5000, -10000]\ngoal = [35000, -10000]\n", "version = 2\n"),
              "open");
}

TEST_F(OwnUnits, PlacesThatLandByBothReadingsNeedAVersion) {
    write("level.tscn", godot_scene({godot_floor(-1, -1, 12, 4)}));
    const std::string route = "[[route]]\nstart = [2, 0, 2]\ngoal = [10, 0, 2]\n";
    write("navcheck.toml", route);
    for (const std::string command :
         {"level.tscn", "route level.tscn", "diff level.tscn level.tscn", "convert level.tscn -o out.xml"}) {
        const Ran ran = nav(command);
        EXPECT_EQ(ran.exit_code, 2) << command;
        EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("version = 1"), HasSubstr("version = 2")));
    }
    write("navcheck.toml", "version = 1\n" + route);
    EXPECT_EQ(answer("level.tscn").at("length"), 8);
    // One place that can only be in mesh units settles it for the file, and the origin is the same either way.
    write("navcheck.toml", route + "[[route]]\nstart = [0, 0]\ngoal = [1000, -200]\n");
    EXPECT_EQ(nav("level.tscn").exit_code, 0);
    write("navcheck.toml", "[[route]]\nstart = [0, 0]\ngoal = \"R0\"\n");
    EXPECT_EQ(nav("level.tscn").exit_code, 0);
}

TEST_F(OwnUnits, TheLibraryCountsInMeshUnitsUntilItIsToldOtherwise) {
    RunSettings settings{.task = Task::route};
    for (const auto& [name, value] :
         {std::pair{"units", "source"}, {"start", "5000,-10000"}, {"goal", "35000,-10000"}, {"radius", "6"}}) {
        EXPECT_FALSE(set_option(settings, name, value));
    }
    const Outcome outcome = run_bytes(read("door.tres"), settings);
    EXPECT_EQ(outcome.routes.at(0).length, 30000);
    EXPECT_EQ(outcome.routes.at(0).radius, 6);
    EXPECT_THAT(*write_report("text", std::array{outcome}), HasSubstr("300 px long"));
    settings.given_units = Units::source;
    settings.start = RoutePlace{.x = 50, .y = 100};
    settings.goals = {{.x = 350, .y = 100}};
    EXPECT_EQ(run_bytes(read("door.tres"), settings).routes.at(0).status, RouteStatus::too_narrow);
}

TEST_F(OwnUnits, NoReportOnAnEnginesFileSpeaksOfFaces) {
    write("faulty.tscn", godot_scene({godot_floor(0, 0, 12, 4), godot_floor(3, 1, 5, 2), godot_floor(20, 0, 60, 0.02),
                                      godot_floor(12.01, 1, 14, 2), godot_floor(14, 20, 12, 22)}));
    for (const std::string command :
         {"check", "fix --dry-run --join --drop-islands", "fix --dry-run --join --drop-islands --to xml",
          "convert -o out.navmesh --drop-links", "view -o out.svg"}) {
        const Ran ran =
            nav(command + " faulty.tscn --enable all --max-slope 0 --min-edge 5 --radius 70 --max-findings 0");
        EXPECT_THAT(ran.out, HasSubstr("polygon")) << command << ran.err;
        EXPECT_FALSE(std::regex_search(ran.out, std::regex{" faces?[ .,]| vertex [0-9]"})) << command << ran.out;
    }
    EXPECT_THAT(read("out.svg"), testing::AllOf(HasSubstr("5 polygons"), HasSubstr("60 m wide")));
    EXPECT_THAT(nav("faulty.tscn").out, HasSubstr("NavigationLink"));
}

TEST_F(OwnUnits, AnyNodeOfASceneIsAPlace) {
    const auto node = [](const std::string& name, const std::string& parent, int x,
                         const std::string& more = "type=\"CharacterBody3D\"") {
        return fmt::format("[node name=\"{}\" parent=\"{}\" {}]\nposition = Vector3({}, 0, 1)\n\n", name, parent, more,
                           x);
    };
    write("bat.tscn",
          "[gd_scene format=3]\n[node name=\"Bat\" type=\"Node3D\" groups=[&\"flying\"]]\n" + node("Wing", ".", 1));
    write("level.tscn", godot_scene({godot_floor(0, 0, 12, 4)},
                                    node("Player", ".", 1) + "[node name=\"Enemies\" type=\"Node\" parent=\".\"]\n" +
                                        node("Rat", "Enemies", 4, "type=\"Node3D\" groups=[\"enemies\"]") +
                                        node("Bat", "Enemies", 6, "instance=ExtResource(\"1\") groups=[\"enemies\"]") +
                                        node("Rat", "Player", 8),
                                    "[ext_resource type=\"PackedScene\" path=\"res://bat.tscn\" id=\"1\"]\n"));
    const auto goals = [&](const std::string& place) {
        Names found;
        const Ran ran = nav("route level.tscn --start Player --format json --goal " + place);
        EXPECT_EQ(ran.exit_code, 0) << ran.out;
        const nlohmann::json routes = ran.json().at("routes");
        std::ranges::transform(routes, std::back_inserter(found), [](const nlohmann::json& route) {
            return fmt::format("{} {}", route.value("goal_name", ""), route.at("source_goal").at(0).get<double>());
        });
        return found;
    };
    EXPECT_THAT(goals("Rat"), ElementsAre("Rat 9", "Rat 4"));
    EXPECT_THAT(goals("Enemies/Rat"), ElementsAre("Enemies/Rat 4"));
    EXPECT_THAT(goals("$Enemies/Bat/Wing"), ElementsAre("Enemies/Bat/Wing 7"));
    EXPECT_THAT(goals("Enemies/*"), ElementsAre("Enemies/Bat 6", "Enemies/Rat 4"));
    EXPECT_THAT(goals("Enemies/**/W*"), ElementsAre("Enemies/Bat/Wing 7"));
    EXPECT_THAT(goals("group:enemies"), ElementsAre("Enemies/Bat 6", "Enemies/Rat 4"));
    EXPECT_THAT(goals("group:flying"), ElementsAre("Enemies/Bat 6"));
    EXPECT_THAT(nav("route level.tscn --start Player --goal group:enemy").out,
                HasSubstr("the nearest groups are \"enemies\""));
    EXPECT_THAT(nav("route level.tscn --start Player --goal Enemies/Cat").out, HasSubstr("\"Enemies/Bat\""));

    EXPECT_EQ(nav("convert level.tscn -o level.xml --start Player --goal Enemies/*").exit_code, 0);
    EXPECT_EQ(nav("route level.xml --start Player --goal Enemies/Bat").exit_code, 0);
    write("binary.scn", fixture("godot/groups.scn"));
    EXPECT_EQ(answer("binary.scn --start 1,2,1 --goal group:enemies").at("goal_name"), "Room0/Guard");
}

TEST_F(OwnUnits, AGltfThatOnlyTheImportMendedNamesTheWebsEngine) {
    const auto write_gltf = [&](const std::string& node) {
        write("square.xml", square());
        EXPECT_EQ(nav("convert square.xml -o floor.gltf").exit_code, 0);
        nlohmann::json file = nlohmann::json::parse(read("floor.gltf"));
        file.at("nodes").at(0).update(nlohmann::json::parse(node));
        write("floor.gltf", file.dump());
    };
    write_gltf("{}");
    EXPECT_THAT(nav("floor.gltf").out, Not(HasSubstr("--engine web")));
    write_gltf(R"({"scale": [10, 1, 10]})");
    EXPECT_THAT(nav("floor.gltf").out, HasSubstr("--engine web"));
    EXPECT_THAT(nav("floor.gltf --engine pathengine").out, Not(HasSubstr("--engine web")));
    EXPECT_EQ(nav("floor.gltf --engine web").exit_code, 1);
}

TEST_F(OwnUnits, NoNameBecomesACommandOfACiRunner) {
    NAVCHECK_NEEDS_UNIX_FILES();
    const std::string name = "##[error]a ###vso[task.complete]b ##teamcity[c]";
    write("::error::##[group].tscn",
          replaced(godot_scene({godot_floor(0, 0, 12, 4), godot_floor(20, 0, 22, 1)}), "R1", name));
    for (const std::string_view format : report_formats()) {
        const Ran ran = nav(fmt::format("::error::##[group].tscn --start 1,1 --goal '{}' --format {}", name, format));
        EXPECT_THAT(ran.out, HasSubstr("task.complete")) << format;
        EXPECT_FALSE(std::regex_search('\n' + ran.out, std::regex{"##[a-z]*\\[|\n::error::"})) << ran.out;
    }
    EXPECT_EQ(nav("::error::##[group].tscn --format json").file().at("findings").at(0).at("region"), name);
    EXPECT_THAT(nav("'--##[error]'").err, Not(HasSubstr("##[")));
}

} // namespace navcheck::test
