// One cover is cut out of the face, and each convex piece that is left goes on with just the covers that reach it. This
// is a binary space partition by the covers' own edges. In random order it makes about n log n pieces, where an order
// such as row by row would pass most covers on each time: M. Paterson and F. Yao, "Efficient Binary Space Partitions
// for Hidden-Surface Removal and Solid Modeling", Discrete & Computational Geometry 5 (1990).

#include "bare_area.hpp"

#include <random>

namespace navcheck {
namespace {

struct PieceToCover {
    std::vector<Point> outline;
    std::vector<Triangle> covers;
};

bool reaches_into(const Triangle& cover, std::vector<Point> outline) {
    for (std::size_t k = 0; k < 3; ++k) {
        outline = clip_to_right_of(outline, to_point(cover[k]), to_point(cover[(k + 1) % 3]));
    }
    return polygon_area(outline) > 0;
}

} // namespace

double bare_area(const Triangle& corners, std::vector<Triangle> covers) {
    std::minstd_rand random{1};
    double bare = 0;
    std::vector<PieceToCover> waiting;
    waiting.push_back({{to_point(corners[0]), to_point(corners[1]), to_point(corners[2])}, std::move(covers)});
    while (!waiting.empty()) {
        PieceToCover piece = std::move(waiting.back());
        waiting.pop_back();
        if (piece.covers.empty()) {
            bare += polygon_area(piece.outline);
            continue;
        }
        std::swap(piece.covers[random() % piece.covers.size()], piece.covers.back());
        const Triangle cut = piece.covers.back();
        piece.covers.pop_back();
        for (std::vector<Point>& outline : pieces_outside(std::move(piece.outline), cut)) {
            PieceToCover& rest = waiting.emplace_back(PieceToCover{std::move(outline), {}});
            std::ranges::copy_if(piece.covers, std::back_inserter(rest.covers),
                                 [&](const Triangle& cover) { return reaches_into(cover, rest.outline); });
        }
    }
    return bare;
}

} // namespace navcheck
