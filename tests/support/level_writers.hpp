#pragma once

#include <navcheck/mesh.hpp>

#include <string>

// A ground mesh's vertices and faces as each kind of export: y up, in metres, counter-clockwise.
namespace navcheck::test {

std::string obj_of(const GroundMesh& mesh);
std::string lua_of(const GroundMesh& mesh);
std::string face_list_of(const GroundMesh& mesh);
std::string milkshape_of(const GroundMesh& mesh);
std::string glb_of(const GroundMesh& mesh);

std::string glb_from(std::string json, const std::string& binary);

} // namespace navcheck::test
