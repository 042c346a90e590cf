#include "geometry/vectors.hpp"
#include "query/point_search.hpp"
#include "query/shut_places.hpp"
#include "query/widest_way.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck {

struct Pathfinder::State {
    explicit State(std::shared_ptr<const detail::RouteData> shared) : owner(std::move(shared)) {}

    std::optional<End> fit(const End& end, const Agent& agent) { return data.fit(room_finder, end, agent); }

    /// The links with their ends moved to where the agent fits. Those of the last few agents are kept.
    const LinkTable& links_for(const Agent& agent) {
        if (data.is_point(agent) || data.links.links().empty()) {
            return data.links;
        }
        for (const auto& [known, table] : fitted) {
            if (known == agent) {
                return table;
            }
        }
        std::vector<PlacedLink> usable;
        for (const PlacedLink& link : data.links.links()) {
            if (const auto from = fit(link.from, agent), to = fit(link.to, agent); from && to) {
                usable.push_back({*from, *to, link.number});
            }
        }
        if (constexpr std::size_t most_kept = 16; fitted.size() == most_kept) {
            fitted.erase(fitted.begin());
        }
        return fitted.emplace_back(agent, LinkTable{data.plan, data.rooms, std::move(usable)}).second;
    }

    std::optional<DoorId> narrowest_door(const End& start, const End& goal) {
        return widest.narrowest_door(start.spot.face, goal.spot.face, data.links);
    }

    bool reaches(const End& start, const End& goal) {
        const auto island_of = [&](const End& end) { return data.rooms.island_of(data.rooms.room_of(end.spot.face)); };
        return island_of(start) == island_of(goal) || narrowest_door(start, goal);
    }

    [[nodiscard]] std::optional<Passage> passage_of(DoorId door) const {
        return door ? std::optional{data.passage_of(door)} : std::nullopt;
    }

    /// Nothing if the search found no way.
    template <class Search>
    std::optional<Route> open_route(const Search& search, const FoundWay& way, DoorId door) {
        if (way.turns.empty()) {
            return std::nullopt;
        }
        listed.points.clear();
        listed.links.clear();
        list_points(data, search, way, listed);
        const std::span<const Point> points = listed.points;
        Route route{RouteStatus::open, 0, points, passage_of(door), {}, listed.links};
        for (std::size_t index = 1; index < points.size(); ++index) {
            route.length += length_from_above(points[index] - points[index - 1]);
        }
        return route;
    }

    Route route_of_point(const End& start, const End& goal, DoorId door) {
        const FoundWay way{point_search.find(start.spot, goal.spot, data.links), start, goal, data.links};
        return open_route(point_search, way, door).value_or(Route{});
    }

    /// A corridor that has no room for the agent is a passage, although the route ends in it.
    [[nodiscard]] DoorId with_mouths(DoorId door, const End& start, const End& goal, const Agent& agent) const {
        const std::array ends{data.rooms.room_of(start.spot.face), data.rooms.room_of(goal.spot.face)};
        for (const RoomId room : ends) {
            if (const DoorId mouth = data.rooms.mouths(room)[0];
                ends[0] != ends[1] && data.bars(mouth, agent) && (!door || mouth > door)) {
                door = mouth;
            }
        }
        return door;
    }

    /// `door` limits the way between the ends as they were given.
    Route route_with_radius(const End& start, const End& goal, const Agent& agent, DoorId door) {
        const std::optional<End> from = fit(start, agent);
        const std::optional<End> to = from ? fit(goal, agent) : std::nullopt;
        if (!from || !to) {
            return {.status = RouteStatus::too_narrow,
                    .narrowest = passage_of(with_mouths(door, start, goal, agent)),
                    .no_room_at = from ? RouteEnd::goal : RouteEnd::start};
        }
        const LinkTable& links = links_for(agent);
        const std::optional<DoorId> limit = widest.narrowest_door(from->spot.face, to->spot.face, links);
        if (limit && !data.bars(*limit, agent)) {
            const FoundWay way{disc_search.find(from->spot, to->spot, links, agent.radius_or_default()), *from, *to,
                               links};
            if (const std::optional<Route> route = open_route(disc_search, way, *limit)) {
                return *route;
            }
        }
        return {.status = RouteStatus::too_narrow,
                .narrowest = passage_of(with_mouths(limit.value_or(door), *from, *to, agent))};
    }

