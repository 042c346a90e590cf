#include "engine_files.hpp"
#include "support/unity_project.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace navcheck::test {

using Counted = std::map<std::string, int>;

/// Bake 1 has two rooms of 4 by 4, from x = 0 and from x = 6. Bake 2 is one such room.
class UnityScenes : public UnityProject {
protected:
    UnityScenes() {
        add_bake(1, floor_of({".. ..", ".. .."}));
        add_bake(2, floor_of({"..", ".."}));
    }
    [[nodiscard]] Counted counts(const std::string& options = "") const { return report(options).at("counts"); }
    void expect_place(const std::string& name, const Point& at) const {
        expect_at(routes("--start " + name + " --goal " + name + " --reach 1cm").at(0).at("source_start"), at);
    }

    UnityScene scene = UnityScene::with_bake(1);
};

TEST_F(UnityScenes, LinksJoinIslandsInTheirDirectionAndOnlyWhileTheyAreActive) {
    const auto from = scene.object("From", {{3, 0, 1}});
    const auto to = scene.object("To", {{7, 0.5, 1}});
    scene.off_mesh_link(from, from, to, false);
    const auto off = scene.object("Off", {.is_active = false});
    scene.link(scene.object("Back", {.parent = off}), {7, 0, 3}, {3, 0, 3});
    scene.link(scene.object("Shut", {}), {7, 0, 3}, {3, 0, 3}, "  m_Activated: 0\n");
    save(scene);
    EXPECT_EQ(routes("--start 1,1 --goal To").at(0).at("legs").at(1).at("name"), "From");
    EXPECT_EQ(status("--start To --goal From"), "blocked");
    EXPECT_EQ(status("--start From --goal To --not-layers Jump"), "blocked");

    // Points are turned and moved, and never scaled.
    scene.link(scene.object("Bridge", {{5, 0, 2}, turn_about({0, 1, 0}, 90), {9, 9, 9}}), {0, 0, 2}, {0, 0, -2},
               "  m_Bidirectional: 0\n");
    save(scene);
    expect_at(routes("--start To --goal From").at(0).at("legs").at(1).at("source_to"), {3, 0, 2});
    EXPECT_EQ(counts(), Counted{});
}

TEST_F(UnityScenes, ALinkTakesItsEndsFromTransformsThatAreSet) {
    const auto end = scene.object("End", {{8, 0, 2}});
    scene.link(scene.object("Link", {{1, 0, 1}}), {1, 0, 0}, {50, 0, 0},
               "  m_StartTransform: {fileID: 0}\n  m_EndTransform: {fileID: " + std::to_string(end + 1) + "}\n");
    save(scene);
    const nlohmann::json leg = routes("--start Link --goal End").at(0).at("legs").at(1);
    expect_at(leg.at("source_from"), {2, 0, 1});
    expect_at(leg.at("source_to"), {8, 0, 2});
}

TEST_F(UnityScenes, ADeadLinkIsAWarningThatNamesItsObjectAndLine) {
    const auto parent = scene.object("Links", {});
    const auto link = scene.link(scene.object("High", {.parent = parent}), {3, 0, 1}, {7, 0.8, 1});
    save(scene);
    const nlohmann::json dead = finding("link-unattached");
    EXPECT_EQ(dead.at("severity"), "warning");
    EXPECT_EQ(dead.at("object"), "Links/High");
    EXPECT_EQ(dead.at("line"), line_of(scene.text, "--- !u!114 &" + std::to_string(link)));
    expect_at(dead.at("source_position"), {7, 0.8, 1});

    const auto loose = scene.object("Loose", {{1, 0, 1}});
    scene.off_mesh_link(loose, loose, 0, true);
    scene.link(scene.object("Barred", {}), {3, 0, 1}, {7, 0, 1}, "  m_Area: 1\n");
    scene.link(scene.object("Giant", {}), {3, 0, 1}, {7, 0, 1}, "", -7);
    scene.link(scene.object("Narrow", {}), {3, 0, 5}, {7, 0, 5}, "  m_Width: 0.9\n");
    save(scene);
    EXPECT_EQ(counts(), (Counted{{"island", 1}, {"link-unattached", 5}}));
    scene.link(scene.object("Wide", {}), {3, 0, 5}, {7, 0, 5}, "  m_Width: 3\n");
    save(scene);
    EXPECT_EQ(counts(), (Counted{{"link-unattached", 5}}));
    ASSERT_EQ(nav("Assets/Level.unity --write-baseline known.toml").exit_code, 0);
    EXPECT_EQ(counts("--baseline known.toml"), Counted{});
}

