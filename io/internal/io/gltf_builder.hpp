#pragma once

#include <navcheck/geometry.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace navcheck {

/// Makes a glTF 2.0 file of one scene, whose nodes are all roots. Each `add_` returns the number of what it adds.
class GltfBuilder {
public:
    struct Material {
        std::string name;
        /// Red, green, blue and alpha. With one, faces show from both sides.
        std::optional<std::array<double, 4>> colour{};
        /// JSON, or empty.
        std::string extras{};
    };
    struct Primitive {
        std::size_t positions = 0;
        std::span<const std::uint32_t> corners;
        std::optional<std::size_t> material{};
    };
    struct Node {
        std::string name;
        std::optional<std::size_t> mesh{};
        Point translation{};
        /// JSON, or empty.
        std::string extras{};
    };

    std::size_t add_material(const Material& material);
    /// Refuses one that no float can hold.
    std::size_t add_positions(std::span<const Point> positions);
    std::size_t add_mesh(std::string_view name, std::span<const Primitive> primitives);
    void add_node(const Node& node);

    [[nodiscard]] std::string as_glb() const;
    /// With the buffer inside it.
    [[nodiscard]] std::string as_text() const;

private:
    /// Of the bytes from `start` to the end of the buffer.
    std::size_t add_accessor(std::size_t start, int target, const std::string& members);
    [[nodiscard]] std::string json(std::string_view buffer_members) const;

    std::string buffer_;
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
    std::vector<std::string> materials_;
    std::vector<std::string> meshes_;
    std::vector<std::string> nodes_;
};

} // namespace navcheck
