#include <navcheck/load.hpp>

#include "formats/importing.hpp"
#include "ground_truth.hpp"
#include "support/built_level.hpp"

#include <fmt/format.h>

namespace navcheck::test {
namespace {

std::string collada_with(const std::string& nodes,
                         const std::string& faces = "<polylist count='1'><input semantic='VERTEX' source='#v' "
                                                    "offset='0'/><vcount>4</vcount><p>0 1 2 3</p></polylist>") {
    return "<?xml version='1.0'?>\n<COLLADA version='1.4.1'><asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>"
           "<library_geometries><geometry id='g' name='Square'><mesh><source id='p'>"
           "<float_array id='a' count='21'>0 0 0 4 0 0 4 4 0 0 4 0 1 1 0 1 2 0 2 2 "
           "0</float_array><technique_common><accessor source='#a' count='7' stride='3'>"
           "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' "
           "type='float'/></accessor></technique_common></source>"
           "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>" +
           faces + "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'>" + nodes +
           "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

const std::string collada_floor =
    "<node id='n' name='The Floor'><translate>2 0 6</translate><instance_geometry url='#g'/></node>";

std::string stl_of(const GroundMesh& mesh, bool is_binary) {
    const auto count = static_cast<std::uint32_t>(mesh.face_count());
    std::string text = "solid level\n";
    std::string bytes = std::string(80, '\0').replace(0, 5, "solid").append(reinterpret_cast<const char*>(&count), 4);
    for (const FaceId face : mesh.face_ids()) {
        text += "facet normal 0 0 1\nouter loop\n";
        bytes.append(12, '\0');
        for (const int k : {0, 2, 1}) {
            const Vertex corner = mesh.triangle(face)[k];
            const std::array at{static_cast<float>(corner.x), static_cast<float>(corner.y), corner.z};
            text += fmt::format("vertex {} {} {}\n", at[0], at[1], at[2]);
            bytes.append(reinterpret_cast<const char*>(at.data()), 12);
        }
        text += "endloop\nendfacet\n";
        bytes.append(2, '\0');
    }
    return is_binary ? bytes : text + "endsolid level\n";
}

/// Blender 3.4 saved it, with its default settings. "Hall" is an L of 4 by 4 m at the origin, as one polygon. "Mirrored
/// Hall" is the same with a scale of -1 in x, 2 above "Wing", which is at (10, 0, 1) and turned by 90 degrees. "Spawn"
/// is at (1, 3, 0).
std::string blender_fbx() {
    return read_file(NAVCHECK_ROOT "/tests/data/blender.fbx");
}

auto near_extent(const std::vector<double>& bounds) {
    return testing::Pointwise(testing::DoubleNear(0.001), bounds);
}

using AssimpFiles = Workspace;

} // namespace

TEST(Assimp, BlendersFbxKeepsItsPlacesNamesAndPolygons) {
    const Document level = imported(blender_fbx());
    EXPECT_EQ(level.format, Format::fbx);
    EXPECT_EQ(errors_of(level.mesh), Names{});
    EXPECT_EQ(measure(level).area, 240000);
    EXPECT_THAT(level.import_record->notes, testing::Contains(HasSubstr("\"Metal Grate\" is 0")));
    const Marker& spawn = *std::ranges::find(level.markers, "Spawn", &Marker::name);
    EXPECT_LT(std::hypot(spawn.at.x - 100, spawn.at.y - 300, spawn.at.z), 0.001);
    EXPECT_THAT(extent(imported(blender_fbx(), {.objects = {"Hall"}})), near_extent({0, 0, 0, 400, 400, 0}));
    EXPECT_THAT(extent(imported(blender_fbx(), {.objects = {"Wing"}})), near_extent({600, -400, 300, 1000, 0, 300}));
}

TEST(Assimp, AnFbxInInchesWithZUpAndAPivotComesOutInPlace) {
    const std::string fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
FBXVersion: 7400
}
GlobalSettings: {
Properties70: {
P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1
P: "UnitScaleFactor", "double", "Number", "",2.54
}
}
Objects: {
Geometry: 1, "Geometry::Square", "Mesh" {
Vertices: *12 {
a: 0,0,0,100,0,0,100,200,0,0,200,0
}
PolygonVertexIndex: *4 {
a: 0,1,2,-4
}
}
Model: 2, "Model::Floor", "Mesh" {
Version: 232
Properties70: {
P: "Lcl Translation", "Lcl Translation", "", "A",0,0,50
P: "GeometricTranslation", "Vector3D", "Vector", "",100,0,0
}
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)";
    EXPECT_THAT(extent(imported(fbx, {.objects = {"Floor"}})), near_extent({254, 0, 127, 508, 508, 127}));
    EXPECT_EQ(errors_of(imported(fbx).mesh), Names{});
}

TEST(Assimp, AnFbxGivesTheSurfaceTypesOfItsGltf) {
    // Blender 3.4 made both from one scene, whose polygons and children are not in the order of its slots and names.
    const auto types = [](const std::string& name) {
        const Document level = imported(read_file(NAVCHECK_ROOT "/tests/data/" + name));
        return *std::ranges::find_if(level.import_record->notes,
                                     [](const Message& note) { return note.starts_with("surface types"); });
    };
    EXPECT_EQ(types("slots.glb"), R"(surface types: "Water" is 0, "Stone" is 1, "Wood" is 2, "Grate" is 3)");
    EXPECT_EQ(types("slots.fbx"), types("slots.glb"));
}

TEST(Assimp, MaterialsOfATextFbxAreNumberedByTheirSlots) {
    const Document level = imported(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::Square", "Mesh" {
Vertices: *12 {
a: 0,0,0,0,0,100,100,0,100,100,0,0
}
PolygonVertexIndex: *6 {
a: 0,1,-3,0,2,-4
}
LayerElementMaterial: 0 {
MappingInformationType: "ByPolygon"
ReferenceInformationType: "IndexToDirect"
Materials: *2 {
a: 1,0
}
}
Layer: 0 {
LayerElement: {
Type: "LayerElementMaterial"
TypedIndex: 0
}
}
}
Model: 2, "Model::Floor, west", "Mesh" {
Version: 232
}
Material: 3, "Material::Grass", "" {
}
Material: 4, "Material::Mud", "" {
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
C: "OO",4,2
C: "OO",3,2
}
)");
    EXPECT_THAT(level.import_record->notes, testing::Contains(R"(surface types: "Mud" is 0, "Grass" is 1)"));
}

TEST(Assimp, ColladaHasItsOwnUnitAxisAndNames) {
    EXPECT_THAT(extent(imported(collada_with(collada_floor), {.objects = {"The Floor"}})),
                near_extent({100, 0, 300, 300, 200, 300}));
    EXPECT_EQ(imported(collada_with("<node name='Empty'/>")).mesh.face_count(), 0);
    EXPECT_THAT(import_error(collada_with(collada_floor,
                                          "<polygons count='2'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
                                          "2</p><ph><p>0 1 2 3</p><h>4 5 6</h></ph></polygons>")),
                HasSubstr("holes"));
}

TEST(Assimp, EmptyNodesAreMarkersAndLinks) {
    const Document level =
        imported(collada_with(collada_floor + "<node id='s' name='Spawn'><translate>3 1 6</translate></node>"
                                              "<node id='d' name='NavDrop.001'><translate>3 2 6</translate>"
                                              "<node id='e' name='End'><translate>2 1 0</translate></node></node>"));
    ASSERT_EQ(level.links.size(), 1U);
    EXPECT_FALSE(level.links[0].both_ways);
    EXPECT_NEAR(level.links[0].to.at.x - level.links[0].from.at.x, 100, 0.01);
    Names plain;
    for (const Marker& marker : level.markers) {
        if (!marker.has_other_job) {
            plain.push_back(marker.name);
        }
    }
    EXPECT_THAT(plain, ElementsAre("Spawn"));
}

TEST(Assimp, StlGivesTheGroundOfItsTriangles) {
    std::mt19937 random{1};
    const ImportOptions as_given{.placement = {UpAxis::z, 1}};
    for (int round = 0; round < 6; ++round) {
        BuiltLevel level{random};
        level.add(random_level(random));
        const GroundMesh mesh = level.imported().mesh;
        const GroundMesh back = imported(stl_of(mesh, round % 2 == 0), as_given).mesh;
        EXPECT_EQ(fuzz::parts_of(back), fuzz::parts_of(mesh));
        for (const HalfEdgeId corner : mesh.half_edge_ids()) {
            EXPECT_TRUE(back.corner(corner).x == mesh.corner(corner).x &&
                        back.corner(corner).y == mesh.corner(corner).y);
            EXPECT_NEAR(back.corner(corner).z, mesh.corner(corner).z, 0.001);
        }
    }
}

TEST(Assimp, AFileThatIsCutShortIsRefused) {
    for (const auto& [whole, name] :
         {std::pair{stl_of(wheel(6), false), "a.stl"}, std::pair{stl_of(wheel(6), true), "a.stl"},
          std::pair{blender_fbx(), "a.fbx"}, std::pair{collada_with(collada_floor), "a.dae"}}) {
        for (std::size_t part = 1; part < 12; ++part) {
            EXPECT_FALSE(read_document(Source::from_string(whole.substr(0, whole.size() * part / 13), name), {},
                                       {.import = {}, .readable = Readable::everything}))
                << name << part;
        }
    }
}

TEST_F(AssimpFiles, ACrashCostsOneFile) {
    write("a.dae", collada_with("<node id='n'><instance_node url='#n'/></node>"));
    write("b.dae", collada_with(collada_floor));
    const nlohmann::json files = nav("a.dae b.dae --format json").json()["files"];
    EXPECT_EQ(files[0]["status"], "unreadable");
    EXPECT_THAT(files[0]["findings"][0]["message"].get<std::string>(), HasSubstr("Assimp"));
    EXPECT_EQ(files[1]["status"], "valid");
}

TEST_F(AssimpFiles, AFolderYieldsThemAndAnUnusedSurfaceWarns) {
    write("levels/a.fbx", blender_fbx());
    write("levels/b.obj", obj_of(square()));

    EXPECT_EQ(nav("levels --format json").file()["path"], "levels/a.fbx");
    EXPECT_EQ(nav("levels/a.fbx --surface Nope=1 --fail-on warning").exit_code, 1);
    EXPECT_EQ(nav("levels/a.fbx --surface Nope=1 --fail-on warning --ignore unmatched-surface").exit_code, 0);
    EXPECT_EQ(nav("levels/a.fbx --surface Metal_Grate=1 --fail-on warning").exit_code, 0);
    EXPECT_EQ(nav("levels/b.obj --surface Nope=1 --fail-on warning").exit_code, 1);
    EXPECT_EQ(nav("levels/b.obj --surface Nope=1 --fail-on unmatched-surface").exit_code, 1);
}

namespace {

/// A floor of 4 by 2 m below an empty node. Each argument is added to one object.
std::string fbx_with(const std::string& parent, const std::string& floor, const std::string& geometry = "",
                     const std::string& usual = "") {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
P: "UnitScaleFactor", "double", "Number", "",100
}}
}}
Definitions: {{
ObjectType: "Model" {{
PropertyTemplate: "FbxNode" {{
Properties70: {{
{}
}}
}}
}}
}}
Objects: {{
Geometry: 3, "Geometry::", "Mesh" {{
Vertices: *12 {{
a: 0,0,0,0,0,2,4,0,2,4,0,0
}}
PolygonVertexIndex: *4 {{
a: 0,1,2,-4
}}
{}
}}
Model: 1, "Model::Group", "Null" {{
Properties70: {{
{}
}}
}}
Model: 2, "Model::Floor", "Mesh" {{
Properties70: {{
{}
}}
}}
}}
Connections: {{
C: "OO",1,0
C: "OO",2,1
C: "OO",3,2
}}
)",
                       usual, geometry, parent, floor);
}

