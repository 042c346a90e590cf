#include "engine_files.hpp"
#include "geometry/vectors.hpp"
#include "support/unity_project.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace navcheck::test {
namespace {

/// Two floors, of which the first spans three tiles and has water in it.
UnityBake two_floors() {
    return floor_of({"......3...", "......3...", "", "..."});
}

std::string why_unreadable(const std::string& bytes) {
    const Outcome outcome = run(Source::from_string(bytes, "NavMesh.asset"), {});
    EXPECT_EQ(outcome.exit_code, ExitCode::trouble);
    EXPECT_FALSE(outcome.not_a_mesh);
    return first_message(outcome);
}

} // namespace

using UnityAsset = UnityProject;

TEST_F(UnityAsset, EveryFormatAndBothSpellingsGiveTheSameMesh) {
    UnityBake bake = two_floors();
    bake.jumps.push_back({{1, 0, 3}, {1, 0, 7}});
    Names files{bake.text(), bake.text(true)};
    for (unsigned format = 14; format <= 22; ++format) {
        files.push_back(bake.binary(format));
    }
    const Outcome first = run_bytes(files.front());
    for (const std::string& file : files) {
        const Outcome outcome = run_bytes(file);
        ASSERT_EQ(faults_of(outcome), Counts{});
        const Document& document = *outcome.document();
        EXPECT_EQ(outcome.report.engine, "unity");
        EXPECT_EQ(document.mesh, first.document()->mesh);
        EXPECT_EQ(measure(*document.polygons).polygon_count, 23);
        EXPECT_EQ(measure(*document.polygons).island_count, 2);
        EXPECT_DOUBLE_EQ(measure(*document.polygons).area, 23 * 200 * 200);
        EXPECT_EQ(document.polygons->bake->agent.radius, 50);
        EXPECT_EQ(document.polygons->bake->agent.max_step, 75);
        ASSERT_EQ(document.links.size(), 1);
        EXPECT_LT(length(document.links[0].to.at - Point{-100, -700, 0}), 1);
        EXPECT_FALSE(document.links[0].both_ways);
        EXPECT_THAT(outcome.notes.at(0), HasSubstr("links and the carving obstacles of its scene"));
    }
}

TEST_F(UnityAsset, EmptyTilesAndPortalsAtTheEndOfTheVolumeAreNoFaults) {
    UnityBake bake = floor_of({"...", "..."});
    bake.tiles.push_back({.x = 5, .y = -3});
    bake.tiles[0].high[0] = 6;
    for (TilePolygon& polygon : bake.tiles[0].polygons) {
        polygon.neighbours[2] = polygon.neighbours[2] == 0 ? portal_bit : polygon.neighbours[2];
    }
    EXPECT_THAT(run_bytes(bake.binary()).report.findings, IsEmpty());
    EXPECT_EQ(faults_of(run_bytes(UnityBake{}.binary())), (Counts{{"empty-mesh", 1}}));
}

TEST_F(UnityAsset, ThePolygonRulesFindDamageAtItsPlace) {
    UnityBake bake = two_floors();
    bake.tiles[1].polygons[0].neighbours[1] = 7;
    bake.tiles[2].polygons[3].corners[2] = 99;
    write("a.asset", bake.text());
    const nlohmann::json found = nav("a.asset --select errors --format json").file().at("findings");
    EXPECT_EQ(found.front().at("rule"), "neighbour-mismatch");
    EXPECT_EQ(found.front().at("tile"), "1, 0");
    EXPECT_EQ(found.front().at("line"), 8);
    EXPECT_EQ(found.back().at("tile"), "2, 0");
    EXPECT_EQ(faults_of(run_bytes(bake.binary())).at("polygon-index"), 1);

    bake = two_floors();
    std::ranges::for_each(bake.tiles[2].vertices, [](Float3& at) { at[0] += 0.05F; });
    EXPECT_EQ(faults_of(run_bytes(bake.binary())).at("portal-miss"), 2);
}

