#pragma once

#include <navcheck/geometry.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace navcheck {

/// Makes a glTF 2.0 file of one scene. Each `add_` returns the number of what it adds.
class GltfBuilder {
public:
    using Json = nlohmann::ordered_json;

    struct Material {
        std::string name;
        /// Red, green, blue and alpha. With one, faces show from both sides.
        std::optional<std::array<double, 4>> colour{};
        Json extras{};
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
        Json extras{};
        Json extensions{};
        /// A node that has been added.
        std::optional<std::size_t> child{};
    };

    std::size_t add_material(const Material& material);
    /// Refuses one that no float can hold.
    std::size_t add_positions(std::span<const Point> positions);
    std::size_t add_mesh(std::string_view name, std::span<const Primitive> primitives);
    std::size_t add_node(const Node& node);
    /// Declares an extension that a node has. `settings` are what the whole file says for it, or null.
    void use_extension(const std::string& name, const Json& settings);

    [[nodiscard]] std::string as_glb() const;
    /// With the buffer inside it.
    [[nodiscard]] std::string as_text() const;

private:
    /// Of the bytes from `start` to the end of the buffer.
    std::size_t add_accessor(std::size_t start, int target, const Json& members);
    [[nodiscard]] std::string json(const std::optional<std::string>& buffer_uri) const;

    std::string buffer_;
    Json views_ = Json::array();
    Json accessors_ = Json::array();
    Json materials_ = Json::array();
    Json meshes_ = Json::array();
    Json nodes_ = Json::array();
    std::set<std::size_t> roots_;
    std::set<std::string> extensions_used_;
    Json extensions_;
};

} // namespace navcheck
