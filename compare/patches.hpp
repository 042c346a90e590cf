#pragma once

#include "compare/convex.hpp"
#include "compare/patch.hpp"
#include "compare/work.hpp"

namespace navcheck::compare {

class Halos;

using Border = std::array<Point, 2>;

inline Piece piece_of(Corners corners, FaceId face, FaceId other = {}) {
    return {{corners.begin(), corners.end()}, face, other};
}

/// There must be a piece.
Patch measured(std::vector<Piece> pieces);

/// Makes patches of loose pieces. Two pieces are connected where they share a line within `max_step` in height.
class Patcher {
public:
    Patcher(double max_step, Work& work) : max_step_(max_step), work_(work) {}

    /// The connected patches that are left without the strips that are narrower than `width`.
    std::vector<Patch> wider_than(double width, std::vector<Piece> pieces);
    /// Whether a line in a face runs along a wall.
    using IsWall = std::function<bool(FaceId, const Border&)>;
    /// The same, but a strip goes only as far as it stays within `width` of the ground round the pieces. That lies
    /// beyond each part of their outline that is no wall.
    std::vector<Patch> without_margins(double width, std::vector<Piece> pieces, const IsWall& is_wall);
    /// The same without what stays within `margin` of some borders.
    std::vector<Patch> away_from(std::span<const Border> borders, double margin, std::vector<Piece> pieces);
    /// Takes out and returns those that make patches so broad that their strips are of no account. Trimming costs far
    /// more than all else, and a closed door may cut off half a level.
    std::vector<Piece> take_broad(double width, std::vector<Piece>& pieces);
    /// True when a disc of this diameter fits on the pieces.
    bool holds_disc(double width, std::vector<Piece> pieces);

private:
    struct Group {
        std::vector<Piece> pieces;
        std::vector<Border> outline;
        /// For each line of the outline.
        std::vector<FaceId> outline_faces{};
        bool has_marked_piece = false;
    };

    std::vector<Group> connected(std::vector<Piece> pieces, std::size_t marked = 0);
    /// Returns the strips that it has trimmed off.
    std::vector<Piece> add_trimmed(std::vector<Piece> pieces, Halos& borders, double margin,
                                   std::vector<Patch>& patches);
    std::vector<Piece> add_wide(Group group, double width, std::vector<Patch>& patches);

    double max_step_;
    Work& work_;
};

} // namespace navcheck::compare
