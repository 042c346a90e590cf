#include <navcheck/load.hpp>

#include "formats/importing.hpp"

#include "base/bytes.hpp"

namespace navcheck::test {
namespace {

using nlohmann::json;

const std::string lua_triangle = "return { vertices = { {0,0,0}, {0,0,1}, {1,0,0} }, triangles = { {0,1,2} } }";

/// A unit square as four int16 positions, eight bytes apart, and then some byte indices.
std::string square_buffer() {
    std::string bytes;
    for (const int value : {0, 0, 0, 9, 0, 0, 1, 9, 1, 0, 0, 9, 1, 0, 1, 9}) {
        append_little_endian(bytes, value, 2);
    }
    return bytes + std::string{"\0\1\3\2", 4};
}

json square_gltf() {
    return json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0.0}],
        "meshes": [{"name": "tile", "primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}], "buffers": [{"byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 32, "byteStride": 8}, {"buffer": 0, "byteOffset": 32, "byteLength": 4}, {"buffer": 0, "byteLength": 32}],
        "accessors": [{"bufferView": 0, "componentType": 5122, "type": "VEC3", "count": 4}, {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 4}]})");
}

std::string glb_with(const std::string& pointer, const std::string& value) {
    json gltf = square_gltf();
    gltf[json::json_pointer{pointer}] = json::parse(value);
    return glb_from(gltf.dump(), square_buffer());
}

} // namespace

TEST(Obj, TakesEverySpellingOfOneSquare) {
    const GroundMesh clean = imported("v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n").mesh;
    for (const char* text :
         {"\xef\xbb\xbf# caf\xc3\xa9\r\nv\t0 0 0 1\r\n\r\nv 0 0 +1 # here\r\nv 1e0 0 1 .5 .5 .5\r\nv 1. -0 0\r\nf 1/1 "
          "2//1 3/1/1 4",
          "mtllib a.mtl\rv 0 0 0\rv 0 0 1\rv 1 0 1\rv 1 0 0\rvn 0 1 0\rs off\rf -4 -3 \\\r -2 -1 -1\r",
          "f 1 2 3 4\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nl 1 2\n"}) {
        EXPECT_TRUE(imported(text).mesh == clean) << text;
    }
    EXPECT_THAT(imported("v 0 0 0\nl 1 1\n").import_record->notes,
                testing::Contains(HasSubstr("1 statement of the kind \"l\"")));
}

TEST(Obj, RefusesWithTheLine) {
    EXPECT_THAT(import_error("v 0 0 0\nv 1,5 0 0"), refusal("bad-value 2", "comma"));
    EXPECT_THAT(import_error("v 0 0\n"), refusal("syntax 1", "line ends"));
    EXPECT_THAT(import_error("v 0 nan 0"), refusal("bad-value 1", "not finite"));
    EXPECT_THAT(import_error("v 0 0 0\n\nf 1 1 2\nf 1 1 1"), refusal("bad-value 3", "index 2"));
    EXPECT_THAT(import_error("v 0 0 0\nf 0 1 1"), refusal("bad-value 2", "count from 1"));
    EXPECT_THAT(import_error("v 0 0 0\nf 1 1"), refusal("structure 2", "three corners"));
    EXPECT_THAT(import_error("v 0 0 0\nV 1 1 1"), refusal("syntax 2", "lower-case"));
    EXPECT_THAT(import_error("v 0 0 0\n<<<<<<< ours\n"), refusal("syntax 2", "conflict"));
}

TEST(Obj, ChoosesObjectsAndPointsFindingsAtTheirLine) {
    const std::string obj = "v 0 0 0\nv 0 0 1\nv 1 0 0\no good\nf 1 2 3\no bad one\ng a b\nf 1 3 2\n";
    EXPECT_THAT(errors_of(imported(obj, {.objects = {"good"}}).mesh), IsEmpty());
    EXPECT_EQ(imported(obj, {.objects = {"b"}}).mesh.face_count(), 1U);
    const Place place = validate(imported(obj, {.objects = {"bad one"}})).findings.at(0).place;
    EXPECT_EQ(place.line, 8U);
    EXPECT_NEAR(place.source_position->z, 1.0 / 3, 1e-9);
    EXPECT_THAT(import_error(obj, {.objects = {"god"}}), HasSubstr("has \"good\", "));
}

