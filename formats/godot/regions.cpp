#include "formats/godot/regions.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/godot/cells.hpp"
#include "navmesh/object_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace navcheck::godot {
namespace {

[[noreturn]] void refuse_no_navigation(std::string what, std::span<const Message> notes) {
    for (const Message& note : notes) {
        what += "; " + note;
    }
    throw Refusal{{.kind = FailureKind::structure, .message = std::move(what), .not_a_mesh = true}};
}

/// For 2D and for 3D.
const std::array<Resource, 2>& empty_resources() {
    static const std::array<Resource, 2> resources{{{"NavigationPolygon"}, {"NavigationMesh"}}};
    return resources;
}

class RegionFinder {
public:
    RegionFinder(Library& library, ObjectFilter& objects)
        : library_(library), objects_(objects), cells_(library), tree_(instantiate(library, cells_)),
          placed_(tree_.nodes.size()) {}

    Navigation run() {
        for (std::uint32_t number = 0; number < tree_.nodes.size(); ++number) {
            place(number);
        }
        make_room_for_cells();
        for (std::vector<std::uint32_t> waiting{0}; !waiting.empty();) {
            const std::uint32_t number = waiting.back();
            waiting.pop_back();
            visit(number);
            waiting.insert(waiting.end(), tree_.nodes[number].children.rbegin(), tree_.nodes[number].children.rend());
        }
        for (std::size_t kind = 0; kind < 2; ++kind) {
            // Godot makes the regions of cells once the whole tree is there.
            Navigation& found = found_[kind];
            late_[kind].insert(late_[kind].begin(), found.regions.begin(), found.regions.end());
            found.regions = std::move(late_[kind]);
            if (found.regions.empty()) {
                found.regions.swap(found.bare_regions);
            }
        }
        const auto chosen_in = [&](std::size_t kind) {
            return std::ranges::count_if(found_[kind].regions, &Region::is_chosen);
        };
        const auto has_ground = [&](std::size_t kind) {
            return std::ranges::any_of(found_[kind].regions,
                                       [](const Region& region) { return region.is_chosen && region.has_polygons(); });
        };
        const std::vector<Message> unseen = unseen_notes();
        if (found_[0].regions.empty() && found_[1].regions.empty()) {
            refuse_no_navigation("the scene has no region or cell with navigation", unseen);
        }
        const std::vector<Message> unmatched = objects_.require_all_found();
        for (Navigation& found : found_) {
            if (chosen_in(0) + chosen_in(1) == 0 && std::ranges::any_of(found.bare_regions, &Region::is_chosen)) {
                std::ranges::move(std::exchange(found.bare_regions, {}), std::back_inserter(found.regions));
            }
        }
        if (chosen_in(0) + chosen_in(1) == 0) {
            refuse(FailureKind::bad_value, "--object and --skip-object leave no region; the first is {}",
                   in_quotes(found_[found_[1].regions.empty() ? 0 : 1].regions.front().path));
        }
        const std::size_t kind = has_ground(1) || (!has_ground(0) && chosen_in(1) != 0) ? 1 : 0;
        const bool leaves_out_2d = kind == 1 && has_ground(0);
        Navigation navigation = std::move(found_[kind]);
        navigation.tile_names = std::move(tile_names_);
        const Navigation& other = found_[1 - kind];
        std::ranges::copy(other.bare_regions, std::back_inserter(navigation.bare_regions));
        std::ranges::copy_if(other.regions, std::back_inserter(navigation.bare_regions),
                             [](const Region& region) { return !region.has_polygons(); });
        navigation.notes.insert(navigation.notes.end(), unseen.begin(), unseen.end());
        navigation.notes.insert(navigation.notes.end(), unmatched.begin(), unmatched.end());
        if (leaves_out_2d) {
            navigation.notes.emplace_back(
                "left out the 2D regions, which are on a map of their own; --object chooses them");
        }
        return navigation;
    }

private:
    struct Placed {
        Transform world{};
        /// Of the chain of transforms that it is in.
        std::optional<unsigned> dimensions{};
        /// In 2D and in 3D.
        std::array<std::uint32_t, 2> maps{};
        /// Nothing until a region at or below it is met, so that only the names that can choose one are offered.
        std::optional<ObjectChoice> choice{};
        /// It lies in the scene of a tile; it lies below one of Godot 3's nodes that have a map.
        bool is_in_cell = false;
        bool has_map_above = false;
        /// Only for a node that has children, and not past the longest that is kept.
        std::optional<std::string> path{};
    };

