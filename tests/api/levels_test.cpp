#include "formats/engine_files.hpp"
#include "support/tool.hpp"

#include <navcheck/navcheck.hpp>

#include <fmt/format.h>

namespace navcheck::test {
namespace {

/// Two regions of one square each, 2 m wide and 1 m apart, with a link between them. The first starts at x = `left`.
std::string two_regions(int left = 0) {
    return fmt::format(R"([gd_scene format=3]
[sub_resource type="NavigationMesh" id="1"]
vertices = PackedVector3Array(0, 0, 0, 2, 0, 0, 2, 0, 2, 0, 0, 2)
polygons = [PackedInt32Array(0, 1, 2, 3)]
agent_height = 2.5
cell_size = 0.3
[node name="Level" type="Node3D"]
position = Vector3({}, 0, 0)
[node name="West" type="NavigationRegion3D" parent="."]
navigation_mesh = SubResource("1")
[node name="East" type="NavigationRegion3D" parent="."]
position = Vector3(3, 0, 0)
navigation_layers = 6
navigation_mesh = SubResource("1")
[node name="Jump" type="NavigationLink3D" parent="."]
navigation_layers = 2147483649
bidirectional = false
start_position = Vector3(1.5, 0, 1)
end_position = Vector3(3.5, 0, 1)
)",
                       left);
}

} // namespace

using GivenOptions = Workspace;

TEST_F(GivenOptions, AnAgentThatEqualsTheDefaultStillOutranksTheFilesOwn) {
    write("level.xml", square());
    ASSERT_EQ(nav("convert level.xml -o old.navmesh --agent-height 250 --agent-radius 25 --max-step 75").exit_code, 0);
    const auto agent_after = [&](const std::string& options) {
        EXPECT_EQ(nav("convert old.navmesh -o new.navmesh " + options).exit_code, 0);
        const Agent agent = run_file(folder / "new.navmesh").document()->polygons->bake->agent;
        return std::array{std::round(*agent.height), std::round(*agent.radius), std::round(*agent.max_step)};
    };
    EXPECT_THAT(agent_after(""), ElementsAre(250, 25, 75));
    EXPECT_THAT(agent_after("--agent-height 180"), ElementsAre(180, 25, 75));
    EXPECT_THAT(agent_after("--agent-radius 0 --max-step 50"), ElementsAre(250, 0, 50));
}

TEST_F(GivenOptions, TheSameHoldsAgainstALevel) {
    write("mesh.tscn", two_regions());
    write("level.omesh", "plane 20 20");
    const std::string check = "mesh.tscn --level level.omesh --select no-floor";
    EXPECT_THAT(nav(check).out, testing::AllOf(HasSubstr("an agent 2.5 m high"), HasSubstr("narrower than 0.6 m")));
    EXPECT_THAT(nav(check + " --agent-height 180 --cell-size 10").out,
                testing::AllOf(HasSubstr("an agent 1.8 m high"), HasSubstr("narrower than 0.2 m")));
}

