#include "api/verbs.hpp"
#include "engine_files.hpp"

#include <fmt/format.h>

namespace navcheck::test {
namespace {

const std::string godot_square = "vertices = PackedVector3Array(0, 0, 0, 4, 0, 0, 4, 0, 4, 0, 0, 4)\n"
                                 "polygons = [PackedInt32Array(0, 1, 2, 3)]\n";
const std::string square_resource = "[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\n" + godot_square;

std::string moved_to(double x, double y = 0, double z = 0) {
    return fmt::format("transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {}, {}, {})\n", x, y, z);
}

std::string region(const std::string& name, const std::string& more = "", const std::string& parent = ".") {
    return fmt::format("[node name=\"{}\" type=\"NavigationRegion3D\" parent=\"{}\"]\n"
                       "navigation_mesh = SubResource(\"m\")\n{}",
                       name, parent, more);
}

std::string scene_with(const std::string& nodes, const std::string& resources = "") {
    return "[gd_scene format=3]\n" + resources + "[sub_resource type=\"NavigationMesh\" id=\"m\"]\n" + godot_square +
           "[node name=\"Root\" type=\"Node3D\"]\n" + nodes;
}

std::string external(const std::string& path) {
    return "[ext_resource type=\"PackedScene\" path=\"" + path + "\" id=\"e\"]\n";
}

std::string instance(const std::string& name, const std::string& more = "") {
    return "[node name=\"" + name + "\" parent=\".\" instance=ExtResource(\"e\")]\n" + more;
}

} // namespace

class GodotFiles : public Workspace {
protected:
    [[nodiscard]] nlohmann::json info(const std::string& arguments) const {
        return nav("info --format json " + arguments).json();
    }
    [[nodiscard]] std::vector<double> corner(const std::string& arguments) const {
        return info(arguments)["bounds"]["min"];
    }
};

TEST(Godot, EveryFormThatGodotSavesGivesTheSameGround) {
    const Document text = *read_mesh(Source::from_string(fixture("godot/level.tscn")));
    EXPECT_EQ(measure(*text.polygons).polygon_count, 4);
    EXPECT_EQ(measure(text).island_count, 1);
    // The second region is turned by a quarter, and the root is 2 up.
    EXPECT_EQ(measure(text).area, 320000);
    EXPECT_EQ(measure(text).bounds->max, (Point{800, 0, 200}));
    for (const char* name : {"godot/level.scn", "godot/level-packed.scn"}) {
        EXPECT_TRUE(read_mesh(Source::from_string(fixture(name)))->mesh == text.mesh) << name;
    }
    for (const char* name : {"godot/floor.res", "godot/floor-packed.res"}) {
        EXPECT_EQ(measure(*read_mesh(Source::from_string(fixture(name)))).area, 160000) << name;
    }
}

TEST(Godot, RegionsMeetByKeyAcrossTheMarginOrByALink) {
    const auto islands = [](const std::string& second) {
        const Outcome outcome = run_bytes(scene_with(region("A") + second));
        EXPECT_EQ(measure(*outcome.document()).island_count, measure(*outcome.document()->polygons).island_count);
        return 1 + outcome.report.count("island");
    };
    EXPECT_EQ(islands(region("B", moved_to(4))), 1);
    EXPECT_EQ(islands(region("B", moved_to(4.24))), 1);
    EXPECT_EQ(islands(region("B", moved_to(4.26))), 2);
    EXPECT_EQ(islands(region("B", moved_to(4.1, 0, 2))), 1);
    EXPECT_EQ(islands(region("B", moved_to(4.1) + "use_edge_connections = false\n")), 2);
    const auto link = [](double end) {
        return region("B", moved_to(10)) +
               fmt::format("[node name=\"L\" type=\"NavigationLink3D\" parent=\".\"]\n{}"
                           "start_position = Vector3(0, 0, 2)\nend_position = Vector3({}, 0, 2)\n",
                           moved_to(3), end);
    };
    EXPECT_EQ(islands(link(6.1)), 1);
    EXPECT_EQ(islands(link(6)), 2);
    EXPECT_EQ(run_bytes(scene_with(region("A") + link(6))).report.count("link-unattached"), 1);
    EXPECT_EQ(measure(*run_bytes(scene_with(region("A") + region("B", moved_to(4.2)))).document()).area, 328000);
}

TEST(Godot, AnErrorNamesItsNodePolygonLineAndPlace) {
    const Outcome outcome = run_bytes(
        scene_with(region("A") + region("Off", moved_to(4) + "enabled = false\n") + region("C", moved_to(4))));
    ASSERT_EQ(outcome.report.count("edge-merge"), 1);
    const Finding& finding = outcome.report.findings.at(0);
    EXPECT_EQ(finding.place.region, "C");
    EXPECT_EQ(finding.place.polygon, 0);
    EXPECT_EQ(finding.place.line, 4);
    EXPECT_THAT(finding.message, testing::AllOf(HasSubstr("\"A\""), HasSubstr("\"Off\"")));
    EXPECT_THAT(finding.detail, HasSubstr("(4, 0, 4)"));
}

TEST(Godot, TwoDimensionsHaveYDownAndTheirOwnTransforms) {
    const std::string scene = R"([gd_scene format=3]
[sub_resource type="NavigationPolygon" id="m"]
vertices = PackedVector2Array(0, 0, 4, 0, 4, 2, 0, 2)
polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])
[node name="Root" type="Node2D"]
position = Vector2(10, 20)
metadata/text = "a
[node name=\"no\"]" ; neither is this: [
[node name="A" type="NavigationRegion2D" parent="."]
rotation = 1.5707964
scale = Vector2(2, 1)
navigation_polygon = SubResource("m")
)";
    const Outcome outcome = run_bytes(scene);
    EXPECT_EQ(faults_of(outcome), Counts{});
    EXPECT_EQ(measure(*outcome.document()).bounds->min, (Point{800, -2800, 0}));
    EXPECT_EQ(measure(*outcome.document()).bounds->max, (Point{1000, -2000, 0}));
    EXPECT_THAT(write_godot(*outcome.document())->bytes, HasSubstr("PackedVector2Array(0, 0, 4, 0, 4, 2, 0, 2)"));
}