    void place(std::uint32_t number) {
        const TreeNode& node = tree_.nodes[number];
        const Placed none;
        const Placed& parent = number == 0 ? none : placed_[node.parent];
        const std::optional<unsigned> dimensions = node.dimensions ? node.dimensions : parent.dimensions;
        const bool inherits = !node.is_top_level && dimensions == parent.dimensions;
        // In Godot 3, each of these has a map of its own.
        const bool starts_map = node.type == "Navigation" || node.type == "Navigation2D";
        // Every viewport has a 2D world of its own. That of the root is the scene's first.
        const bool is_viewport = number != 0 && (node.type == "SubViewport" || node.type == "Window");
        const bool has_3d_world = is_viewport && (node.owns_world || node.names_world);
        placed_[number] = {inherits ? parent.world.after(node.local) : node.local,
                           dimensions,
                           {starts_map || is_viewport ? number + 1 : parent.maps[0],
                            starts_map || has_3d_world ? number + 1 : parent.maps[1]},
                           std::nullopt,
                           node.is_cell || parent.is_in_cell,
                           starts_map || parent.has_map_above};
    }

    /// Empty for the root. It is built on the parent's, since asking the tree for each would take the square of its
    /// depth.
    std::string take_path(std::uint32_t number) {
        constexpr std::size_t longest = 1000;
        constexpr std::size_t most_letters = 200'000'000;
        const TreeNode& node = tree_.nodes[number];
        const std::optional<std::string>& above = placed_[node.parent].path;
        if (number != 0 && (!above || above->size() + node.name.size() > longest)) {
            return {};
        }
        std::string path = number == 0 ? "" : fmt::format("{}{}{}", *above, above->empty() ? "" : "/", node.name);
        path_letters_ += path.size();
        if (path_letters_ > most_letters) {
            refuse(FailureKind::limit, "the paths of the scene's nodes are past the limit of {} letters", most_letters);
        }
        if (!node.children.empty()) {
            placed_[number].path = path;
        }
        return path;
    }

    /// By the names and paths of a node and of those above it.
    ObjectChoice choice_of(std::uint32_t number) {
        std::vector<std::uint32_t> open;
        for (; !placed_[number].choice && !objects_.is_idle(); number = tree_.nodes[number].parent) {
            open.push_back(number);
            if (number == 0) {
                break;
            }
        }
        ObjectChoice choice = placed_[number].choice.value_or(objects_.unnamed());
        std::for_each(open.rbegin(), open.rend(), [&](std::uint32_t below) {
            // Paths leave out the root's name.
            choice = choice | objects_.named(tree_.nodes[below].name, below == 0 ? "" : tree_.path_of(below));
            placed_[below].choice = choice;
        });
        return choice;
    }

    void visit(std::uint32_t number) {
        std::string path = take_path(number);
        const TreeNode& node = tree_.nodes[number];
        const Placed& placed = placed_[number];
        const bool is_region = node.type.empty() || node.type.starts_with("NavigationRegion") ||
                               node.type == "NavigationMeshInstance" || node.type == "NavigationPolygonInstance";
        if (is_region && node.mesh.holder != nullptr &&
            (*node.mesh.holder->file)[node.mesh.value].kind != Value::Kind::other) {
            add_region(number);
        } else if (is_region && !node.type.empty()) {
            add_bare_region(number);
        }
        if (node.has_cells()) {
            add_cells(number);
        }
        scripted_ += node.has_script && node.type.starts_with("Navigation") && !node.type.starts_with("NavigationAgent")
                         ? 1U
                         : 0U;
        if (placed.dimensions.value_or(0) == 0) {
            return;
        }
        Navigation& navigation = found_[*placed.dimensions - 2];
        const std::uint32_t map = placed.maps[*placed.dimensions - 2];
        if (node.type.starts_with("NavigationLink") && node.is_enabled) {
            navigation.links.push_back({tree_.path_of(number),
                                        {.from = {.at = as_point(placed.world(node.link_ends[0]))},
                                         .to = {.at = as_point(placed.world(node.link_ends[1]))},
                                         .both_ways = node.is_two_way,
                                         .layers = node.layers},
                                        library_.input().file->text ? std::optional{node.offset} : std::nullopt,
                                        map,
                                        node.costs});
        }
        // Godot 3 calls them positions.
        const bool is_marker = node.type == "Marker2D" || node.type == "Marker3D" || node.type == "Position2D" ||
                               node.type == "Position3D";
        navigation.markers.push_back({std::string{node.name.substr(0, 1000)},
                                      as_point(placed.world.move),
                                      !is_marker,
                                      {},
                                      map,
                                      std::move(path),
                                      {node.groups.begin(), node.groups.end()}});
    }

