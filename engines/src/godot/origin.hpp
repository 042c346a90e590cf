#pragma once

#include "godot/space.hpp"

#include <set>

namespace navcheck {
namespace godot {

/// A link node, in the world.
struct LinkNode {
    std::string path;
    /// Its ends are still in Godot's units.
    Link link;
    std::optional<std::uint64_t> offset;
};

} // namespace godot

/// What is kept of a Godot file beside its polygons, for joining them again and for writing.
struct detail::GodotOrigin {
    godot::MapSettings settings{};
    bool is_godot_3 = false;
    /// For each group, whether `--object` chose it.
    std::vector<bool> is_chosen{};
    std::vector<godot::LinkNode> links{};

    /// Of the first region that was chosen, as lines of a text file.
    std::string bake_settings{};
    std::vector<std::string> unwritable_settings{};
    /// If just one region was chosen: its place in the world, and its vertices before that was applied.
    godot::Transform own_space{};
    std::vector<godot::Vector> own_vertices{};
    std::size_t first_own_vertex = 0;
    /// The keys of its edges that were refused for those of two other regions.
    std::set<godot::EdgeKey> taken_keys{};
};

namespace godot {

/// Joins a mesh as its `engine`, which is a version of Godot, would, in place of whatever joined it before.
void join_polygons(PolygonMesh& mesh, detail::GodotOrigin& origin);
/// Attaches the origin's link nodes to the polygons, as the mesh's only links.
void attach_links(PolygonMesh& mesh, const detail::GodotOrigin& origin);

} // namespace godot
} // namespace navcheck