TEST(Godot, DamageIsRefusedWithItsCause) {
    std::string nested = "[node name=\"N\" type=\"Node\" parent=\".\"]\nx = " + std::string(100'000, '[');
    const std::string packed = fixture("godot/floor-packed.res");
    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {scene_with(nested), "nested deeper"},
             {scene_with(""), "no region"},
             {scene_with(region("A", "name = \"open")), "does not end"},
             {scene_with(replaced(region("A"), "\"m\"", "\"x\"")), "not declared"},
             {replaced(square_resource, "format=3", "format=1"), "format 1"},
             {replaced(square_resource, "0, 0, 4)", "0, 0)"), "3 numbers"},
             {replaced(square_resource, "NavigationMesh", "TileSet"), "scenes that lay it"},
             {std::string{packed}.replace(12, 4, "\xff\xff\xff\x7f"), "would unpack"},
             {std::string{packed}.replace(4, 1, 1, '\0'), "FastLZ"}}) {
        const Outcome outcome = run_bytes(file);
        EXPECT_EQ(outcome.report.status, Status::unreadable) << cause;
        EXPECT_THAT(first_message(outcome), HasSubstr(cause));
    }
    EXPECT_EQ(faults_of(run_bytes(replaced(square_resource, "2, 3)", "2, 4)"))).count("polygon-index"), 1);
    EXPECT_EQ(faults_of(run_bytes(replaced(square_resource, godot_square, ""))), (Counts{{"empty-mesh", 1}}));
}

