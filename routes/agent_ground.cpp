#include "routes/agent_ground.hpp"

namespace navcheck {

AgentGround::AgentGround(const WalkedMesh& walked, std::span<const Link> links, Filter filter,
                         const ValidateOptions& options)
    : walked_(walked), links_(links), filter_(std::move(filter)),
      filtered_(walked.walked().valid_mesh(), links, filter_), judging_{.max_coord = largest_max_coord,
                                                                        .gap = options.gap,
                                                                        .max_step = filter_.max_step,
                                                                        .max_work = options.max_work} {}

const Links& AgentGround::twins() {
    return is_whole() ? walked_.walked().twins() : twins_ ? *twins_ : twins_.emplace(mesh());
}

const GroundIndex& AgentGround::index() {
    return is_whole() ? walked_.ground() : index_ ? *index_ : index_.emplace(filtered_.mesh());
}

Pathfinder& AgentGround::finder() {
    return finder_ ? *finder_ : finder_.emplace(RouteIndex{filtered_.mesh(), filtered_.links()});
}

IslandSurvey& AgentGround::islands() {
    return islands_ ? *islands_
                    : islands_.emplace(analysis_.emplace(mesh(), twins(), judging_), find_islands(mesh(), twins()),
                                       filtered_.links());
}

std::optional<GroundPoint> AgentGround::stand(const FoundPlace& place, Reach reach) {
    if (!place.ground) {
        return std::nullopt;
    }
    const FaceId face = filtered_.face_for(place.ground->face);
    return face ? GroundPoint{face, place.ground->at} : place.stand_on(index(), reach);
}

const WallTree& AgentGround::walls_from(std::uint32_t island) {
    // Routes mostly share their start.
    if (!start_walls_ || start_walls_->first != island) {
        start_walls_.emplace(island, islands().walls_of(islands().reached_from(island, Following::forwards)));
    }
    return start_walls_->second;
}

const std::optional<Cause>& AgentGround::cause_between(FaceId start, FaceId goal, const SolidsOnDemand& solids) {
    IslandSurvey& survey = islands();
    const std::pair sides{survey.island_of(start), survey.island_of(goal)};
    const auto [known, is_new] = causes_.try_emplace(sides);
    if (is_new) {
        if (!cause_finder_) {
            cause_finder_.emplace(walked_.given().ground(), *analysis_, solids,
                                  [this](FaceId face) { return source_of(face); });
        }
        known->second = cause_finder_->between(survey.walls_of(survey.reached_from(sides.second, Following::backwards)),
                                               walls_from(sides.first));
    }
    return known->second;
}

const std::optional<WallGap>& AgentGround::gap_between(FaceId start, FaceId goal) {
    IslandSurvey& survey = islands();
    const std::pair sides{survey.island_of(start), survey.island_of(goal)};
    const auto [known, is_new] = gaps_.try_emplace(sides);
    if (is_new) {
        WorkLimit work{judging_.max_work, mesh().face_count()};
        known->second = walls_from(sides.first)
                            .gap_to(survey.walls_of(survey.reached_from(sides.second, Following::backwards)), work);
    }
    return known->second;
}

std::optional<Blocker> AgentGround::blocker_between(FaceId start, FaceId goal) {
    if (!walked_.given().ground().holes) {
        return std::nullopt;
    }
    Blockers& blockers = blockers_ ? *blockers_ : blockers_.emplace(walked_.given().ground(), mesh(), islands());
    blockers.spread_from(std::array{islands().island_of(start)});
    return blockers.first_before(islands().island_of(goal));
}

std::vector<Point> AgentGround::approach(const GroundPoint& start, const Point& stop, const Agent& agent) {
    WorkLimit work{judging_.max_work, mesh().face_count()};
    const std::optional<WallGap> end =
        walls_from(islands().island_of(start.face)).gap_to(std::array{Wall{{}, stop, stop}}, work);
    return end ? furthest_towards(start, {face_of(end->from_wall), end->gap.from}, agent) : std::vector<Point>{};
}

std::vector<Point> AgentGround::approach(const GroundPoint& start, const Passage& door, const Agent& agent) {
    const Point across = door.walls[1].at - door.walls[0].at;
    return furthest_towards(start, cast_ray(filtered_.mesh(), door.walls[0], door.walls[0].at + across * 0.5).point,
                            agent);
}

/// A point can walk all the way. Halving its path finds a place on it that the agent reaches, just before one that it
/// does not. The end of a route moves to where the agent fits, so that route ends at the door which stops it.
std::vector<Point> AgentGround::furthest_towards(const GroundPoint& start, const GroundPoint& end, const Agent& agent) {
    std::vector<Point> furthest;
    const auto reaches = [&](const GroundPoint& place) {
        const Route way = finder().find_route(start, place, agent);
        if (way.status == RouteStatus::open) {
            furthest.assign(way.points.begin(), way.points.end());
        }
        return way.status == RouteStatus::open;
    };
    if (reaches(end)) {
        return furthest;
    }
    const std::span<const Point> found = finder().find_path(start, end).points;
    const std::vector<Point> path{found.begin(), found.end()};
    if (path.size() < 2 || !reaches(start)) {
        return {};
    }
    const auto on_ground = [&](const Point& turn) { return index().nearest_ground(turn).value_or(start); };
    std::size_t leg = 0;
    for (std::size_t beyond = path.size() - 1; beyond - leg > 1;) {
        const std::size_t middle = (leg + beyond) / 2;
        (reaches(on_ground(path[middle])) ? leg : beyond) = middle;
    }
    const GroundPoint turn = on_ground(path[leg]);
    for (std::array ends{path[leg], path[leg + 1]}; length_from_above(ends[1] - ends[0]) > 1;) {
        const Point middle = midpoint(ends[0], ends[1]);
        ends[reaches(cast_ray(filtered_.mesh(), turn, middle).point) ? 0 : 1] = middle;
    }
    return furthest;
}

std::optional<AgentGround::Barred> AgentGround::bar_between(const GroundPoint& start, const GroundPoint& goal) {
    if (is_whole() && filtered_.links().size() == links_.size()) {
        return std::nullopt;
    }
    const Level& level = walked_.walked();
    const Barriers& barriers = barriers_ ? *barriers_ : barriers_.emplace(level.valid_mesh(), filter_);
    const auto bar_of = [&](std::span<const Barrier> way, const Point& at, Message options) {
        const Barrier& first = way.front();
        const FaceId face = first.link != nullptr ? first.link->from.face
                            : first.step          ? face_of(first.step)
                                                  : first.face;
        std::optional<Cause> cause = cause_of(barriers, first, at);
        if (cause) {
            // More than this one thing may be in the way.
            cause->remedy = options.empty() ? "" : say("If the agent can take it, give {}.", options);
        }
        return Barred{{barrier_text(level.ground(), barriers, first), at, std::move(options)},
                      walked_.source_of(face),
                      std::move(cause)};
    };
    if (barriers.on(goal.face) == Bar::map) {
        return bar_of(std::array{Barrier{goal.face}}, goal.at, "");
    }
    BarrierFinder& finder = barrier_finder_
                                ? *barrier_finder_
                                : barrier_finder_.emplace(level.ground().mesh, level.twins(), barriers, links_);
    const std::optional<BarrierFinder::Way> way = finder.find(start, goal.face);
    return way ? std::optional{bar_of(way->barriers, way->at, options_to_pass(barriers, way->barriers))} : std::nullopt;
}

} // namespace navcheck
