// The agent's filter, the ends of its routes and the engine's limit, as the command has them.

#include "formats/engine_files.hpp"

#include <fmt/ranges.h>

namespace navcheck::test {
namespace {

std::string room(const std::string& name, double x, const std::string& more = "", const std::string& parent = ".") {
    return fmt::format("\n[node name=\"{}\" type=\"NavigationRegion3D\" parent=\"{}\"]\nposition = Vector3({}, 0, 0)\n"
                       "navigation_mesh = SubResource(\"m\")\n{}\n",
                       name, parent, x, more);
}

/// Its rooms are 5 m square.
std::string scene_of(const std::string& nodes) {
    return "[gd_scene format=3]\n\n[sub_resource type=\"NavigationMesh\" id=\"m\"]\n"
           "vertices = PackedVector3Array(0, 0, 0, 5, 0, 0, 5, 0, 5, 0, 0, 5)\n"
           "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(0, 2, 3)]\n\n[node name=\"Level\" "
           "type=\"Node3D\"]\n" +
           nodes;
}

std::string river(int layers) {
    return scene_of(room("West", 0) + room("River", 5, fmt::format("navigation_layers = {}", layers)) +
                    room("East", 10));
}

const std::string over_the_river = " --units mesh --start 100,-250,0 --goal 1400,-250,0";

} // namespace

class AgentCommand : public Workspace {
protected:
    AgentCommand() {
        write("project.godot",
              "[layer_names]\n\n2d_navigation/layer_3=\"Air\"\n3d_navigation/layer_3=\"Deep water\"\n");
        write("river.tscn", river(4));
    }

