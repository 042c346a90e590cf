// Dijkstra's algorithm over the pieces, from all of their outline that is neither a wall nor too narrow a door: the
// rest of the zone lies behind that.

#include "compare/crossings.hpp"
#include "compare/seams.hpp"

#include <queue>

namespace navcheck::compare {
namespace {

struct Step {
    /// None for the rest.
    PieceId from;
    PieceId to;
    Point at;
    bool is_by_link = false;
};

void add_link_steps(const ZonedGround& ground, std::span<const Piece> pieces, Heading heading,
                    std::vector<Step>& steps) {
    std::multimap<FaceId, PieceId> of_face;
    for (std::size_t index = 0; index < pieces.size() && !ground.links().empty(); ++index) {
        of_face.emplace(pieces[index].face, PieceId{index});
    }
    const auto piece_at = [&](const GroundPoint& point) {
        for (auto [entry, last] = of_face.equal_range(point.face); entry != last; ++entry) {
            if (length_from_above(nearest_in(pieces[entry->second.index()].corners, point.at) - point.at) <
                10 * hairline) {
                return entry->second;
            }
        }
        return PieceId{};
    };
    for (const ZoneLink& link : ground.links()) {
        const GroundPoint& near = heading == Heading::from_the_rest ? link.ends.from : link.ends.to;
        const GroundPoint& far = heading == Heading::from_the_rest ? link.ends.to : link.ends.from;
        if (const PieceId reached = piece_at(far); reached && link.from == link.to) {
            steps.push_back({piece_at(near), reached, far.at, true});
        }
    }
}

} // namespace

std::vector<Crossing> find_crossings(const ZonedGround& ground, std::span<const Piece> pieces, Heading heading,
                                     double max_step, Work& work) {
    std::vector<Step> steps;
    for_each_seam(pieces, max_step, work, [&](const Seam& seam) {
        if (!ground.is_barred(pieces[seam.piece.index()].face, seam.ends)) {
            steps.push_back({seam.beyond, seam.piece, mean_of(seam.ends)});
        }
    });
    add_link_steps(ground, pieces, heading, steps);
    std::ranges::stable_sort(steps, {}, &Step::from);

    std::vector<Crossing> crossings(pieces.size());
    using Waiting = std::pair<double, PieceId>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
    for (waiting.emplace(0, PieceId{}); !waiting.empty();) {
        const auto [distance, piece] = waiting.top();
        waiting.pop();
        if (piece && distance > crossings[piece.index()].distance) {
            continue;
        }
        for (const Step& step : std::ranges::equal_range(steps, piece, {}, &Step::from)) {
            const double further =
                piece ? distance + hairline + length(step.at - crossings[piece.index()].point.at) : 0;
            if (Crossing& known = crossings[step.to.index()]; further < known.distance) {
                known = {further, {pieces[step.to.index()].face, step.at}, step.is_by_link};
                waiting.emplace(further, step.to);
            }
        }
    }
    return crossings;
}

} // namespace navcheck::compare
