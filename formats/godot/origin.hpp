#pragma once

#include "formats/godot/space.hpp"

#include <set>

namespace navcheck::godot {

/// A link node, in the world.
struct LinkNode {
    std::string path;
    /// Its ends are still in Godot's units.
    Link link;
    std::optional<std::uint64_t> offset;
};

/// An edge that Godot does not join, because two others have its key.
struct RefusedEdge {
    PolygonEdgeId edge;
    std::array<PolygonEdgeId, 2> holders;
};

/// What is kept of a Godot file beside its polygons, for joining them again and for writing.
struct Origin : detail::EngineData {
    Version version = Version::from_4_6;
    MapSettings settings{};
    bool is_godot_3 = false;
    /// For each group, whether `--object` chose it.
    std::vector<bool> is_chosen{};
    std::vector<LinkNode> links{};

    /// Of the first region that was chosen, as lines of a text file.
    std::string bake_settings{};
    std::vector<std::string> unwritable_settings{};
    /// If just one region was chosen: its place in the world, and its vertices before that was applied.
    Transform own_space{};
    std::vector<Vector> own_vertices{};
    std::size_t first_own_vertex = 0;
    /// The keys of its edges that were refused for those of two other regions.
    std::set<EdgeKey> taken_keys{};
    /// In the order of their edges.
    std::vector<RefusedEdge> refused_edges{};
};

/// Null unless Godot has joined the mesh.
inline const Origin* origin_of(const PolygonMesh& mesh) {
    return dynamic_cast<const Origin*>(mesh.engine_data.get());
}

/// Joins a mesh as the origin's version of Godot would, in place of whatever joined it before.
void join_polygons(PolygonMesh& mesh, Origin& origin);
/// Attaches the origin's link nodes to the polygons, as the mesh's only links. Returns a finding for each that
/// Godot leaves dead.
std::vector<Finding> attach_links(PolygonMesh& mesh, const Origin& origin);

} // namespace navcheck::godot