TEST_F(GivenOptions, PathEnginesRangeHoldsForAnotherEngineOnlyIfItIsGiven) {
    write("far.tscn", two_regions(20'000));
    for (const std::string verb : {"check", "convert -o far-copy.tscn"}) {
        EXPECT_EQ(nav(verb + " far.tscn").exit_code, 0) << verb;
        EXPECT_EQ(nav(verb + " far.tscn --max-coord 1500000 --format json").file()["counts"]["coordinate-range"], 8)
            << verb;
    }
}

TEST_F(GivenOptions, OneThatCannotApplySaysSoEvenAtItsDefault) {
    write("level.xml", square());
    for (const std::string option : {"--up y", "--scale 100", "--offset 0,0,0", "--cell-size 10", "--agent-height 180",
                                     "--agent-radius 0", "--reach 100"}) {
        EXPECT_THAT(nav("level.xml " + option).out, HasSubstr(option.substr(0, option.find(' ')) + " does nothing"));
    }
}

using Levels = Workspace;

TEST_F(Levels, KeepTheLayersOfRegionsAndLinksAndThePolygonOfEachFace) {
    const Outcome outcome = run_bytes(two_regions());
    const Document& document = *outcome.document();
    EXPECT_EQ(document.polygons->groups.at(0).layers, 1U);
    EXPECT_EQ(document.polygons->groups.at(1).layers, 6U);
    ASSERT_EQ(document.links.size(), 1U);
    const Link& link = document.links.front();
    EXPECT_EQ(link.layers, 0x80000001U);
    EXPECT_EQ(link.radius, 100);
    EXPECT_EQ(link.to_polygon, PolygonId{1});
    const SourceNumbers numbers = source_numbers(document);
    EXPECT_EQ(numbers.polygons.at(link.from.face.index()), 0U);
    EXPECT_EQ(numbers.polygons.at(link.to.face.index()), 1U);
    for (const VertexId vertex : document.mesh.vertex_ids()) {
        const Point& own = document.polygons->vertices.at(numbers.vertices.at(vertex.index()));
        EXPECT_EQ(to_point(document.mesh.vertex(vertex)), (Point{own.x * 100, own.z * -100, 0}));
    }
}

TEST_F(Levels, MakeTheirGroundOnlyWhenItIsAskedFor) {
    // No ground can be made this far out, and Godot's own errors need none.
    const std::string far = two_regions(20'000'000);
    const Outcome errors = run_bytes(far, {.validation = {.rules = RuleSet::errors()}});
    EXPECT_NE(errors.report.status, Status::unreadable);
    EXPECT_EQ(errors.document(), nullptr);
    EXPECT_EQ(run_bytes(far).report.status, Status::unreadable);
    write("far.tscn", far);
    EXPECT_EQ(nav("view far.tscn --select errors -o far.html").exit_code, 2);

    const Outcome near = run_bytes(two_regions(), {.validation = {.rules = RuleSet::errors()}});
    EXPECT_EQ(near.document()->mesh.face_count(), 4U);
    EXPECT_EQ(near.document(), Outcome{near}.document());
}

TEST_F(Levels, LoadFromEveryFormatButRunCodeOnlyWhenAsked) {
    write("scene.tscn", two_regions(20'000));
    write("floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    const Loaded scene = load_file(folder / "scene.tscn");
    EXPECT_EQ(scene.mesh().face_count(), 4U);
    EXPECT_TRUE(load_file(folder / "floor.obj"));
    EXPECT_THAT(
        load_file(folder / "floor.obj", {.readable = Readable::navigation_meshes}).report().findings.at(0).message,
        HasSubstr("level export"));
    write("code.mesh", "return {vertices = {{0,0,0}, {0,0,1}, {1,0,0}}, indices = {0,1,2}}");
    EXPECT_THAT(load_file(folder / "code.mesh").report().findings.at(0).message, HasSubstr("level-exports"));
    EXPECT_TRUE(load_file(folder / "code.mesh", {.readable = Readable::everything}));
}

TEST_F(Levels, TakeALinkThatIsNotPlacedYetAndOneThatLeadsBothWays) {
    GroundMesh mesh = square();
    add_room(mesh, 300, 0, 400, 100, 0);
    const Loaded loaded = load({mesh});
    const GroundIndex ground{loaded.mesh()};
    const GroundPoint west = *ground.stand(50, 40);
    const GroundPoint east = *ground.stand(350, 40);
    for (const bool both_ways : {false, true}) {
        Pathfinder finder{RouteIndex{loaded.mesh(), std::array{Link{{.at = west.at}, {.at = east.at}, both_ways}}}};
        EXPECT_TRUE(finder.reaches(west, east));
        EXPECT_EQ(finder.reaches(east, west), both_ways);
    }
}

TEST_F(Levels, AreJudgedByAUsersProfileJustAsByABuiltInOne) {
    const std::string twice = replaced(two_regions(), "(0, 1, 2, 3)]",
                                       "(0, 1, 2, 3), PackedInt32Array(0, 1, 2, 3), PackedInt32Array(0, 1, 2, 3)]");
    EngineProfile stricter = *engine_named("godot");
    std::vector<Rule> rules{stricter.rules.begin(), stricter.rules.end()};
    rules.push_back({.name = "few-polygons",
                     .severity = Severity::error,
                     .check =
                         [](RuleContext& context) {
                             if (context.polygons()->states.size() > 2) {
                                 context.report({}, "there are too many polygons");
                             }
                         },
                     .judges_polygons = true});
    stricter.name = "stricter";
    stricter.rules = rules;
    const Report report = run_bytes(twice, {.validation = {.rules = RuleSet{stricter}}}).report;
    EXPECT_EQ(report.engine, "stricter");
    EXPECT_EQ(report.count("few-polygons"), 1U);
    EXPECT_EQ(report.count("edge-merge"), 8U);
    EXPECT_EQ(run_bytes(twice).report.count("edge-merge"), 8U);
}

TEST_F(Levels, AreWrittenIntoAFolderUnderTheExtensionThatIsRead) {
    write("in/a.xml", square());
    EXPECT_EQ(nav("convert in --out-dir out --to detour").exit_code, 0);
    EXPECT_THAT(list("out"), ElementsAre("a.navmesh"));
}

TEST(Messages, AreSpeltFromTheirArgumentsAndNeverFromTheirText) {
    RunSettings settings{.units = Units::source};
    settings.validation.rules.add({.name = "door", .check = [](RuleContext& context) {
                                       context.report(FaceId{0},
                                                      "the door (100, 200, 300) with an area of 7 stands at " +
                                                          Message{Point{100, 200, 300}} + " and shuts " +
                                                          Message{Area{25'000}} + " off " + Message{FaceId{0}});
                                   }});
    const Outcome outcome = run_bytes("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n", settings);
    const Message& message = outcome.report.findings.at(0).message;
    EXPECT_EQ(message,
              "the door (100, 200, 300) with an area of 7 stands at (100, 200, 300) and shuts 25000 off face 0");
    ASSERT_EQ(message.arguments().size(), 3U);
    EXPECT_EQ(std::get<FaceId>(message.arguments()[2].value), FaceId{0});
    EXPECT_THAT(
        *write_report("text", {&outcome, 1}),
        HasSubstr("the door (100, 200, 300) with an area of 7 stands at (1, 3, -2) and shuts 2.5 m² off face 0"));
}

TEST(Messages, ServeAsStrings) {
    Message message = "at " + Message{Point{1, 2, 3}};
    message += ':';
    message += std::string{" "};
    message += message;
    EXPECT_EQ(message, "at (1, 2, 3): at (1, 2, 3): ");
    EXPECT_EQ(message.substr(message.arguments()[1].first, message.arguments()[1].size), "(1, 2, 3)");
    EXPECT_EQ(nlohmann::json(message), fmt::format("{}", message));
}

} // namespace navcheck::test
