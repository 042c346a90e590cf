#pragma once

#include "formats/godot/space.hpp"

#include <algorithm>
#include <set>

namespace navcheck::godot {

/// A link node, in the world.
struct LinkNode {
    std::string path;
    /// Its ends are still in Godot's units.
    Link link;
    std::optional<std::uint64_t> offset;
    std::uint32_t map = 0;
    Costs costs{};
};

/// An edge that Godot does not join, because two others have its key.
struct RefusedEdge {
    PolygonEdgeId edge;
    std::array<PolygonEdgeId, 2> holders;
};

/// A NavigationMesh or a NavigationPolygon, which any number of regions may use.
struct StoredMesh {
    /// The file that holds it, unless that is the input. `name` is its path from the project's folder.
    std::optional<Source> file{};
    std::filesystem::path name{};
    /// Its number among the resources of that file.
    std::uint32_t resource = 0;
    /// In its own space.
    std::vector<Vector> vertices{};
};

struct PlacedRegion {
    std::shared_ptr<const StoredMesh> mesh;
    Transform world{};
    /// Where its vertices start among those of all regions.
    std::uint32_t first_vertex = 0;
    /// `--object` chose it.
    bool is_chosen = true;
    bool is_enabled = true;
    Costs costs{};
};

/// What is kept of a Godot file beside its polygons, for joining them again and for writing.
struct Origin : detail::EngineData {
    Version version = Version::from_4_6;
    /// That differs from this only if it was forced.
    Version project_version = Version::from_4_6;
    MapSettings settings{};
    bool is_godot_3 = false;
    /// That of the input's kind of file: a resource or a scene, text or binary.
    std::string_view extension{};
    /// One for each group. There is none for polygons that came from another format.
    std::vector<PlacedRegion> regions{};
    std::vector<LinkNode> links{};
    /// For each of the mesh's links, which are those that are attached.
    std::vector<Costs> link_costs{};

    /// Of the first region that was chosen, as lines of a text file.
    std::string bake_settings{};
    std::vector<std::string> unwritable_settings{};

    /// The keys of the chosen edges that were refused for those of two other regions.
    std::set<EdgeKey> taken_keys{};
    /// In the order of their edges.
    std::vector<RefusedEdge> refused_edges{};

    /// Whether the edges of a group take their places on the grid. Up to 4.4 those of a disabled region do not.
    [[nodiscard]] bool joins(std::size_t group) const {
        return regions.empty() || regions[group].is_enabled || version == Version::from_4_6;
    }

    /// The group of the region that was chosen, if that is just one.
    [[nodiscard]] std::optional<std::size_t> only_chosen() const {
        const auto first = std::ranges::find_if(regions, &PlacedRegion::is_chosen);
        return std::ranges::count_if(regions, &PlacedRegion::is_chosen) == 1
                   ? std::optional{static_cast<std::size_t>(first - regions.begin())}
                   : std::nullopt;
    }
};

/// Whether a polygon's edges take their places on the grid, if its group `joins`.
inline bool takes_part(PolygonState state) {
    return state == PolygonState::ground || state == PolygonState::set_aside;
}

/// Null unless Godot has joined the mesh.
inline const Origin* origin_of(const PolygonMesh& mesh) {
    return dynamic_cast<const Origin*>(mesh.engine_data.get());
}

/// Joins a mesh as the origin's version of Godot would, in place of whatever joined it before.
void join_polygons(PolygonMesh& mesh, Origin& origin);
/// Attaches the origin's link nodes to the polygons, as the mesh's only links. Returns a finding for each that
/// Godot leaves dead.
std::vector<Finding> attach_links(PolygonMesh& mesh, Origin& origin);

} // namespace navcheck::godot