TEST_F(UnityAsset, PlacesAreGivenAndReportedInTheWorld) {
    UnityBake bake = two_floors();
    bake.position = {100, 5, -20};
    bake.rotation = turn_about({0, 1, 0}, 90);
    write("a.asset", bake.binary());
    // A quarter turn about y takes x to -z, and z to x.
    const nlohmann::json route =
        nav("route a.asset --start 101,-21 --goal 103,5,-39 --format json").json().at("routes").at(0);
    expect_at(route.at("source_start"), {101, 5, -21});
    expect_at(route.at("source_goal"), {103, 5, -39});
    const nlohmann::json bounds = nav("info a.asset --format json").json().at("source_bounds");
    expect_at(bounds.at("min"), {100, 5, -40});
    expect_at(bounds.at("max"), {108, 5, -20});
    EXPECT_THAT(nav("a.asset").out, HasSubstr("the gap is from (104, 5, -2"));
    EXPECT_THAT(nav("a.asset --units blender").out, testing::ContainsRegex("the gap is from .-104, 2[^,]*, 5. to"));
}

TEST_F(UnityAsset, AFloorThatStandsUprightIsCheckedFlatAndDrawnAsTheEditorShowsIt) {
    UnityBake bake = floor_of({"....", ".", "."});
    bake.rotation = turn_about({1, 0, 0}, -90);
    write("a.asset", bake.binary());
    const nlohmann::json route = nav("route a.asset --start 7,1 --goal 1,5 --format json").json().at("routes").at(0);
    EXPECT_NEAR(route.at("length").get<double>(), 100 * (std::hypot(5, 1) + std::hypot(1, 3)), 0.01);
    expect_at(route.at("source_points").at(1), {2, 2, 0});
    ASSERT_EQ(nav("route a.asset --start 7,1 --goal 1,5 -o a.svg").exit_code, 0);
    const std::string svg = read("a.svg");
    const auto circle_at = [&](std::size_t at) {
        return std::pair{std::stod(svg.substr(svg.find("cx=", at) + 4)),
                         std::stod(svg.substr(svg.find("cy=", at) + 4))};
    };
    const std::size_t start = svg.find("<circle", svg.find("is open"));
    EXPECT_GT(circle_at(start).first, circle_at(svg.find("<circle", start + 1)).first);
    EXPECT_GT(circle_at(start).second, circle_at(svg.find("<circle", start + 1)).second);
}

TEST_F(UnityAsset, AreasHaveTheProjectsNamesAndServeAsLayers) {
    UnityBake bake = two_floors();
    write("Assets/a.asset", bake.binary());
    const std::string route = "route Assets/a.asset --start 1,1 --goal 19,1 ";
    EXPECT_EQ(nav(route).exit_code, 0);
    for (const char* const filter :
         {"--not-layers Water", "--layers Walkable,Jump", "--not-surfaces Water", "--not-surfaces 3"}) {
        EXPECT_THAT(nav(route + filter).out, testing::ContainsRegex("is blocked by ground .*3 .\"Water\""));
    }
    EXPECT_THAT(nav(route + "--not-surfaces Lava").out, HasSubstr("no surface type is named \"Lava\""));
    EXPECT_THAT(nav("info Assets/a.asset").out, HasSubstr("3 (\"Water\"): 2 polygons"));

    // The last area has the top bit of the mask.
    bake.tiles[1].polygons[4].area_and_type = bake.tiles[1].polygons[5].area_and_type = 31;
    write("Assets/a.asset", bake.binary());
    EXPECT_EQ(nav(route).exit_code, 0);
    EXPECT_EQ(nav(route + "--not-layers 32").exit_code, 1);
    EXPECT_THAT(nav("convert Assets/a.asset -o a.navmesh").out, HasSubstr("areas from 15 on share the last"));
    EXPECT_THAT(nav("info a.navmesh").out, HasSubstr("31: 2 polygons"));
}

TEST_F(UnityAsset, EveryOutputHasXNegatedUnlessItIsMirrored) {
    UnityBake bake = floor_of({"....", ".", "."});
    bake.position = {50, 0, 0};
    write("a.asset", bake.binary());
    for (const std::string output : {"a.navmesh", "a.obj", "a.glb", "a.tres"}) {
        ASSERT_EQ(nav("convert a.asset --fail-on left-behind -o " + output).exit_code, output == "a.tres" ? 1 : 0)
            << output;
        ASSERT_EQ(nav("convert a.asset -o " + output).exit_code, 0);
        EXPECT_EQ(nav("route " + output + " --start -7,0,1 --goal -1,0,5").exit_code, 0) << output;
        EXPECT_EQ(nav("diff a.asset " + output).exit_code, 0) << output;
        ASSERT_EQ(nav("convert a.asset --mirror -o " + output).exit_code, 0);
        EXPECT_EQ(nav("route " + output + " --start 7,0,1 --goal 1,0,5").exit_code, 0) << output;
        EXPECT_EQ(nav(output + " --fail-on warning").exit_code, 0) << output;
    }
}

