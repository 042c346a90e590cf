#pragma once

#include <navcheck/detour.hpp>
#include <navcheck/document.hpp>

namespace navcheck {

/// Kept with polygons whose groups are tiles that lie on one grid, with one to a square.
struct TileSquares : detail::EngineData {
    TileSquares(const Point& a_corner, double length) : corner(a_corner), side(length) {}

    /// In the coordinates of the polygons: a corner of any square, and the side of each.
    Point corner;
    double side;
};

/// Another engine's tiles as a Detour tile set, polygon for polygon. `links` are the document's, on its ground.
/// `mirrors` negates x. Nothing if the document has no such polygons, or they will not do, and then a note says why.
std::optional<Encoded> repack_polygons(const Document& document, std::span<const Link> links,
                                       const DetourOptions& options, bool mirrors, std::vector<Message>& notes);

} // namespace navcheck
