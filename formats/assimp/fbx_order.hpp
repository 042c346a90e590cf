#pragma once

#include "formats/assimp/assimp_scene.hpp"

namespace navcheck {

/// Puts the nodes and meshes that Assimp has read from an FBX in the order that a glTF of the same level has. Materials
/// are numbered in order of first use, and so get the same surface types from both.
void order_as_gltf(AssimpScene& scene, std::string_view fbx);

} // namespace navcheck