TEST_F(UnityAsset, TwoBakesAreComparedInTheWorld) {
    write("old.asset", floor_of({"    ....", "    ...."}).binary());
    UnityBake moved = floor_of({"....", "...."});
    write("shifted.asset", moved.binary());
    moved.position = {8, 0, 0};
    write("same.asset", moved.binary());
    EXPECT_EQ(nav("diff old.asset same.asset").exit_code, 0);
    EXPECT_EQ(nav("diff old.asset shifted.asset").exit_code, 1);
    moved.tiles = floor_of({"....", "... "}).tiles;
    write("less.asset", moved.binary());
    const nlohmann::json found = nav("diff old.asset less.asset --format json").file().at("findings");
    ASSERT_EQ(found.size(), 1);
    expect_at(found[0].at("source_position"), {15, 0, 3}, 0.7);
}

TEST_F(UnityAsset, NoUnityFileIsWritten) {
    const std::string bytes = two_floors().binary();
    write("a.asset", bytes);
    for (const char* const output :
         {"-o b.asset", "--in-place", "--in-place --drop-islands", "-o a.asset", "--to unity -o b"}) {
        const Ran ran = nav(std::string{"fix a.asset "} + output);
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.out + ran.err, testing::ContainsRegex("cannot load a file in Unity.*writes .xml.*.navmesh"));
    }
    EXPECT_EQ(read("a.asset"), bytes);
    EXPECT_THAT(nav("fix a.asset --drop-islands -o a.navmesh").out, HasSubstr("written as triangles"));
    EXPECT_EQ(nav("info a.navmesh --format json").json().at("islands"), 1);
}

TEST_F(UnityAsset, EachKindOfDamageHasItsOwnMessage) {
    for (const unsigned format : {17U, 22U}) {
        // Among these sizes are some whose header holds a line feed.
        for (int length = 1; length < 40; ++length) {
            UnityBake bake = floor_of({std::string(length, '.')});
            bake.agent_type = '\n';
            EXPECT_THAT(why_unreadable(boost::algorithm::replace_all_copy(bake.binary(format), "\n", "\r\n")),
                        HasSubstr("damaged by Git's conversion"));
        }
    }
    UnityBake bake = two_floors();
    bake.agent_type = 0x0a0d;
    EXPECT_THAT(why_unreadable(boost::algorithm::replace_all_copy(bake.binary(), "\r\n", "\n")),
                HasSubstr(".gitattributes"));
    const std::string whole = two_floors().binary(17);
    EXPECT_THAT(why_unreadable(whole.substr(0, 2000)), HasSubstr("so it is cut short"));
    EXPECT_THAT(why_unreadable(std::string{whole}.replace(11, 1, "\x09")), HasSubstr("Unity 4 or before"));
    EXPECT_THAT(why_unreadable(std::string{unity_heading} + "--- !u!194 &1\nNavMesh:\n  m_MeshData: 00\n"),
                HasSubstr("Unity 4 or before"));
    EXPECT_THAT(why_unreadable("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
    const std::size_t first_class = whole.find('\0', 20) + 10;
    EXPECT_THAT(why_unreadable(std::string{whole}.replace(first_class, 1, "\x01")), HasSubstr("Force Text"));
    EXPECT_THAT(why_unreadable(std::string{whole}.replace(whole.find("VAND") + 4, 1, "\x11")), HasSubstr("version 17"));
    EXPECT_THAT(why_unreadable(std::string{whole}.replace(whole.find("VAND") + 24, 1, "\x11")),
                HasSubstr("tile (0, 0) is damaged"));
    const std::string text = two_floors().text(true);
    EXPECT_THAT(why_unreadable(text.substr(0, text.find("  m_OffMeshLinks"))), HasSubstr("has no m_OffMeshLinks"));
    EXPECT_THAT(why_unreadable(std::string{text}.replace(text.find("56414e44") + 9, 1, "x")), HasSubstr("hex digits"));
}

TEST_F(UnityAsset, NoChangedByteCrashesTheReader) {
    UnityBake bake = floor_of({"..3"});
    bake.jumps.push_back({{1, 0, 1}, {5, 0, 1}});
    const std::string whole = bake.binary();
    std::size_t refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] = static_cast<char>(changed[at] ^ (at % 3 == 0 ? 0x81 : 0x03));
        refused += run_bytes(changed, {.from = Format::unity}).exit_code == ExitCode::trouble;
    }
    EXPECT_GT(refused, 100);
}

} // namespace navcheck::test
