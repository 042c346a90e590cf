// Godot 4.6.3 saved the scenes in tests/data/godot-cells and gave their answers, through scripts/test-godot-4.

#include "engine_files.hpp"

#include <fmt/ranges.h>

#include <cstdlib>
#include <sstream>

namespace navcheck::test {
namespace {

struct LaidCell {
    int x = 0;
    int y = 0;
    int tile = 0;
    int alternative = 0;
    int source = 0;
};

std::string layer_of(const std::vector<LaidCell>& cells, const std::string& name = "Ground") {
    std::vector<int> bytes{0, 0};
    for (const LaidCell& cell : cells) {
        for (const int number : {cell.x, cell.y, cell.source, cell.tile, 0, cell.alternative}) {
            bytes.insert(bytes.end(), {number & 0xff, number >> 8 & 0xff});
        }
    }
    return fmt::format("[node name=\"{}\" type=\"TileMapLayer\" parent=\".\"]\ntile_map_data = PackedByteArray({})\n"
                       "tile_set = ExtResource(\"t\")\n",
                       name, fmt::join(bytes, ", "));
}

std::string scene_of_layers(const std::string& layers) {
    return "[gd_scene format=3]\n[ext_resource type=\"TileSet\" path=\"res://tiles.tres\" id=\"t\"]\n"
           "[node name=\"Level\" type=\"Node2D\"]\n" +
           layers;
}

/// Tile 0 is whole, 1 crosses itself, and 2 is whole on navigation layer 2. Scene 1 of source 1 is a whole region.
const std::string tile_set_text = R"([gd_resource type="TileSet" format=3]
[ext_resource type="PackedScene" path="res://bridge.tscn" id="b"]
[sub_resource type="NavigationPolygon" id="whole"]
vertices = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])
[sub_resource type="NavigationPolygon" id="crossed"]
vertices = PackedVector2Array(-8, -8, 8, -8, -8, 8, 8, 8)
polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0/navigation_layer_0/polygon = SubResource("whole")
1:0/0/navigation_layer_0/polygon = SubResource("crossed")
2:0/0/navigation_layer_1/polygon = SubResource("whole")
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/1/scene = ExtResource("b")
[resource]
navigation_layer_0/layers = 1
navigation_layer_1/layers = 2
sources/0 = SubResource("atlas")
sources/1 = SubResource("scenes")
)";

} // namespace

class GodotCells : public Workspace {
protected:
    GodotCells() {
        write("project.godot", "");
        write("tiles.tres", tile_set_text);
        write("bridge.tscn",
              "[gd_scene format=3]\n[sub_resource type=\"NavigationPolygon\" id=\"p\"]\n"
              "vertices = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)\n"
              "polygons = [PackedInt32Array(0, 1, 2, 3)]\n"
              "[node name=\"Bridge\" type=\"NavigationRegion2D\"]\nnavigation_polygon = SubResource(\"p\")\n");
    }
    void lay(const std::vector<LaidCell>& cells, const std::string& more = "") const {
        write("level.tscn", scene_of_layers(layer_of(cells) + more));
    }
    /// From the first cell of the top row to the third.
    [[nodiscard]] bool is_open(const std::string& more = "", const std::string& name = "level.tscn") const {
        return nav("route " + name + " --start 8,8 --goal 40,8 " + more).exit_code == 0;
    }
};

TEST_F(GodotCells, TextAndBinaryHaveGodotsPolygonsAndRoutes) {
    const char* const given = std::getenv("NAVCHECK_TEST_CELLS"); // NOLINT(concurrency-mt-unsafe)
    const std::string saved = given != nullptr ? given : NAVCHECK_ROOT "/tests/data/godot-cells";
    std::istringstream lines{read_file(saved + "/answers.txt")};
    std::map<int, std::vector<RequiredRoute>> routes;
    std::map<int, std::vector<bool>> arrivals;
    std::map<int, std::size_t> polygons;
    Point from;
    Point to;
    bool arrives = false;
    for (int level = 0;
         lines >> level && lines >> polygons[level] >> from.x >> from.y >> from.z >> to.x >> to.y >> to.z >> arrives;) {
        routes[level].push_back({.start = {"", from.x * 100, from.y * 100, from.z * 100},
                                 .goal = {"", to.x * 100, to.y * 100, to.z * 100}});
        arrivals[level].push_back(arrives);
    }
    std::array<std::size_t, 2> answers{};
    for (const auto& [level, asked] : routes) {
        for (const char* const extension : {"tscn", "scn"}) {
            const std::string name = fmt::format("{}/{}.{}", saved, level, extension);
            const Outcome outcome = run_file(name, {.task = Task::route, .routes = asked});
            ASSERT_EQ(outcome.routes.size(), asked.size()) << name;
            EXPECT_EQ(outcome.document()->polygons->states.size(), polygons[level]) << name;
            for (std::size_t index = 0; index < asked.size(); ++index) {
                EXPECT_EQ(outcome.routes[index].status == RouteStatus::open, arrivals[level][index])
                    << name << ", trip " << index;
                ++answers.at(arrivals[level][index] ? 1 : 0);
            }
        }
    }
    EXPECT_GT(std::ranges::min(answers), 20U);
}