TEST_F(GodotFiles, InstancesAreReplacedOverriddenAndInherited) {
    write("game/project.godot", "");
    write("game/parts/room.tscn", scene_with(moved_to(1000) + region("Floor", moved_to(0, 1))));
    write("game/level.tscn",
          scene_with(moved_to(0, 10) + instance("Kept") + instance("Moved", moved_to(20)) + instance("Changed") +
                         "[node name=\"Floor\" parent=\"Changed\"]\n" + moved_to(0, 0, 50) +
                         "[node name=\"Plain\" type=\"Node\" parent=\".\"]\n" + region("Free", moved_to(7), "Plain") +
                         region("Top", moved_to(30) + "top_level = true\n"),
                     external("res://parts/room.tscn")));
    write("game/derived.tscn", "[gd_scene format=3]\n" + external("level.tscn") +
                                   "[node name=\"Root\" instance=ExtResource(\"e\")]\n" + moved_to(0, 20));
    EXPECT_THAT(corner("game/level.tscn --object Kept"), ElementsAre(100000, -400, 1100));
    EXPECT_THAT(corner("game/level.tscn --object Moved/Floor"), ElementsAre(2000, -400, 1100));
    EXPECT_THAT(corner("game/level.tscn --object Changed"), ElementsAre(100000, -5400, 1000));
    EXPECT_THAT(corner("game/level.tscn --object Free"), ElementsAre(700, -400, 0));
    EXPECT_THAT(corner("game/level.tscn --object Top"), ElementsAre(3000, -400, 0));
    EXPECT_THAT(corner("game/derived.tscn --object Moved"), ElementsAre(2000, -400, 2100));
    EXPECT_EQ(info("game/derived.tscn")["polygons"], 5);
    EXPECT_THAT(nav("game/level.tscn --object Kpt").out, HasSubstr("are \"Kept\""));
}

TEST_F(GodotFiles, NothingIsReadFromOutsideAndWhatIsUnseenIsSaid) {
    NAVCHECK_NEEDS_UNIX_FILES();
    write("outside.tscn", scene_with(region("Floor", moved_to(50))));
    write("game/project.godot", "");
    std::filesystem::create_symlink("../outside.tscn", folder / "game/link.tscn");
    for (const std::string& path : Names{"res://../outside.tscn", "../outside.tscn", "link.tscn", "res://gone.tscn",
                                         (folder / "outside.tscn").string()}) {
        write("game/level.tscn", scene_with(region("A") + instance("B"), external(path)));
        EXPECT_EQ(info("game/level.tscn")["polygons"], 1) << path;
        EXPECT_THAT(nav("game/level.tscn").out, HasSubstr("did not look inside")) << path;
    }
}

TEST_F(GodotFiles, CyclesAndFloodsOfInstancesAreRefused) {
    write("a.tscn", scene_with(region("A") + instance("B"), external("b.tscn")));
    write("b.tscn", scene_with(instance("A"), external("a.tscn")));
    EXPECT_THAT(nav("a.tscn").out, HasSubstr("inside itself"));
    write("0.tscn", scene_with(region("A")));
    for (int depth = 1; depth <= 40; ++depth) {
        write(fmt::format("{}.tscn", depth),
              scene_with(instance("A") + instance("B"), external(fmt::format("{}.tscn", depth - 1))));
    }
    EXPECT_EQ(info("3.tscn")["polygons"], 8);
    EXPECT_THAT(nav("40.tscn").out, HasSubstr("past the limit"));
}

TEST_F(GodotFiles, TheProjectGivesTheVersionAndTheMapsSettings) {
    write("game/levels/gap.tscn", scene_with(region("A") + region("B", moved_to(4.4))));
    EXPECT_EQ(info("game/levels/gap.tscn")["islands"], 2);
    write("game/project.godot", "[application]\nconfig/features=PackedStringArray(\"4.3\", \"Mobile\")\n"
                                "[navigation]\n3d/default_edge_connection_margin=0.5\n");
    EXPECT_EQ(info("game/levels/gap.tscn")["islands"], 1);
    EXPECT_EQ(info("game/levels/gap.tscn")["engine"], "godot-4.4");
    EXPECT_EQ(info("game/levels/gap.tscn --engine godot-4.6")["engine"], "godot-4.6");
    write("game/fine.tres", square_resource + "cell_size = 0.1\n");
    write("fine.tres", read("game/fine.tres"));
    EXPECT_EQ(nav("game/fine.tres --format json").file()["counts"]["cell-size"], 1);
    EXPECT_EQ(nav("fine.tres --format json").file()["findings"].size(), 0);
}

