#include "api/verbs.hpp"
#include "formats/importing.hpp"
#include "geometry/vectors.hpp"
#include "ground_truth.hpp"
#include "query/walking.hpp"
#include "support/built_level.hpp"

#include <fmt/format.h>
#include <navcheck/load.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/run.hpp>
#include <navcheck/source_layout.hpp>

namespace navcheck::test {
namespace {

/// Three squares of 1 m in a row, the last across a crack of 2 mm.
const std::string three_rooms =
    "v 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\nv 2 0 0\nv 2 0 -1\nv 2.002 0 0\nv 3 0 0\nv 3 0 -1\n"
    "o Room_1\nusemtl Stone\nf 1 2 3 4\no Room_[2]\nusemtl Metal_Grate\nf 2 5 6 3\n"
    "o Room_2\nusemtl Stone\nf 7 8 9 6\n";

nlohmann::json gltf_of(const std::string& obj) {
    return nlohmann::json::parse(encode(imported(obj), Format::gltf, {.gltf_as_text = true})->bytes);
}

Names parts_and_materials(const Document& document) {
    const SourceLayout& layout = *document.import_record->layout;
    Names names;
    for (const std::uint32_t polygon : source_numbers(document).polygons) {
        names.push_back(
            fmt::format("{} {} {}", layout.part_of(polygon)->object, layout.material_of(polygon)->name,
                        document.mesh.attribute(FaceId{names.size()}, FaceAttribute::surface_type).value()));
    }
    return names;
}

using Editors = Workspace;

} // namespace

TEST(WriteGltf, KeepsTheGroundAndItsRoutesAtAnyAngle) {
    std::mt19937 random{1};
    for (int round = 0; round < 40; ++round) {
        GroundMesh mesh = fuzz::make_floor(picking(random), fuzz::FloorKind(round % 4), 300);
        for (const FaceId face : mesh.face_ids()) {
            mesh.set_attribute(face, FaceAttribute::surface_type, 7 * pick(random, 0, 2));
        }
        const ImportOptions options{.placement = {.offset = Point{500, -300, 20}, .mirror = round % 3 == 0},
                                    .gltf_as_text = round % 2 == 0};
        const Document back = imported(encode({mesh}, Format::gltf, options)->bytes, options);
        EXPECT_EQ(errors_of(back.mesh), Names{});
        EXPECT_EQ(measure(back).island_count, measure(Document{mesh}).island_count);
        // Steps become ramps.
        EXPECT_NEAR(measure(back).area / measure(Document{mesh}).area, 1, 0.005);
        for (const FaceId face : mesh.face_ids()) {
            if (const Point at = centre(mesh.triangle(face)) + Point{0.013, 0.007};
                cross(mesh.triangle(face)) < -20'000) {
                EXPECT_TRUE(std::ranges::any_of(fuzz::hits_at(back.mesh, at), [&](const fuzz::Hit& hit) {
                    return std::abs(hit.height - at.z) < 1.1 &&
                           back.mesh.attribute(hit.face, FaceAttribute::surface_type) ==
                               mesh.attribute(face, FaceAttribute::surface_type);
                }));
            }
        }
    }
}

TEST(SourceNames, ObjectsMaterialsAndTheirNumbersSurviveRepairAndWriting) {
    const Document level =
        imported(replaced(three_rooms, "f 2 5 6 3", "f 3 6 5 2"), {.surfaces = {{"Metal Grate", 9}}});
    const Document mended = repair(level).document.value();
    const Names wanted{"Room_1 Stone 0",         "Room_1 Stone 0", "Room_[2] Metal_Grate 9",
                       "Room_[2] Metal_Grate 9", "Room_2 Stone 0", "Room_2 Stone 0"};
    EXPECT_EQ(parts_and_materials(mended), wanted);
    EXPECT_EQ(parts_and_materials(imported(encode(mended, Format::obj)->bytes)), wanted);
    EXPECT_EQ(parts_and_materials(imported(encode(mended, Format::gltf)->bytes)), wanted);
    const Document generated = imported(three_rooms, {.ground = GroundFrom::generation});
    EXPECT_THAT(encode(generated, Format::obj)->bytes,
                testing::AllOf(HasSubstr("usemtl Metal_Grate"), Not(HasSubstr("Room"))));
    nlohmann::json hostile = gltf_of(three_rooms);
    hostile["nodes"][0]["name"] = hostile["materials"][0]["name"] = "a\nv 9 9 9 # \\";
    EXPECT_EQ(imported(encode(imported(hostile.dump()), Format::obj)->bytes).mesh.vertex_count(), 8);
}

TEST(Numbers, LeadBackThroughImportAndRepair) {
    std::mt19937 random{1};
    for (int round = 0; round < 20; ++round) {
        GroundMesh soup = unwelded(shuffled(random_level(random), random));
        reverse_face(soup, FaceId{0});
        const RepairResult once = repair(imported(obj_of(soup)), {.join = true});
        const Document mended = repair(once.document.value()).document.value();
        const SourceNumbers numbers = source_numbers(mended);
        for (const VertexId vertex : mended.mesh.vertex_ids()) {
            const Vertex& source = soup.vertex(VertexId{numbers.vertices.at(vertex.index())});
            EXPECT_TRUE(source.x == mended.mesh.vertex(vertex).x && source.y == mended.mesh.vertex(vertex).y);
        }
        for (const FaceId face : mended.mesh.face_ids()) {
            EXPECT_THAT(fuzz::hits_at(soup, centre(mended.mesh.triangle(face)) + Point{0.0013, 0.0007}),
                        testing::Contains(testing::Field(&fuzz::Hit::face, FaceId{numbers.polygons.at(face.index())})));
        }
    }
    EXPECT_THAT(source_numbers(imported(three_rooms, {.objects = {"Room_2"}})).polygons, ElementsAre(2, 2));
    const Document godot = *read_mesh(*Source::from_file(NAVCHECK_ROOT "/examples/ledge.tscn"));
    EXPECT_THAT(source_numbers(godot).polygons, ElementsAre(0, 1, 2));
    EXPECT_THAT(source_numbers(godot).vertices, testing::UnorderedElementsAre(0, 1, 2, 1, 3, 2, 3, 4, 2));
}

TEST(Objects, AreChosenByGlobUnlessOneHasThatName) {
    const auto taken = [](const ImportOptions& options) {
        return source_numbers(imported(three_rooms, options)).polygons;
    };
    EXPECT_THAT(taken({.objects = {"Room_?"}}), ElementsAre(0, 0, 2, 2));
    EXPECT_THAT(taken({.objects = {"Room_[2]"}}), ElementsAre(1, 1));
    EXPECT_THAT(taken({.objects = {"Room*"}, .skipped_objects = {"*1", "Room_[2]"}}), ElementsAre(2, 2));
    EXPECT_THAT(imported(three_rooms, {.skipped_objects = {"Rom_1"}}).import_record->notes,
                testing::Contains(HasSubstr("matches nothing; the file has \"Room_1\"")));
    nlohmann::json nested = gltf_of(three_rooms);
    nested["scenes"][0]["nodes"] = {0, 2};
    nested["nodes"][0]["children"] = {1};
    EXPECT_EQ(imported(nested.dump(), {.skipped_objects = {"Room_1"}}).mesh.face_count(), 2);
}

TEST(InMemory, ASourceCanBeGivenItsCompanions) {
    const std::string glb = glb_of(square());
    const auto json_size =
        static_cast<std::size_t>(static_cast<unsigned char>(glb[12]) + 256 * static_cast<unsigned char>(glb[13]));
    nlohmann::json gltf = nlohmann::json::parse(glb.substr(20, json_size));
    gltf["buffers"][0]["uri"] = "./data/my%20floor.bin";
    const Source alone = Source::from_string(gltf.dump());
    EXPECT_FALSE(read_mesh(alone));
    EXPECT_EQ(measure(*read_mesh(alone.with_companion("data/my floor.bin", glb.substr(28 + json_size)))).area, 10000);

    const Source scene =
        Source::from_string(
            "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://a/b.tscn\" id=\"e\"]\n"
            "[node name=\"Root\" instance=ExtResource(\"e\")]\n")
            .with_companion("a/b.tscn", read_file(NAVCHECK_ROOT "/examples/ledge.tscn"))
            .with_companion("project.godot", "[application]\nconfig/features=PackedStringArray(\"4.2\")\n");
    EXPECT_EQ(run(scene).report.face_count, 3);
    EXPECT_EQ(run(scene).report.engine, "godot-4.4");
}

TEST(NodeHints, NameTheNodeAndTheValueThatTurnAFloorOver) {
    const auto hints = [](const nlohmann::json& pose) {
        nlohmann::json gltf = gltf_of(three_rooms);
        gltf["scenes"][0]["nodes"] = {3};
        gltf["nodes"].push_back({{"name", "Level"}, {"children", {0, 1, 2}}});
        gltf["nodes"][3].update(pose);
        std::string text;
        for (const Hint& hint : validate(imported(gltf.dump())).hints) {
            text += hint.id == "turned-by-node" ? hint.message : "";
        }
        return text;
    };
    EXPECT_THAT(hints({{"scale", {2, -1, 1}}}), HasSubstr("node 3 \"Level\" has scale (2, -1, 1), without"));
    EXPECT_THAT(hints({{"rotation", {1, 0, 0, 0}}}), HasSubstr("180 degrees about (1, 0, 0), without"));
    EXPECT_THAT(hints({{"rotation", {0, 0, 1, 1}}, {"scale", {1, 1, -1}}}),
                HasSubstr("90 degrees about (0, 0, 1), without"));
    EXPECT_THAT(hints({{"matrix", {1, 0, 0, 0, 0, -3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}}), HasSubstr("scale (1, -3, 1)"));
    EXPECT_EQ(hints({{"scale", {-1, 1, 1}}, {"rotation", {0, 1, 0, 1}}}), "");
}

TEST_F(Editors, AFlatGridLosesTheVerticesAtWhichYukaWouldSlitIt) {
    write("grid.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 0 0 -1\nv 1 0 -1\nv 2 0 -1\nv 0 0 -2\nv 1 0 -2\nv 2 0 -2\n"
                      "f 1 2 5 4\nf 4 5 8 7\nf 2 3 6 5\nf 5 6 9 8\n");
    EXPECT_EQ(nav("convert grid.obj -o grid.glb").exit_code, 0);
    EXPECT_THAT(nav("grid.glb --engine web").out, HasSubstr("[convex-merge]"));
    EXPECT_THAT(nav("fix grid.glb --engine web -o web.glb").out, HasSubstr("took 1 vertex out"));
    EXPECT_EQ(nav("web.glb --engine web --fail-on note").exit_code, 0);
    const Document eased = imported(read("web.glb"));
    EXPECT_EQ(eased.mesh.face_count(), 6);
    EXPECT_EQ(measure(eased).area, 40000);
}

TEST_F(Editors, TheWebProfileJudgesAGltfAsItIsStored) {
    const std::string square = "v 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\nf 1 2 3\n";
    const nlohmann::json sound = gltf_of(square + "f 1 3 4\n");
    const auto counts = [&](const nlohmann::json& file, const std::string& more = "") {
        write("floor.gltf", file.dump());
        const nlohmann::json found =
            nav("floor.gltf --engine web --select errors --format json " + more).file()["counts"];
        EXPECT_EQ(nav("fix floor.gltf --engine web -o web.glb " + more).exit_code, 0);
        EXPECT_EQ(nav("web.glb --engine web").exit_code, 0);
        return found.dump();
    };
    const auto with = [&](const std::string& pointer, const nlohmann::json& value) {
        nlohmann::json file = sound;
        file[nlohmann::json::json_pointer{pointer}] = value;
        return file;
    };
    EXPECT_EQ(counts(sound), "{}");
    EXPECT_EQ(counts(gltf_of(square + "f 1 4 3\n")), R"({"reversed-face":1})");
    EXPECT_EQ(counts(gltf_of("v 0 0 0\nv 1 0 0\nv 1 0 -1\nf 3 2 1\n"), "--flip"), R"({"reversed-face":1})");
    EXPECT_EQ(counts(with("/accessors/-", {{"type", "VEC3"}, {"count", 1}, {"componentType", 5126}})),
              R"({"compressed-mesh":1})");
    nlohmann::json second = with("/meshes/-", sound["meshes"][0]);
    second["nodes"][0]["mesh"] = 1;
    EXPECT_EQ(counts(second), R"({"not-first-mesh":1})");
    write("seam.obj", square + "v 0.9999999 0 -1\nf 1 5 4\n");
    EXPECT_THAT(nav("seam.obj --engine web").out, HasSubstr("neither three-pathfinding nor yuka joins them"));
    write("twice.obj", square + "f 1 3 4\nf 1 2 3\n");
    EXPECT_EQ(nav("twice.obj --engine web --format json").file()["counts"]["crowded-edge"], 1);
}

TEST_F(Editors, TheWebProfileFindsWhatAnImportAbsorbsAndFixCuresIt) {
    write("rooms.obj", three_rooms);
    const nlohmann::json found = nav("rooms.obj --engine web --format json").file();
    EXPECT_EQ(found["counts"], (nlohmann::json{{"unwelded-vertex", 1}, {"split-primitives", 2}}));
    EXPECT_THAT(nav("rooms.obj --engine web").out, HasSubstr("rooms.obj:18:1: error: two vertices"));
    EXPECT_THAT(nav("rooms.obj").out, HasSubstr("the widest is 0.002 of its units, at (2.002, 0, 0) (line 18)"));
    nlohmann::json gltf = gltf_of(three_rooms);
    gltf["nodes"][2]["translation"] = {0, 0, -0.0001};
    write("moved.gltf", gltf.dump());
    EXPECT_EQ(nav("moved.gltf --engine web --format json").file()["counts"]["node-transform"], 1);
    for (const std::string name : {"rooms.obj", "moved.gltf"}) {
        EXPECT_THAT(nav("fix " + name + " --engine web -o web.gltf").out, HasSubstr("left behind the materials"));
        EXPECT_EQ(nav("web.gltf --engine web --format json").file()["findings"].size(), 0);
        const nlohmann::json written = nlohmann::json::parse(read("web.gltf"));
        EXPECT_EQ(written["nodes"], (nlohmann::json{{{"name", "Room_1"}, {"mesh", 0}}}));
        EXPECT_EQ(written["accessors"][0]["count"], 8);
        EXPECT_EQ(written["accessors"][1]["count"], 18);
    }
}

TEST_F(Editors, FindingsAreShownAndPrintedWhereTheEditorHasThem) {
    write("level.obj",
          "v 0 1 0\nv 4 1 0\nv 0 1 -4\nv 6 1 -3\nv 9 1 -3\nv 6 1 -6\no a\nf 1 2 3\no (1, 2, 3)\nf 4 6 5\n");
    const std::string options = " --scale 50 --offset 10,20,30";
    EXPECT_THAT(nav("level.obj --units blender" + options).out,
                testing::AllOf(HasSubstr("at (7, 4, 1); corners: vertex 3 (6, 3, 1)"), HasSubstr("offset (10, 20, 30)"),
                               HasSubstr("object \"(1, 2, 3)\"")));
    EXPECT_THAT(nav("level.obj --units source --format github" + options).out,
                HasSubstr("at (7, 1, -4); corners: vertex 3 (6, 1, -3)"));
    EXPECT_THAT(nav("fix level.obj --dry-run --units blender" + options).out,
                HasSubstr("with an area of 4.5 square units,"));
    EXPECT_THAT(nav("info level.obj --units blender" + options).out,
                HasSubstr("12.5 square units\n  bounds         (0, 0, 1) to (9, 6, 1)"));
    EXPECT_EQ(nav("level.obj --units blender --format json" + options).file()["findings"][0]["position"],
              (nlohmann::json{360, 220, 80}));

    EXPECT_EQ(nav("view level.obj --select errors -o findings.glb" + options).exit_code, 0);
    const Document overlay = imported(read("findings.glb"), {.objects = {"faces of face-winding"}});
    EXPECT_EQ(overlay.markers.at(0).name, "error face-winding 001");
    EXPECT_EQ(overlay.markers.at(0).at, (Point{700, 400, 100}));
    EXPECT_THAT(extent(overlay),
                testing::Pointwise(testing::DoubleNear(1.01), std::vector{600, 300, 100, 900, 600, 100}));
}

TEST_F(Editors, AFormatThatCannotBeWrittenIsRefusedBeforeAnyWork) {
    for (const std::string output : {"-o out.fbx", "-o out.xml --to stl", "--out-dir out --to lua"}) {
        const Ran ran = nav("fix missing.obj " + output);
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.err, HasSubstr("can be read, but not written"));
        EXPECT_EQ(ran.out, "");
    }
}

} // namespace navcheck::test