std::string fbx_vector(const std::string& name, const std::string& numbers) {
    return fmt::format("P: \"{}\", \"Vector3D\", \"\", \"\",{}\n", name, numbers);
}

std::string fbx_enum(const std::string& name, int value) {
    return fmt::format("P: \"{}\", \"enum\", \"\", \"\",{}\n", name, value);
}

} // namespace

TEST(Assimp, AnInheritTypeIsRefusedJustWhereItMovesTheMesh) {
    const std::string stretched = fbx_vector("Lcl Scaling", "3,1,1");
    const std::string doubled = fbx_vector("Lcl Scaling", "2,2,2");
    const std::string turned = fbx_vector("Lcl Rotation", "0,90,0");
    const std::string pivot = fbx_vector("RotationPivot", "1,0,1");
    const auto type = [](int number) { return fbx_enum("InheritType", number); };
    for (const std::string& wrong :
         {fbx_with(stretched, turned + type(0)), fbx_with(stretched + pivot, turned + pivot + type(0)),
          fbx_with(stretched, turned, "", type(0)), fbx_with(doubled, type(2))}) {
        EXPECT_THAT(import_error(wrong), HasSubstr("node \"Floor\" has the InheritType"));
    }
    EXPECT_THAT(extent(imported(fbx_with(stretched, turned + type(1), "", type(0)))),
                near_extent({0, 0, 0, 600, 400, 0}));
    EXPECT_THAT(extent(imported(fbx_with(stretched, type(0)))), near_extent({0, -200, 0, 1200, 0, 0}));
    EXPECT_THAT(extent(imported(fbx_with(doubled, turned + type(0)))), near_extent({0, 0, 0, 400, 800, 0}));
    EXPECT_THAT(extent(imported(fbx_with("", turned + type(2)))), near_extent({0, 0, 0, 200, 400, 0}));
}

