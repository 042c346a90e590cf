#include "query/walking.hpp"
#include "support/tool.hpp"

#include <fmt/format.h>

#include <random>

namespace navcheck::test {

class RouteCommand : public Workspace {
protected:
    RouteCommand() { write_rooms("rooms.xml", 90, 0); }

    void write_rooms(const std::string& name, double first_door, double second_door) const {
        BuiltLevel built{0};
        add_two_rooms(built, first_door, second_door);
        write(name, Walkable{built}.loaded.document()->mesh);
    }
    [[nodiscard]] nlohmann::json routes(const std::string& arguments) const {
        return nav("route --format json " + arguments).json().at("routes");
    }
    [[nodiscard]] nlohmann::json counts(const std::string& arguments) const {
        return nav(arguments + " --format json").file().at("counts");
    }
};

TEST_F(RouteCommand, GivesTheWayAndItsWidth) {
    const nlohmann::json open = routes("rooms.xml --start 100,500 --goal 920,500")[0];
    EXPECT_EQ(open["points"], nlohmann::json::parse("[[100, 500, 0], [500, 290, 0], [520, 290, 0], [920, 500, 0]]"));
    EXPECT_NEAR(open["length"].get<double>(), 20 + 2 * std::hypot(400, 210), 1e-3);
    EXPECT_EQ(open["width"], 90);
    EXPECT_EQ(nav("route rooms.xml --start 100,500 --goal 920,500 --radius 45").exit_code, 0);
    const Ran narrow = nav("route rooms.xml --start 100,500 --goal 100,900 --goal 920,500 --radius 46");
    EXPECT_EQ(narrow.exit_code, 1);
    EXPECT_THAT(narrow.out, testing::AllOf(HasSubstr("is open, 400 long\n"), HasSubstr("the widest way is 90 wide"),
                                           HasSubstr("1 of 2 open")));
    EXPECT_THAT(nav("route rooms.xml --goal 1,1").err, HasSubstr("--goal needs --start"));
    EXPECT_THAT(nav("route rooms.xml").err, HasSubstr("no route to answer"));
    EXPECT_THAT(nav("route rooms.xml --start 1,x --goal 1,1").err, HasSubstr("not a number"));
    EXPECT_EQ(nav("route none.xml --start 1,1 --goal 1,1").exit_code, 2);
}

TEST_F(RouteCommand, ABlockedRouteGivesItsGapAndNotTheFloorUnderALostStorey) {
    GroundMesh mesh;
    add_room(mesh, 0, 0, 1000, 1000);
    add_room(mesh, 0, 0, 400, 1000, 300);
    add_room(mesh, 430, 200, 1000, 400, 340);
    write("storeys.xml", mesh);
    EXPECT_EQ(routes("storeys.xml --start 100,100,300 --goal 900,300,340")[0]["gap"],
              nlohmann::json::parse(R"({"length": 30, "rise": 40, "from": [400, 300, 300], "to": [430, 300, 340]})"));
    EXPECT_EQ(routes("storeys.xml --start 100,100,300 --goal 900,900,340")[0]["status"], "off-mesh");
}

/// Rooms of 400 by 400 in a row along x, 50 apart, with a door in the middle of each wall. One of no width is none.
static std::string rooms_in_a_row(std::span<const double> doors, const auto& turned) {
    std::string obj;
    const auto add = [&](const std::vector<std::array<double, 2>>& corners) {
        std::string face = "f";
        for (std::ptrdiff_t back = std::ssize(corners); const auto& [x, y] : corners) {
            obj += fmt::format("v {} {} 0\n", turned(x, y).x, turned(x, y).y);
            face += fmt::format(" -{}", back--);
        }
        obj += face + "\n";
    };
    for (std::size_t room = 0; room <= doors.size(); ++room) {
        const double x = 450.0 * static_cast<double>(room);
        const double before = room > 0 && doors[room - 1] > 0 ? doors[room - 1] / 2 : 100;
        const double after = room < doors.size() && doors[room] > 0 ? doors[room] / 2 : 100;
        add({{x, -200},
             {x + 400, -200},
             {x + 400, -after},
             {x + 400, after},
             {x + 400, 200},
             {x, 200},
             {x, before},
             {x, -before}});
        if (room < doors.size() && doors[room] > 0) {
            add({{x + 400, -after}, {x + 450, -after}, {x + 450, after}, {x + 400, after}});
        }
    }
    return obj;
}

TEST_F(RouteCommand, ARouteThatFailsLeadsUpToTheFirstDoorOrGapThatStopsTheAgent) {
    std::mt19937 random{7};
    for (int round = 0; round < 40; ++round) {
        const double angle = round % 2 * 0.1 * static_cast<double>(random() % 63);
        const auto turned = [&](double x, double y) {
            return Point{x * std::cos(angle) - y * std::sin(angle), x * std::sin(angle) + y * std::cos(angle), 0};
        };
        std::vector<double> doors(5);
        std::ranges::generate(doors, [&] { return std::array{40.0, 60.0, 80.0, 120.0, 150.0, 190.0}[random() % 6]; });
        doors[random() % 5] = round % 4 < 2 ? 0 : 30;
        write("row.obj", rooms_in_a_row(doors, turned));
        const Point start = turned(100, 130);
        const Point goal = turned(2500, 0);
        const nlohmann::json route = routes(fmt::format(
            "row.obj --up z --scale 1 --radius 50 --start={},{} --goal={},{}", start.x, start.y, goal.x, goal.y))[0];
        SCOPED_TRACE(route.dump());
        const auto first = std::ranges::find_if(doors, [](double width) { return width < 100; });
        const double wall = 400 + 450 * static_cast<double>(first - doors.begin());
        const nlohmann::json& way = route.at("approach");
        const double x = way.back()[0];
        const double y = way.back()[1];
        EXPECT_EQ(way.front(), route["start"]);
        // It stands against that wall, or as far into the door as it fits.
        EXPECT_THAT(
            x * std::cos(angle) + y * std::sin(angle),
            testing::AllOf(testing::Gt(wall - 52), testing::Lt(wall + 3 - std::sqrt(50 * 50 - *first * *first / 4))));
        EXPECT_TRUE(*first == 0 || std::abs(y * std::cos(angle) - x * std::sin(angle)) < *first / 2 + 52);
    }
}

TEST_F(RouteCommand, ANarrowedDoorAndADeletedFloorFailEveryCommandThatWrites) {
    write("navcheck.toml", "select = ['errors']\n[[route]]\nstart = [100, 500]\ngoal = [920, 500, 0]\nradius = 40\n");
    EXPECT_EQ(nav("convert rooms.xml -o good.tok").exit_code, 0);
    write_rooms("narrow.xml", 30, 0);
    GroundMesh half;
    add_room(half, 0, 0, 500, 1000);
    write("gone.xml", half);
    for (const auto& [file, rule] :
         {std::pair<std::string, std::string>{"narrow.xml", "route-blocked"}, {"gone.xml", "off-mesh"}}) {
        EXPECT_EQ(counts(file), nlohmann::json({{rule, 1}}));
        for (const std::string command :
             {"check --write-baseline b.toml ", "check --baseline b.toml ", "convert -o out.tok ", "fix -o out.tok "}) {
            EXPECT_EQ(nav(command + file).exit_code, 1) << command;
        }
        EXPECT_FALSE(exists("out.tok"));
        for (const std::string format : {"text", "sarif", "junit", "github", "msvc"}) {
            EXPECT_THAT(nav(fmt::format("{} --format {}", file, format)).out,
                        testing::AllOf(HasSubstr(rule), HasSubstr("required by navcheck.toml:2")));
        }
    }
    EXPECT_EQ(nav("view narrow.xml -o v.svg").exit_code, 0);
    EXPECT_THAT(read("v.svg"), HasSubstr("is too narrow"));
    write("b.toml", "version = 1\naccepted = [{ file = 'gone.xml', rule = 'off-mesh' }]");
    EXPECT_THAT(nav("gone.xml --baseline b.toml").err, HasSubstr("cannot be accepted"));
}

TEST_F(RouteCommand, ARouteMayHaveALengthAndPathsOrBeForbidden) {
    write("navcheck.toml", "[[route]]\npaths = ['r*.xml']\nstart = [100, 250]\ngoal = [920, 250]\nmax-length = 900\n"
                           "[[route]]\nstart = '100,250'\ngoal = [920, 250]\nradius = 50\nblocked = true\n");
    EXPECT_THAT(counts("rooms.xml"), IsEmpty());
    EXPECT_THAT(nav("rooms.xml --format junit").out, HasSubstr("as required"));
    EXPECT_EQ(routes("rooms.xml").size(), 2U);
    EXPECT_EQ(routes("rooms.xml --start 1,1 --goal 2,2").size(), 1U);
    write_rooms("rooms.xml", 0, 120);
    write_rooms("other.xml", 0, 120);
    EXPECT_EQ(counts("rooms.xml"), nlohmann::json({{"route-too-long", 1}, {"route-open", 1}}));
    EXPECT_EQ(counts("other.xml"), nlohmann::json({{"route-open", 1}}));
}

TEST_F(RouteCommand, AWrongRouteInTheConfigurationIsNamedWithItsLine) {
    for (const auto& [text, problem] : std::map<std::string, std::string>{
             {"[[route]]\nstart = 'a'", ":1:1: a route needs a start and a goal"},
             {"[[route]]\nstart = 'a'\ngoal = 'b'\nmax_length = 1",
              ":4:1: \"max_length\" is not a key of a route; did you mean max-length?"},
             {"[[route]]\nstart = 'a'\ngoal = ['b', 'c']", ":3:8: goal: a place is one name"},
             {"[[route]]\nstart = 'a'\ngoal = 'b'\nradius = -1", "radius: \"-1\" is not a number"},
             {"[[route]]\nstart = 'a'\ngoal = 'b'\nblocked = true\nmax-length = 1", "cannot have a max-length"},
             {"[route]\nstart = 'a'", "write each route as [[route]]"},
             {"goal = 'a'", "write each route as a [[route]]"}}) {
        write("navcheck.toml", text);
        EXPECT_THAT(nav("rooms.xml").err, HasSubstr(problem));
    }
}

TEST_F(RouteCommand, PlacesAreNamedByNodesWhicheverObjectIsTaken) {
    write("level.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}], "nodes": [
        {"name": "Floor", "mesh": 0}, {"name": "Spawn", "translation": [1, 0.9, -1]},
        {"translation": [1, 0, 0], "scale": [2, 2, 2], "children": [3, 4, 5]}, {"name": "Obj_B", "translation": [0, 0, -2]},
        {"name": "Obj_A<b>", "translation": [1, 0, -0.5]}, {"name": "Obj_C", "translation": [0, 5, -1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAgQQAAAAAAAAAAAAAAAAAAAAAAACDB"}]})");
    const nlohmann::json found = routes("level.gltf --object Floor --start Spawn --goal Obj_*");
    ASSERT_EQ(found.size(), 3U);
    EXPECT_EQ(found[0]["goal_name"], "Obj_A<b>");
    EXPECT_EQ(found[0]["length"], 200);
    EXPECT_EQ(found[1]["length"], 300);
    EXPECT_EQ(found[2]["status"], "off-mesh");
    EXPECT_THAT(nav("level.gltf --start Spwan").out, HasSubstr("the nearest names are \"Spawn\""));
    EXPECT_EQ(nav("level.gltf --start Spwan").exit_code, 1);
    for (const std::string picture : {"p.svg", "p.html"}) {
        EXPECT_EQ(nav("route level.gltf --start Spawn --goal Obj_A* -o " + picture).exit_code, 0);
        EXPECT_THAT(read(picture), testing::AllOf(HasSubstr("Obj_A"), Not(HasSubstr("Obj_A<b>"))));
    }
}

TEST_F(RouteCommand, AnchorsAndLinksKeepTheirStoreyEvenInAMeshWithErrors) {
    GroundMesh mesh;
    add_room(mesh, 0, 0, 400, 400);
    add_room(mesh, 0, 0, 400, 400, 300);
    const std::string sections =
        R"(</mesh3D><mappingTo2D><poly><edge startVert="0"/><edge startVert="1"/><edge startVert="2"/><edge startVert="3"/></poly>
        <poly><edge startVert="4"/><edge startVert="5"/><edge startVert="6"/><edge startVert="7"/></poly></mappingTo2D>
        <anchors><anchor id="roof" position="1:100,100"/><anchor name="yard" position="0:100,100"/></anchors>
        <offMeshConnections><endPoints><endPoint position="1:300,100"/><endPoint position="0:350,100"/></endPoints>
        <connections><connection from="0" to="1"/></connections></offMeshConnections>)";
    write("sound.xml", replaced(xml_of(mesh), "</mesh3D>", sections));
    reverse_face(mesh, FaceId{1});
    write("faulty.xml", replaced(xml_of(mesh), "</mesh3D>", sections));
    EXPECT_EQ(nav("convert sound.xml -o sound.navbin").exit_code, 0);
    for (const std::string file : {"sound.xml", "sound.navbin", "faulty.xml"}) {
        EXPECT_EQ(routes(file + " --start roof --goal yard")[0]["points"],
                  nlohmann::json::parse("[[100, 100, 300], [300, 100, 300], [350, 100, 0], [100, 100, 0]]"));
        EXPECT_EQ(routes(file + " --start yard --goal roof")[0]["status"], "blocked");
    }
    EXPECT_THAT(nav("route faulty.xml --start roof --goal yard").out, HasSubstr("as `navcheck fix` would write it"));
    EXPECT_EQ(nav("fix faulty.xml -o mended.xml").exit_code, 0);
    EXPECT_EQ(routes("mended.xml --start roof --goal yard")[0]["points"],
              routes("sound.xml --start roof --goal yard")[0]["points"]);
    EXPECT_EQ(counts("fix faulty.xml --drop-links --dry-run --start roof --goal yard")["route-blocked"], 1);
}

TEST_F(RouteCommand, AMeshThatCannotBeRepairedProvesNoRoute) {
    write("wild.xml", mesh_of({{0, 0}, {0, 100}, {100, 0}}, {{{0, 1, 7}}}));
    for (const std::string command : {"route", "check --select island"}) {
        const Ran ran = nav(command + " wild.xml --start 1,1 --goal 2,2");
        EXPECT_EQ(ran.exit_code, 1);
        EXPECT_THAT(ran.out, HasSubstr("no route could be walked"));
    }
}

TEST_F(RouteCommand, NarrowPassagesNeedOnlyARadius) {
    EXPECT_THAT(counts("rooms.xml --radius 45"), IsEmpty());
    const Ran ran = nav("rooms.xml --radius 46 --start 900,900 --format json");
    EXPECT_EQ(ran.exit_code, 0);
    const nlohmann::json finding = ran.file()["findings"][0];
    EXPECT_EQ(finding["width"], 90);
    EXPECT_NEAR(finding["area"].get<double>(), 500'000, 0.01);
    EXPECT_EQ(finding["position"], nlohmann::json({500, 245, 0}));
    EXPECT_THAT(nav("rooms.xml --radius 300").out, HasSubstr("fits nowhere"));
}

TEST_F(RouteCommand, AnOptionThatCannotApplySaysSo) {
    for (const auto& [options, note] : std::map<std::string, std::string>{
             {"--agent-radius 100", "give --radius"},
             {"--cell-size 5 --agent-height 90", "--cell-size, --agent-height do nothing"},
             {"--scale 1 --object Floor", "--scale, --object do nothing here"},
             {"--radius 9 --select errors", "--radius does nothing"},
             {"--reach 9", "--reach does nothing"}}) {
        EXPECT_THAT(nav("rooms.xml " + options).out, HasSubstr(note));
    }
    EXPECT_THAT(nav("convert rooms.xml --agent-radius 30 --scale 1 --to detour -o rooms.bin").out,
                Not(HasSubstr("nothing")));
}

} // namespace navcheck::test
