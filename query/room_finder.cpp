// Branch and bound over triangles. The distance to one wall is convex, so a triangle whose corners are all too near
// the same wall has no room anywhere. Any other is halved. Pushing its centre straight away from the nearest walls
// finds the places that halving alone would never hit, such as the middle line of a corridor that is just wide enough.

#include "query/room_finder.hpp"
#include "query/anchors.hpp"

namespace navcheck {
namespace {

constexpr double smallest_piece = 0.2;
constexpr double near_enough = 0.5;
constexpr int most_pushes = 3;

} // namespace

void RoomFinder::begin(const Spot& origin, double radius, double range) {
    origin_ = origin;
    radius_ = radius;
    stays_in_room_ = true;
    rooms_in_sight_.assign(1, rooms_.room_of(origin.face));
    best_.reset();
    best_distance_ = range;
    pieces_.clear();
}

void RoomFinder::add_piece(PlanFace face, const std::array<Vec, 3>& corners) {
    double nearest = std::numeric_limits<double>::infinity();
    bool holds_origin = face == origin_.face;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec& end = corners[(k + 1) % 3];
        nearest = std::min(nearest, squared_distance(origin_.at, corners[k], end));
        holds_origin = holds_origin && leftward(end - corners[k], origin_.at - corners[k]) <= 0;
    }
    if (const double distance = holds_origin ? 0 : std::sqrt(nearest); distance <= best_distance_) {
        pieces_.push({distance, face, corners});
    }
}

void RoomFinder::add_pieces_in_sight() {
    const auto look_through = [&](PlanEdge exit, const Vec& left, const Vec& right) {
        const PlanEdge entry = plan_.twin(exit);
        if (!entry || squared_distance(origin_.at, left, right) > best_distance_ * best_distance_) {
            return;
        }
        if (const RoomId room = rooms_.room_of(face_of(entry)); room != rooms_.room_of(face_of(exit))) {
            if (stays_in_room_ || norm(plan_.direction(exit)) < 2 * kept_radius(plan_, radius_)) {
                return;
            }
            rooms_in_sight_.push_back(room);
        }
        windows_.push_back({entry, left, right});
    };
    const auto [a, b, c] = edges_of(origin_.face);
    add_piece(origin_.face, {plan_.at(a), plan_.at(b), plan_.at(c)});
    for (const PlanEdge exit : {a, b, c}) {
        look_through(exit, plan_.at(exit), plan_.at(next(exit)));
    }
    while (!windows_.empty()) {
        const auto [entry, left, right] = windows_.back();
        windows_.pop_back();
        const Vec& apex = plan_.at(previous(entry));
        const bool leaves_left = leftward(left - origin_.at, apex - origin_.at) < 0;
        const bool leaves_right = leftward(right - origin_.at, apex - origin_.at) > 0 || !leaves_left;
        const auto far_end = [&](const Vec& near, bool on_left_edge) {
            return meeting_point(origin_.at, near - origin_.at, plan_.at(on_left_edge ? next(entry) : entry), apex);
        };
        const Vec far_left = far_end(left, leaves_left);
        const Vec far_right = far_end(right, !leaves_right);
        add_piece(face_of(entry), {right, left, far_left});
        add_piece(face_of(entry), {right, far_left, far_right});
        if (leaves_left && leaves_right) {
            add_piece(face_of(entry), {far_left, apex, far_right});
        }
        if (leaves_left) {
            look_through(next(entry), far_left, leaves_right ? apex : far_right);
        }
        if (leaves_right) {
            look_through(previous(entry), leaves_left ? apex : far_left, far_right);
        }
    }
}

void RoomFinder::try_from(Spot spot, std::optional<NearWall> wall) {
    for (int pushes = 0; wall; ++pushes) {
        if (pushes == most_pushes || wall->distance == 0) {
            return;
        }
        const Vec foot = nearest_on_segment(spot.at, wall->start, wall->end);
        Vec away = spot.at - foot;
        if (wall->start != wall->end) {
            // The wall's own direction is exact, where that from a point all but on it is not.
            away = turned_left(wall->start - wall->end);
        }
        const std::optional<Spot> pushed = walk_to(plan_, spot, foot + away * (radius_ / norm(away)));
        if (!pushed) {
            return;
        }
        spot = *pushed;
        wall = walls_.nearest(spot, (radius_ + kept_radius(plan_, radius_)) / 2);
    }
    const double distance = norm(spot.at - origin_.at);
    if (distance <= best_distance_ &&
        std::ranges::find(rooms_in_sight_, rooms_.room_of(spot.face)) != rooms_in_sight_.end() &&
        walk_to(plan_, origin_, spot.at)) {
        best_ = spot;
        best_distance_ = distance;
    }
}

void RoomFinder::narrow_down(double good_enough) {
    while (!pieces_.empty() && !(best_ && best_distance_ <= std::max(pieces_.top().cost, good_enough) + near_enough)) {
        Piece piece = pieces_.pop();
        auto& [a, b, c] = piece.corners;
        const Spot centre{piece.face, (a + b + c) * (1.0 / 3)};
        const std::optional<NearWall> wall = walls_.nearest(centre, radius_);
        const auto is_too_near = [&](const Vec& corner) {
            return is_within(corner, wall->start, wall->end, std::pow(kept_radius(plan_, radius_), 2));
        };
        if (wall && std::ranges::all_of(piece.corners, is_too_near)) {
            continue;
        }
        try_from(centre, wall);
        for (int turns = 0; turns < 2 && squared(b - a) < std::max(squared(c - b), squared(a - c)); ++turns) {
            std::ranges::rotate(piece.corners, piece.corners.begin() + 1);
        }
        if (norm(b - a) > std::max(smallest_piece, radius_ * 1e-5)) {
            add_piece(piece.face, {a, (a + b) * 0.5, c});
            add_piece(piece.face, {(a + b) * 0.5, b, c});
        }
    }
}

std::optional<Spot> RoomFinder::fit_near(const Spot& spot, double radius, double range) {
    const std::optional<NearWall> wall = walls_.nearest(spot, (radius + kept_radius(plan_, radius)) / 2);
    if (!wall) {
        return spot;
    }
    const double least_move = radius - wall->distance;
    for (const bool stays_in_room : {true, false}) {
        begin(spot, radius, range);
        stays_in_room_ = stays_in_room;
        try_from(spot, wall);
        if (!best_ || best_distance_ > least_move + near_enough) {
            add_pieces_in_sight();
            narrow_down(least_move);
        }
        if (best_) {
            break;
        }
    }
    return best_;
}

std::optional<Spot> RoomFinder::fit_in(PlanFace face, double radius) {
    constexpr double anywhere = std::numeric_limits<double>::max();
    const auto [a, b, c] = edges_of(face);
    // No point of a triangle is further from all corners than the centre of an equilateral one.
    const auto is_short = [&](PlanEdge edge) { return squared(plan_.direction(edge)) < 2.99 * radius * radius; };
    if (is_short(a) && is_short(b) && is_short(c)) {
        return std::nullopt;
    }
    begin({face, plan_.centre(face)}, radius, anywhere);
    add_piece(face, {plan_.at(a), plan_.at(b), plan_.at(c)});
    narrow_down(anywhere);
    return best_;
}

} // namespace navcheck