TEST(CountedFormats, RefuseACountThatDiffersFromTheLines) {
    EXPECT_THAT(import_error(replaced(face_list_of(square()), "VERTEX: 4", "VERTEX:5")),
                refusal("structure 1", "says 5, but 4 lines"));
    EXPECT_THAT(import_error(replaced(face_list_of(square()), "FACE: 2", "FACE: 1")),
                refusal("structure 8", "says 1, but 2 lines"));
    EXPECT_THAT(import_error(replaced(face_list_of(square()), "0 2 1 0", "0 2 1 1")),
                refusal("bad-value 9", "material index 1"));
    const std::string milkshape = milkshape_of(square());
    EXPECT_THAT(import_error(replaced(milkshape, "\n4\n", "\n3\n")), refusal("syntax 10", "count"));
    EXPECT_THAT(import_error(replaced(milkshape, "0 0 2 1", "0 0 4 1")), refusal("bad-value 14", "vertex index 4"));
    EXPECT_THAT(import_error(milkshape.substr(0, milkshape.find("Materials"))), refusal("syntax 15", "Materials"));
    const std::string painted = replaced(replaced(milkshape, "\" 0 -1", "\" 0 0"), "Materials: 0",
                                         "Materials: 1\n\"dry sand\"\n1\n1\n1\n1\n0\n1\n\"\"\n\"\"\nBones: 0");
    EXPECT_EQ(imported(painted, {.objects = {"the floor"}, .surfaces = {{"dry sand", 7}}})
                  .mesh.attribute(FaceId{1}, FaceAttribute::surface_type),
              7);
}

TEST(LuaMesh, TakesTheSpellingsThatEnginesUse) {
    for (const char* text : {"local o = 0x1 return { VertexData = { {x=0,y=0}, {X=0,Y=0,Z=o}, {Position={2/2,0}} }, "
                             "IndexArray = {0,1.0,2,}, name='a' }",
                             "-- a loop\nlocal v = {} for i = 0, 2 do v[#v+1] = {position={x=i//2,y=0,z=i%2}} end "
                             "return {vertex=v, elements={{0,1,2}}}"}) {
        EXPECT_TRUE(imported(text).mesh == imported(lua_triangle).mesh) << text;
    }
    EXPECT_EQ(validate(imported(replaced(lua_triangle, "{0,1,2}", "{0,2,1}"))).findings.at(0).place.part, "triangle 0");
}

TEST(LuaMesh, NamesTheVertexOrTriangle) {
    EXPECT_THAT(import_error(replaced(lua_triangle, "{0,0,1}", "{u=1}")), HasSubstr("vertex 1 has no position"));
    EXPECT_THAT(import_error(replaced(lua_triangle, "{0,0,1}", "{x=0,5,y=1}")), HasSubstr("decimal commas"));
    EXPECT_THAT(import_error(replaced(lua_triangle, "{0,0,1}", "{0,0,'1'}")), HasSubstr("vertex 1 holds"));
    EXPECT_THAT(import_error(replaced(lua_triangle, "{0,0,1}", "[0]={0,0,1}")), HasSubstr("not a plain list"));
    EXPECT_THAT(import_error(replaced(lua_triangle, "{0,1,2}", "{0,1,3}")), HasSubstr("triangle 0 names vertex 3"));
    EXPECT_THAT(import_error(replaced(lua_triangle, "{0,1,2}", "0,1,2,0")), HasSubstr("triangle 1 has 1 index"));
    EXPECT_THAT(import_error("return 1"), HasSubstr("no table"));
    EXPECT_THAT(import_error("return {\n\n x = O }"), refusal("bad-value 3", "'O' is not defined"));
    EXPECT_THAT(import_error("return {\n}}"), refusal("syntax 2", "Lua"));
}

