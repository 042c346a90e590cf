#include "repair/ground_moves.hpp"
#include "repair/face_tree.hpp"

#include <utility>

namespace navcheck {
namespace {

/// The part of a piece of a face that is clear of folds. Where there are very many, it may leave in more.
std::vector<std::vector<Point>> clear_of_folds(std::vector<Point> piece, const Triangle& face, const FaceTree& folds) {
    constexpr std::size_t most_pieces = 256;
    std::vector<std::vector<Point>> pieces{std::move(piece)};
    folds.search(face, INFINITY, [&](FaceId, const Triangle& fold) {
        for (std::vector<Point>& whole : std::exchange(pieces, {})) {
            std::ranges::move(pieces_outside(std::move(whole), fold), std::back_inserter(pieces));
        }
        return pieces.empty() || pieces.size() > most_pieces;
    });
    return pieces;
}

} // namespace

GroundMove measure_ground_move(const EditMesh& before, const EditMesh& after, std::span<const FaceId> faces) {
    std::vector<FaceId> were_sound;
    std::vector<FaceId> were_folds;
    for (const FaceId face : faces) {
        if (before.cross_of(face) > 0) {
            were_folds.push_back(face);
        } else if (before.cross_of(face) < 0 && !is_upright(before.triangle(face))) {
            were_sound.push_back(face);
        }
    }
    const FaceTree sound{before, std::move(were_sound)};
    const FaceTree folds{before, std::move(were_folds)};
    GroundMove move;
    for (const FaceId face : faces) {
        const Triangle now = after.triangle(face);
        if (!after.is_live(face) || cross(now) >= 0 || now == before.triangle(face)) {
            continue;
        }
        sound.search(now, INFINITY, [&](FaceId old, const Triangle& was) {
            for (const std::vector<Point>& piece : clear_of_folds(common_piece(now, was), was, folds)) {
                const auto [least, most] = height_above(piece, was);
                const double height = std::max(most, -least);
                move.tilts_a_floor = move.tilts_a_floor || (is_level(was) && height > 2 * same_height);
                if (height > move.height) {
                    move.height = height;
                    move.face = before.source(old);
                }
            }
            return false;
        });
    }
    return move;
}

} // namespace navcheck
