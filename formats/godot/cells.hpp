#pragma once

#include "formats/godot/scene_tree.hpp"

#include <unordered_map>

namespace navcheck::godot {

/// What a tile set or a mesh library lays in a cell.
struct Tile {
    struct Mesh {
        const OpenFile* holder = nullptr;
        const Resource* resource = nullptr;
        std::uint32_t layers = 1;
        /// From its own space to the cell's.
        Transform place{};
    };

    /// Such as "tile 1:0/0 of source 2", or "item 7".
    std::string name{};
    std::vector<Mesh> meshes{};
    HeldValue scene{};
    /// For Godot 3, which flips a tile within its picture: the size of that. It is 0 if only the texture tells.
    Vector size{};
    Vector offset{};
};

struct Cell {
    std::array<std::int16_t, 3> at{};
    const Tile* tile = nullptr;
    /// From its own space to the node's.
    Transform local{};
    /// Its polygons are listed the other way round.
    bool is_backwards = false;
    /// Each layer of a TileMap after the first has a map of its own.
    std::uint32_t layer = 0;
    /// Without that, only its scene counts.
    bool has_navigation = true;
};

/// Reads the cells of tile maps and grid maps, and each tile set once. The facts are Godot's own, and were compared
/// with what it makes of the same files.
class CellReader {
public:
    explicit CellReader(Library& library) : library_(library) {}

    /// Those that have a mesh or a scene, in the order in which Godot makes their regions. They last as long as this.
    std::span<const Cell> cells_of(const TreeNode& node);
    /// Whether any tile of a node's tile set is a scene.
    bool may_have_scenes(const TreeNode& node);

    /// The files that could not be read, each as "PATH, since it is ...".
    std::set<std::string> unseen;

private:
    struct Tiles {
        HeldResource set;
        /// By the bits of a cell that choose one.
        std::unordered_map<std::uint64_t, Tile> by_key{};
        bool has_scenes = false;
    };

    /// Null if the node has none, or its file cannot be read.
    const Tiles* tiles_of(const TreeNode& node);
    /// Adds the mesh that a reference names, if it has one with polygons.
    void add_mesh(Tile& tile, const HeldValue& reference, std::uint32_t layers, const Transform& place = {});
    /// Refuses more cells than the limit, in all nodes together.
    void spend(std::size_t cells);

    // These are in tile_map.cpp, tile_map_3.cpp and grid_map.cpp.
    void read_tile_set(Tiles& tiles);
    void read_source(Tiles& tiles, std::uint16_t id, const HeldResource& source, std::span<const std::uint32_t> masks);
    std::vector<Cell> tile_map_cells(const TreeNode& node, const Tiles& tiles);
    void read_tile_set_3(Tiles& tiles);
    std::vector<Cell> tile_map_3_cells(const TreeNode& node, const Tiles& tiles);
    void read_mesh_library(Tiles& tiles);
    std::vector<Cell> grid_map_cells(const TreeNode& node, const Tiles& tiles);

    Library& library_;
    std::map<const Resource*, Tiles> sets_;
    /// By the node's type and the properties that it has its cells from, which its instances share.
    std::map<std::pair<std::string_view, std::vector<std::pair<const OpenFile*, ValueId>>>, std::vector<Cell>> cells_;
    std::size_t cells_read_ = 0;
};

/// A cell as a file stores it: three words of 32 bits.
using CellRecord = std::array<std::uint32_t, 3>;

/// Of an array of whole numbers. Refuses any other value.
std::vector<CellRecord> records_in_numbers(const HeldValue& data);
/// Keeps the last record of each place, where the first one stood. The first `place_bits` of a record are its place.
void keep_last_records(std::vector<CellRecord>& records, unsigned place_bits);

/// Splits a number off the start of a property's name, with the text that must follow it. Nothing if it is not so.
std::optional<std::uint16_t> take_number(std::string_view& name, std::string_view then);
/// The same for plain text.
bool take_text(std::string_view& name, std::string_view text);

inline std::int16_t low_half(std::uint32_t word) {
    return static_cast<std::int16_t>(word & 0xffffU);
}
inline std::int16_t high_half(std::uint32_t word) {
    return low_half(word >> 16U);
}

/// A mask of layers. Anything that is none is Godot's default.
inline std::uint32_t mask_of(const HeldValue& value) {
    const double mask = value.number_or(1);
    return mask >= 0 && mask <= UINT32_MAX ? static_cast<std::uint32_t>(mask) : 1;
}

/// Swaps x and y first, and then negates either.
Transform flipped(bool transposes, bool flips_x, bool flips_y);
/// `usual` if the value has not at least two numbers.
Vector vector_or(const HeldValue& value, const Vector& usual);

} // namespace navcheck::godot