TEST_F(UnityScenes, AnAgentMustStandOnAMeshOfItsType) {
    scene.agent(scene.object("Sound", {{1, 0, 1}}));
    scene.agent(scene.object("Tall", {{1, 6, 1}, no_turn, {3, 3, 3}}), 0, 2);
    scene.agent(scene.object("Asleep", {.at = {50, 0, 0}, .is_active = false}));
    save(scene);
    EXPECT_EQ(counts("--ignore island"), Counted{});
    const UnityScene sound = scene;
    for (const auto& [at, type, areas, words] :
         {std::tuple{Point{5, 0, 1}, 0, ~0U, "on no mesh of agent type \"Humanoid\""},
          {{1, 2.5, 1}, 0, ~0U, "on no mesh"},
          {{1, 0, 1}, -7, ~0U, "on no mesh of agent type \"Ogre\""},
          {{1, 0, 1}, 0, 8U, "Area Mask"}}) {
        scene = sound;
        scene.agent(scene.object("Lost", {at}), type, 0, areas);
        save(scene);
        EXPECT_THAT(finding("agent-off-mesh").at("message").get<std::string>(),
                    testing::AllOf(HasSubstr("\"Lost\""), HasSubstr(words)));
        EXPECT_EQ(nav("Assets/Level.unity").exit_code, 0);
    }
}

TEST_F(UnityScenes, ASceneWithoutABakeIsUnbakedOrNoMesh) {
    scene = UnityScene::with_bake(0);
    const auto object = scene.object("Camera", {});
    save(scene);
    EXPECT_THAT(nav("Assets/Level.unity").out, HasSubstr("has no bake and no active NavMeshSurface"));
    scene.agent(object);
    save(scene);
    EXPECT_EQ(counts(), (Counted{{"agent-off-mesh", 1}, {"unbaked", 1}}));
    scene.surface(scene.object("Later", {}), 0);
    save(scene);
    EXPECT_EQ(finding("unbaked").at("object"), "Later");
    EXPECT_EQ(nav("Assets/Level.unity").exit_code, 0);
    EXPECT_EQ(nav("Assets/Level.unity --start 1,1 --goal 2,2").exit_code, 1);
}

TEST_F(UnityScenes, EachAgentTypeIsAMapOfItsOwn) {
    UnityBake wide = floor_of({"..3..", "..3.."});
    wide.agent_type = -7;
    add_bake(3, wide);
    scene.surface(scene.object("Ogres", {}), 3, -7);
    scene.agent(scene.object("Ogre", {{1, 0, 1}}), -7);
    scene.agent(scene.object("Dry ogre", {{1, 0, 1}}), -7, 0, 1);
    scene.agent(scene.object("Hero", {{9, 0, 1}}));
    save(scene);
    EXPECT_EQ(counts(), (Counted{{"island", 1}}));
    EXPECT_EQ(finding("island").at("agent_type"), "Humanoid");
    EXPECT_EQ(counts("--agent-type Ogre"), Counted{});
    EXPECT_EQ(nav("info Assets/Level.unity --agent-type=-7 --format json").json().at("polygons"), 10);
    EXPECT_THAT(nav("Assets/Level.unity --agent-type Troll").out, HasSubstr("\"Humanoid\" (0), \"Ogre\" (-7)"));

    EXPECT_EQ(status("--start Ogre --goal Hero"), "open");
    EXPECT_EQ(status("--start 'Dry ogre' --goal Hero"), "blocked");
    EXPECT_EQ(status("--start Hero --goal Ogre"), "blocked");
    EXPECT_EQ(status("--start Hero --goal Ogre --agent-type Ogre"), "open");
    const nlohmann::json both = routes("--start 1,1 --goal 5,1 --reach 10cm");
    ASSERT_EQ(both.size(), 2);
    EXPECT_EQ(both[0].at("status"), "off-mesh");
    EXPECT_EQ(both[1].at("status"), "open");
    EXPECT_EQ(both[1].at("agent_type"), "Ogre");

    write("navcheck.toml",
          "version = 2\n[[route]]\npaths = ['Assets/*.unity']\nstart = [1, 1]\ngoal = [9, 1]\nagent-type = -7\n"
          "[[route]]\npaths = ['Assets/*.unity']\nstart = [1, 1]\ngoal = [9, 1]\nagent-type = 'Humanoid'\nblocked = "
          "true\n");
    EXPECT_EQ(nav(".").exit_code, 0);
    EXPECT_THAT(nav("Assets/Level.unity --agent-type Ogre").out, HasSubstr("passed over 1 required route"));
    EXPECT_THAT(nav("convert Assets/Level.unity -o a.navmesh").out, HasSubstr("with --agent-type"));
    EXPECT_EQ(nav("convert Assets/Level.unity -o a.navmesh --agent-type Ogre").exit_code, 0);
    EXPECT_EQ(nav("info a.navmesh --format json").json().at("polygons"), 10);
}

