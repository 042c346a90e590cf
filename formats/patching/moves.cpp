#include "formats/patching/moves.hpp"
#include "geometry/clipping.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::patching {
namespace {

/// Heights this close, in mesh units, differ only by rounding.
constexpr double same_level = 0.01;

} // namespace

Side side_after(const Editor& editor, const Side& side) {
    const Piece piece = editor.piece(side.piece);
    return {side.piece, piece[piece.find(side.seam) + 1].seam};
}

std::array<Point, 2> ends_of(const Editor& editor, const Side& side) {
    const Piece piece = editor.piece(side.piece);
    const std::size_t k = piece.find(side.seam);
    return {editor.at(piece, k), editor.at(piece, k + 1)};
}

bool run_opposite(const std::array<Point, 2>& a, const std::array<Point, 2>& b) {
    // The two sides of a step can slope differently, so heights decide only for an upright edge.
    const double agreement = along(from_above(a[1] - a[0]), from_above(b[1] - b[0]));
    return (agreement != 0 ? agreement : (a[1].z - a[0].z) * (b[1].z - b[0].z)) <= 0;
}

Fan fan_at(const Editor& editor, const Side& corner) {
    constexpr std::size_t largest_fan = 256;
    Fan fan{{corner}};
    for (std::size_t index = 0; index < fan.corners.size() && fan.corners.size() <= largest_fan; ++index) {
        const PolygonId id = fan.corners[index].piece;
        const Piece piece = editor.piece(id);
        const std::size_t k = piece.find(fan.corners[index].seam);
        for (const bool leaves : {true, false}) {
            const std::size_t from = leaves ? k : k + piece.size() - 1;
            const Side side{id, piece[from].seam};
            const Side other{editor.across(side), side.seam};
            fan.is_pinned = fan.is_pinned || piece[from].is_border;
            if (!other.piece) {
                fan.walls.push_back(side);
                continue;
            }
            const bool is_opposite =
                run_opposite({editor.at(piece, from), editor.at(piece, from + 1)}, ends_of(editor, other));
            const Side found = is_opposite == leaves ? side_after(editor, other) : other;
            if (std::ranges::find(fan.corners, found) == fan.corners.end()) {
                fan.corners.push_back(found);
            }
        }
    }
    fan.is_pinned = fan.is_pinned || fan.corners.size() > largest_fan;
    return fan;
}

void move_fan(Editor& editor, const Fan& fan, const std::function<Point(const Point&)>& place, Rewrite& rewrite) {
    std::map<std::uint32_t, std::uint32_t> successors;
    for (const Side& corner : fan.corners) {
        const Piece before = editor.piece(corner.piece);
        const std::size_t k = before.find(corner.seam);
        const Point at = editor.at(before, k);
        if (place(at) == at) {
            continue;
        }
        if (!successors.contains(before[k].vertex)) {
            successors[before[k].vertex] = editor.add_vertex(before, place(at), before[k].vertex);
        }
        Piece& piece = editor.edit(rewrite, corner.piece);
        piece[piece.find(corner.seam)].vertex = successors[before[k].vertex];
    }
}

void merge_fan(Editor& editor, const Fan& fan, const Side& from, const Side& onto, Rewrite& rewrite) {
    const Piece target = editor.piece(onto.piece);
    const std::uint32_t vertex = target[target.find(onto.seam)].vertex;
    const Point start = ends_of(editor, from)[0];
    const Point end = ends_of(editor, onto)[0];
    Fan stepped;
    for (const Side& corner : fan.corners) {
        if (editor.storage.has_steps && std::abs(ends_of(editor, corner)[0].z - start.z) > same_level) {
            stepped.corners.push_back(corner);
        } else {
            Piece& piece = editor.edit(rewrite, corner.piece);
            piece[piece.find(corner.seam)].vertex = vertex;
        }
    }
    move_fan(
        editor, stepped,
        [&](const Point& at) {
            return Point{end.x, end.y, at.z + end.z - start.z};
        },
        rewrite);
}

void remove_between(const Editor& editor, PolygonId id, const Corner& one, const Corner& other, Rewrite& rewrite) {
    const auto beyond = [&](const Corner& side) {
        // The rewrite may have passed the seam on.
        for (const auto& [other_id, piece] : rewrite) {
            if (other_id != id && piece.find(side.seam) < piece.size()) {
                return other_id;
            }
        }
        const PolygonId found = editor.across({id, side.seam});
        return rewrite.contains(found) ? PolygonId{} : found;
    };
    const std::array neighbours{beyond(one), beyond(other)};
    // Whichever is there takes the far side's seam, and so its neighbour or its border.
    const Corner near = neighbours[0] ? one : other;
    const Corner far = neighbours[0] ? other : one;
    editor.edit(rewrite, id).ring.clear();
    if (const PolygonId heir = neighbours[0] ? neighbours[0] : neighbours[1]; heir && neighbours[0] != neighbours[1]) {
        Piece& piece = editor.edit(rewrite, heir);
        Corner& taker = piece[piece.find(near.seam)];
        taker = {taker.vertex, far.seam, far.source, far.is_border};
    }
}

Rewrite collapse(Editor& editor, const Side& side, bool is_backwards) {
    const Side from = is_backwards ? side_after(editor, side) : side;
    const Side onto = is_backwards ? side : side_after(editor, side);
    const PolygonId other = editor.across(side);
    const Fan fan = fan_at(editor, from);
    const auto [start, end] = ends_of(editor, side);
    if ((fan.is_pinned && start != end) || (other && !fan.walls.empty() && !fan_at(editor, onto).walls.empty())) {
        return {};
    }
    Rewrite rewrite;
    merge_fan(editor, fan, from, onto, rewrite);
    for (const PolygonId id : {side.piece, other}) {
        if (!id) {
            continue;
        }
        Piece& piece = editor.edit(rewrite, id);
        const std::size_t k = piece.find(side.seam);
        if (k == piece.size()) {
            return {};
        }
        if (std::ranges::find(fan.corners, Side{id, side.seam}) == fan.corners.end()) {
            // The corner that stays is the one that goes from the list, so the next takes its vertex.
            piece[k + 1].vertex = piece[k].vertex;
        }
        piece.ring.erase(piece.ring.begin() + static_cast<std::ptrdiff_t>(k));
        if (piece.size() == 2) {
            if (piece[0].is_border && piece[1].is_border) {
                return {};
            }
            remove_between(editor, id, Corner{piece[0]}, Corner{piece[1]}, rewrite);
        }
    }
    return rewrite;
}

double area_gained(const Editor& editor, const Rewrite& rewrite) {
    double gain = 0;
    for (const auto& [id, after] : rewrite) {
        gain += polygon_area(editor.outline(after)) - polygon_area(editor.outline(editor.piece(id)));
    }
    return gain;
}

Piece reversed(const Piece& piece) {
    Piece turned = piece;
    for (std::size_t k = 0; k < piece.size(); ++k) {
        turned[k] = piece[piece.size() - 1 - k];
        turned[k].vertex = piece[piece.size() - k].vertex;
    }
    return turned;
}

} // namespace navcheck::patching