TEST(LuaMesh, IsSandboxedAndCapped) {
    EXPECT_THAT(import_error("return io.open('x')"), HasSubstr("'io' is not defined"));
    EXPECT_THAT(import_error("return ('x'):rep(9)"), refusal("bad-value", "index a string"));
    EXPECT_THAT(import_error("local a while true do end"), refusal("limit", "instructions"));
    EXPECT_THAT(import_error("local s = 'x' while true do s = s .. s end"), refusal("limit", "string"));
    EXPECT_THAT(import_error("local t = {} for i = 1, 1e9 do t[i] = i end"), refusal("limit", "memory"));
    EXPECT_THAT(import_error("local function f(...) return f(1, ...) end f()"), refusal("limit", "arguments"));
    EXPECT_THAT(import_error("local function f() return 1 + f() end f()"), HasSubstr("stack overflow"));
    EXPECT_THAT(import_level(Source::from_string("\x1bLuaT"), Format::lua).failure().message, HasSubstr("compiled"));
}

TEST(LuaMesh, LoadsTwentyMegabytesOfTheDensestSpelling) {
    std::string vertices;
    while (vertices.size() < 20'000'000) {
        vertices += "{1,0,0},";
    }
    EXPECT_EQ(imported(replaced(lua_triangle, "{1,0,0}", vertices)).mesh.face_count(), 1U);
}

TEST(Gltf, ReadsStripsFansStridesAndSparseAccessors) {
    const Document strip = imported(glb_with("/extensionsRequired", R"(["KHR_mesh_quantization"])"));
    EXPECT_THAT(errors_of(strip.mesh), IsEmpty());
    EXPECT_EQ(measure(strip).area, 10000);
    const Document fan =
        imported(glb_with("/meshes/0/primitives/0", R"({"attributes": {"POSITION": 0}, "indices": 1, "mode": 6})"));
    EXPECT_THAT(errors_of(fan.mesh), IsEmpty());
    EXPECT_EQ(measure(fan).area, 10000);
    const std::string sparse =
        R"({"count": 1, "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5121}, "values": {"bufferView": 2, "byteOffset": 12, "componentType": 0}})";
    EXPECT_THAT(extent(imported(glb_with("/accessors/0/sparse", sparse))), ElementsAre(0, -100, 0, 100, 0, 900));
    EXPECT_THAT(extent(imported(glb_with("/accessors/0/normalized", "true"), {{.scale = 32767 * 3}})),
                ElementsAre(0, -3, 0, 3, 0, 0));
}

TEST(Gltf, AppliesTheHierarchyAndUndoesMirroring) {
    const std::string nodes =
        R"([{"name": "root", "translation": [10, 0, 0], "children": [1, 2]}, {"name": "left", "mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "rotation": [0, 0.7071, 0, 0.7071], "translation": [0, 5, 0]}])";
    const Document document = imported(glb_with("/nodes", nodes));
    EXPECT_THAT(errors_of(document.mesh), IsEmpty());
    EXPECT_THAT(extent(document), ElementsAre(800, -100, 0, 1100, 100, 500));
    EXPECT_EQ(imported(glb_with("/nodes", nodes), {.objects = {"left"}}).mesh.face_count(), 2U);
    EXPECT_EQ(imported(glb_with("/nodes", nodes), {.objects = {"tile"}}).mesh.face_count(), 4U);
    EXPECT_EQ(validate(imported(glb_with("/nodes", nodes), {{.flip = true}})).findings.at(1).place.part,
              "node 1 \"left\", primitive 0, triangle 1");
    EXPECT_THAT(extent(imported(glb_with("/nodes/0/matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 1,2,3,1]"))),
                ElementsAre(100, -400, 200, 200, -300, 200));
    EXPECT_EQ(measure(imported(glb_with("/nodes/0/extensions",
                                        R"({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})")))
                  .area,
              40000);
}