TEST_F(GodotFiles, FixKeepsTheBakeSettingsAndTheRegionsOwnSpace) {
    write("level.tscn",
          replaced(scene_with(region("A", "transform = Transform3D(0, 0, 2, 0, 2, 0, -2, 0, 0, 9, 1, 5)\n")), "2, 3)]",
                   "2, 3), PackedInt32Array(0, 1, 2, 3), PackedInt32Array(1, 2, 3, 0)]\n"
                   "agent_radius = 0.75\ngeometry_source_group_name = &\"floor\""));
    EXPECT_EQ(nav("level.tscn").exit_code, 1);
    EXPECT_EQ(nav("fix level.tscn --object A -o a.tres").exit_code, 0);
    EXPECT_THAT(read("a.tres"), testing::AllOf(HasSubstr("(0, 0, 0, 4, 0, 0, 4, 0, 4, 0, 0, 4)"),
                                               HasSubstr("agent_radius = 0.75\n"), HasSubstr("&\"floor\"")));
    EXPECT_EQ(nav("a.tres --format json").file()["findings"].size(), 0);
}

TEST_F(GodotFiles, AnExportCanBeJudgedBeforeItIsImported) {
    write("sliver.obj", "v 0 0 0\nv 4.1 0 0.1\nv 0 0 4\nv 4.2 0 0.2\nv 8 0 4\nf 1 3 2\nf 2 3 4\nf 4 3 5\n");
    EXPECT_EQ(nav("sliver.obj --engine godot").exit_code, 0);
    EXPECT_EQ(nav("sliver.obj --engine godot-4.4 --format json").file()["counts"]["edge-merge"], 2);
    EXPECT_EQ(nav("fix sliver.obj --engine godot-4.4 -o sliver.tres").exit_code, 0);
    EXPECT_EQ(nav("sliver.tres --engine godot-4.4").exit_code, 0);
    EXPECT_EQ(info("sliver.tres --engine godot-4.4")["islands"], 1);
}

TEST(Godot, PositionRotationAndScaleComposeAsATransformDoes) {
    const auto bounds = [](const std::string& placing) {
        const Bounds found = measure(*run_bytes(scene_with(region("A", placing))).document()).bounds.value();
        return std::vector{found.min.x, found.min.y, found.max.x, found.max.y, std::round(found.max.z)};
    };
    // A quarter turn about y takes x to -z, and z to x.
    EXPECT_THAT(bounds("position = Vector3(1, 2, 3)\nrotation_degrees = Vector3(0, 90, 0)\nscale = Vector3(2, 1, 1)\n"),
                ElementsAre(100, -300, 500, 500, 200));
    EXPECT_THAT(bounds("scale = Vector3(2, 1, 1)\nrotation = Vector3(0, 1.5707964, 0)\n"),
                ElementsAre(0, 0, 400, 800, 0));
    // The tilt about x comes before the turn about y: it lifts the far edge by 4 sin 30, and leaves 4 cos 30.
    EXPECT_THAT(bounds("rotation_degrees = Vector3(-30, 90, 0)\n"), ElementsAre(0, 0, 346, 400, 200));
    EXPECT_THAT(first_message(run_bytes(scene_with(region("A", "position = Vector2(1, 2)\n")))),
                HasSubstr("none of a 3D node"));
}

