#include "engine_files.hpp"
#include "importing.hpp"

#include <navcheck/baked.hpp>
#include <navcheck/pathfinder.hpp>

#include <fmt/format.h>

namespace navcheck::test {
namespace {

/// A quay and a boat with water between them. One can jump down to the boat, and not back.
const std::string harbour =
    "[gd_scene format=3]\n\n[sub_resource type=\"NavigationMesh\" id=\"m\"]\n"
    "vertices = PackedVector3Array(0, 1, 0, 5, 1, 0, 5, 1, 3, 0, 1, 3, 7, 0, 0, 12, 0, 0, 12, 0, 3, 7, 0, 3)\n"
    "polygons = [PackedInt32Array(0, 1, 2, 3), PackedInt32Array(4, 5, 6, 7)]\n\n"
    "[node name=\"Level\" type=\"Node3D\"]\n\n"
    "[node name=\"Floor\" type=\"NavigationRegion3D\" parent=\".\"]\nnavigation_mesh = SubResource(\"m\")\n\n"
    "[node name=\"Jump\" type=\"NavigationLink3D\" parent=\".\"]\nbidirectional = false\n"
    "start_position = Vector3(4.5, 1, 1)\nend_position = Vector3(7.5, 0, 1)\n\n"
    "[node name=\"Quay\" type=\"Marker3D\" parent=\".\"]\nposition = Vector3(1, 1, 1)\n\n"
    "[node name=\"Boat\" type=\"Marker3D\" parent=\".\"]\nposition = Vector3(11, 0, 1)\n\n"
    "[node name=\"Lamp\" type=\"OmniLight3D\" parent=\".\"]\nposition = Vector3(2, 1, 2)\n";

const Names link_holders{"xml", "tok", "navbin", "navmesh", "glb", "gltf", "tscn"};
const Names ground_only{"obj", "tres", "mesh"};

} // namespace

class LinksAndMarkers : public Workspace {
protected:
    LinksAndMarkers() { write("harbour.tscn", harbour); }

    [[nodiscard]] std::string status(const std::string& file, const std::string& from, const std::string& to) const {
        return nav("route " + file + " --units mesh --format json --start " + from + " --goal " + to)
            .json()["routes"][0]["status"];
    }

