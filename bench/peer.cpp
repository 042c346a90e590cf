// What navcheck is measured against: pugixml alone, or pugixml and then OpenMesh with its manifold checks.

#include <OpenMesh/Core/Mesh/TriMesh_ArrayKernelT.hh>
#include <pugixml.hpp>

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

} // namespace

int main(int argc, char** argv) {
    if (argc < 3) {
        std::puts("usage: bench_peer pugixml|openmesh FILE...");
        return 2;
    }
    for (int index = 2; index < argc; ++index) {
        pugi::xml_document document;
        if (!document.load_file(argv[index]) || (std::string_view{argv[1]} == "openmesh" && !is_manifold(document))) {
            return 1;
        }
    }
}
