#include "formats/engine_files.hpp"

#include <fmt/format.h>

namespace navcheck::test {
namespace {

/// A square of two triangles, the second of which is listed the wrong way round.
const std::string reversed_mesh = "vertices = PackedVector3Array(0, 0, 0, 4.1, 0, 0, 4.1, 0, 4, 0, 0, 4)\n"
                                  "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(0, 3, 2)]\n";
/// Its middle triangle has two corners in one cell of Godot's grid.
const std::string sliver_mesh = "vertices = PackedVector3Array(0, 0, 0, 4.1, 0, 0.1, 0, 0, 4, 4.11, 0, 0.12, 8, 0, 4)\n"
                                "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(1, 3, 2), "
                                "PackedInt32Array(3, 4, 2)]\n";

std::string mended(const std::string& text) {
    return replaced(text, "(0, 3, 2)", "(0, 2, 3)");
}

std::string resource_with(const std::string& mesh) {
    return "[gd_resource type=\"NavigationMesh\" format=3 uid=\"uid://c7\"]\n\n; by hand\n[resource]\n" + mesh +
           "agent_radius = 0.35\nmetadata/note = \"polygons = []\"\n";
}

std::string region_at(const std::string& name, const std::string& parent, double x, const std::string& mesh) {
    return fmt::format("\n[node name=\"{}\" type=\"NavigationRegion3D\" parent=\"{}\"]\n"
                       "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {}, 0, 0)\nnavigation_mesh = {}\n",
                       name, parent, x, mesh);
}

std::string scene_holding(const std::string& mesh, const std::string& nodes) {
    return "[gd_scene load_steps=2 format=3 uid=\"uid://d8\"]\n\n[sub_resource type=\"NavigationMesh\" id=\"m\"]\n" +
           mesh + "cell_size = 0.25\n\n[node name=\"Level\" type=\"Node3D\"]\n" + nodes +
           "\n[node name=\"Sun\" type=\"DirectionalLight3D\" parent=\".\"]\nlight_energy = 1.50\n";
}

const std::string one_region = region_at("Floor", ".", 10, "SubResource(\"m\")");

std::string with_each(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

} // namespace

using PatchCommand = Workspace;

TEST_F(PatchCommand, ChangesOneListAndKeepsTheFilesSpelling) {
    const std::string plain = resource_with(reversed_mesh);
    const std::string old = "[gd_resource type=\"NavigationMesh\" format=2]\n\n[resource]\n"
                            "vertices = PoolVector3Array( 0, 0, 0, 4.1, 0, 0, 4.1, 0, 4, 0, 0, 4 )\n"
                            "polygons = [ PoolIntArray( 0, 1, 2 ), PoolIntArray( 0, 3, 2 ) ]\n";
    for (const std::string& text : {plain, with_each(plain, "\n", "\r\n"), "\xEF\xBB\xBF" + plain, old}) {
        write("a.tres", text);
        EXPECT_EQ(nav("fix a.tres -o b.tres").exit_code, 0);
        EXPECT_EQ(read("b.tres"), replaced(text, "0, 3, 2", "0, 2, 3"));
        EXPECT_EQ(read("a.tres"), text);
    }
}

TEST_F(PatchCommand, InPlaceTakesAFolderAndTouchesOnlyWhatIsFaulty) {
    write("game/project.godot", "");
    write("game/level.tscn", scene_holding(reversed_mesh, one_region));
    write("game/deep/sound.tres", mended(resource_with(reversed_mesh)));
    const auto long_ago = last_write_time(folder / "game/deep/sound.tres") - std::chrono::hours{1};
    last_write_time(folder / "game/deep/sound.tres", long_ago);
    EXPECT_EQ(nav("fix game --engine godot --in-place --dry-run").exit_code, 0);
    EXPECT_EQ(read("game/level.tscn"), scene_holding(reversed_mesh, one_region));
    EXPECT_EQ(nav("fix game --engine godot --in-place").exit_code, 0);
    EXPECT_EQ(read("game/level.tscn"), scene_holding(mended(reversed_mesh), one_region));
    EXPECT_TRUE(last_write_time(folder / "game/deep/sound.tres") == long_ago);
    EXPECT_THAT(list("game"), ElementsAre("deep", "level.tscn", "project.godot"));
}

TEST_F(PatchCommand, AMeshInAnotherFileIsNamedOrPatchedThere) {
    const std::string scene = "[gd_scene format=3]\n\n[ext_resource type=\"NavigationMesh\" path=\"res://nav/a.tres\" "
                              "id=\"1\"]\n\n[node name=\"Level\" type=\"Node3D\"]\n" +
                              region_at("Floor", ".", 3, "ExtResource(\"1\")");
    write("project.godot", "");
    write("level.tscn", scene);
    write("nav/a.tres", resource_with(reversed_mesh));
    const Ran copy = nav("fix level.tscn -o copy.tscn");
    EXPECT_EQ(copy.exit_code, 2);
    EXPECT_THAT(copy.out, HasSubstr("res://nav/a.tres"));
    EXPECT_FALSE(exists("copy.tscn"));
    EXPECT_EQ(nav("fix level.tscn --in-place").exit_code, 0);
    EXPECT_EQ(read("level.tscn"), scene);
    EXPECT_EQ(read("nav/a.tres"), mended(resource_with(reversed_mesh)));
}

TEST_F(PatchCommand, ASharedMeshComesOutRightForEveryRegion) {
    std::mt19937 random{1};
    int faulty = 0;
    for (int round = 0; round < 12; ++round) {
        // Each lies differently on the grid.
        std::string regions;
        for (int region = 0; region < 6; ++region) {
            regions += region_at(fmt::format("R{}", region), ".", 20 * region + pick(random, 0, 99) / 400.0,
                                 "SubResource(\"m\")");
        }
        write("a.tscn", scene_holding(sliver_mesh, regions));
        faulty += nav("a.tscn").exit_code;
        EXPECT_EQ(nav("fix a.tscn --in-place").exit_code, 0);
        EXPECT_EQ(polygon_faults_of(read("a.tscn")), Counts{});
        EXPECT_THAT(read("a.tscn"), HasSubstr(regions));
        EXPECT_EQ(measure(*run_bytes(read("a.tscn")).document()->polygons).island_count, 6U);
    }
    EXPECT_GT(faulty, 6);
}

TEST_F(PatchCommand, ABinaryFileStaysBinaryAndAsCompressedAsItWas) {
    for (const std::string name : {"floor.res", "floor-packed.res", "level.scn", "level-packed.scn"}) {
        const std::string bytes = fixture("godot/" + name);
        write(name, bytes);
        EXPECT_EQ(nav("fix " + name + " --in-place").exit_code, 0) << name;
        EXPECT_EQ(read(name), bytes);
    }
    for (const std::string name : {"faulty.res", "faulty-packed.res", "faulty.scn", "faulty-packed.scn"}) {
        const std::string bytes = fixture("godot/" + name);
        write(name, bytes);
        EXPECT_EQ(polygon_faults_of(bytes), (Counts{{"polygon-concave", 1}, {"polygon-winding", 1}}));
        EXPECT_EQ(nav("fix " + name + " --in-place").exit_code, 0) << name;
        EXPECT_EQ(read(name).substr(0, 4), bytes.substr(0, 4));
        const Outcome outcome = run_bytes(read(name));
        EXPECT_EQ(faults_of(outcome), Counts{});
        EXPECT_EQ(measure(*outcome.document()->polygons).polygon_count, 3U);
        EXPECT_NEAR(measure(*outcome.document()->polygons).area, 200'000, 1);
    }
}

TEST_F(PatchCommand, AnExactPathComesBeforeANameAndARegionIsWrittenInItsOwnSpace) {
    write("a.tscn",
          scene_holding(mended(reversed_mesh), one_region + "\n[node name=\"Cellar\" type=\"Node3D\" parent=\".\"]\n" +
                                                   region_at("Floor", "Cellar", 50, "SubResource(\"m\")")));
    for (const std::string object : {"Floor", "Cellar/Floor"}) {
        EXPECT_EQ(nav("fix a.tscn -o b.tres --object " + object).exit_code, 0);
        const Outcome outcome = run_bytes(read("b.tres"));
        EXPECT_EQ(measure(*outcome.document()->polygons).polygon_count, 2U);
        EXPECT_EQ(bounds_of(outcome.document()->mesh)->min.x, 0);
    }
}

TEST_F(PatchCommand, PolyanyaKeepsItsVersionAndGetsItsListsRight) {
    // The second polygon does not name the first as its neighbour.
    const std::string two = "mesh\n2\n4 2\n0 0 3 0 1 -1\n4.50 0 2 0 -1\n4.50 4 3 1 0 -1\n0 4 2 1 -1\n"
                            "3 0 1 2 1 -1 -1\n3 0 2 3 -1 X -1\n";
    const std::string three = "mesh\r\n3\r\n4 2\r\n0 0\r\n4.50 0\r\n4.50 4\r\n0 4\r\n"
                              "1 3 1 2 3 2 0 0\r\n1 3 1 3 4 0 X 0\r\n";
    for (const auto& [text, wrong, right] : {std::tuple{two, "-1", "0"}, {three, "0", "1"}}) {
        write("a.mesh", replaced(text, "X", wrong));
        EXPECT_EQ(nav("a.mesh").exit_code, 1);
        EXPECT_EQ(nav("fix a.mesh --in-place").exit_code, 0);
        EXPECT_EQ(read("a.mesh"), replaced(text, "X", right));
    }
}

TEST_F(PatchCommand, SaysWhichOptionsAPatchHasNoUseFor) {
    write("a.tres", resource_with(reversed_mesh));
    EXPECT_THAT(nav("fix a.tres -o b.tres --drop-markers --drop-sections").out,
                HasSubstr("--drop-markers, --drop-sections do nothing"));
}

} // namespace navcheck::test
