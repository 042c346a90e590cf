#include "support/level_writers.hpp"

#include "base/bytes.hpp"

#include <fmt/format.h>

#include <bit>

namespace navcheck::test {
namespace {

std::array<float, 3> in_metres(const Vertex& at) {
    return {static_cast<float>(at.x) / 100, at.z / 100, static_cast<float>(-at.y) / 100};
}

std::string vertex_lines(const GroundMesh& mesh, std::string_view pattern) {
    std::string text;
    for (const Vertex& vertex : mesh.vertices()) {
        const auto [x, y, z] = in_metres(vertex);
        text += fmt::format(fmt::runtime(pattern), double{x}, double{y}, double{z});
    }
    return text;
}

std::string face_lines(const GroundMesh& mesh, std::string_view pattern, unsigned first = 0) {
    std::string text;
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = half_edges(face);
        text += fmt::format(fmt::runtime(pattern), mesh.start(a).index() + first, mesh.start(c).index() + first,
                            mesh.start(b).index() + first);
    }
    return text;
}

} // namespace

std::string obj_of(const GroundMesh& mesh) {
    return vertex_lines(mesh, "v {} {} {}\n") + face_lines(mesh, "f {} {} {}\n", 1);
}

std::string lua_of(const GroundMesh& mesh) {
    return "return {\nvertices = {\n" + vertex_lines(mesh, "{{ position = {{ x = {}, y = {}, z = {} }} }},\n") +
           "},\ntriangles = {\n" + face_lines(mesh, "{{ {}, {}, {} }},\n") + "} }\n";
}

std::string face_list_of(const GroundMesh& mesh) {
    return fmt::format("VERTEX: {}\n{}MATERIAL: 1\nR: 1 G: 1 B: 1\nFACE: {}\n{}", mesh.vertex_count(),
                       vertex_lines(mesh, "{} {} {}\n"), mesh.face_count(), face_lines(mesh, "{} {} {} 0\n"));
}

std::string milkshape_of(const GroundMesh& mesh) {
    return fmt::format("// MilkShape 3D ASCII\nFrames: 1\nFrame: 1\nMeshes: 1\n\"the floor\" 0 -1\n{}\n{}1\n0 1 "
                       "0\n{}\n{}Materials: 0\n",
                       mesh.vertex_count(), vertex_lines(mesh, "0 {} {} {} 0 0 -1\n"), mesh.face_count(),
                       face_lines(mesh, "0 {} {} {} 0 0 0 1\n"));
}

std::string glb_from(std::string json, const std::string& binary) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string glb = "glTF";
    append_little_endian(glb, 2, 4);
    append_little_endian(glb, 28 + json.size() + binary.size(), 4);
    append_little_endian(glb, json.size(), 4);
    glb += "JSON" + json;
    append_little_endian(glb, binary.size(), 4);
    return glb + std::string{"BIN\0", 4} + binary;
}

std::string glb_of(const GroundMesh& mesh) {
    std::string binary;
    for (const Vertex& vertex : mesh.vertices()) {
        for (const float coordinate : in_metres(vertex)) {
            append_little_endian(binary, std::bit_cast<std::uint32_t>(coordinate), 4);
        }
    }
    for (const FaceId face : mesh.face_ids()) {
        for (const unsigned corner : {0U, 2U, 1U}) {
            append_little_endian(binary, mesh.start(half_edge(face, corner)).index(), 4);
        }
    }
    return glb_from(
        fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0, "name": "Floor"}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}], "buffers": [{{"byteLength": {0}}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {0}}}], "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {1}}},
        {{"bufferView": 0, "byteOffset": {2}, "componentType": 5125, "type": "SCALAR", "count": {3}}}]}})",
            binary.size(), mesh.vertex_count(), 12 * mesh.vertex_count(), 3 * mesh.face_count()),
        binary);
}

} // namespace navcheck::test