TEST(Gltf, ChecksEverythingThatItUses) {
    EXPECT_THAT(import_error(glb_with("/accessors/0/count", "5")), HasSubstr("accessors[0] has 5 elements"));
    EXPECT_THAT(import_error(glb_with("/bufferViews/0/byteLength", "37")), HasSubstr("past its buffer"));
    EXPECT_THAT(import_error(glb_with("/nodes/0/children", "[0]")), HasSubstr("cycle"));
    EXPECT_THAT(import_error(glb_with("/nodes/0/mesh", "\"0\"")), HasSubstr("nodes[0].mesh must be a whole number"));
    EXPECT_THAT(import_error(glb_with("/nodes/0/mesh", "1")), HasSubstr("meshes has 1 entries"));
    EXPECT_THAT(import_error(glb_with("/meshes/0/primitives/0/mode", "4")), HasSubstr("no whole number of triangles"));
    EXPECT_THAT(import_error(glb_with("/extensionsRequired", R"(["KHR_meshopt_compression"])")),
                HasSubstr("KHR_meshopt_compression"));
    EXPECT_THAT(import_error("{\"extras\":" + std::string(100'000, '[')), refusal("limit", "64"));
    EXPECT_THAT(import_error("{\n\"a\": 1,\n}"), refusal("syntax 3", "JSON"));
    const std::string glb = glb_of(square());
    for (std::size_t size = 4; size < glb.size(); size += 7) {
        EXPECT_THAT(import_error(glb.substr(0, size)), HasSubstr("truncated"));
    }
}

TEST(Gltf, NamesTheFieldThatIsWrong) {
    for (const auto& [pointer, value, words] : std::vector<std::array<std::string, 3>>{
             {"/accessors/0/componentType", "5124", "accessors[0].componentType is not a component type"},
             {"/accessors/0/type", "\"VEC2\"", "accessors[0].type must be VEC3"},
             {"/accessors/0", R"({"count": 99999, "type": "VEC3", "componentType": 5126})", "has no data"},
             {"/bufferViews/0/byteStride", "2", "bufferViews[0].byteStride is 2"},
             {"/buffers/0/byteLength", "9999", "should have 9999 bytes"},
             {"/buffers/0/uri", "\"data:text/plain,abc\"", "not base64"},
             {"/buffers/0/uri", "\"data:;base64,a!bc\"", "a character that is not base64"},
             {"/meshes/0/primitives/0/mode", "7", "is not a primitive mode"},
             {"/scenes", "[]", "scene"}}) {
        EXPECT_THAT(import_error(glb_with(pointer, value)), HasSubstr(words));
    }
}

TEST(Gltf, SaysWhatItLeavesOut) {
    const auto notes = [](const std::string& glb) { return imported(glb).import_record->notes; };
    EXPECT_THAT(notes(glb_with("/scenes/1", "{}")), testing::Contains(HasSubstr("other scenes")));
    EXPECT_THAT(notes(glb_with("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 1})")),
                testing::Contains(HasSubstr("of lines")));
    json stitches = square_gltf();
    stitches["meshes"][0]["primitives"][0]["indices"] = 1;
    // With no view, all indices are 0.
    stitches["accessors"][1] = {{"count", 5}, {"type", "SCALAR"}, {"componentType", 5121}};
    EXPECT_THAT(notes(glb_from(stitches.dump(), square_buffer())),
                testing::Contains(testing::AllOf(HasSubstr("stitch"), HasSubstr("3"))));
}

TEST(MilkShape, NamesWhatIsWrongAndWhatItLeavesOut) {
    const std::string sound = read_file(NAVCHECK_ROOT "/fuzz/corpus/milkshape/triangle");
    EXPECT_THAT(import_error(replaced(sound, "b\" 0 0", "b\" 0 1")), refusal("bad-value 5", "the file has 1"));
    EXPECT_THAT(import_error(replaced(sound, "b\" 0 0", "b\" 0 -2")), refusal("bad-value 5", "-1 stands for none"));
    EXPECT_THAT(import_error(replaced(sound, "\n0 1 0\n", "\n0 1\n")), refusal("syntax 11", "three numbers"));
    EXPECT_THAT(import_error(replaced(sound, "Materials: 1", "1")), refusal("structure 14", "Materials"));
    EXPECT_THAT(import_error(replaced(sound, "\"m\"", "m")), refusal("structure 15", "in quotes"));
    EXPECT_THAT(imported(sound, {.skipped_objects = {"a b"}}).import_record->notes,
                testing::Contains("left out 1 triangle of other meshes"));
}

using Companions = Workspace;

TEST_F(Companions, AShapeFileIsRefusedAtItsFaultyLine) {
    const std::string triangle = "contour 3\nv 0 0\nv 1 0\nv 0 1\n";
    write("a.omesh", "extrude shape a.oshape depth 1");
    for (const auto& [shape, words] : std::vector<std::pair<std::string, std::string>>{
             {triangle + "v 1 1\n", "a.oshape:5: this point belongs to no contour"},
             {"contour 9000\n", "a.oshape:1: a shape file may have at most 8192"},
             {"contour 3\nv 0 0\nfill\n", "a.oshape:3: point 2 of 3"},
             {"contour 3\nv 0 1e16\n", "a.oshape:2: the point is too far out"},
             {"contour 3\nv 0 0\nv 1 0\nv 0 0\n", "a.oshape:1: this outline has no area"},
             {replaced(triangle, "contour", "hole"), "a.oshape:1: this hole comes before any contour"},
             {triangle + "hole 3\nv 5 5\nv 6 5\nv 5 6\n", "a.oshape:1: a hole does not lie inside"},
             {"stroke\n" + triangle, "has no solid region"}}) {
        write("a.oshape", shape);
        EXPECT_THAT(nav("a.omesh").out, HasSubstr(words));
    }
}

TEST_F(Companions, AreReadOnlyFromBelowTheFilesOwnFolder) {
    NAVCHECK_NEEDS_UNIX_FILES();
    write("level/data/the floor.bin", square_buffer());
    write("outside.bin", square_buffer());
    std::filesystem::create_symlink("../outside.bin", folder / "level/link.bin");
    for (const auto& [uri, code] : std::vector<std::pair<std::string, int>>{
             {"data/the%20floor.bin", 0},
             {"data:application/octet-stream;base64,AAAAAAAACQAAAAAAAQAJAAEAAAAAAAkAAQAAAAEACQAAAQMC", 0},
             {"../outside.bin", 2},
             {"outside.bin", 2},
             {"link.bin", 2},
             {(folder / "outside.bin").string(), 2}}) {
        json gltf = square_gltf();
        gltf["buffers"][0]["uri"] = uri;
        write("level/a.gltf", gltf.dump());
        EXPECT_EQ(nav("level/a.gltf").exit_code, code) << uri;
    }
    write("outside.oshape", "contour 3\nv 0 0\nv 1 0\nv 0 1\n");
    write("level/a.omesh", "\nextrude shape ../outside.oshape depth 1");
    EXPECT_THAT(nav("level/a.omesh").out, HasSubstr("a.omesh:2:15: error: \"../outside.oshape\" is not below"));
}

TEST_F(Companions, EveryCommandTakesAnExport) {
    GroundMesh mesh = square();
    reverse_face(mesh, FaceId{1});
    write("in/floor.mesh.lua", lua_of(mesh));
    EXPECT_EQ(nav("in --format json").file()["findings"][0]["part"], "triangle 1");
    EXPECT_EQ(nav("fix in --out-dir out --to obj").exit_code, 0);
    EXPECT_EQ(nav("info out/floor.obj").exit_code, 0);
    EXPECT_EQ(nav("out").exit_code, 0);
    EXPECT_EQ(nav("convert out/floor.obj -o out/floor.obj").exit_code, 2);
    EXPECT_EQ(nav("convert out/floor.obj -o floor.omesh").exit_code, 2);
}

TEST(Obj, ReadsMicrosoftsNotANumberAsNone) {
    for (const std::string word : {"1.#QNAN0", "-1.#IND00", "1.#INF", "1.#J"}) {
        EXPECT_THAT(import_error("v 0 0 0\nv 0 0 " + word + "\n"), refusal("bad-value 2", word));
    }
    EXPECT_EQ(imported("v 0 0 0#a\nv 0 0 1.# b\nv 1 0 0\nf 1 2 3").mesh.face_count(), 1U);
}

TEST(Obj, NamesGoOnOverLinesAndGroupsOverObjects) {
    const std::string obj =
        "v 0 0 0\nv 0 0 1\nv 1 0 0\ng a \\\r\n  floor\no tile\nusemtl wet \\\nsand\nf 1 2 3\ng\nf 1 2 3";
    const GroundMesh mesh = imported(obj, {.objects = {"floor"}, .surfaces = {{"wet sand", 4}}}).mesh;
    EXPECT_EQ(mesh.face_count(), 1U);
    EXPECT_EQ(mesh.attribute(FaceId{0}, FaceAttribute::surface_type), 4);
}

TEST(Obj, IsRecognisedAfterAnyLengthOfComment) {
    std::string comments;
    while (comments.size() < 70'000) {
        comments += "# " + std::string(comments.size() % 97, 'x') + "\n";
        ASSERT_EQ(*detect_format(Source::from_string(comments + "mtllib a.mtl\n")), Format::obj) << comments.size();
    }
}

TEST(Obj, SaysWhichPolygonCrossesItself) {
    const std::string corners = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 2 0 6\n";
    for (const char* crossed : {"f 1 2 4 3", "f 1 5 2 3 4", "f 1 5 4 2 3"}) {
        EXPECT_THAT(imported(corners + crossed).import_record->notes,
                    testing::Contains(HasSubstr("1 polygon crosses itself (line 6)")));
    }
    EXPECT_THAT(imported(corners + "f 1 2 5 3 4").import_record->hints, IsEmpty());
}

TEST(LuaMesh, NeitherAbortsNorRunsLong) {
    EXPECT_THAT(import_error("return { vertices = { _ENV }, triangles = {} }"), refusal("structure", "vertex 0"));
    EXPECT_THAT(import_error("return _ENV"), refusal("structure", "no list"));
    // Each instruction is slow, so the count of them is never reached.
    EXPECT_THAT(import_error("local t = {} for i = 1, 1e9 do t[2 + i * 2^-48] = i end"), refusal("limit", "time"));
}

TEST(Gltf, OnlyExtensionsThatCouldMoveGroundAreRefused) {
    json gltf = square_gltf();
    gltf["extensionsRequired"] = {"KHR_node_visibility", "MSFT_texture_dds", "ACME_glitter"};
    gltf["materials"][0]["extensions"]["ACME_glitter"] = json::object();
    gltf["nodes"] =
        json::parse(R"([{"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])");
    const Document hidden = imported(glb_from(gltf.dump(), square_buffer()));
    EXPECT_EQ(hidden.mesh.face_count(), 2U);
    EXPECT_THAT(hidden.import_record->notes, testing::Contains("hidden meshes read like the others: 1"));
    gltf["meshes"][0]["primitives"][0]["extensions"]["ACME_glitter"] = json::object();
    EXPECT_THAT(import_error(glb_from(gltf.dump(), square_buffer())), refusal("unsupported", "ACME_glitter"));
    EXPECT_THAT(import_error(glb_with("/asset/minVersion", "\"2.3\"")), refusal("unsupported", "2.3"));
    EXPECT_EQ(import_error(glb_with("/asset", R"({"version": "2.3", "minVersion": "2.0"})")), "no error");
}

TEST(Gltf, CountsInstancesThatHaveNoTransform) {
    const std::string instancing = R"({"EXT_mesh_gpu_instancing": {"attributes": {"_ID": 1}}})";
    EXPECT_EQ(imported(glb_with("/nodes/0/extensions", instancing)).mesh.face_count(), 8U);
}

TEST(Gltf, PosesSkinsAndMorphTargets) {
    // Every vertex is shared equally by two joints, of which the second is bound 2 further along x.
    std::string bytes = square_buffer();
    for (const std::string& attribute : {std::string{"\0\1\0\0", 4}, std::string{"\x7f\x7f\0\0", 4}}) {
        for (int vertex = 0; vertex < 4; ++vertex) {
            bytes += attribute;
        }
    }
    for (const float x : {0.0F, -2.0F}) {
        for (const float value : std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1}) {
            append_little_endian(bytes, std::bit_cast<std::uint32_t>(value), 4);
        }
    }
    json gltf = square_gltf();
    gltf["buffers"][0]["byteLength"] = bytes.size();
    gltf["bufferViews"][2] = {{"buffer", 0}, {"byteOffset", 36}, {"byteLength", 160}};
    gltf["accessors"][2] = {{"bufferView", 2}, {"componentType", 5121}, {"type", "VEC4"}, {"count", 4}};
    gltf["accessors"][3] = gltf["accessors"][2];
    gltf["accessors"][3].update({{"byteOffset", 16}, {"normalized", true}});
    gltf["accessors"][4] = {
        {"bufferView", 2}, {"byteOffset", 32}, {"componentType", 5126}, {"type", "MAT4"}, {"count", 2}};
    gltf["meshes"][0]["primitives"][0]["attributes"].update({{"JOINTS_0", 2}, {"WEIGHTS_0", 3}});
    gltf["skins"] = json::parse(R"([{"joints": [1, 2], "inverseBindMatrices": 4}])");
    gltf["nodes"] = json::parse(R"([{"mesh": 0, "skin": 0, "translation": [70, 0, 0]},
        {"translation": [10, 0, 0], "children": [2]}, {"translation": [0, 6, 0]}])");
    EXPECT_THAT(import_error(glb_from(gltf.dump(), bytes)), HasSubstr("joints[0] is not in the scene"));
    gltf["scenes"][0]["nodes"] = {0, 1};
    EXPECT_THAT(extent(imported(glb_from(gltf.dump(), bytes))), ElementsAre(900, -100, 300, 1000, 0, 300));

    gltf = square_gltf();
    gltf["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] = 0;
    gltf["meshes"][0]["weights"] = {0.5};
    EXPECT_THAT(extent(imported(glb_from(gltf.dump(), square_buffer()))), ElementsAre(0, -150, 0, 150, 0, 0));
}

TEST(Detection, NamesHealthyFilesOfOtherFormatsAndShowsNoneOfTheirBytes) {
    using namespace std::string_literals;
    for (const auto& [content, name] :
         std::vector<std::pair<std::string, std::string>>{{"ply\r\nformat ascii 1.0\r\n", "PLY"},
                                                          {"BLENDER-v304", "Blender"},

                                                          {"TEST\1\0\0\0"s, "tile cache"},
                                                          {"LXOV\1\0\0\0"s, "voxel"},

                                                          {"UnityFS\0"s, "Unity asset bundle"},

                                                          {"{\"faces\": []}", "JSON, but not glTF"},
                                                          {"IDP2\0\1\2\3"s, "unknown"}}) {
        for (const char* path : {"", "level.mesh"}) {
            const Failure failure =
                read_document(Source::from_string(content, path), {}, {.import = {}, .readable = Readable::everything})
                    .failure();
            EXPECT_EQ(failure.kind, FailureKind::unsupported) << name << failure.message;
            EXPECT_THAT(failure.message, HasSubstr(name)) << path;
            EXPECT_EQ(failure.place.excerpt, "");
        }
    }
    EXPECT_THAT(import_error("Dear level designer,"), refusal("unsupported 0", "unknown"));
}

} // namespace navcheck::test
