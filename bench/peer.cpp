// What navcheck is measured against: pugixml alone, pugixml and then OpenMesh with its manifold checks, or
// tinyobjloader alone.

#include <OpenMesh/Core/Mesh/TriMesh_ArrayKernelT.hh>
#include <pugixml.hpp>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cstdio>
#include <string_view>

namespace {

bool is_manifold(const pugi::xml_document& document) {
    using Mesh = OpenMesh::TriMesh_ArrayKernelT<>;
    Mesh mesh;
    const pugi::xml_node lists = document.child("mesh").child("mesh3D");
    for (const pugi::xml_node vertex : lists.child("verts").children()) {
        mesh.add_vertex(
            {vertex.attribute("x").as_float(), vertex.attribute("y").as_float(), vertex.attribute("z").as_float()});
    }
    for (const pugi::xml_node face : lists.child("tris").children()) {
        const auto corner = [&](const char* name) { return Mesh::VertexHandle{face.attribute(name).as_int()}; };
        if (!mesh.add_face(corner("edge0StartVert"), corner("edge1StartVert"), corner("edge2StartVert")).is_valid()) {
            return false;
        }
    }
    return std::all_of(mesh.vertices_begin(), mesh.vertices_end(), [&](Mesh::VertexHandle vertex) {
        return mesh.is_manifold(vertex) && !mesh.is_isolated(vertex);
    });
}

bool accepts(std::string_view peer, const char* path) {
    if (peer == "tinyobjloader") {
        return tinyobj::ObjReader{}.ParseFromFile(path);
    }
    pugi::xml_document document;
    return document.load_file(path) && (peer != "openmesh" || is_manifold(document));
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 3) {
        std::puts("usage: bench_peer pugixml|openmesh|tinyobjloader FILE...");
        return 2;
    }
    return std::all_of(argv + 2, argv + argc, [&](const char* path) { return accepts(argv[1], path); }) ? 0 : 1;
}
