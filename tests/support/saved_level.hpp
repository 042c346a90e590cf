#pragma once

#include "support/meshes.hpp"

namespace navcheck::test {

/// Adds sections to the XML of a mesh.
inline std::string with_sections(const GroundMesh& mesh, const std::string& sections) {
    return replaced(xml_of(mesh), "</mesh>", sections + "\n</mesh>");
}

/// A `mappingTo2D` with one cell for each room of a mesh that is made of rooms.
inline std::string room_cells(int rooms, int first_vertex = 0) {
    std::string xml = "<mappingTo2D>";
    for (int corner = 0; corner < 4 * rooms; ++corner) {
        xml += std::string{corner % 4 == 0 ? "<poly>" : ""} + "<edge startVert='" +
               std::to_string(first_vertex + corner) + "'/>" + (corner % 4 == 3 ? "</poly>" : "");
    }
    return xml + "</mappingTo2D>";
}

inline std::string jump(const std::string& from, const std::string& to, bool and_back = false) {
    return "<offMeshConnections><endPoints><endPoint position='" + from + "'/><endPoint position='" + to +
           "'/></endPoints><connections><connection from='0' to='1' penalty='7'/>" +
           (and_back ? "<connection from='1' to='0'/>" : "") + "</connections></offMeshConnections>";
}

} // namespace navcheck::test