TEST_F(UnityScenes, ADiffSeesWhatOneAgentTypeLosesUnderAnothersGround) {
    UnityScene newer = scene;
    scene.surface(scene.object("Ogres", {}), 1, -7);
    newer.surface(newer.object("Ogres", {}), 2, -7);
    save(scene, "Old");
    save(newer);
    const nlohmann::json found = nav("diff Assets/Old.unity Assets/Level.unity --format json").file().at("findings");
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].at("rule"), "ground-lost");
    EXPECT_EQ(found[0].at("agent_type"), "Ogre");
    EXPECT_EQ(found[0].at("area"), 160'000);
    EXPECT_EQ(nav("diff Assets/Old.unity Assets/Level.unity -o a.html").exit_code, 1);
    EXPECT_EQ(nav("diff Assets/Old.unity Assets/Level.unity --agent-type Humanoid").exit_code, 0);
}

TEST_F(UnityScenes, SurfacesArePlacedWithoutScaleAndJoinOnlyByLinks) {
    scene = UnityScene::with_bake(2);
    const auto parent = scene.object("Wing", {{4, 0, 4}, turn_about({0, 1, 0}, 90), {2, 2, 2}});
    scene.surface(scene.object("Floor", {.parent = parent}), 2);
    save(scene);
    EXPECT_EQ(nav("info Assets/Level.unity --format json").json().at("area"), 320'000);
    EXPECT_EQ(status("--start 1,1 --goal 7,1"), "blocked");
    scene.link(scene.object("Door", {}), {3.5, 0, 2}, {4.5, 0, 2});
    save(scene);
    EXPECT_EQ(status("--start 1,1 --goal 7,1"), "open");
    EXPECT_EQ(counts("--object Wing"), Counted{});
    EXPECT_THAT(nav("convert Assets/Level.unity -o a.navmesh").out, HasSubstr("wrote 8 polygons as 8 in one tile"));
    EXPECT_EQ(nav("route a.navmesh --start -1,1 --goal -7,1").exit_code, 0);
}

TEST_F(UnityScenes, AnUprightSceneWorksAndAWallBesideAFloorIsSaidToBeUnchecked) {
    scene = UnityScene::with_bake(0);
    scene.surface(scene.object("Plane", {{10, 20, 0}, turn_about({1, 0, 0}, -90)}), 1);
    scene.agent(scene.object("Sprite", {{11, 21, 0}}));
    scene.link(scene.object("Link", {}), {13, 21, 0}, {17, 21, 0});
    save(scene);
    EXPECT_EQ(counts(), Counted{});
    expect_at(routes("--start Sprite --goal 19,23").at(0).at("source_goal"), {19, 23, 0});

    scene.surface(scene.object("Floor", {}), 2);
    scene.agent(scene.object("Walker", {{1, 0, 1}}));
    scene.link(scene.object("Climb", {}), {1, 0, 1}, {11, 21, 0});
    save(scene);
    EXPECT_EQ(counts(), (Counted{{"unread-object", 1}}));
    EXPECT_EQ(counts("--object Floor"), Counted{});
    EXPECT_THAT(nav("convert Assets/Level.unity -o a.navmesh").out, HasSubstr("[unread-object]"));
    EXPECT_THAT(nav("route Assets/Level.unity --start Sprite --goal Sprite").out, HasSubstr("without 1 part"));
}

TEST_F(UnityScenes, InstancesAreNestedAndOverriddenAndLoseWhatIsRemoved) {
    UnityScene inner;
    const auto root = inner.object("Post", {});
    const auto flag = inner.object("Flag", {.at = {0, 0, 1}, .parent = root});
    const auto lost = inner.object("Lost", {.at = {40, 0, 0}, .parent = root});
    const auto lost_agent = inner.agent(lost);
    inner.agent(inner.object("Below", {.parent = lost}));
    add(10, "Inner.prefab", inner.text);

    UnityScene outer;
    const auto camp = outer.object("Camp", {});
    const auto post = outer.instance(10, camp, {{root + 1, "m_LocalPosition.x", "1"}},
                                     "    m_RemovedComponents:\n    - {fileID: " + std::to_string(lost_agent) + "}\n");
    add(11, "Outer.prefab", outer.text);
    UnityScene variant;
    const auto base = variant.instance(11, 0, {{camp, "m_Name", "Fort"}});
    add(12, "Variant.prefab", variant.text);

    const auto through = [&](UnityScene::Id id) { return base ^ post ^ id; };
    const auto east = scene.object("East", {{6, 0, 0}});
    const auto instance = scene.instance(12, east,
                                         {{through(flag + 1), "m_LocalPosition.z", "3"},
                                          {through(flag), "m_Name", "'Flag: [é]'"},
                                          {5, "m_Width", "wide"}});
    scene.object("Added", {.at = {2, 0, 0}, .parent = scene.stub(instance, through(flag), through(flag + 1))});
    save(scene);
    expect_place("East/Fort/Post", {7, 0, 0});
    expect_place("'Flag:*'", {7, 0, 3});
    expect_place("'East/**/Added'", {9, 0, 3});
    const nlohmann::json off = finding("agent-off-mesh");
    EXPECT_EQ(off.at("object"), "East/Fort/Post/Lost/Below");
    EXPECT_EQ(off.at("line"), line_of(scene.text, "--- !u!1001"));
    EXPECT_THAT(off.at("detail").get<std::string>(), HasSubstr("Assets/Inner.prefab"));

    for (const std::string& more :
         {"    m_RemovedGameObjects:\n    - {fileID: " + std::to_string(through(lost)) + "}\n", std::string{}}) {
        scene = UnityScene::with_bake(1);
        scene.instance(12, 0, {{through(lost), "m_IsActive", more.empty() ? "0" : "1"}}, more);
        save(scene);
        EXPECT_EQ(counts("--ignore island"), Counted{});
    }
}

TEST_F(UnityScenes, AnOverrideMayNameAnotherMeshOrAnObjectOfTheScene) {
    UnityScene prefab;
    const auto root = prefab.object("Tile", {{1, 0, 1}});
    const auto surface = prefab.surface(prefab.object("Floor", {.at = {-1, 0, -1}, .parent = root}), 0);
    const auto link = prefab.off_mesh_link(root, root, 0, true);
    add(10, "Tile.prefab", prefab.text);
    scene = UnityScene::with_bake(0);
    const auto end = scene.object("End", {{8, 0, 2}});
    scene.instance(10, 0,
                   {{surface, "m_NavMeshData", "", "{fileID: 23800000, guid: " + guid_of(1) + ", type: 2}"},
                    {link, "m_End", "", "{fileID: " + std::to_string(end + 1) + "}"}});
    save(scene);
    EXPECT_EQ(counts(), Counted{});
    EXPECT_EQ(status("--start Tile --goal End"), "open");
}

TEST_F(UnityScenes, PrefabsFromBefore2018AreReadToo) {
    const auto in_old_words = [](std::string text) {
        for (const auto& [now, then] : {std::pair{"m_SourcePrefab", "m_ParentPrefab"},
                                        {"m_CorrespondingSourceObject", "m_PrefabParentObject"},
                                        {"m_PrefabInstance", "m_PrefabInternal"},
                                        {"PrefabInstance:", "Prefab:"}}) {
            boost::algorithm::replace_all(text, now, then);
        }
        return text;
    };
    UnityScene prefab;
    const auto root = prefab.object("Guard", {{40, 0, 0}});
    prefab.agent(root);
    add(10, "Guard.prefab",
        prefab.text + "--- !u!1001 &100100000\nPrefab:\n  m_ParentPrefab: {fileID: 0}\n  m_IsPrefabParent: 1\n");
    const auto instance = scene.instance(10, 0, {{root + 1, "m_LocalPosition.x", "1"}});
    scene.object("Hat", {.at = {0, 0, 2}, .parent = scene.stub(instance, root, root + 1)});
    // This one is written in full, and so is not made again from its prefab.
    const auto whole = scene.instance(10, 0, {});
    scene.object("Copy", {{1, 0, 1}});
    write("Assets/Level.unity",
          in_old_words(scene.text + "  m_PrefabInstance: {fileID: " + std::to_string(whole) + "}\n"));
    EXPECT_EQ(counts("--ignore island"), Counted{});
    expect_place("Guard/Hat", {1, 0, 2});
}

TEST_F(UnityScenes, OfAModelOnlyTheRootIsPlacedAndWhatWentUnreadIsSaid) {
    constexpr UnityScene::Id root = 919'132'149'155'446'097;
    constexpr UnityScene::Id root_transform = -8'679'921'383'154'817'045;
    add(10, "Knight.fbx", "");
    const auto knight =
        scene.instance(10, 0, {{77, "m_LocalPosition.y", "9"}, {root_transform, "m_LocalPosition.x", "30"}});
    scene.agent(scene.stub(knight, root, root_transform));
    save(scene);
    expect_at(finding("agent-off-mesh").at("source_position"), {30, 0, 0});
    EXPECT_EQ(counts("--select unread-object"), Counted{});
    EXPECT_THAT(nav("Assets/Level.unity").out, HasSubstr("only the root of 1 instance of a model"));

    scene.obstacle(scene.stub(knight, 76, 77), {1, 1, 1});
    add(11, "Binary.prefab", UnityBake{}.binary());
    add(12, "Large.prefab", "version https://git-lfs.github.com/spec/v1\n");
    write("Assets/Gone.prefab.meta", meta_of(13));
    for (const int prefab : {11, 12, 13, 14, 14}) {
        scene.instance(prefab, 0, {});
    }
    save(scene);
    const std::string text = nav("Assets/Level.unity --max-findings 0").out;
    for (const char* const words : {"its place is not known", "Force Text", "git lfs pull",
                                    "only its .meta file is there", "has 2 instances here"}) {
        EXPECT_THAT(text, HasSubstr(words));
    }
}

TEST_F(UnityScenes, AMissingOrDamagedBakeFailsWithItsCure) {
    save(scene);
    const auto refusal = [&] {
        const Ran ran = nav("Assets/Level.unity");
        EXPECT_EQ(ran.exit_code, 2);
        return ran.out;
    };
    write("Assets/Level/NavMesh-1.asset", "version https://git-lfs.github.com/spec/v1\n");
    EXPECT_THAT(refusal(), HasSubstr("Assets/Level/NavMesh-1.asset: the file is a Git LFS pointer"));
    std::filesystem::remove(folder / "Assets/Level/NavMesh-1.asset.meta");
    EXPECT_THAT(refusal(), HasSubstr("Assets/Level/NavMesh-1.asset has no .meta file"));
    write("Assets/Gone.asset.meta", meta_of(1));
    EXPECT_THAT(refusal(), testing::ContainsRegex("Level.unity:3:1: .*Gone.asset.*only its .meta file is there"));
#ifndef _WIN32
    write("../outside.asset", floor_of({"."}).binary());
    std::filesystem::create_symlink(folder / "../outside.asset", folder / "Assets/Gone.asset");
    EXPECT_THAT(refusal(), HasSubstr("outside the project"));
#endif
}

TEST_F(UnityScenes, AMeshMayBeSavedInTheSceneItself) {
    scene = UnityScene::with_bake(0);
    scene.surface(scene.object("Floor", {{10, 0, 0}}), 1);
    boost::algorithm::replace_first(scene.text, ", guid: " + guid_of(1) + ",\n    type: 2", "");
    save(scene);
    EXPECT_THAT(nav("Assets/Level.unity").out, HasSubstr("neither an asset nor in this file"));
    scene.text += floor_of({"..."}).text().substr(unity_heading.size());
    save(scene);
    EXPECT_EQ(status("--start 11,1 --goal 15,1"), "open");
}

TEST_F(UnityScenes, APlaceThatIsOffTheMeshHasTheLineOfItsObject) {
    const auto far = scene.object("Far", {{50, 0, 0}});
    save(scene);
    EXPECT_EQ(finding("off-mesh", "--start 1,1 --goal Far").at("line"),
              line_of(scene.text, "--- !u!1 &" + std::to_string(far)));
}

TEST_F(UnityScenes, ALevelExportIsComparedInTheWorld) {
    write("floor.obj", "v 1 0 -1\nv -11 0 -1\nv -11 0 5\nv 1 0 5\nf 1 2 3 4\n");
    save(scene);
    EXPECT_EQ(counts("--level floor.obj --select no-floor"), Counted{});
    UnityBake moved = floor_of({".."});
    moved.position = {4, 0, 0};
    write("a.asset", moved.binary());
    EXPECT_THAT(nav("a.asset --level floor.obj").out, HasSubstr("--level cannot apply"));
}

TEST_F(UnityScenes, TwoCheckoutsAreComparedSceneByScene) {
    scene.surface(scene.object("Ogres", {}), 2, -7);
    save(scene);
    save(scene, "Deleted");
    save(UnityScene::with_bake(0), "Menu");
    std::filesystem::copy(folder, folder / "../old", std::filesystem::copy_options::recursive);
    EXPECT_EQ(nav("diff ../old .").exit_code, 0);
    std::filesystem::remove(folder / "Assets/Deleted.unity");
    const Ran ran = nav("diff ../old . --format json");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran.json().at("summary").at("changed"), 1);
}

