// The distance to the nearest wall has a peak in each room and a saddle in each passage. The line across a saddle is
// the diameter of a disc with no wall in it, and the plan has all of them as edges. The widest way between two rooms
// follows a maximum spanning tree of these doors (Hu, "The maximum capacity route problem", 1961).

#include "query/rooms.hpp"
#include "base/disjoint_sets.hpp"
#include "query/disc_check.hpp"

namespace navcheck {
namespace {

/// Rounding to whole units can part parallel walls by this much.
constexpr double rounding_spread = 1.5;

bool is_door_edge(const FloorPlan& plan, DiscCheck& discs, PlanEdge edge) {
    const PlanEdge twin = plan.twin(edge);
    const Vec& a = plan.at(edge);
    const Vec& b = plan.at(twin);
    const auto is_outside_disc = [&](PlanEdge corner) { return along(a - plan.at(corner), b - plan.at(corner)) > 0; };
    const Vec middle = (a + b) * 0.5;
    // The disc may cut a little into walls that are all but parallel, so that a corridor has a door at both ends.
    return is_outside_disc(previous(edge)) && is_outside_disc(previous(twin)) &&
           (plan.juts_out(plan.start(edge)) || plan.juts_out(plan.start(twin))) &&
           discs.is_clear(face_of(edge), middle, kept_radius(plan, norm(b - a) / 2) * (1 - 2e-4));
}

/// True when the ground gets no wider behind a door, on the side of this half-edge.
bool opens_into_corridor(const FloorPlan& plan, PlanEdge edge) {
    const PlanVertex start = plan.start(edge);
    const PlanVertex end = plan.start(next(edge));
    if (!plan.corner(start).after || !plan.corner(end).after) {
        return false;
    }
    const Vec across = plan.direction(edge);
    const Vec one = plan.walls_at(start)[0];
    const Vec other = plan.walls_at(end)[1];
    if (leftward(across, one) >= 0 || leftward(across, other) >= 0) {
        return false;
    }
    const double spread = (along(across, other) / norm(other) - along(across, one) / norm(one)) / norm(across);
    return spread <= 0.01 && spread * std::min(norm(one), norm(other)) <= rounding_spread;
}

} // namespace

Rooms::Rooms(const FloorPlan& plan) : is_door_(plan.edges.size()) {
    DiscCheck discs{plan};
    for (const PlanEdge edge : plan.edge_ids()) {
        if (plan.twin(edge) < edge && is_door_edge(plan, discs, edge)) {
            is_door_[edge.index()] = true;
            is_door_[plan.twin(edge).index()] = true;
            doors_.push_back({edge, norm(plan.direction(edge))});
        }
    }
    std::ranges::stable_sort(doors_, std::ranges::greater{}, &Door::width);
    number_rooms(plan);
    find_mouths(plan);
    grow_forest(plan);
}

void Rooms::number_rooms(const FloorPlan& plan) {
    DisjointSets joined{plan.face_count()};
    for (const PlanEdge edge : plan.edge_ids()) {
        if (plan.twin(edge) < edge && !is_door(edge)) {
            joined.unite(face_of(edge).index(), face_of(plan.twin(edge)).index());
        }
    }
    of_face_.resize(plan.face_count());
    std::size_t rooms = 0;
    for (std::uint32_t face = 0; face < of_face_.size(); ++face) {
        of_face_[face] = joined.is_root(face) ? RoomId{rooms++} : of_face_[joined.find(face)];
    }
    branches_.resize(rooms);
    mouths_.resize(rooms);
}

void Rooms::find_mouths(const FloorPlan& plan) {
    std::vector<DoorId> widest(count());
    for (const DoorId id : IdRange<DoorId>{doors_.size()}) {
        for (const PlanEdge side : {door(id).edge, plan.twin(door(id).edge)}) {
            const RoomId room = room_of(face_of(side));
            widest[room.index()] = std::min(widest[room.index()], id);
            auto& [first, second] = mouths_[room.index()];
            if (!second && door(id).width >= door(widest[room.index()]).width - rounding_spread &&
                opens_into_corridor(plan, side)) {
                second = first;
                first = id;
            }
        }
    }
}

/// Kruskal's algorithm, keeping the trees of its union by size, whose paths have the same narrowest doors.
void Rooms::grow_forest(const FloorPlan& plan) {
    std::vector<std::uint32_t> sizes(count(), 1);
    const auto root_of = [&](RoomId room) {
        while (branch(room).parent) {
            room = branch(room).parent;
        }
        return room;
    };
    for (const DoorId id : IdRange<DoorId>{doors_.size()}) {
        RoomId larger = root_of(sides(plan, id)[0]);
        RoomId smaller = root_of(sides(plan, id)[1]);
        if (sizes[larger.index()] < sizes[smaller.index()]) {
            std::swap(larger, smaller);
        }
        if (larger != smaller) {
            branches_[smaller.index()] = {larger, id};
            sizes[larger.index()] += sizes[smaller.index()];
        }
    }
    islands_.reserve(count());
    std::ranges::transform(IdRange<RoomId>{count()}, std::back_inserter(islands_), root_of);
}

} // namespace navcheck