TEST_F(GodotFiles, AMeshInItsOwnFileIsReadOrItsFaultIsNamed) {
    write("project.godot", "");
    write("level.tscn", scene_with(replaced(region("A", moved_to(2)), "SubResource(\"m\")", "ExtResource(\"e\")"),
                                   replaced(external("res://floor.tres"), "PackedScene", "NavigationMesh")));
    EXPECT_THAT(nav("level.tscn").out, HasSubstr("cannot read the mesh of \"A\": res://floor.tres"));
    write("floor.tres", square_resource);
    EXPECT_THAT(corner("level.tscn"), ElementsAre(200, -400, 0));
    EXPECT_THAT(nav("level.tscn --skip-object A").out, HasSubstr("leave no region"));
    EXPECT_THAT(nav("floor.tres --object A").out, HasSubstr("do nothing here"));
    write("floor.tres", replaced(square_resource, "(0, 1, 2, 3)]", "(0, 1, 2, 3)"));
    EXPECT_THAT(nav("level.tscn").out, HasSubstr("floor.tres:"));
}

TEST(Godot, APolygonMayBeAPlainListOfNumbers) {
    const auto with = [](const std::string& polygons) {
        return run_bytes(replaced(square_resource, "[PackedInt32Array(0, 1, 2, 3)]", polygons));
    };
    EXPECT_EQ(measure(*with("[[0, 1, 2]]").document()).area, 80000);
    EXPECT_THAT(first_message(with("[[0, 1, \"2\"]]")), HasSubstr("not an array of the numbers"));
    EXPECT_THAT(first_message(with("7")), HasSubstr("polygons is not an array"));
}

TEST_F(GodotFiles, AUidIsFollowedBeforeItsPath) {
    const auto with_uid = [](const std::string& uid, std::string scene) {
        return scene.insert(18, " uid=\"uid://" + uid + "\"");
    };
    write("project.godot", "");
    write("old.tscn", with_uid("cother", scene_with(region("A"))));
    write(".godot/copy.tscn", with_uid("bmoved", scene_with(region("A"))));
    write("rooms/new.tscn", with_uid("bmoved", scene_with(region("A") + region("B", moved_to(4)))));
    for (const auto& [reference, polygons] :
         {std::pair{"res://old.tscn\" uid=\"uid://bmoved", 2}, std::pair{"res://gone.tscn\" uid=\"uid://bmoved", 2},
          std::pair{"uid://bmoved", 2}, std::pair{"res://old.tscn\" uid=\"uid://unknown", 1}}) {
        write("level.tscn", scene_with(instance("I"), external(reference)));
        EXPECT_EQ(info("level.tscn")["polygons"], polygons) << reference;
    }
}

TEST_F(GodotFiles, ADisabledRegionCrowdsEdgesOnlyAfter44) {
    write("level.tscn",
          scene_with(region("A") + region("B", moved_to(4)) + region("C", moved_to(4) + "enabled = false\n")));
    EXPECT_EQ(nav("level.tscn --engine godot-4.6").exit_code, 1);
    EXPECT_EQ(nav("level.tscn --engine godot-4.4").exit_code, 0);
}

TEST_F(GodotFiles, HugePolygonsAndCoveredHolesAreWarnedOf) {
    const auto counts = [](const std::string& vertices, const std::string& more = "") {
        return faults_of(
            run_bytes("[gd_resource type=\"NavigationPolygon\" format=3]\n[resource]\nvertices = PackedVector2Array(" +
                      vertices + ")\npolygons = [PackedInt32Array(0, 1, 2, 3)]\n" + more));
    };
    EXPECT_EQ(counts("-50000, -50000, 50000, -50000, 100, 0, 0, 0")["huge-polygon"], 1U);
    EXPECT_EQ(counts("-500, -500, 500, -500, 100, 0, 0, 0"), Counts{});
    const std::string outlines = "outlines = [PackedVector2Array(0, 0, 90, 0, 90, 90, 0, 90), PackedVector2Array(40, "
                                 "40, 60, 40, 60, 60, 40, 60)]\n";
    EXPECT_EQ(counts("0, 0, 90, 0, 90, 90, 0, 90", outlines), (Counts{{"outline-covered", 1}}));
    EXPECT_EQ(counts("0, 0, 90, 0, 90, 40, 0, 40", outlines), Counts{});
}

} // namespace navcheck::test
