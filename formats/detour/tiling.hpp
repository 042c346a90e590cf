#pragma once

// The stages from a mesh to Detour's tiles. Points here are in mesh units with y negated, so that x and y run along
// Detour's x and z, and polygons are listed in Detour's order.

#include "formats/detour/relief.hpp"
#include "formats/detour/tile_data.hpp"
#include "generate/floor_plan.hpp"
#include "geometry/vectors.hpp"

#include <navcheck/detour.hpp>

#include <map>

namespace navcheck::tiling {

/// What a reference has for the tile and the polygon together.
constexpr unsigned reference_bits = 22;

/// Ground whose heights are not those of the polygons that are written for it.
struct DetailedGround {
    const HalfEdgeMesh& mesh;
    const generate::FloorPlan& plan;
    std::span<const float> leeways;

    [[nodiscard]] Relief under(FaceId polygon) const { return {mesh, plan.faces_under(polygon), leeways}; }
};

/// Here a "face" is a polygon of the paving, by its leader.
struct Job {
    const HalfEdgeMesh& mesh;
    const generate::Paving& paving;
    std::span<const Link> links;
    const DetourOptions& options;
    /// Null if the faces have the heights themselves.
    const DetailedGround* ground = nullptr;

    [[nodiscard]] float scaled(double length) const { return static_cast<float>(length / options.scale); }
    /// In Detour's axes and units.
    [[nodiscard]] Float3 world(const Point& at) const;
};

/// From the mesh's points to those here, and back.
inline Point mirrored(const Point& at) {
    return {at.x, -at.y, at.z};
}

/// The sides of a cell, numbered as Detour's portals are.
enum class Border : std::uint8_t { high_x = 0, high_y = 2, low_x = 4, low_y = 6 };

/// The part of a face that lies in one cell.
struct Piece {
    struct Corner {
        Point at;
        /// The side that starts here lies along this edge of the face or, without one, on this border.
        HalfEdgeId edge{};
        Border border = Border::low_x;
    };

    FaceId face;
    std::uint8_t size = 0;
    std::array<Corner, usual_most_corners + 4> corners{};

    [[nodiscard]] Corner& operator[](std::size_t k) { return corners[k % size]; }
    [[nodiscard]] const Corner& operator[](std::size_t k) const { return corners[k % size]; }
};

Piece whole_face(const Job& job, FaceId face);

/// The piece that has an edge, among those of one tile, which are in the order of their faces.
std::optional<std::size_t> find_piece(const Job& job, std::span<const Piece> pieces, HalfEdgeId edge);

struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// No line of it passes through a vertex.
struct Grid {
    Point origin;
    double size = 0;

    [[nodiscard]] Point corner(Cell cell) const { return {origin.x + cell.x * size, origin.y + cell.y * size}; }
    [[nodiscard]] Piece clip(const Job& job, FaceId face, Cell cell) const;
};

struct TilePlan {
    struct Contents {
        std::vector<FaceId> faces;
        /// Those that start or end here.
        std::vector<std::uint32_t> links;
        std::size_t polygon_count = 0;
    };
    Grid grid;
    std::map<Cell, Contents> cells;
    std::size_t piece_count = 0;
};

/// Refuses a size of tile that Detour's limits do not allow or, if none was given, a mesh for which none is found.
TilePlan plan_tiles(const Job& job);

/// Where ground crosses a border on too short a stretch for Detour to link, makes the stretch long enough. The tile
/// beyond does the same. Returns how many places that was on its high borders.
std::size_t widen_crossings(const Job& job, const Grid& grid, Cell cell, std::span<Piece> pieces);

/// The agent's climb or less, so that Detour does not link one floor to another where both cross a border.
double safe_climb(const Job& job, std::span<const Piece> pieces);

struct TileFrame {
    Cell cell{};
    /// Nothing for a tile that is alone, and takes its bounds from its ground.
    std::optional<Grid> grid{};
    /// In mesh units.
    double climb = 0;
};

struct MadeTile {
    TileData data;
    /// For each polygon, the face that it is, or is a part of.
    std::vector<FaceId> faces;
    /// As in DetourTile.
    std::vector<FaceId> ground_faces;
    /// The links that start here, in the order of its connections.
    std::vector<std::uint32_t> stored_links;
};

/// `links` are those that start or end in the tile. Nothing if a polygon has more heights than its detail mesh holds.
std::optional<MadeTile> create_tile(const Job& job, const TileFrame& frame, std::span<const Piece> pieces,
                                    std::span<const std::uint32_t> links);

/// The tiles as one file, in the layout of the Recast demo.
std::string file_of(const DetourTiles& set);

/// Links the tiles as Detour does, and refuses them if a way is lost. Notes the ways that are gained. `faces` and
/// `stored_links` are those of all tiles, in their order.
void prove_links(const Job& job, std::span<const FaceId> faces, std::span<const std::uint32_t> stored_links,
                 DetourTiles& set);

} // namespace navcheck::tiling
