#pragma once

#include "compare/zoned_ground.hpp"

namespace navcheck::compare {

/// Where a way passes onto a piece.
struct Crossing {
    /// Along the way from the rest; infinite if there is none.
    double distance = std::numeric_limits<double>::infinity();
    GroundPoint point{};
    bool is_by_link = false;
};

enum class Heading : std::uint8_t { from_the_rest, to_the_rest };

/// The pieces are all that some zones have besides their rest. For each, this finds the shortest way between it and
/// the rest, roughly, and where that way meets it.
std::vector<Crossing> find_crossings(const ZonedGround& ground, std::span<const Piece> pieces, Heading heading,
                                     double max_step, Work& work);

} // namespace navcheck::compare