TEST_F(UnityScenes, DamagedTextIsRefusedAtItsLine) {
    const auto object = scene.object("A", {{1, 0, 1}});
    scene.instance(10, 0, {});
    UnityScene self;
    self.instance(10, 0, {});
    const std::string id = std::to_string(object + 1);
    for (const auto& [before, after, words] : std::vector<std::array<std::string, 3>>{
             {"m_LocalScale: {x: 1,", "m_LocalScale: {x: one,", "x is \"one\""},
             {"  m_TagString", "\t m_TagString", "not sound YAML"},
             {"  m_IsActive", "<<<<<<< HEAD\n  m_IsActive", "merge"},
             {"--- !u!4 &" + id, "--- !u!4 &" + std::to_string(object), "an earlier object has the id"},
             {"--- !u!4 &", "--- !u!4 ", "heading"},
             {"  m_Name: A", "  m_Name: *a", "no aliases"}}) {
        write("Assets/Level.unity", boost::algorithm::replace_first_copy(scene.text, before, after));
        const nlohmann::json refusal = report().at("findings").at(0);
        EXPECT_THAT(refusal.at("message").get<std::string>(), HasSubstr(words));
        EXPECT_EQ(refusal.at("line"), line_of(scene.text, before)) << words;
    }
    write("Assets/Level.unity",
          boost::algorithm::replace_first_copy(scene.text, "m_Father: {fileID: 0", "m_Father: {fileID: " + id));
    EXPECT_THAT(nav("Assets/Level.unity").out, HasSubstr("below itself"));
    save(scene);
    add(10, "Self.prefab", self.text);
    EXPECT_THAT(nav("Assets/Level.unity").out, HasSubstr("holds an instance of itself"));
    add(10, "Self.prefab", std::string{unity_heading} + "--- !u!4 &4\nTransform:\n  m_GameObject: {fileID: 1}\n");
    EXPECT_THAT(nav("Assets/Level.unity").out, HasSubstr("Assets/Self.prefab:3: this Transform has no m_Father"));
}