    std::pair<const OpenFile*, const Resource*> resource_of(std::uint32_t number) {
        const HeldValue& reference = tree_.nodes[number].mesh;
        const HeldResource mesh = library_.resolve(reference);
        const std::string region = mesh.resource == nullptr || !is_navigation_resource(mesh.resource->type)
                                       ? in_quotes(tree_.path_of(number))
                                       : "";
        if (!mesh.missing.empty()) {
            reference.holder->refuse_value(reference.value, FailureKind::io,
                                           fmt::format("cannot read the mesh of {}: {}", region, mesh.missing));
        }
        if (!region.empty()) {
            reference.holder->refuse_value(
                reference.value, FailureKind::structure,
                fmt::format("what {} names as its mesh is not declared, or is no navigation mesh", region));
        }
        return {mesh.holder, mesh.resource};
    }

    /// Godot 4's tile maps always have navigation, and the others only if they are told to.
    [[nodiscard]] bool bakes_cells(std::uint32_t number) const {
        const TreeNode& node = tree_.nodes[number];
        const bool is_grid = node.type == "GridMap";
        const HeldValue tiles = node.cell_property(is_grid ? "mesh_library" : "tile_set");
        const bool is_godot_3 = tiles && tiles.holder->file->is_godot_3;
        return (!is_grid && !is_godot_3) || (is_godot_3 && placed_[number].has_map_above) ||
               node.cell_property("bake_navigation").number_or(0) != 0;
    }

    [[nodiscard]] std::span<const Cell> cells_of(std::uint32_t number) {
        const TreeNode& node = tree_.nodes[number];
        return node.has_cells() && bakes_cells(number) && !choice_of(number).is_skipped ? cells_.cells_of(node)
                                                                                        : std::span<const Cell>{};
    }

    void make_room_for_cells() {
        constexpr std::size_t most_regions = 4'000'000;
        std::array<std::size_t, 2> counts{};
        for (std::uint32_t number = 0; number < tree_.nodes.size(); ++number) {
            std::size_t& count = counts[tree_.nodes[number].type == "GridMap" ? 1 : 0];
            for (const Cell& cell : cells_of(number)) {
                count += cell.has_navigation ? cell.tile->meshes.size() : 0;
            }
            if (count > most_regions) {
                refuse(FailureKind::limit,
                       "the scene is past the limit of {} cells, where each navigation layer counts", most_regions);
            }
        }
        late_[0].reserve(counts[0]);
        late_[1].reserve(counts[1]);
    }

    void add_cells(std::uint32_t number) {
        const TreeNode& node = tree_.nodes[number];
        const Placed& placed = placed_[number];
        const std::size_t kind = node.type == "GridMap" ? 1 : 0;
        const std::size_t before = late_[kind].size();
        const std::span<const Cell> cells = cells_of(number);
        if (cells.empty()) {
            return;
        }
        Region region{.path = tree_.path_of(number), .is_chosen = choice_of(number).is_taken(), .offset = node.offset};
        std::map<std::uint32_t, std::uint32_t> maps{{0, placed.maps[kind]}};
        for (const Cell& cell : cells) {
            for (const Tile::Mesh& mesh :
                 cell.has_navigation ? std::span{cell.tile->meshes} : std::span<const Tile::Mesh>{}) {
                const auto [map, is_new_map] =
                    maps.try_emplace(cell.layer, static_cast<std::uint32_t>(tree_.nodes.size()) + 1 + layer_maps_);
                layer_maps_ += is_new_map ? 1U : 0U;
                const auto [name, is_new_tile] =
                    tile_numbers_.try_emplace(cell.tile, static_cast<std::uint32_t>(tile_names_.size()));
                if (is_new_tile) {
                    tile_names_.push_back(cell.tile->name);
                }
                region.holder = mesh.holder;
                region.resource = mesh.resource;
                region.world = placed.world.after(cell.local.after(mesh.place));
                region.map = map->second;
                region.layers = mesh.layers;
                region.tile = name->second;
                region.cell = cell.at;
                region.is_backwards = cell.is_backwards;
                late_[kind].push_back(region);
            }
        }
        scripted_cells_ += node.has_script && late_[kind].size() != before ? 1U : 0U;
    }

