#pragma once

// How much a scene asks for, by the counts that it declares. No buffer is read.

#include "formats/exports/level_export.hpp"
#include "formats/gltf/json_node.hpp"

#include <map>

namespace navcheck {

namespace primitive_mode {
inline constexpr std::uint64_t triangles = 4;
inline constexpr std::uint64_t strip = 5;
inline constexpr std::uint64_t fan = 6;
} // namespace primitive_mode

/// Of EXT_mesh_gpu_instancing; 0 for a node that has none.
std::uint64_t instance_count(const JsonNode& root, const JsonNode& node);

class MeshSizes {
public:
    explicit MeshSizes(JsonNode root) : root_(std::move(root)) {}

    /// For a node that has a mesh.
    const SceneSize& of_one_instance(const JsonNode& node);

private:
    JsonNode root_;
    /// By the mesh's number, and whether it is posed.
    std::map<std::pair<std::uint64_t, bool>, SceneSize> known_;
};

} // namespace navcheck