TEST(Assimp, AnFbxThatItWouldTurnWronglyOrReadInPartIsRefused) {
    const std::string order = fbx_enum("RotationOrder", 5);
    EXPECT_THAT(import_error(fbx_with("", order + fbx_vector("GeometricRotation", "90, 90, 0"))),
                HasSubstr("GeometricRotation"));
    EXPECT_THAT(extent(imported(fbx_with("", order + fbx_vector("GeometricRotation", "0,90,0")))),
                near_extent({0, 0, 0, 200, 400, 0}));
    EXPECT_THAT(extent(imported(fbx_with(order, fbx_vector("GeometricRotation", "180,0,180")))),
                near_extent({-400, 0, 0, 0, 200, 0}));
    using namespace std::string_literals;
    const std::string texts = "S\4\0\0\0enumS\0\0\0\0S\0\0\0\0"s;
    const std::string ninety = "D\0\0\0\0\0\x80\x56\x40"s;
    EXPECT_THAT(import_error(blender_fbx() + "Properties70S\15\0\0\0RotationOrder"s + texts +
                             "I\5\0\0\0S\21\0\0\0GeometricRotation"s + texts + ninety + ninety + ninety),
                HasSubstr("GeometricRotation"));
    const std::string normals = "LayerElementNormal: 0 {\nNormals: *3 {\na: 0,1,0\n}\n}\nLayer: 0 {\nLayerElement: "
                                "{\nType: \"LayerElementNormal\"\nTypedIndex: 0\n}\n}";
    EXPECT_THAT(import_error(fbx_with("", "", normals)), HasSubstr("would leave out a part"));
    EXPECT_THAT(import_error("; FBX 6.1.0 project file\nFBXHeaderExtension: {\nFBXVersion: 6100\n}\n"),
                HasSubstr("this is FBX 6.1"));
    EXPECT_THAT(import_error(std::string{blender_fbx()}.replace(23, 2, "\xd4\x17")), HasSubstr("this is FBX 6.1"));
}

} // namespace navcheck::test