    void add_region(std::uint32_t number) {
        const TreeNode& node = tree_.nodes[number];
        const Placed& placed = placed_[number];
        const auto [holder, resource] = resource_of(number);
        Region region{holder,          resource,         tree_.path_of(number),        placed.world, 0,
                      node.is_enabled, node.uses_margin, choice_of(number).is_taken(), node.offset,  node.layers,
                      node.costs};
        region.map = placed.maps[region.is_2d() ? 0 : 1];
        const std::size_t kind = region.is_2d() ? 0 : 1;
        (placed.is_in_cell ? late_[kind] : found_[kind].regions).push_back(region);
    }

    void add_bare_region(std::uint32_t number) {
        const TreeNode& node = tree_.nodes[number];
        const std::size_t kind = node.dimensions == 2U ? 0 : 1;
        found_[kind].bare_regions.push_back({.holder = &library_.input(),
                                             .resource = &empty_resources()[kind],
                                             .path = tree_.path_of(number),
                                             .world = placed_[number].world,
                                             .is_chosen = choice_of(number).is_taken(),
                                             .offset = node.offset});
    }

    [[nodiscard]] std::vector<Message> unseen_notes() const {
        constexpr std::size_t most_named = 10;
        std::vector<Message> notes;
        std::set<std::string> unseen = tree_.unseen;
        unseen.insert(cells_.unseen.begin(), cells_.unseen.end());
        for (const std::string& instance : unseen) {
            if (notes.size() == most_named) {
                notes.push_back(
                    say("did not look inside {} more", count_text(unseen.size() - most_named, "instanced file")));
                break;
            }
            notes.emplace_back("did not look inside " + instance);
        }
        const auto note = [&](std::size_t count, std::string_view thing, std::string_view things,
                              std::string_view rest) {
            if (count != 0) {
                notes.push_back(say("{} {}", count_text(count, thing, things), rest));
            }
        };
        note(tree_.placeholders, "placeholder was", "placeholders were", "not loaded");
        note(scripted_cells_, "tile map or grid map has", "tile maps or grid maps have",
             "a script, which was not run and may change the ground during play");

        note(scripted_, "navigation node has", "navigation nodes have",
             "a script, which was not run and may bake or move it");
        return notes;
    }

    Library& library_;
    ObjectFilter& objects_;
    CellReader cells_;
    SceneTree tree_;
    std::vector<Placed> placed_;

    /// 2D and 3D.
    std::array<Navigation, 2> found_;
    /// The regions of cells, and of the scenes in them.
    std::array<std::vector<Region>, 2> late_;
    std::vector<std::string> tile_names_;
    std::map<const Tile*, std::uint32_t> tile_numbers_;
    std::uint32_t layer_maps_ = 0;
    std::size_t scripted_cells_ = 0;
    std::size_t path_letters_ = 0;
    std::size_t scripted_ = 0;
};

} // namespace

bool Region::is_bare() const {
    return resource == &empty_resources()[is_2d() ? 0 : 1];
}

Navigation find_navigation(Library& library, const ImportOptions& options) {
    ObjectFilter objects{options};
    const File& input = *library.input().file;
    if (!input.main_resource) {
        Navigation navigation = RegionFinder{library, objects}.run();
        if (objects.start_again()) {
            navigation = RegionFinder{library, objects}.run();
        }
        return navigation;
    }
    const Resource& resource = input.resources[*input.main_resource];
    if (!is_navigation_resource(resource.type)) {
        const bool has_tiles = resource.type == "TileSet" || resource.type == "MeshLibrary";
        refuse_no_navigation(
            fmt::format("this Godot resource is a {}, {}", shorten(resource.type),
                        has_tiles ? "whose navigation is checked in the scenes that lay it" : "and no navigation mesh"),
            {});
    }
    Navigation navigation;
    navigation.regions.push_back({&library.input(), &resource});
    if (!objects.is_idle()) {
        navigation.notes.emplace_back(
            "--object and --skip-object do nothing here: this is one resource, and not a scene");
    }
    return navigation;
}

} // namespace navcheck::godot