    [[nodiscard]] Document document(const std::string& file) const { return *run_bytes(read(file)).document(); }
};

TEST_F(LinksAndMarkers, GoThroughEveryFormatThatHoldsThem) {
    for (const std::string& extension : link_holders) {
        SCOPED_TRACE(extension);
        const std::string file = "a." + extension;
        ASSERT_EQ(nav("convert harbour.tscn -o " + file).exit_code, 0);
        const bool has_names = extension != "navmesh";
        const std::string quay = has_names ? "Quay" : "100,-100,100";
        const std::string boat = has_names ? "Boat" : "1100,-100,0";
        EXPECT_EQ(status(file, quay, boat), "open");
        EXPECT_EQ(status(file, boat, quay), "blocked");
        EXPECT_NEAR(nav(fmt::format("route {} --units mesh --format json --start {} --goal {}", file, quay, boat))
                        .json()["routes"][0]["length"]
                        .get<double>(),
                    1000, 0.1);
    }
}

TEST_F(LinksAndMarkers, AFormatWithNoLinksIsRefusedUntilTheLossIsAccepted) {
    for (const std::string& extension : ground_only) {
        const std::string convert = "convert harbour.tscn -o a." + extension;
        const Ran refused = nav(convert);
        EXPECT_EQ(refused.exit_code, 2);
        EXPECT_THAT(refused.out, testing::AllOf(HasSubstr("Jump"), HasSubstr(".navbin"), HasSubstr("--drop-links")));
        EXPECT_EQ(nav(convert + " --drop-links --fail-on left-behind").exit_code, 1);
        EXPECT_FALSE(exists("a." + extension));
        const Ran accepted = nav(convert + " --drop-links");
        EXPECT_EQ(accepted.exit_code, 0);
        EXPECT_THAT(accepted.out, HasSubstr("left behind 2 markers"));
        EXPECT_THAT(nav(convert + " --drop-links --drop-markers").out, Not(HasSubstr("left behind 2 markers")));
    }
}

TEST_F(LinksAndMarkers, DroppingBothGivesThePlainMesh) {
    EXPECT_EQ(nav("convert harbour.tscn -o plain.xml --drop-links --drop-markers").exit_code, 0);
    EXPECT_THAT(read("plain.xml"), testing::AllOf(Not(HasSubstr("mappingTo2D")), Not(HasSubstr("anchor"))));
    EXPECT_EQ(nav("convert harbour.tscn -o plain.navbin --drop-links --drop-markers").exit_code, 0);
    EXPECT_EQ(read("plain.navbin")[16], 1);
}

TEST_F(LinksAndMarkers, ARequiredRouteIsJudgedOnTheOutputAndItsPlacesAreWritten) {
    write("navcheck.toml", "[[route]]\nstart = 'Lamp'\ngoal = 'Boat'\n");
    EXPECT_EQ(nav("convert harbour.tscn -o a.obj --drop-links").exit_code, 1);
    EXPECT_FALSE(exists("a.obj"));
    EXPECT_EQ(nav("convert harbour.tscn -o a.xml").exit_code, 0);
    EXPECT_EQ(nav("a.xml").exit_code, 0);
    EXPECT_THAT(read("a.xml"), HasSubstr("id=\"Lamp\""));
}

TEST_F(LinksAndMarkers, AGameFindsThemInABakedFile) {
    ASSERT_EQ(nav("convert harbour.tscn -o a.navbin").exit_code, 0);
    const std::string bytes = read("a.navbin");
    const BakedMesh baked = *open_baked(std::as_bytes(std::span{bytes}));
    ASSERT_EQ(baked.marker_count(), 2U);
    EXPECT_FALSE(baked.find_marker("Lamp"));
    const GroundPoint quay = baked.find_marker("Quay").value().ground.value();
    const GroundPoint boat = baked.find_marker("Boat").value().ground.value();
    EXPECT_EQ(quay.at, (Point{100, -100, 100}));
    Pathfinder finder{RouteIndex{baked.mesh, baked.links()}};
    EXPECT_TRUE(finder.reaches(quay, boat));
    EXPECT_FALSE(finder.reaches(boat, quay));
}

TEST_F(LinksAndMarkers, GltfModelsThemAsEmptyNodesAndKeepsTheirExtras) {
    ASSERT_EQ(nav("convert harbour.tscn -o a.gltf --drop-links --drop-markers").exit_code, 0);
    nlohmann::json gltf = nlohmann::json::parse(read("a.gltf"));
    ASSERT_EQ(gltf["nodes"].size(), 1U);
    gltf["nodes"][0]["extensions"] = {{"MOZ_hubs_components", {{"nav-mesh", nlohmann::json::object()}}}};
    gltf["extensionsUsed"] = {"MOZ_hubs_components"};
    gltf["nodes"].push_back({{"name", "NavLink.001"}, {"translation", {4.5, 1, 1}}, {"children", {2}}});
    gltf["nodes"].push_back({{"name", "End"}, {"translation", {3, -1, 0}}});
    gltf["nodes"].push_back({{"name", "Quay"}, {"translation", {1, 1, 1}}, {"extras", {{"team", "red"}}}});
    gltf["scenes"][0]["nodes"] = {0, 1, 3};
    write("both.gltf", gltf.dump());
    write("down.gltf", replaced(gltf.dump(), "NavLink", "NavDrop"));
    EXPECT_EQ(status("both.gltf", "1100,-100,0", "Quay"), "open");
    EXPECT_EQ(status("down.gltf", "1100,-100,0", "Quay"), "blocked");
    EXPECT_EQ(status("down.gltf", "Quay", "1100,-100,0"), "open");

    ASSERT_EQ(nav("fix both.gltf -o out.gltf").exit_code, 0);
    const nlohmann::json out = nlohmann::json::parse(read("out.gltf"));
    EXPECT_EQ(out["extensionsUsed"], gltf["extensionsUsed"]);
    EXPECT_EQ(out["nodes"][0]["extensions"], gltf["nodes"][0]["extensions"]);
    EXPECT_THAT(out.dump(), HasSubstr(R"("extras":{"team":"red"})"));
    // The far end of a link is no marker.
    EXPECT_EQ(std::ranges::count(document("out.gltf").markers, false, &Marker::has_other_job), 1);
    EXPECT_EQ(status("out.gltf", "1100,-100,0", "Quay"), "open");
}

TEST_F(LinksAndMarkers, DetoursLabelsSurviveATripThroughOtherFormats) {
    Document level{square()};
    for (const FaceId face : level.mesh.face_ids()) {
        level.mesh.set_attribute(face, FaceAttribute::surface_type, 3 + face.index());
        level.mesh.set_attribute(face, FaceAttribute::user_data, 0x8001 + face.index());
    }
    const auto on = [&](FaceId face) { return GroundPoint{face, centre(level.mesh.triangle(face))}; };
    level.links.push_back({.from = on(FaceId{0}),
                           .to = on(FaceId{1}),
                           .both_ways = true,
                           .radius = 25,
                           .layers = 0x48,
                           .surface = 9,
                           .id = 4'000'000'000U});
    write("a.navmesh", encode(level, Format::detour)->bytes);
    for (const std::string extension : {"navbin", "xml"}) {
        ASSERT_EQ(nav("convert a.navmesh -o b." + extension).exit_code, 0);
        ASSERT_EQ(nav("convert b." + extension + " -o c.navmesh").exit_code, 0);
        EXPECT_THAT(document("c.navmesh").polygons->flags, ElementsAre(0x8001, 0x8002)) << extension;
        EXPECT_THAT(document("c.navmesh").polygons->areas, ElementsAre(3, 4));
    }
    for (const std::string extension : {"navbin", "glb"}) {
        ASSERT_EQ(nav("convert a.navmesh -o b." + extension).exit_code, 0);
        ASSERT_EQ(nav("convert b." + extension + " -o c.navmesh").exit_code, 0);
        const Link link = document("c.navmesh").links.at(0);
        EXPECT_EQ(std::tie(link.both_ways, link.layers, link.surface, link.id),
                  std::tuple(true, 0x48U, 9, 4'000'000'000U));
        EXPECT_NEAR(link.radius, 25, 0.001);
    }
    EXPECT_THAT(nav("convert a.navmesh -o b.xml").out, HasSubstr("[left-behind]"));
}

TEST_F(LinksAndMarkers, ARepairSeatsThemOnTheNewFaces) {
    ASSERT_EQ(nav("convert harbour.tscn -o a.xml").exit_code, 0);
    // A face with no area comes first, so that every number changes.
    const std::string flat = "<tris><tri edge0StartVert='0' edge1StartVert='0' edge2StartVert='1'/>";
    std::string faulty = replaced(read("a.xml"), "<tris>", flat);
    write("b.xml", faulty);
    EXPECT_EQ(nav("b.xml").exit_code, 1);
    EXPECT_EQ(nav("fix b.xml -o c.xml").exit_code, 0);
    EXPECT_EQ(status("c.xml", "Quay", "Boat"), "open");
    EXPECT_EQ(status("c.xml", "Boat", "Quay"), "blocked");
    write("d.xml", replaced(faulty, "</mesh>", "<ours face='2'/></mesh>"));
    EXPECT_THAT(nav("fix d.xml -o e.xml").out, HasSubstr("[stale-section]"));
}

TEST_F(LinksAndMarkers, ARepairThatWouldLoseALinkIsRefused) {
    // The boat is a plank with no area, which a repair removes.
    write("plank.tscn",
          replaced(harbour, "7, 0, 0, 12, 0, 0, 12, 0, 3, 7, 0, 3", "7, 0, 1, 12, 0, 1, 11, 0, 1, 8, 0, 1"));
    const Ran refused = nav("fix plank.tscn -o a.tscn");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.out, testing::AllOf(HasSubstr("Jump"), HasSubstr("--drop-links")));
    EXPECT_FALSE(exists("a.tscn"));
    EXPECT_EQ(nav("fix plank.tscn -o a.tscn --drop-links").exit_code, 0);
    // A link that starts on an island which is dropped led nowhere from the ground that stays.
    EXPECT_EQ(nav("fix harbour.tscn -o a.xml --drop-islands --start Boat").exit_code, 0);
    EXPECT_EQ(document("a.xml").mesh.face_count(), 2U);
}

using Conversion = LinksAndMarkers;

RC_GTEST_FIXTURE_PROP(Conversion, KeepsTheAnswerOfEveryRouteOrIsRefused, ()) {
    std::mt19937 random = seeded();
    Document level{fuzz::make_floor(picking(random), fuzz::FloorKind(pick(random, 0, 2)), 300)};
    add_room(level.mesh, 9000, 0, 9400, 500, 120);
    add_room(level.mesh, 9000, 900, 9300, 1300, 0);
    std::vector<GroundPoint> places;
    for (const FaceId face : level.mesh.face_ids()) {
        if (cross(level.mesh.triangle(face)) < -20'000) {
            places.push_back({face, centre(level.mesh.triangle(face))});
        }
    }
    std::shuffle(places.begin(), places.end() - 4, random);
    places.erase(places.begin(), places.end() - std::min<std::size_t>(places.size(), 7));
    for (int links = pick(random, 0, 3); links > 0; --links) {
        std::ranges::shuffle(places, random);
        level.links.push_back({places[0], places[1], random() % 2 == 0});
    }
    const auto answers_of = [&](const Document& document) {
        const Loaded loaded = load(document);
        const GroundIndex ground{loaded.mesh()};
        const Outcome outcome = run(document, {.task = Task::load, .to = Format::navbin});
        const std::string baked = encode_outcome(outcome, Format::navbin)->bytes;
        Pathfinder finder{RouteIndex{loaded.mesh(), open_baked(std::as_bytes(std::span{baked}))->links()}};
        std::vector<bool> answers;
        for (const GroundPoint& from : places) {
            for (const GroundPoint& to : places) {
                // Polyanya has no heights.
                answers.push_back(
                    finder.reaches(ground.stand(from.at, 5000).value(), ground.stand(to.at, 5000).value()));
            }
        }
        return answers;
    };
    const std::vector<bool> wanted = answers_of(level);
    write("source.navbin", encode(level, Format::navbin)->bytes);
    Names extensions = link_holders;
    extensions.insert(extensions.end(), ground_only.begin(), ground_only.end());
    const std::string first = extensions[random() % extensions.size()];
    const auto converts = [&](const std::string& from, const std::string& to) {
        std::filesystem::remove(folder / to);
        const Ran ran = nav("convert " + from + " -o " + to);
        RC_LOG() << from << " to " << to << ": " << ran.exit_code << "\n";
        RC_ASSERT(exists(to) == (ran.exit_code == 0));
        if (ran.exit_code == 0) {
            RC_ASSERT(answers_of(document(to)) == wanted);
        }
        RC_ASSERT(ran.exit_code == 0 || to.ends_with(".mesh") || ran.out.find("--drop-links") != std::string::npos);
        return ran.exit_code == 0;
    };
    if (converts("source.navbin", "first." + first)) {
        std::ranges::for_each(extensions, [&](const std::string& to) { converts("first." + first, "second." + to); });
    }
}

} // namespace navcheck::test
