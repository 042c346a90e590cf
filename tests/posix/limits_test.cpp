// A small file can ask for any amount of work. Each stated limit must be found by counting, long before it is reached.

#include "posix/process.hpp"
#include "support/unity_files.hpp"

#include <fmt/format.h>

namespace navcheck::test {

class PastALimit : public Program {
protected:
    /// A sanitizer needs the address space, and more time.
    [[nodiscard]] Ran capped(const std::string& arguments) const {
#ifdef NAVCHECK_SANITIZED
        return start(arguments);
#else
        return start(arguments + " --jobs 1", [] {
            limit(RLIMIT_AS, 200'000'000);
            limit(RLIMIT_CPU, 5);
        });
#endif
    }

    void expect_refusal(const std::string& arguments, const std::string& words) const {
        const Ran ran = capped(arguments);
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.out + ran.err, HasSubstr(words)) << arguments;
    }

    /// {0} in the pattern counts from 0.
    static std::string times(int count, const std::string& pattern, const std::string& between = "") {
        std::string text;
        for (int index = 0; index < count; ++index) {
            text += (index == 0 ? "" : between) + fmt::format(fmt::runtime(pattern), index);
        }
        return text;
    }

    /// Its mesh has 3 vertices and 80,000 faces, or 80,000 vertices; accessor 3 places `instances`.
    void write_gltf(int nodes, const std::string& primitive, int instances = 0) const {
        write("zeros.bin", std::string(960'000, '\0'));
        nlohmann::json file = nlohmann::json::parse(R"({"asset": {"version": "2.0"},
            "buffers": [{"uri": "zeros.bin", "byteLength": 960000}], "bufferViews": [{"buffer": 0, "byteLength": 960000}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                          {"bufferView": 0, "componentType": 5125, "type": "SCALAR", "count": 240000},
                          {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 79998},
                          {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 0}]})");
        file["accessors"][3]["count"] = instances;
        file["meshes"][0]["primitives"][0] = nlohmann::json::parse(primitive);
        for (int node = 0; node < nodes; ++node) {
            file["scenes"][0]["nodes"].push_back(node);
            file["nodes"].push_back({{"mesh", 0}, {"name", fmt::format("n{}", node)}});
            if (instances != 0) {
                file["nodes"].back()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 3;
            }
        }
        write("scene.gltf", file.dump());
    }

    /// Writes scenes 0.tscn and up, each of which has `count` instances of the one before.
    void write_instances(const std::string& first, int levels, int count) const {
        write("project.godot", "config_version=5\n");
        write("0.tscn", first);
        for (int level = 1; level <= levels; ++level) {
            write(
                fmt::format("{}.tscn", level),
                fmt::format("[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://{}.tscn\" id=\"1\"]\n"
                            "[node name=\"Root\" type=\"Node2D\"]\n{}",
                            level - 1, times(count, "[node name=\"n{}\" parent=\".\" instance=ExtResource(\"1\")]\n")));
        }
    }

    static std::string polygon_resource(int polygons) {
        return "[sub_resource type=\"NavigationPolygon\" id=\"p\"]\nvertices = PackedVector2Array(0, 0, 8, 0, 8, 8)\n"
               "polygons = [" +
               times(polygons, "PackedInt32Array(0, 1, 2)", ", ") + "]\n";
    }

    /// 200 cells square.
    static std::string tile_map(const std::string& resources, const std::string& source, int alternative = 0) {
        std::string cells;
        for (int cell = 0; cell < 40'000; ++cell) {
            cells +=
                fmt::format("{}{}, 0, {}", cell == 0 ? "" : ", ", cell / 200 * 65536 + cell % 200, alternative * 65536);
        }
        return "[gd_scene format=3]\n" + resources + source +
               "[sub_resource type=\"TileSet\" id=\"t\"]\nnavigation_layer_0/layers = 1\nsources/0 = "
               "SubResource(\"a\")\n"
               "[node name=\"Map\" type=\"TileMap\"]\ntile_set = SubResource(\"t\")\nformat = 2\n"
               "layer_0/tile_data = PackedInt32Array(" +
               cells + ")\n";
    }

    const std::string many_faces = R"({"attributes": {"POSITION": 0}, "indices": 1})";
    const std::string atlas = "[sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\n"
                              "0:0/0/navigation_layer_0/polygon = SubResource(\"p\")\n";
};

TEST_F(PastALimit, GltfNodesAndInstances) {
    write_gltf(1000, many_faces);
    expect_refusal("scene.gltf", "limit of 50000000 faces");
    write_gltf(1, many_faces, 1000);
    expect_refusal("scene.gltf", "limit of 50000000 faces");
    write_gltf(300, R"({"attributes": {"POSITION": 0}, "indices": 1, "mode": 5})");
    expect_refusal("scene.gltf", "limit of 50000000 faces");
    write_gltf(1000, R"({"attributes": {"POSITION": 2}})");
    expect_refusal("scene.gltf", "limit of 50000000 vertices");
    write_gltf(100, R"({"attributes": {"POSITION": 0}})", 50'000);
    expect_refusal("scene.gltf", "limit of 2000000 meshes and primitives");
}

TEST_F(PastALimit, OnlyWhatIsChosenCounts) {
    write_gltf(1000, many_faces);
    EXPECT_THAT(capped("scene.gltf --object n7").out, HasSubstr("meshes of other objects left out: 999"));
}

TEST_F(PastALimit, NestingAndPacking) {
    write("deep.gltf", R"({"asset": {"version": "2.0"}, "extras": )" + std::string(1'000'000, '['));
    expect_refusal("deep.gltf", "limit of 64");
    write("deep.xml", "<mesh>" + times(100'000, "<a>") + times(100'000, "</a>") + "</mesh>");
    expect_refusal("deep.xml", "limit of 64");
    write("deep.tres",
          "[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\npolygons = " + std::string(1'000'000, '['));
    expect_refusal("deep.tres", "limit of 256");
    write("long.tok", std::string{"mesh\0", 5} + std::string(1000, 'a') + std::string(9, '\0'));
    expect_refusal("long.tok", "limit of 255 bytes");

    write_gltf(1, many_faces);
    nlohmann::json packed = nlohmann::json::parse(read("scene.gltf"));
    packed["extensionsRequired"] = {"EXT_meshopt_compression"};
    packed["bufferViews"][0] = nlohmann::json::parse(R"({"buffer": 0, "byteLength": 2400000000, "extensions":
        {"EXT_meshopt_compression": {"buffer": 0, "byteLength": 99, "byteStride": 12, "count": 200000000}}})");
    write("scene.gltf", packed.dump());
    expect_refusal("scene.gltf", "limit of 1073741824 bytes");
    write("packed.res", std::string{"RSCC\2\0\0\0\0\20\0\0\0\0\0\177", 16} + std::string(4000, '\0'));
    expect_refusal("packed.res", "[limit]");
}

TEST_F(PastALimit, ColladaInstances) {
    if (!std::filesystem::exists(std::filesystem::path{NAVCHECK_TOOL}.replace_filename("navcheck-assimp"))) {
        GTEST_SKIP();
    }
    write("scene.dae",
          R"(<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh><source id="s">
             <float_array id="f" count="9">0 0 0 0 0 1 1 0 0</float_array><technique_common>
             <accessor source="#f" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
             <param name="Z" type="float"/></accessor></technique_common></source>
             <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
             <triangles count="20000"><input semantic="VERTEX" source="#v" offset="0"/><p>)" +
              times(20'000, "0 1 2 ") +
              R"(</p></triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="w">)" +
              times(1000, R"(<node id="n{}"><instance_geometry url="#g"/></node>)") +
              R"(</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)");
    expect_refusal("scene.dae", "limit of 50000000 vertices");
}

TEST_F(PastALimit, GodotInstances) {
    const std::string region =
        "[node name=\"Floor\" type=\"NavigationRegion2D\"]\nnavigation_polygon = SubResource(\"p\")\n";
    write_instances("[gd_scene format=3]\n" + polygon_resource(1) + region, 9, 10);
    expect_refusal("9.tscn", "limit of 1000000 nodes");
    write_instances("[gd_scene format=3]\n" + polygon_resource(20'000) + region, 1, 1000);
    expect_refusal("1.tscn", "limit of 50000000 vertices, or of polygons");
    write_instances("[gd_scene format=3]\n" + polygon_resource(1) + region, 70, 1);
    expect_refusal("70.tscn", "limit of 64");
    write("deep.tscn",
          "[gd_scene format=3]\n[node name=\"Root\" type=\"Node\"]\n[node name=\"b\" type=\"Node\" parent=\"" +
              times(2000, "a", "/") + "\"]\n");
    expect_refusal("deep.tscn", "limit of 1000");
}

TEST_F(PastALimit, GodotCells) {
    write_instances(tile_map(polygon_resource(1), atlas), 1, 1000);
    expect_refusal("1.tscn", "limit of 4000000 cells");
    write("fine.tscn", tile_map(polygon_resource(1000), atlas));
    expect_refusal("fine.tscn", "limit of 50000000 vertices, or of polygons");
    write("layers.tscn", replaced(tile_map(polygon_resource(1), atlas), "layer_0/layers", "layer_60000/layers"));
    expect_refusal("layers.tscn", "limit of 256 navigation layers");

    write_instances("[gd_scene format=3]\n[node name=\"Tree\" type=\"Marker2D\"]\n", 1, 100);
    write("forest.tscn", tile_map("[ext_resource type=\"PackedScene\" path=\"res://1.tscn\" id=\"1\"]\n",
                                  "[sub_resource type=\"TileSetScenesCollectionSource\" id=\"a\"]\n"
                                  "scenes/1/scene = ExtResource(\"1\")\n",
                                  1));
    expect_refusal("forest.tscn", "limit of 1000000 nodes");
}

TEST_F(PastALimit, ShapesOfAnOmesh) {
    write("level.omesh", times(1000, "plane 1{0} 10 segments 512 512 at {0} 0 0\n"));
    expect_refusal("level.omesh", "limit of 5000000 faces");
    write("ring.oshape", "fill\ncontour 9000\n" + times(9000, "{0} 1\n"));
    write("level.omesh", "extrude shape ring.oshape depth 1\n");
    expect_refusal("level.omesh", "8192");
}

TEST_F(PastALimit, Generation) {
    write("wide.omesh", "plane 3000 3000\n");
    expect_refusal("wide.omesh --generate", "[limit]");
    write("tall.omesh", times(100, "plane 1500 1500 at 0 {} 0\n"));
    expect_refusal("tall.omesh --generate", "[limit]");
    write("dense.omesh", times(3000, "plane 30 30 at 0 {} 0\n"));
    expect_refusal("dense.omesh --generate", "[limit]");
    write("small.omesh", "plane 300 300\n");
    expect_refusal("small.omesh --generate --agent-radius 50m", "at most 400 cells");
    write("far.omesh", "plane 3 3 at 0 200000 0\n");
    expect_refusal("far.omesh --generate", "too far out");
}

TEST_F(PastALimit, DeclaredCountsAndRoutes) {
    write("huge.mesh", "mesh\n2\n60000000 60000000\n");
    EXPECT_EQ(capped("huge.mesh").exit_code, 2);
    write("huge.txt", "VERTEX: 60000000\n");
    expect_refusal("huge.txt", "50000000");

    write("markers.tscn",
          "[gd_scene format=3]\n" + polygon_resource(1) +
              "[node name=\"Floor\" type=\"NavigationRegion2D\"]\nnavigation_polygon = SubResource(\"p\")\n" +
              times(1000, "[node name=\"m{}\" type=\"Marker2D\" parent=\".\"]\n"));
    expect_refusal("route markers.tscn --start m* --goal m*", "limit of 100000 routes");
}

TEST_F(PastALimit, ARuleThatStopsHalfWayIsNeverAPass) {
    write("floors.omesh", "plane 4 4\nplane 4 4 at 9 0 0\n");
    EXPECT_EQ(capped("floors.omesh").exit_code, 0);
    for (const std::string more : {"", "--select near-miss", "--ignore incomplete", "--write-baseline accepted.toml",
                                   "--baseline accepted.toml"}) {
        const Ran ran = capped("floors.omesh --max-work 0 " + more);
        EXPECT_EQ(ran.exit_code, 1) << more;
        EXPECT_THAT(ran.out, HasSubstr("[incomplete]")) << more;
    }
    EXPECT_EQ(capped("floors.omesh --max-work 0 --select errors").exit_code, 0);
}

TEST_F(PastALimit, UnitysPrefabsAndSurfacesAreCountedBeforeTheyAreMade) {
    const auto add = [&](int guid, const std::string& extension, const std::string& content) {
        write(fmt::format("Assets/{}{}", guid, extension), content);
        write(fmt::format("Assets/{}{}.meta", guid, extension), meta_of(guid));
    };
    const auto instances = [](int prefab, int count) {
        UnityScene scene = UnityScene::with_bake(0);
        for (int index = 0; index < count; ++index) {
            scene.instance(prefab, 0, {});
        }
        return scene.text;
    };
    UnityScene tile;
    tile.surface(tile.object("Tile", {}), 100);
    add(100, ".asset", floor_of(Names(100, std::string(100, '.'))).binary());
    add(1, ".prefab", tile.text);
    for (int level = 2; level <= 9; ++level) {
        add(level, ".prefab", instances(level - 1, 10));
    }
    expect_refusal("Assets/9.prefab", "limit of 2000000 objects");
    expect_refusal("Assets/5.prefab", "limit of 50000000");
    for (int level = 10; level <= 80; ++level) {
        add(level, ".prefab", instances(level - 1, 1));
    }
    expect_refusal("Assets/80.prefab", "deeper than the limit of 64");

    UnityScene deep;
    for (UnityScene::Id parent = 0, left = 1100; left > 0; --left) {
        parent = deep.object("a", {.parent = parent});
    }
    write("deep.unity", deep.text);
    expect_refusal("deep.unity", "deeper than the limit of 1000");
    write("nested.unity",
          std::string{unity_heading} + "--- !u!1 &1\nGameObject:\n  m_Name: " + std::string(1'000'000, '['));
    expect_refusal("nested.unity", "deeper than the limit of 64");
}

} // namespace navcheck::test
