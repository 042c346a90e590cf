#include "routes/surveyor.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/topology.hpp"

namespace navcheck {
namespace {

/// A seam is part of the walk.
std::vector<RouteLeg> legs_of(const Route& route, std::span<const Link> links) {
    std::vector<RouteLeg> legs;
    std::size_t reached = 0;
    const auto add = [&](std::size_t last, const Link* link) {
        RouteLeg leg{link != nullptr, reached, last, 0, link != nullptr ? link->name : ""};
        for (; reached < last; ++reached) {
            leg.length += length_from_above(route.points[reached + 1] - route.points[reached]);
        }
        if (leg.is_link || leg.last != leg.first) {
            legs.push_back(std::move(leg));
        }
    };
    for (const LinkTaken& taken : route.links) {
        if (const Link& link = links[taken.link]; !link.is_seam) {
            add(taken.take_off, nullptr);
            add(taken.landing, &link);
        }
    }
    add(route.points.size() - 1, nullptr);
    return legs;
}

void blame(RouteAnswer& answer, const Obstacle* obstacle) {
    if (obstacle != nullptr) {
        answer.obstacle = obstacle->name;
        answer.obstacle_offset = obstacle->offset;
    }
}

void blame_for_door(RouteAnswer& answer, const Document& file) {
    for (const Point& wall : answer.narrowest) {
        blame(answer, obstacle_at(file, wall, true, answer.filter.map.value_or(0)));
    }
}

/// Otherwise the polygons were made from the faces, one from each.
bool is_made_from_polygons(const Document& document) {
    return document.origins && !document.origins->vertex_polygons.empty();
}

} // namespace

Reach reach_for(const Level& level, const RunSettings& settings) {
    return settings.reach ? Reach{*settings.reach} : usual_reach(level.file());
}

Agent agent_for(const Level& level, const RunSettings& settings, double radius) {
    const Reach reach = reach_for(level, settings);
    return {radius, std::max(reach.sideways, reach.upwards)};
}

Surveyor::Surveyor(const WalkedMesh& mesh, const EngineProfile& engine, const RunSettings& settings,
                   std::vector<Message>& notes, SolidsOnDemand solids)
    : mesh_(mesh), settings_(settings), solids_(std::move(solids)), reach_(reach_for(mesh.given(), settings)),
      links_(mesh.links(reach_.upwards, notes)) {
    const GroundMesh& ground = mesh.walked().ground().mesh;
    for (const FaceId face :
         ground.attributes(FaceAttribute::map).values.empty() ? IdRange<FaceId>{0} : ground.face_ids()) {
        maps_.insert(map_of(ground, face));
    }
    // Polygons that were made from faces lack the links.
    if (const Document& given = mesh.given().ground(); engine.code != nullptr && engine.code->search.make != nullptr &&
                                                       given.polygons && given.polygons->engine == &engine &&
                                                       (is_made_from_polygons(given) || links_.empty())) {
        search_code_ = &engine.code->search;
        has_other_layers_ = std::ranges::any_of(
            given.polygons->polygon_ids(), [&](PolygonId polygon) { return layers_of(*given.polygons, polygon) != 1; });
    }
}

Filter Surveyor::filter_of(const RequiredRoute& route) const {
    const ValidateOptions& run = settings_.validation;
    const auto either = [](const auto& own, const auto& of_run) { return own ? own : of_run; };
    return agent_filter(mesh_.given().ground(),
                        {either(route.filter.layers, run.filter.layers),
                         either(route.filter.not_layers, run.filter.not_layers),
                         either(route.filter.not_surfaces, run.filter.not_surfaces),
                         (route.filter.not_surfaces ? route.filter : run.filter).not_surface_names,
                         either(route.filter.agent_type, run.filter.agent_type)},
                        either(route.max_step, run.max_step), either(route.max_slope, run.max_slope));
}

AgentGround& Surveyor::ground_for(const Filter& filter) {
    if (const auto known = std::ranges::find(grounds_, filter, &AgentGround::filter); known != grounds_.end()) {
        grounds_.splice(grounds_.begin(), grounds_, known);
        return grounds_.front();
    }
    if (constexpr std::size_t most_kept = 8; grounds_.size() == most_kept) {
        grounds_.pop_back();
    }
    return grounds_.emplace_front(mesh_, links_, filter, settings_.validation);
}

AgentGround& Surveyor::ground_for(Filter filter, const FoundPlace& start, const FoundPlace& goal) {
    if (filter.map && !agent_types_of(mesh_.given().file()).empty()) {
        return ground_for(filter);
    }
    filter.map.reset();
    if (maps_.size() < 2 || !start.ground) {
        return ground_for(filter);
    }
    // A marker is in its own world. Coordinates are in the scene's first, if that has ground there.
    for (const std::optional<std::uint32_t> map : {start.map, goal.map, std::optional{*maps_.begin()}}) {
        filter.map = map;
        if (map && maps_.contains(*map) && (map == start.map || ground_for(filter).stand(start, reach_))) {
            return ground_for(filter);
        }
    }
    filter.map = map_of(mesh_.walked().ground().mesh, start.ground->face);
    return ground_for(filter);
}

void Surveyor::search_as_the_engine(const std::array<GroundPoint, 2>& ends, RouteAnswer& answer) {
    const Document& given = mesh_.given().ground();
    const std::uint32_t limit =
        answer.asked.search_limit.value_or(settings_.search_limit.value_or(search_code_->usual_limit));
    // The ground has lost the polygons that have no area, and one of those may be what the filter shuts.
    if (limit == 0 && !has_other_layers_ && answer.filter.not_surfaces.empty()) {
        return;
    }
    const auto end_at = [&](const GroundPoint& end) {
        const std::uint32_t face = end.face.index();
        return EngineSearch::End{
            PolygonId{is_made_from_polygons(given) ? given.origins->numbers->polygons[face] : face},
            to_source_units(given.polygons->placement, end.at)};
    };
    search_ = search_ ? std::move(search_) : search_code_->make(*given.polygons);
    const std::optional<std::size_t> need = search_->need(end_at(ends[0]), end_at(ends[1]), answer.filter);
    if (need && limit != 0) {
        answer.search = {*need, limit, search_code_->counted, search_code_->setting};
        answer.status = *need > limit ? RouteStatus::too_far : answer.status;
    } else if (!need && is_made_from_polygons(given)) {
        answer.status = RouteStatus::blocked;
    }
}

RouteAnswer Surveyor::answer(const RequiredRoute& asked, const Filter& filter, const FoundPlace& start,
                             const FoundPlace& goal, Asking asking) {
    RouteAnswer answer{.asked = asked,
                       .start = start.end,
                       .goal = goal.end,
                       .radius = asked.radius.value_or(settings_.radius.value_or(0)),
                       .filter = filter};
    if (!start.ground || !goal.ground) {
        return answer;
    }
    AgentGround& ground = ground_for(filter, start, goal);
    const bool is_elsewhere =
        goal.map && ground.filter().map && goal.map != ground.filter().map && maps_.contains(*goal.map);
    const std::optional<GroundPoint> from = ground.stand(start, reach_);
    const std::optional<GroundPoint> to = is_elsewhere ? std::nullopt : ground.stand(goal, reach_);
    const Agent agent = agent_for(mesh_.given(), settings_, answer.radius);
    const Route route = from && to ? ground.finder().find_route(*from, *to, agent) : Route{};
    answer.status = route.status;
    answer.no_room_at = route.no_room_at;
    const auto settle = [&](AnsweredEnd& end, const FoundPlace& place, const std::optional<GroundPoint>& stood,
                            std::size_t point) {
        const Point at = stood.value_or(*place.ground).at;
        end.at = at;
        end.subject = stood && !end.subject.element ? ground.source_of(stood->face) : end.subject;
        end.moved = (route.points.empty() ? at : route.points[point]) -
                    Point{place.given.x, place.given.y, place.has_height ? place.given.z : at.z};
    };
    settle(answer.start, start, from, 0);
    settle(answer.goal, goal, to, route.points.size() - 1);
    if (route.status == RouteStatus::open && search_code_ != nullptr) {
        search_as_the_engine({{{ground.source_of(from->face), from->at}, {ground.source_of(to->face), to->at}}},
                             answer);
    }
    if (answer.status == RouteStatus::open || answer.status == RouteStatus::too_far) {
        answer.length = route.length;
        answer.points.assign(route.points.begin(), route.points.end());
        answer.legs = legs_of(route, ground.filtered().links());
    }
    if (const std::optional<Passage>& passage = route.narrowest; passage && answer.status != RouteStatus::blocked) {
        answer.width = passage->width;
        answer.narrowest = {passage->walls[0].at, passage->walls[1].at};
        answer.face = ground.source_of(passage->walls[0].face);
    }
    if (answer.status == RouteStatus::too_narrow && answer.width && *answer.width < 2 * answer.radius) {
        blame_for_door(answer, mesh_.given().file());
        answer.approach = asking == Asking::why ? ground.approach(*from, *route.narrowest, agent) : answer.approach;
    }
    if (route.status != RouteStatus::blocked || asking == Asking::whether) {
        return answer;
    }
    if (is_elsewhere) {
        answer.bar = {"ground on another map", *answer.goal.at};
        return answer;
    }
    find_blockage(ground, {{{*start.ground, from}, {*goal.ground, to}}}, answer);
    return answer;
}

void Surveyor::find_blockage(AgentGround& ground, const std::array<StoodEnd, 2>& ends, RouteAnswer& answer) const {
    const std::optional<GroundPoint>& from = ends[0].stood;
    const std::optional<GroundPoint>& to = ends[1].stood;
    const auto on_whole = [&](const StoodEnd& end) {
        return end.stood ? GroundPoint{ground.filtered().source_of(end.stood->face), end.stood->at} : end.on_whole;
    };
    if (const std::optional<Blocker> blocker =
            from && to ? ground.blocker_between(from->face, to->face) : std::nullopt) {
        answer.bar = {obstacle_text(*blocker->obstacle), blocker->at};
        answer.face = ground.source_of(blocker->face);
        blame(answer, blocker->obstacle);
    } else if (auto barred = ground.bar_between(on_whole(ends[0]), on_whole(ends[1]))) {
        answer.bar = std::move(barred->bar);
        answer.face = barred->face;
        answer.cause = std::move(barred->cause);
    } else if (const std::optional<WallGap> found =
                   from && to ? ground.gap_between(from->face, to->face) : std::nullopt) {
        answer.gap = found->gap;
        answer.cause = ground.cause_between(from->face, to->face, solids_);
        answer.face = ground.source_of(face_of(found->to_wall));
    }
    if (from && (answer.gap || answer.bar)) {
        answer.approach = ground.approach(*from, answer.gap ? answer.gap->from : answer.bar->at,
                                          agent_for(mesh_.given(), settings_, answer.radius));
    }
}

std::vector<std::uint32_t> Surveyor::maps_for(const Filter& filter, const FoundPlace& start) const {
    const std::span<const AgentType> types = agent_types_of(mesh_.given().file());
    const std::optional<std::int32_t> of_start = start.marker != nullptr ? start.marker->agent_type : std::nullopt;
    const std::optional<std::int32_t> id = filter.map ? types[*filter.map].id : of_start;
    std::vector<std::uint32_t> maps;
    for (std::uint32_t map = 0; map < types.size(); ++map) {
        if (types[map].is_read && (id ? types[map].id == id : types[map].bake.has_value())) {
            maps.push_back(map);
        }
    }
    return maps;
}

FoundPlace Surveyor::on_map(FoundPlace place, std::uint32_t map) {
    place.map.reset();
    if (!place.ground) {
        return place;
    }
    AgentGround& ground = ground_for({.map = map});
    place.ground = ground.stand(place, reach_);
    if (place.ground) {
        place.ground->face = ground.filtered().source_of(place.ground->face);
    } else {
        const Document& file = mesh_.given().file();
        place.end.at = place.given;
        place.end.problem =
            say("{}{} is off the mesh of {}{}", place.end.name.empty() ? "" : in_quotes(place.end.name) + " at ",
                place.given, agent_type_text(agent_types_of(file)[map]),
                under_obstacle_text(file, place.given, place.has_height, map));
    }
    return place;
}

RouteAnswer Surveyor::answer_for_type(const RequiredRoute& asked, Filter filter, std::uint32_t map,
                                      const FoundPlace& start, const FoundPlace& goal) {
    const std::span<const AgentType> types = agent_types_of(mesh_.given().file());
    filter.map = map;
    if (start.marker != nullptr && start.marker->agent_type == types[map].id && !asked.filter.layers &&
        !settings_.validation.filter.layers) {
        filter.layers = start.marker->agent_layers;
    }
    RouteAnswer found = answer(asked, filter, on_map(start, map), on_map(goal, map));
    // A project that has only one type has no use for its name.
    found.agent_type = types.size() > 1 ? label_of(types[map]) : "";
    return found;
}

std::vector<RouteAnswer> Surveyor::answer_all(std::span<const RequiredRoute> routes, const PlaceFinder& places) {
    // Globs at both ends multiply, and every answer keeps its points.
    constexpr std::size_t most_answers = 100'000;
    std::vector<RouteAnswer> answers;
    const Progress whole = settings_.progress.begin("finding routes");
    const double each = 1 / static_cast<double>(std::max<std::size_t>(routes.size(), 1));
    for (double share = 0; const RequiredRoute& route : routes) {
        const Progress progress = whole.part(share, share + each);
        share += each;
        const std::vector<FoundPlace> starts = places.find(route.start);
        const std::vector<FoundPlace> goals = places.find(route.goal);
        if (answers.size() + starts.size() * goals.size() * std::max<std::size_t>(maps_.size(), 1) > most_answers) {
            refuse(FailureKind::limit, "the names match more than the limit of {} routes", most_answers);
        }
        const Filter filter = filter_of(route);
        for (std::size_t done = 0; const FoundPlace& start : starts) {
            for (const FoundPlace& goal : goals) {
                progress.count(done++, starts.size() * goals.size());
                if (agent_types_of(mesh_.given().file()).empty()) {
                    answers.push_back(answer(route, filter, start, goal));
                    continue;
                }
                for (const std::uint32_t map : maps_for(filter, start)) {
                    answers.push_back(answer_for_type(route, filter, map, start, goal));
                }
            }
        }
    }
    return answers;
}

} // namespace navcheck
