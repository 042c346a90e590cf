#include "formats/importing.hpp"
#include "ground_truth.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace navcheck::test {
namespace {

using Json = nlohmann::json;
using Position = std::array<float, 3>;

struct Packed {
    Json gltf;
    std::string buffer;

    [[nodiscard]] std::string glb() const { return glb_from(gltf.dump(), buffer); }
};

std::vector<Position> soup_of(const GroundMesh& mesh) {
    std::vector<Position> corners;
    for (const FaceId face : mesh.face_ids()) {
        for (const int k : {0, 2, 1}) {
            const Vertex at = mesh.triangle(face)[k];
            corners.push_back({at.x / 128.0F, at.z / 128, -at.y / 128.0F});
        }
    }
    return corners;
}

Json scene_of(std::size_t corners, const char* extension) {
    Json gltf = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3"}, {"componentType": 5125, "type": "SCALAR"}]})");
    gltf["extensionsRequired"] = {extension};
    gltf["accessors"][0]["count"] = gltf["accessors"][1]["count"] = corners;
    return gltf;
}

Packed by_meshopt(const std::vector<Position>& corners, bool as_triangles) {
    const std::size_t count = corners.size();
    std::vector<unsigned> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    Packed packed{scene_of(count, "EXT_meshopt_compression")};
    std::vector<unsigned char> room(100'000 + 20 * count);
    const auto add = [&](std::size_t size, const char* mode, int stride) {
        packed.gltf["accessors"][packed.gltf["bufferViews"].size()]["bufferView"] = packed.gltf["bufferViews"].size();
        Json view{{"buffer", 1}, {"byteLength", count * stride}};
        view["extensions"]["EXT_meshopt_compression"] = {{"buffer", 0},        {"byteOffset", packed.buffer.size()},
                                                         {"byteLength", size}, {"byteStride", stride},
                                                         {"count", count},     {"mode", mode}};
        packed.gltf["bufferViews"].push_back(view);
        packed.buffer.append(room.begin(), room.begin() + static_cast<std::ptrdiff_t>(size));
    };
    add(meshopt_encodeVertexBuffer(room.data(), room.size(), corners.data(), count, 12), "ATTRIBUTES", 12);
    add(as_triangles ? meshopt_encodeIndexBuffer(room.data(), room.size(), indices.data(), count)
                     : meshopt_encodeIndexSequence(room.data(), room.size(), indices.data(), count),
        as_triangles ? "TRIANGLES" : "INDICES", 4);
    packed.gltf["buffers"] = {{{"byteLength", packed.buffer.size()}}, {{"byteLength", 16 * count}}};
    return packed;
}

Packed by_draco(const std::vector<Position>& corners, bool is_sequential) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(corners.size() / 3));
    const int attribute = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(first / 3), &corners[first], &corners[first + 1],
                                          &corners[first + 2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(is_sequential ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
    draco::EncoderBuffer bytes;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &bytes).ok());
    Packed packed{scene_of(corners.size(), "KHR_draco_mesh_compression"), {bytes.data(), bytes.size()}};
    packed.gltf["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", 0}, {"attributes", {{"POSITION", 0}}}};
    packed.gltf["bufferViews"] = {{{"buffer", 0}, {"byteLength", bytes.size()}}};
    packed.gltf["buffers"] = {{{"byteLength", bytes.size()}}};
    return packed;
}

} // namespace

TEST(CompressedGltf, GivesTheGroundOfThePlainFile) {
    std::mt19937 random{1};
    for (int round = 0; round < 20; ++round) {
        const std::vector<Position> corners = soup_of(random_level(random));
        Polygons plain;
        for (const Position& at : corners) {
            plain.indices.push_back(plain.positions.size());
            plain.positions.push_back({at[0], at[1], at[2]});
        }
        const Names truth = fuzz::ground_of(import_polygons(plain)->mesh);
        EXPECT_EQ(fuzz::ground_of(imported(by_meshopt(corners, round % 2 == 0).glb()).mesh), truth);
        EXPECT_EQ(fuzz::ground_of(imported(by_draco(corners, round % 2 == 0).glb()).mesh), truth);
    }
}

TEST(CompressedGltf, ItsSizeIsCheckedBeforeItIsUnpacked) {
    Packed meshopt = by_meshopt(soup_of(wheel(12)), true);
    Json& view = meshopt.gltf["bufferViews"][0];
    view["extensions"]["EXT_meshopt_compression"]["count"] = 10'000'000;
    view["byteLength"] = 120'000'000;
    EXPECT_THAT(import_error(meshopt.glb()), HasSubstr("cannot unpack"));
    view["extensions"]["EXT_meshopt_compression"]["byteStride"] = 7;
    EXPECT_THAT(import_error(meshopt.glb()), HasSubstr("do not go together"));
    view["byteLength"] = 4'000'000'000;
    EXPECT_THAT(import_error(meshopt.glb()), refusal("limit", "would unpack"));

    Packed draco = by_draco(soup_of(wheel(12)), true);
    draco.buffer.replace(11, 5, "\xff\xff\xff\xff\x03");
    EXPECT_THAT(import_error(draco.glb()), HasSubstr("more than its accessors count"));
    // This is a count of 3 * 2^24 - 2^21 faces, just under the limit on faces.
    draco.buffer.replace(11, 5, "\x80\x80\x80\x17\x03");
    draco.gltf["accessors"][1]["count"] = 149'999'997;
    EXPECT_THAT(import_error(draco.glb()), refusal("limit", "would unpack"));
}

TEST(CompressedGltf, DamageIsRefusedOrRead) {
    std::mt19937 random{1};
    const std::vector<Position> corners = soup_of(wheel(12));
    int refused = 0;
    for (const Packed& whole :
         {by_meshopt(corners, true), by_meshopt(corners, false), by_draco(corners, true), by_draco(corners, false)}) {
        for (std::size_t at = 0; at < 3 * whole.buffer.size(); ++at) {
            Packed changed = whole;
            changed.buffer[at / 3] = static_cast<char>(random());
            refused += import_error(changed.glb()) == "no error" ? 0 : 1;
        }
    }
    EXPECT_GT(refused, 100);
}

} // namespace navcheck::test