    [[nodiscard]] nlohmann::json answer(const std::string& arguments) const {
        return nav("route --format json " + arguments).json().at("routes").at(0);
    }
    [[nodiscard]] nlohmann::json counts(const std::string& arguments) const {
        return nav(arguments + " --format json").file().at("counts");
    }
};

TEST_F(AgentCommand, UsesLayerOneAndSaysWhatBarsIt) {
    const nlohmann::json shut = answer("river.tscn" + over_the_river);
    EXPECT_EQ(shut["status"], "blocked");
    EXPECT_EQ(shut["barred_by"], nlohmann::json::parse(R"json({"what": "ground on layer 3 (\"Deep water\")",
                                                              "position": [500, -250, 0], "source_position": [5, 0, 2.5],
                                                              "options": "--layers 1,3"})json"));
    for (const std::string layers : {"1,3", "'1,Deep water'", "all", "0x5", "1 --layers 3"}) {
        EXPECT_EQ(answer(fmt::format("river.tscn --layers {}{}", layers, over_the_river))["status"], "open") << layers;
    }
    EXPECT_EQ(answer("river.tscn --layers all --not-layers 3,9" + over_the_river)["barred_by"]["options"],
              "--not-layers 9");
    EXPECT_EQ(answer("river.tscn --start 1,2.5 --goal 7.5,2.5")["status"], "blocked");
    const Ran unknown = nav("river.tscn --layers Air");
    EXPECT_EQ(unknown.exit_code, 2);
    EXPECT_THAT(unknown.out, HasSubstr(R"(the names are "Deep water")"));
    for (const std::string wrong : {"0", "33", "0xg", "1,,2"}) {
        EXPECT_EQ(nav("river.tscn --layers " + wrong).exit_code, 2) << wrong;
    }
    write("plain.xml", square());
    EXPECT_THAT(nav("plain.xml --layers 2").out, HasSubstr("--layers does nothing here"));
}

TEST_F(AgentCommand, EachRequiredRouteMayHaveItsOwnFilter) {
    const std::string route = "[[route]]\nstart = [100, -250]\ngoal = [1400, -250]\n";
    write("navcheck.toml", route + "blocked = true\n" + route + "layers = 0x5\n" + route +
                               "layers = [1, 'Deep water']\n" + route + "layers = 5\nblocked = true\n");
    EXPECT_THAT(nav("river.tscn").out, HasSubstr("4 of 4 as required"));
}

TEST_F(AgentCommand, StepsAndSurfacesBarWhenTheyAreGiven) {
    GroundMesh mesh = square();
    mesh.set_attribute(FaceId{1}, FaceAttribute::surface_type, 6);
    mesh.set_corner_height(HalfEdgeId{0}, 35);
    write("a.xml", mesh);
    const auto place = [&](FaceId face) {
        const Point at = centre(mesh.triangle(face));
        return fmt::format("{},{},{}", at.x, at.y, at.z);
    };
    const std::string trip = "a.xml --reach 1 --start " + place(FaceId{0}) + " --goal " + place(FaceId{1});
    EXPECT_EQ(answer(trip)["status"], "open");
    EXPECT_EQ(answer(trip + " --max-step 20")["barred_by"]["options"], "--max-step 35");
    EXPECT_EQ(answer(trip + " --max-step 35")["status"], "open");
    EXPECT_EQ(answer(trip + " --not-surfaces 6,8")["barred_by"]["options"], "--not-surfaces 8");
}

TEST_F(AgentCommand, MeshesThatAreStackedForTwoAgentsAreNoIslandAndNoOverlap) {
    for (const double shift : {0.0, 0.7}) {
        const std::string stacked = scene_of(room("Large", shift, "navigation_layers = 2") + room("Small", 0));
        write("a.tscn", stacked);
        for (const std::string layers : {"1", "2"}) {
            EXPECT_EQ(counts("a.tscn --layers " + layers), nlohmann::json::object()) << shift;
            EXPECT_EQ(answer("a.tscn --start 1.5,1 --goal 4.5,4 --layers " + layers)["status"], "open");
        }
        EXPECT_EQ(nav("fix a.tscn --in-place --join --drop-islands").exit_code, 0);
        EXPECT_EQ(read("a.tscn"), stacked);
    }
    EXPECT_THAT(nav("river.tscn").out, HasSubstr("beside it is ground on layer 3"));
    EXPECT_EQ(counts("river.tscn --layers all"), nlohmann::json::object());
}

TEST_F(AgentCommand, GroundOnNoLayerIsAWarningOrIfItIsAllAnError) {
    write("some.tscn", river(0));
    EXPECT_EQ(counts("some.tscn")["no-layer"], 1);
    EXPECT_EQ(nav("some.tscn").exit_code, 0);
    EXPECT_EQ(counts("some.tscn --select errors"), nlohmann::json::object());
    EXPECT_EQ(answer("some.tscn --layers all" + over_the_river)["barred_by"]["options"], "");
    write("all.tscn", scene_of(room("A", 0, "navigation_layers = 0")));
    EXPECT_EQ(nav("all.tscn").exit_code, 1);
    EXPECT_EQ(nav("all.tscn --select errors --format json").file()["findings"][0]["severity"], "error");
    EXPECT_EQ(nav("view all.tscn -o all.html --radius 20 --start 1,1 --goal 2,2").exit_code, 0);
}

TEST_F(AgentCommand, AnOutputKeepsTheLayersOrIsRefused) {
    for (const std::string extension : {"navbin", "tscn"}) {
        EXPECT_EQ(nav("convert river.tscn -o b." + extension).exit_code, 0);
        EXPECT_EQ(answer(fmt::format("b.{}{}", extension, over_the_river))["status"], "blocked");
        EXPECT_EQ(answer(fmt::format("b.{} --layers 1,3{}", extension, over_the_river))["status"], "open");
    }
    for (const std::string extension : {"xml", "tok", "obj", "glb", "tres", "mesh", "navmesh"}) {
        for (const std::string verb : {"convert", "fix"}) {
            const std::string output = fmt::format("{}.{}", verb, extension);
            const std::string command = fmt::format("{} river.tscn -o {}", verb, output);
            const Ran refused = nav(command);
            EXPECT_EQ(refused.exit_code, 2) << command;
            EXPECT_THAT(refused.out, HasSubstr("--drop-layers"));
            EXPECT_FALSE(exists(output));
            EXPECT_EQ(nav(command + " --drop-layers").exit_code, 0);
            EXPECT_EQ(answer(output + over_the_river)["status"], "blocked");
            EXPECT_EQ(nav(fmt::format("{} --layers all{}", command, over_the_river)).exit_code, 0);
            EXPECT_EQ(
                nav(command + " --layers 3 --drop-layers --units mesh --start 600,-100 --goal 900,-400").exit_code, 0);
        }
    }
    EXPECT_EQ(nav("convert river.tscn -o flags.navmesh --layers 1").exit_code, 0);
    EXPECT_EQ(answer("flags.navmesh --layers 1" + over_the_river)["status"], "blocked");
    EXPECT_EQ(nav("fix river.tscn --object River -o river.tres").exit_code, 0);
}

TEST_F(AgentCommand, AViewportWithItsOwnWorldIsAMapOfItsOwn) {
    const std::string viewport = "\n[node name=\"Mini\" type=\"SubViewport\" parent=\".\"]\nown_world_3d = true\n";
    const std::string marker = "\n[node name=\"{}\" type=\"Marker3D\" parent=\"{}\"]\nposition = Vector3({}, 0, 2)\n";
    write("a.tscn",
          scene_of(viewport + room("A", 0, "", "Mini") + room("B", 5, "", "Mini") + room("C", 10, "", "Mini") +
                   room("A", 0) + room("C", 10) + fmt::format(fmt::runtime(marker), "In", "Mini", 1) +
                   fmt::format(fmt::runtime(marker), "Far", "Mini", 14) +
                   fmt::format(fmt::runtime(marker), "Out", ".", 2)));
    EXPECT_EQ(counts("a.tscn"), nlohmann::json::parse(R"({"island": 1})"));
    EXPECT_EQ(answer("a.tscn" + over_the_river)["status"], "blocked");
    EXPECT_EQ(answer("a.tscn --start In --goal Far")["status"], "open");
    EXPECT_EQ(answer("a.tscn --start In --goal Out")["barred_by"]["what"], "ground on another map");
    EXPECT_THAT(nav("convert a.tscn -o a.xml").out, HasSubstr("left behind which map"));
    EXPECT_EQ(nav("convert a.tscn -o a.navbin --fail-on left-behind").exit_code, 0);
    EXPECT_EQ(answer("a.navbin" + over_the_river)["status"], "blocked");
}

TEST_F(AgentCommand, GodotGivesUpAtItsLimit) {
    Names vertices;
    Names polygons;
    for (int step = 0; step <= 4097; ++step) {
        vertices.push_back(fmt::format("{0}, 0, 0, {0}, 0, 2", step));
        polygons.push_back(
            fmt::format("PackedInt32Array({}, {}, {}, {})", 2 * step, 2 * step + 2, 2 * step + 3, 2 * step + 1));
    }
    polygons.pop_back();
    write("road.tres", fmt::format("[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\n"
                                   "vertices = PackedVector3Array({})\npolygons = [{}]\n",
                                   fmt::join(vertices, ", "), fmt::join(polygons, ", ")));
    const std::string trip = "road.tres --units mesh --start 50,-100 --goal ";
    EXPECT_EQ(answer(trip + "409550,-100")["status"], "open");
    const Ran far = nav(trip + "409650,-100");
    EXPECT_EQ(far.exit_code, 1);
    EXPECT_THAT(far.out, testing::AllOf(HasSubstr("needs 4097 polygons"), HasSubstr("path_search_max_polygons")));
    for (const std::string option : {"--search-limit 4097", "--search-limit 0", "--engine godot-4.4"}) {
        EXPECT_EQ(answer(fmt::format("{}409650,-100 {}", trip, option))["status"], "open");
    }
    EXPECT_EQ(answer(trip + "1050,-100 --search-limit 10")["status"], "too-far");
}

TEST_F(AgentCommand, AnEndReachesAsFarSidewaysAsTheBakeKeptFromWalls) {
    const std::string trip = " --units mesh --start 100,-250,0 --goal ";
    const nlohmann::json moved = answer("river.tscn" + trip + "-74,-250,0");
    EXPECT_EQ(moved["status"], "open");
    EXPECT_EQ(moved["goal_moved"], 74);
    EXPECT_THAT(nav("river.tscn" + trip + "-74,-250,150").out,
                HasSubstr("the goal was moved 74 sideways and 150 down"));
    EXPECT_EQ(answer("river.tscn" + trip + "-76,-250,0")["status"], "off-mesh");
    ASSERT_EQ(nav("convert river.tscn --layers all -o a.obj").exit_code, 0);
    EXPECT_EQ(answer("a.obj" + trip + "-29,-250,0")["status"], "open");
    EXPECT_EQ(answer("a.obj" + trip + "-31,-250,0")["status"], "off-mesh");
    write("flat.tres",
          "[gd_resource type=\"NavigationPolygon\" format=3]\n[resource]\nagent_radius = 0\n"
          "vertices = PackedVector2Array(0, 0, 99, 0, 99, 99, 0, 99)\npolygons = [PackedInt32Array(0, 1, 2, 3)]\n");
    EXPECT_EQ(answer("flat.tres" + trip + "-990,-250")["status"], "open");
    EXPECT_EQ(answer("flat.tres" + trip + "-1010,-250")["status"], "off-mesh");
}

TEST_F(AgentCommand, ARouteListsItsLegs) {
    write("a.tscn", fixture("godot/harbour.tscn"));
    const nlohmann::json route = answer("a.tscn --start Quay --goal 11,0,1");
    EXPECT_EQ(route["links_used"], 1);
    EXPECT_EQ(route["legs"], nlohmann::json::parse(R"([
        {"kind": "walk", "from": [100, -100, 100], "to": [450, -100, 100], "length": 350,
         "source_from": [1, 1, 1], "source_to": [4.5, 1, 1]},
        {"kind": "link", "from": [450, -100, 100], "to": [750, -100, 0], "length": 300, "name": "Jump",
         "source_from": [4.5, 1, 1], "source_to": [7.5, 0, 1]},
        {"kind": "walk", "from": [750, -100, 0], "to": [1100, -100, 0], "length": 350,
         "source_from": [7.5, 0, 1], "source_to": [11, 0, 1]}])"));
}

TEST_F(AgentCommand, ADiffSeesALayerThatShutsAWay) {
    write("open.tscn", river(5));
    EXPECT_EQ(counts("diff open.tscn river.tscn")["route-lost"], 1);
    EXPECT_EQ(nav("diff open.tscn river.tscn --layers all").exit_code, 0);
    write("a.tscn", fixture("godot/harbour.tscn"));
    write("b.tscn", replaced(read("a.tscn"), "navigation_layers = 5", "navigation_layers = 4"));
    EXPECT_EQ(counts("diff a.tscn b.tscn"), nlohmann::json::parse(R"({"route-lost": 1, "link-lost": 1})"));
    EXPECT_EQ(counts("diff b.tscn a.tscn"), nlohmann::json::parse(R"({"route-gained": 1, "link-gained": 1})"));
}

TEST_F(AgentCommand, RoutesAreInheritedUpToARootWithTheirOwnAgent) {
    const std::string route = "[[route]]\nstart = [100, -250]\ngoal = [1400, -250]\n";
    write("game/levels/a.tscn", river(4));
    write("game/levels/navcheck.toml", "gap = 3\n");
    write("navcheck.toml", route);
    EXPECT_THAT(nav("game").out + nav("game/levels/a.tscn").out, HasSubstr("required by ../../navcheck.toml:1"));
    write("navcheck.toml", "layers = 'all'\n" + route);
    EXPECT_THAT(nav("game/levels/a.tscn").out, HasSubstr("1 of 1 as required"));
    write("navcheck.toml", route);
    write("game/navcheck.toml", "root = true\n");
    EXPECT_EQ(nav("game/levels/a.tscn").exit_code, 0);
    write("game/navcheck.toml", "");
    EXPECT_EQ(nav("game/levels/a.tscn").exit_code, 1);
    write("game/.git/HEAD", "");
    EXPECT_EQ(nav("game/levels/a.tscn").exit_code, 0);
}

TEST_F(AgentCommand, ARouteForNoFileIsAnErrorOfItsConfiguration) {
    write("levels/deep/dock.xml", square());
    const auto checked_with = [&](const std::string& paths) {
        write("navcheck.toml", "\n[[route]]\nstart = 'A'\ngoal = 'B'\npaths = " + paths);
        return nav("river.tscn");
    };
    for (const std::string paths : {"['dock.xml']", "['levels']", "['levels/**/d*.xml']", "['*.xml', '*.tok']"}) {
        EXPECT_EQ(checked_with(paths).exit_code, 0) << paths;
    }
    for (const std::string paths : {"['quay.xml']", "['dock.xml', 'quay.xml']"}) {
        const Ran ran = checked_with(paths);
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.err, HasSubstr("navcheck.toml:2: the route's path \"quay.xml\" matches no file"));
    }
    EXPECT_EQ(checked_with("['levels/*.tok']").exit_code, 2);
}

} // namespace navcheck::test
