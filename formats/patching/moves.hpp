#pragma once

#include "formats/patching/editor.hpp"

#include <functional>

namespace navcheck::patching {

// The rewrites from which the steps are built. None of them is made until the editor is told to.

/// The corners that seams join to one corner.
struct Fan {
    std::vector<Side> corners{};
    /// The sides at its two ends, if it does not go all the way round.
    std::vector<Side> walls{};
    /// One of its sides is a border, or it has too many corners to be moved.
    bool is_pinned = false;
};

Fan fan_at(const Editor& editor, const Side& corner);

/// The side that follows one in its piece, whose corner is this one's end.
Side side_after(const Editor& editor, const Side& side);
std::array<Point, 2> ends_of(const Editor& editor, const Side& side);
/// Whether two sides with about the same ends run opposite ways, as those of a sound connection do.
bool run_opposite(const std::array<Point, 2>& a, const std::array<Point, 2>& b);

/// Takes each corner of a fan to where `place` takes its position. Corners that had one vertex still have one.
void move_fan(Editor& editor, const Fan& fan, const std::function<Point(const Point&)>& place, Rewrite& rewrite);
/// Takes the corners to another corner of the same store from above. Those that were level with `from` take its vertex,
/// and the others stay as far above or below it.
void merge_fan(Editor& editor, const Fan& fan, const Side& from, const Side& onto, Rewrite& rewrite);

/// Removes a piece, and connects what lay beyond two of its sides.
void remove_between(const Editor& editor, PolygonId id, const Corner& one, const Corner& other, Rewrite& rewrite);

/// Slides one end of a side into the other. It is empty if that end is pinned, or a way through the side would close.
Rewrite collapse(Editor& editor, const Side& side, bool is_backwards);

/// How much more ground there is from above after a rewrite of sound pieces.
double area_gained(const Editor& editor, const Rewrite& rewrite);

/// The same corners the other way round, with the first still first.
Piece reversed(const Piece& piece);

} // namespace navcheck::patching