    std::shared_ptr<const detail::RouteData> owner;
    const detail::RouteData& data = *owner;
    WidestWay widest{data.plan, data.rooms};
    WallSearch walls{data.plan};
    RoomFinder room_finder{data.plan, data.rooms};
    PointSearch point_search{data.plan, data.dead_ends, data.links.links().size()};
    DiscSearch disc_search{data.plan, data.rooms, data.links.links().size()};
    std::vector<std::pair<Agent, LinkTable>> fitted;
    ListedWay listed;
};

std::string_view to_string(RouteStatus status) {
    constexpr std::array<std::string_view, 5> names{"open", "too-narrow", "blocked", "off-mesh", "too-far"};
    return names[static_cast<std::size_t>(status)];
}

Pathfinder::Pathfinder(const RouteIndex& index) : state_(std::make_unique<State>(index.data_)) {}
Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

bool Pathfinder::reaches(const GroundPoint& from, const GroundPoint& to) {
    return state_->reaches(state_->data.end_at(from), state_->data.end_at(to));
}

std::optional<Passage> Pathfinder::narrowest_passage(const GroundPoint& from, const GroundPoint& to) {
    const std::optional<DoorId> door = state_->narrowest_door(state_->data.end_at(from), state_->data.end_at(to));
    return state_->passage_of(door.value_or(DoorId{}));
}

Route Pathfinder::find_path(const GroundPoint& from, const GroundPoint& to) {
    const End start = state_->data.end_at(from);
    const End goal = state_->data.end_at(to);
    return state_->reaches(start, goal) ? state_->route_of_point(start, goal, {}) : Route{};
}

Route Pathfinder::find_route(const GroundPoint& from, const GroundPoint& to, const Agent& agent) {
    const End start = state_->data.end_at(from);
    const End goal = state_->data.end_at(to);
    const std::optional<DoorId> door = state_->narrowest_door(start, goal);
    if (!door) {
        return {};
    }
    return state_->data.is_point(agent) ? state_->route_of_point(start, goal, *door)
                                        : state_->route_with_radius(start, goal, agent, *door);
}

double Pathfinder::clearance_at(const GroundPoint& point) {
    const Spot spot = state_->data.end_at(point).spot;
    return state_->walls.nearest(spot, std::numeric_limits<double>::infinity()).value_or(NearWall{}).distance;
}

std::optional<GroundPoint> Pathfinder::fit(const GroundPoint& point, const Agent& agent) {
    const std::optional<End> end = state_->fit(state_->data.end_at(point), agent);
    return end ? std::optional{end->ground} : std::nullopt;
}

ShutPlaces Pathfinder::shut_places(const GroundPoint& start, const Agent& agent) {
    if (state_->data.is_point(agent)) {
        return {{}, true};
    }
    const End given = state_->data.end_at(start);
    const PlanFace face = state_->fit(given, agent).value_or(given).spot.face;
    return find_shut_places(state_->data, state_->room_finder, state_->links_for(agent), agent.radius_or_default(),
                            face, Home::at_the_face);
}

ShutPlaces Pathfinder::shut_places(FaceId island, const Agent& agent) {
    if (state_->data.is_point(agent)) {
        return {{}, true};
    }
    const PlanFace face = state_->data.end_at({island, centre(state_->data.mesh.triangle(island))}).spot.face;
    return find_shut_places(state_->data, state_->room_finder, state_->links_for(agent), agent.radius_or_default(),
                            face, Home::largest_on_its_island);
}

} // namespace navcheck
