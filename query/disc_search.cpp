// The shortest way for a disc runs along the tangents between circles round the corners, and along arcs of those
// circles (Chew, "Planning the shortest path for a disc in O(n^2 log n) time", 1985). Where the disc can follow a
// tangent, the two corners see each other, so the cones find every candidate. A cone knows the directions in which the
// disc gets past the vertices behind it, so a tangent is tested against the walls only at its ends, and only when its
// turn comes. An arc is barred by any edge at its corner that is shorter than the diameter, and by nothing else,
// because the plan has every passage as an edge.

#include "query/disc_search.hpp"

#include <numbers>

namespace navcheck {
namespace {

/// In radians.
constexpr double angle_noise = 1e-7;

} // namespace

DiscSearch::DiscSearch(const FloorPlan& plan, const Rooms& rooms, std::size_t link_count)
    : ConeSearch(plan, link_count), rooms_(rooms), walls_(plan), arrivals_(plan.points.size(), TurnId{}),
      door_costs_(plan.edges.size(), no_way) {}

std::span<const TurnId> DiscSearch::find(const Spot& start, const Spot& goal, const LinkTable& links, double radius) {
    radius_ = radius;
    start_face_ = start.face;
    usable_ = &links;
    approaches_.clear();
    wedges_.clear();
    arrivals_.clear();
    door_costs_.clear();
    return search(start, goal, links);
}

void DiscSearch::see_corner(TurnId from, const DiscView& view, PlanEdge corner) {
    if (plan_.juts_out(plan_.start(corner))) {
        for (const double sense : {1.0, -1.0}) {
            add_tangent(from, view, {Turn::Kind::corner, from, plan_.at(corner), 0, corner}, sense);
        }
    }
}

void DiscSearch::see_end(TurnId from, const DiscView& view, const Turn& end) {
    add_tangent(from, view, end, 0);
}

void DiscSearch::pass(Cone& cone, Hand hand, PlanEdge corner) const {
    const double sense = is_corner(cone.turn) ? approach(cone.turn).sense : 0;
    // A way cannot turn where nothing juts out, so there it must be let by when it touches.
    const double clearance = plan_.juts_out(plan_.start(corner)) ? radius_ : kept_radius(plan_, radius_);
    cone.load.headings.pass(hand, plan_.at(corner) - turn(cone.turn).centre,
                            hand == Hand::left ? cone.left : cone.right,
                            clearance + (hand == Hand::left ? sense : -sense) * radius_);
}

void DiscSearch::add_tangent(TurnId from, const DiscView& view, Turn to, double sense) {
    const Approach before = is_corner(from) ? approach(from) : Approach{};
    const Vec centre = turn(from).centre;
    const Vec apart = to.centre - centre;
    const double distance = norm(apart);
    if (distance < std::abs(before.sense - sense) * kept_radius(plan_, radius_)) {
        return;
    }
    // The cosine of the angle between the line of centres and the tangent's left normal.
    const double cosine = distance == 0 ? 0 : std::clamp((before.sense - sense) * radius_ / distance, -1.0, 1.0);
    const Vec normal =
        distance == 0 ? Vec{} : (apart * cosine + turned_left(apart) * std::sqrt(1 - cosine * cosine)) * (1 / distance);
    Approach its{sense, centre + normal * (before.sense * radius_), to.centre + normal * (sense * radius_)};
    if (sense != 0 && plan_.corner(plan_.start(to.corner)).bend == Bend::jutting) {
        // The circle keeps the radius only where it faces away from both walls.
        const auto faces = [&](const Vec& wall) {
            const double towards = sense * along(normal, wall);
            return towards > 0 && towards * towards > 1e-6 * squared(wall);
        };
        if (std::ranges::any_of(plan_.walls_at(plan_.start(to.corner)), faces)) {
            return;
        }
    }
    const Headings::Verdict verdict = view.headings.judge(turned_left(normal) * -1);
    if (verdict == Headings::Verdict::shut) {
        return;
    }
    its.is_clear_midway = verdict == Headings::Verdict::clear;
    if (is_corner(from)) {
        const Wedge& seen_in = wedges_[view.wedge];
        const Vec last_edge = plan_.at(before.sense > 0 ? previous(seen_in.corner) : next(seen_in.corner)) - centre;
        const double leaving = seen_in.last_angle - angle_between(last_edge, apart) - std::acos(before.sense * cosine);
        if (leaving < before.angle - angle_noise || leaving > before.last_angle + angle_noise) {
            return;
        }
        its.arc_before = std::max(leaving - before.angle, 0.0);
    }
    its.angle = std::acos(-sense * cosine);
    to.before = from;
    to.cost = turn(from).cost + its.arc_before * radius_ + norm(its.to - its.from);
    if (sense == 0 || !is_outdone(to, its)) {
        const TurnId id = add_turn(to, to.cost + distance_to_goal(its.to));
        approaches_.resize(id.index() + 1);
        approaches_.back() = its;
    }
}

/// True when an earlier arrival at the same circle gets to the same point of it no later.
bool DiscSearch::is_outdone(const Turn& corner, const Approach& its) const {
    const PlanVertex vertex = plan_.start(corner.corner);
    for (TurnId id = arrivals_[vertex.index()]; id; id = approach(id).rival) {
        const Approach& rival = approach(id);
        // Round a winding vertex, one direction may belong to several storeys.
        if (rival.sense != its.sense ||
            (plan_.corner(vertex).bend == Bend::winding && turn(id).corner != corner.corner)) {
            continue;
        }
        const Vec theirs = rival.to - corner.centre;
        const Vec ours = its.to - corner.centre;
        const double arc = angle_between(theirs, ours);
        const bool is_ahead = its.sense * leftward(theirs, ours) < 0;
        const double free_arc = is_ahead ? rival.last_angle - rival.angle : its.last_angle - its.angle;
        if ((arc <= angle_noise || arc <= free_arc) && turn(id).cost + arc * radius_ <= corner.cost + plan_.slack) {
            return true;
        }
    }
    return false;
}

PlanFace DiscSearch::face_at_departure(TurnId id) const {
    const TurnId before = turn(id).before;
    if (!is_corner(before)) {
        return turn(before).kind == Turn::Kind::start ? start_face_ : usable_->links()[turn(before).link].to.spot.face;
    }
    const std::span<const Wedge> fan =
        std::span{wedges_}.subspan(approach(before).first_wedge, approach(before).wedge_count);
    const double leaving = approach(before).angle + approach(id).arc_before;
    return face_of(std::ranges::lower_bound(fan.first(fan.size() - 1), leaving, {}, &Wedge::last_angle)->corner);
}

bool DiscSearch::is_clear(TurnId id) {
    const Approach& its = approach(id);
    const Sweep sweep{its.from, its.to, kept_radius(plan_, radius_)};
    // The cone has judged all but the last few vertices, so what is in the way is most likely at the far end.
    const bool is_long = squared(its.to - its.from) > 64 * radius_ * radius_;
    const SweptEnd far_end = is_long ? walls_.sweep_to_gate(face_of(turn(id).corner), sweep) : SweptEnd::clear;
    if (far_end == SweptEnd::clear_to_gate && its.is_clear_midway) {
        return walls_.sweep_to_gate(face_at_departure(id), sweep) != SweptEnd::blocked;
    }
    return far_end != SweptEnd::blocked && walls_.is_clear(face_at_departure(id), sweep);
}

bool DiscSearch::arrive(TurnId id) {
    if ((is_corner(id) && is_outdone(turn(id), approach(id))) || !is_clear(id)) {
        return false;
    }
    if (is_corner(id)) {
        look_round_corner(id);
    }
    return true;
}

void DiscSearch::look_round_corner(TurnId id) {
    const Turn from = turn(id);
    Approach its = approach(id);
    const bool clockwise = its.sense > 0;
    its.first_wedge = static_cast<std::uint32_t>(wedges_.size());
    its.last_angle = no_way;
    Vec last_edge = turn(from.before).centre - from.centre;
    double angle = 0;
    // A tangent leaves up to a quarter turn before the direction of the corner that it goes to.
    for (PlanEdge corner = from.corner; corner && angle <= its.last_angle + std::numbers::pi / 2 + angle_noise;) {
        const Vec edge = plan_.at(clockwise ? previous(corner) : next(corner)) - from.centre;
        wedges_.push_back({corner, angle + angle_between(last_edge, edge)});
        angle = wedges_.back().last_angle;
        last_edge = edge;
        corner = plan_.turn(corner, clockwise);
        corner = corner == from.corner ? PlanEdge{} : corner;
        if (!corner || (angle > its.angle && norm(edge) < 2 * kept_radius(plan_, radius_))) {
            its.last_angle = std::min(its.last_angle, angle);
        }
    }
    its.wedge_count = static_cast<std::uint32_t>(wedges_.size()) - its.first_wedge;
    // The tip of a slit may have been seen along its other side, where the fan ends before the circle is met.
    if (its.last_angle < its.angle || is_outdone(from, its)) {
        wedges_.resize(its.first_wedge);
        return;
    }
    const std::uint32_t vertex = plan_.start(from.corner).index();
    its.rival = arrivals_[vertex];
    arrivals_.set(vertex, id);
    approaches_[id.index()] = its;
    note_doors_passed(from, its);
    for (std::uint32_t wedge = its.first_wedge; wedge < its.first_wedge + its.wedge_count; ++wedge) {
        if (const PlanEdge corner = wedges_[wedge].corner; wedges_[wedge].last_angle >= its.angle - angle_noise) {
            DiscView view{wedge, load_for(next(corner)).headings};
            // Further round, the direction of arrival may be more than half a turn behind.
            if (wedges_[wedge].last_angle < its.angle + std::numbers::pi) {
                view.headings.keep_within(clockwise ? Hand::left : Hand::right,
                                          turned_left(its.to - from.centre) * -its.sense);
            }
            look_into(id, view, corner, plan_.direction(corner), plan_.at(previous(corner)) - from.centre);
        }
    }
}

void DiscSearch::note_doors_passed(const Turn& corner, const Approach& its) {
    for (const Wedge& wedge : std::span{wedges_}.subspan(its.first_wedge, its.wedge_count)) {
        const PlanEdge edge = its.sense > 0 ? plan_.turn(wedge.corner, true) : wedge.corner;
        if (edge && rooms_.is_door(edge) && wedge.last_angle >= its.angle && wedge.last_angle <= its.last_angle) {
            const double cost = corner.cost + (wedge.last_angle - its.angle) * radius_;
            door_costs_.set(edge.index(), std::min(cost, door_costs_[edge.index()]));
        }
    }
}

/// True when all of a window is more than a radius outside the line on which the agent came to the corner.
bool DiscSearch::bends_outwards(const Cone& cone, const Vec& left, const Vec& right) const {
    if (!is_corner(cone.turn)) {
        return false;
    }
    const Approach& its = approach(cone.turn);
    const Vec outwards = its.to - turn(cone.turn).centre;
    return wedges_[cone.load.wedge].last_angle < its.angle + 1.5 * std::numbers::pi &&
           std::min(along(left - its.to, outwards), along(right - its.to, outwards)) > 1.001 * radius_ * radius_;
}

/// An agent crosses every door that its corners see each other through. Along a door it is free to move, so as in the
/// search for a point, a window there is dropped if all of it is nearer by way of one end.
bool DiscSearch::fails_at_door(const Cone& cone, const Vec& left, const Vec& right) const {
    if (!rooms_.is_door(cone.entry)) {
        return false;
    }
    const Vec& post = plan_.at(cone.entry);
    const double width = norm(plan_.direction(cone.entry));
    if (width < 2 * kept_radius(plan_, radius_)) {
        return true;
    }
    // The agent's line is within a radius of the line of sight, and so crosses the door at most this far from it.
    const Turn& from = turn(cone.turn);
    const Vec across = plan_.direction(cone.entry) * (1 / width);
    const double depth = leftward(across, from.centre - post) - 2 * radius_;
    const double furthest = std::sqrt(std::max(squared(left - from.centre), squared(right - from.centre)));
    const double aside = depth > 0 ? radius_ * furthest / depth : width;
    const auto is_nearer_by = [&](PlanEdge side, double side_at, double crossing_at) {
        const double at = std::max(radius_, std::min(crossing_at, width - radius_));
        return door_costs_[side.index()] + std::abs(at - side_at) + 1e-3 * radius_ <
               from.cost + norm(post + across * at - position(cone.turn));
    };
    return is_nearer_by(cone.entry, radius_, along(left - post, across) + aside) ||
           is_nearer_by(plan_.twin(cone.entry), width - radius_, along(right - post, across) - aside);
}

/// The next corner lies beyond the window, and the way passes within a radius of both corners.
double DiscSearch::estimate(Cone& cone, const Vec& left, const Vec& right) const {
    const Turn& from = turn(cone.turn);
    cone.load.headings.advance_to(squared_distance(from.centre, left, right) - 4 * radius_ * radius_);
    if (cone.load.headings.is_empty() || bends_outwards(cone, left, right) || fails_at_door(cone, left, right)) {
        return no_way;
    }
    return from.cost +
           std::max(distance_to_goal(position(cone.turn)), distance_through(from.centre, left, right) - 3 * radius_);
}

} // namespace navcheck