TEST_F(GodotCells, AFaultyTileIsNamedOnceAndPatchedInItsTileSet) {
    lay({{0, 0}, {1, 0, 1}, {2, 0}, {5, 5, 1}, {7, 5, 1, 0x1000}});
    const std::string scene = read("level.tscn");
    const std::string report = nav("level.tscn --select polygon-concave").out;
    EXPECT_THAT(report, testing::AllOf(HasSubstr("cell (1, 0) in \"Ground\""), HasSubstr("tile 1:0/0 of source 0"),
                                       HasSubstr("3 cells"), Not(HasSubstr("cell (5, 5)"))));
    EXPECT_THAT(nav("fix level.tscn -o copy.tscn").out, HasSubstr("tiles.tres"));
    EXPECT_FALSE(exists("copy.tscn"));
    EXPECT_EQ(nav("fix level.tscn --in-place").exit_code, 0);
    EXPECT_EQ(read("level.tscn"), scene);
    EXPECT_EQ(read("tiles.tres").size(), tile_set_text.size());
    EXPECT_EQ(nav("level.tscn --select polygon-concave --fail-on warning").exit_code, 0);
    EXPECT_TRUE(is_open());
}

TEST_F(GodotCells, CellsLaidTwiceAreErrorsThatNoTileCures) {
    lay({{0, 0}, {1, 0}}, layer_of({{0, 0}, {1, 0}}, "Again"));
    const nlohmann::json file = nav("level.tscn --format json").file();
    EXPECT_EQ(file["counts"]["edge-merge"], 2);
    EXPECT_EQ(file["findings"][0]["region"], "Again");
    EXPECT_EQ(file["findings"][0]["cell"], "0, 0");
    EXPECT_THAT(nav("fix level.tscn --in-place").out, testing::AllOf(HasSubstr("[tile-cells]"), HasSubstr("(0, 0)")));
    EXPECT_EQ(read("tiles.tres"), tile_set_text);
}

TEST_F(GodotCells, LayersScenesAndLaterRecordsDecideTheWay) {
    lay({{0, 0}, {1, 0, 2}, {2, 0}});
    EXPECT_FALSE(is_open());
    EXPECT_TRUE(is_open("--layers 1,2"));
    lay({{0, 0}, {1, 0, 0, 1, 1}, {2, 0}});
    EXPECT_TRUE(is_open());
    write("old.tscn", read("level.tscn"));
    lay({{0, 0}, {1, 0}, {2, 0}, {1, 0, 0, 0, 0xffff}});
    EXPECT_FALSE(is_open());
    EXPECT_THAT(nav("diff old.tscn level.tscn").out, HasSubstr("-lost]"));
    EXPECT_EQ(nav("convert old.tscn -o old.tres").exit_code, 0);
    EXPECT_TRUE(is_open("", "old.tres"));
    lay({{0, 0}, {1, 0}, {2, 0}}, "script = SubResource(\"s\")\n");
    EXPECT_THAT(nav("level.tscn").out, HasSubstr("may change the ground during play"));
    lay({{0, 0}, {1, 0}, {2, 0}}, "navigation_enabled = false\n");
    EXPECT_FALSE(is_open());
}

TEST_F(GodotCells, Godot3FlipsATileWithinItsRegion) {
    const auto with_flip = [](int flip) {
        return fmt::format(R"([gd_scene format=2]
[sub_resource type="NavigationPolygon" id=1]
vertices = PoolVector2Array( 0, 0, 12, 0, 12, 16, 0, 16 )
polygons = [ PoolIntArray( 0, 1, 2, 3 ) ]
[sub_resource type="ImageTexture" id=2]
[sub_resource type="TileSet" id=3]
0/texture = SubResource( 2 )
0/region = Rect2( 0, 0, 16, 16 )
0/navigation = SubResource( 1 )
[node name="Level" type="Navigation2D"]
[node name="Map" type="TileMap" parent="."]
tile_set = SubResource( 3 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( 0, {}, 0, 1, 0, 0 )
)",
                           flip);
    };
    write("apart.tscn", with_flip(0));
    write("joined.tscn", with_flip(1 << 29));
    EXPECT_EQ(nav("route apart.tscn --start 8,8 --goal 24,8").exit_code, 1);
    EXPECT_EQ(nav("route joined.tscn --start 8,8 --goal 24,8").exit_code, 0);
}

TEST_F(GodotCells, DamagedCellsAndMissingTileSetsAreNeverValid) {
    for (const auto& [data, cause] : {std::pair{"0, 0, 1", "ends inside a cell"}, std::pair{"1, 0", "later format"},
                                      std::pair{"\"!\"", "not an array of bytes"}}) {
        lay({}, fmt::format("tile_map_data = PackedByteArray({})\n", data));
        EXPECT_THAT(nav("level.tscn").out, testing::AllOf(HasSubstr("level.tscn:7:"), HasSubstr(cause)));
    }
    lay({{0, 0}});
    std::filesystem::remove(folder / "tiles.tres");
    const Ran ran = nav("level.tscn");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.out, HasSubstr("tiles.tres"));
}

} // namespace navcheck::test
