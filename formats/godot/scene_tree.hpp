#pragma once

#include "formats/godot/project.hpp"

#include <set>

namespace navcheck::godot {

/// A node once instances are in place and overrides are applied.
struct TreeNode {
    std::string_view name{};
    /// Empty if it lies in an instance that could not be read.
    std::string_view type{};
    std::uint32_t parent = 0;
    std::uint32_t depth = 0;
    std::vector<std::uint32_t> children{};
    /// Those of the node in each scene that has it.
    std::vector<std::string_view> groups{};
    /// Of the last heading in the input that made or changed it, or the instance that it is in.
    std::uint64_t offset = 0;

    /// 2 or 3; 0 for a plain node, which has no place. Nothing where neither its type nor its properties tell.
    std::optional<unsigned> dimensions{};
    Transform local{};
    /// A 2D node's local transform is made from these.
    float rotation = 0;
    float skew = 0;
    std::array<float, 2> scale{1, 1};
    bool is_top_level = false;

    HeldValue mesh{};
    bool is_enabled = true;
    bool uses_margin = true;
    bool has_script = false;
    std::array<Vector, 2> link_ends{};
    bool is_two_way = true;
    /// The mask `navigation_layers`.
    std::uint32_t layers = 1;
    Costs costs{};
    /// For a viewport: `own_world_3d`, and whether `world_3d` names a world.
    bool owns_world = false;
    bool names_world = false;

    /// Those that `is_cell_property`, in the order in which they were set.
    std::vector<std::pair<std::string_view, HeldValue>> cell_properties{};
    /// It is a cell that has a scene for its tile, which is its only child.
    bool is_cell = false;

    /// The last of that name. It has no holder if there is none.
    [[nodiscard]] HeldValue cell_property(std::string_view key) const;
    [[nodiscard]] bool has_cells() const { return type == "TileMap" || type == "TileMapLayer" || type == "GridMap"; }

    /// Applies a property that `is_navigation_property`.
    void set(const OpenFile& holder, const Property& property);
    void set_type(std::string_view named);
};

struct SceneTree {
    /// The root is first, and parents come before their children.
    std::vector<TreeNode> nodes;
    /// Instances that could not be read, each as "PATH, since it is ...".
    std::set<std::string> unseen;
    std::size_t placeholders = 0;
    /// Those of the nodes that no file has.
    std::deque<std::string> names;

    /// From the root, as Godot's editor shows it; the root's own name for the root.
    [[nodiscard]] std::string path_of(std::uint32_t node) const;
};

class CellReader;

/// The tree of the library's input, which is a scene.
SceneTree instantiate(Library& library, CellReader& cells);

} // namespace navcheck::godot
