#pragma once

#include "formats/assimp/fbx_settings.hpp"
#include "geometry/affine.hpp"

#include <optional>
#include <string>
#include <vector>

namespace navcheck {

/// A file as Assimp reads it. Every number in it has been checked.
struct AssimpScene {
    struct Mesh {
        std::string name;
        std::uint32_t material = 0;
        bool is_deformed = false;
        std::vector<Point> vertices{};
        std::vector<std::uint32_t> sizes{};
        std::vector<std::uint32_t> indices{};
    };
    struct Node {
        std::string name;
        std::uint32_t parent = 0;
        Affine transform{};
        std::vector<std::uint32_t> meshes{};
        std::optional<Inheritance> inheritance{};
    };

    std::vector<std::string> complaints;
    std::vector<std::string> materials;
    std::vector<Mesh> meshes;
    /// Parents first. The root's transform takes the file's units and axes to metres with y up.
    std::vector<Node> nodes;
};

/// Runs navcheck-assimp. `extension` is fbx, dae or stl.
AssimpScene read_with_assimp(std::string_view content, const std::string& extension);

} // namespace navcheck