TEST_F(UnityScenes, TextGivesTheSameResultHoweverItIsSaved) {
    scene.agent(scene.object("Ünï", {{5, 0, 1}}));
    save(scene);
    const nlohmann::json clean = finding("agent-off-mesh");
    const std::string latin = boost::algorithm::replace_all_copy(scene.text, "Ünï", "\xdcn\xef");
    std::string wide = "\xff\xfe";
    std::ranges::for_each(latin, [&](char c) { wide += {c, '\0'}; });
    for (const std::string& text :
         {boost::algorithm::replace_all_copy(scene.text, "\n", "\r\n"),
          boost::algorithm::replace_all_copy(scene.text, "\n", "\r"),
          boost::algorithm::replace_all_copy(scene.text, "\n", " \n"), "\xef\xbb\xbf" + scene.text, latin, wide,
          scene.text.substr(0, scene.text.size() - 1)}) {
        write("Assets/Level.unity", text);
        write("Assets/Level/NavMesh-1.asset.meta",
              "\xef\xbb\xbf" + boost::algorithm::replace_all_copy(meta_of(1), "\n", "\r\n"));
        EXPECT_EQ(finding("agent-off-mesh"), clean);
    }
}

TEST_F(UnityScenes, AProjectYieldsItsScenesAndBakes) {
    scene.link(scene.object("Link", {}), {3, 0, 1}, {7, 0, 1});
    save(scene);
    save(UnityScene::with_bake(0), "Menu");
    add(10, "Part.prefab", scene.text);
    add(11, "Art/rock.obj", "v 0 0 0\n");
    add(12, "Terrain.asset", "version https://git-lfs.github.com/spec/v1\n");
    add(13, "Renamed.asset", floor_of({"."}).binary());
    for (const char* const hidden : {"Library/a", "Temp/a", "Assets/Old~/a", "Assets/.trash/a"}) {
        write(std::string{hidden} + ".unity", "damaged");
    }
    const Ran ran = nav(". --fail-on note --format json");
    EXPECT_EQ(ran.exit_code, 0) << ran.out;
    Names files;
    for (const nlohmann::json& file : nlohmann::json(ran.json().at("files"))) {
        files.push_back(std::filesystem::path{file.at("path").get<std::string>()}.filename().string());
    }
    EXPECT_THAT(files,
                testing::UnorderedElementsAre("Level.unity", "NavMesh-1.asset", "NavMesh-2.asset", "Renamed.asset"));
    EXPECT_EQ(nav("Assets/Level/NavMesh-1.asset --fail-on island").exit_code, 1);
    EXPECT_EQ(nav("Assets/Part.prefab --fail-on note").exit_code, 0);
    write("Assets/Menu/NavMesh.asset", "version https://git-lfs.github.com/spec/v1\n");
    EXPECT_EQ(nav(".").exit_code, 2);
}

TEST_F(UnityScenes, AFaultOfABakeIsReportedOnceInAProject) {
    UnityBake bake = floor_of({"..", ".."});
    bake.tiles[0].polygons[0].neighbours[0] = 9;
    add_bake(1, bake);
    save(scene);
    const Ran ran = nav(". --format json");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran.out.find("names polygon 8"), ran.out.rfind("names polygon 8"));
    EXPECT_EQ(finding("neighbour-mismatch").at("line"), 3);
}

TEST_F(UnityScenes, ASceneInMemoryTakesItsFilesFromCompanions) {
    const Source source = Source::from_string(scene.text);
    EXPECT_THAT(first_message(run(source, {})), HasSubstr("no .meta file among its companions"));
    const Outcome outcome = run(
        source.with_companion("a/b.asset", floor_of({"..."}).text()).with_companion("a/b.asset.meta", meta_of(1)), {});
    EXPECT_EQ(outcome.report.face_count, 3);
}

} // namespace navcheck::test
