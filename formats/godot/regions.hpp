#pragma once

#include "formats/godot/origin.hpp"
#include "formats/godot/scene_tree.hpp"

namespace navcheck::godot {

/// A navigation mesh or polygon, where a node puts it.
struct Region {
    const OpenFile* holder = nullptr;
    const Resource* resource = nullptr;
    /// Empty for a resource that is the input itself.
    std::string path{};
    Transform world{};
    std::uint32_t map = 0;
    bool is_enabled = true;
    bool uses_margin = true;
    bool is_chosen = true;
    std::uint64_t offset = 0;
    std::uint32_t layers = 1;
    Costs costs{};
    /// For a cell of a tile map or a grid map, whose node `path` then is: the number of its tile among the
    /// `tile_names`.
    std::optional<std::uint32_t> tile{};
    std::array<std::int16_t, 3> cell{};
    bool is_backwards = false;

    [[nodiscard]] bool is_2d() const { return resource->type == "NavigationPolygon"; }
    /// It names no mesh, and its resource is an empty one that no file has.
    [[nodiscard]] bool is_bare() const;
    [[nodiscard]] bool has_polygons() const { return godot::has_polygons(*holder->file, *resource); }
};

/// What a file has for one of Godot's two kinds of map, in the order of its tree.
struct Navigation {
    std::vector<Region> regions;
    /// Those that name no mesh. They are among the others instead if there are none.
    std::vector<Region> bare_regions;
    std::vector<std::string> tile_names;
    std::vector<LinkNode> links;
    /// In Godot's coordinates.
    std::vector<Marker> markers;
    /// What could not be seen, each as a sentence.
    std::vector<Message> notes;
};

/// It has at least one chosen region: a file with none is refused as not a mesh.
Navigation find_navigation(Library& library, const ImportOptions& options);

/// `scale` takes Godot's units to mesh units.
Bake bake_settings_of(const Region& region, double scale);
/// Records a region's properties, other than its polygons, for writing.
void keep_bake_settings(const Region& region, Origin& origin);

} // namespace navcheck::godot
