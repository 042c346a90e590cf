#include "routes/survey.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/agent_types.hpp"
#include "routes/route_text.hpp"
#include "routes/surveyor.hpp"
#include "validate/check.hpp"
#include "validate/findings.hpp"

#include <navcheck/pathfinder.hpp>
#include <navcheck/settings.hpp>

#include <set>

namespace navcheck {
namespace {

/// Reports an answer at its gap, its narrowest place or its goal. `verdict` ends the sentence "the route from A to B".
void report_route(Findings& findings, const RouteAnswer& answer, const Message& verdict) {
    Remark remark{.message = say("the route {} {}", route_name(answer), verdict),
                  .detail = route_detail(answer),
                  .key = route_name(answer),
                  .width = answer.width,
                  .gap = answer.gap,
                  .cause = answer.cause};
    if (!answer.asked.origin.empty()) {
        remark.detail += fmt::format("{}required by {}", remark.detail.empty() ? "" : "; ", answer.asked.origin);
    }
    const AnsweredEnd& end = answer.no_room_at == RouteEnd::start ? answer.start : answer.goal;
    const bool is_at_passage = answer.status == RouteStatus::too_narrow
                                   ? answer.width && *answer.width < 2 * answer.radius
                                   : answer.width && answer.asked.must_be_blocked;
    remark.position = end.at;
    if (answer.bar) {
        remark.position = answer.bar->at;
    } else if (answer.gap) {
        remark.position = midpoint(answer.gap->from, answer.gap->to);
    } else if (is_at_passage) {
        remark.position = midpoint(answer.narrowest[0], answer.narrowest[1]);
    }
    Subject subject = answer.gap || (answer.bar && answer.face) || is_at_passage ? answer.face : end.subject;
    if (!answer.obstacle.empty()) {
        subject = {};
        remark.place = {.offset = answer.obstacle_offset, .object = answer.obstacle, .agent_type = answer.agent_type};
    }
    findings.report(answer.broken_rule(), subject, [&] { return remark; });
}

Remark describe_shut_place(const ShutPlace& place, double radius) {
    const Message loss =
        say("keeps an agent that is {} wide out of an area of {}", Length{2 * radius}, Area{place.area});
    if (!place.passage) {
        return {.message = "an off-mesh connection with no room at one end " + loss,
                .position = place.entrance.at,
                .area = place.area};
    }
    const auto& [one, other] = place.passage->walls;
    return {.message = say("a passage that is {} wide {}", Length{place.passage->width}, loss),
            .detail = say("it is between {} and {}", one.at, other.at),
            .related = {one.face, other.face},
            .position = place.entrance.at,
            .area = place.area,
            .width = place.passage->width};
}

/// Reports each answer that is not what was required. `lost_start` is a start that has no goal, and is off the mesh.
void report_routes(Findings& findings, std::span<const RouteAnswer> answers,
                   const std::optional<AnsweredEnd>& lost_start) {
    // Many routes may share an end, which is reported once.
    std::set<std::string_view> reported;
    const auto report_end = [&](const AnsweredEnd& end, const std::string& origin) {
        if (!end.problem.empty() && reported.insert(end.problem).second) {
            findings.report("off-mesh", end.subject, [&] {
                return Remark{.message = end.problem,
                              .detail = origin.empty() ? "" : "required by " + origin,
                              .position = end.at,
                              .place = {.offset = end.offset},
                              .key = end.name};
            });
        }
    };
    for (const RouteAnswer& answer : answers) {
        const std::string_view rule = answer.broken_rule();
        if (rule == "off-mesh") {
            report_end(answer.start, answer.asked.origin);
            report_end(answer.goal, answer.asked.origin);
        } else if (rule == "route-too-long") {
            report_route(findings, answer,
                         say("is {} long, and may be at most {}", Length{answer.length},
                             Length{answer.asked.max_length.value_or(0)}));
        } else if (!rule.empty()) {
            report_route(findings, answer,
                         route_verdict(answer) + (rule == "route-open" ? ", and must be blocked" : ""));
        }
    }
    if (lost_start) {
        report_end(*lost_start, "");
    }
}

/// Reports the places that an agent of a radius cannot get to from the island of the face `home`.
void report_shut_places(Findings& findings, ShutPlaces shut, double radius, FaceId home) {
    if (!shut.fits_anywhere) {
        findings.report("narrow-passage", home, [&] {
            return Remark{say("an agent that is {} wide fits nowhere on the reachable ground", Length{2 * radius})};
        });
    }
    findings.report_largest_first(
        "narrow-passage", std::move(shut.places), &ShutPlace::area,
        [](const ShutPlace& place) { return place.entrance.face; },
        [&](const ShutPlace& place) { return describe_shut_place(place, radius); });
}

std::vector<RouteAnswer> answers_on_no_ground(std::span<const RequiredRoute> routes) {
    std::vector<RouteAnswer> answers(routes.size());
    const auto end_at = [](const RoutePlace& place) {
        return AnsweredEnd{
            place.name, place.name.empty() ? std::optional{Point{place.x, place.y, place.z.value_or(0)}} : std::nullopt,
            "no route can be walked, since no region of the scene has been baked"};
    };
    std::ranges::transform(routes, answers.begin(), [&](const RequiredRoute& route) {
        return RouteAnswer{route, end_at(route.start), end_at(route.goal), route.radius.value_or(0)};
    });
    return answers;
}

std::optional<RoutePlace> start_of(const RunSettings& settings) {
    const std::optional<Point>& at = settings.validation.start;
    return settings.start || !at ? settings.start : RoutePlace{{}, at->x, at->y, at->z};
}

/// The ground of the run's own agent, and where the start stands on it, if there is one and it does.
std::pair<AgentGround&, std::optional<GroundPoint>> ground_at_start(Surveyor& surveyor, const PlaceFinder& places,
                                                                    const RunSettings& settings,
                                                                    std::optional<std::uint32_t> map = {}) {
    Filter filter = surveyor.filter_of({});
    filter.map = map ? map : filter.map;
    if (start_is_placed(settings)) {
        const FoundPlace start = places.find(*start_of(settings)).front();
        AgentGround& ground = surveyor.ground_for(filter, start, start);
        return {ground, ground.stand(start, surveyor.reach())};
    }
    AgentGround& ground = surveyor.ground_for(filter);
    return {ground, settings.validation.start ? ground.index().ground_at(*settings.validation.start) : std::nullopt};
}

void look_for_shut_places(AgentGround& ground, const std::optional<GroundPoint>& start, const Agent& agent,
                          Findings& findings) {
    if (ground.mesh().face_count() == 0) {
        return;
    }
    const Progress progress = findings.options().progress.begin("finding narrow passages");
    progress.reach(0);
    Pathfinder& finder = ground.finder();
    progress.reach(0.5);
    const FaceId home = start ? start->face : ground.islands().facts()[ground.islands().largest()].first_face;
    ShutPlaces shut = start ? finder.shut_places(*start, agent) : finder.shut_places(home, agent);
    const auto trace = [&](GroundPoint& point) { point.face = ground.source_of(point.face); };
    for (ShutPlace& place : shut.places) {
        trace(place.entrance);
        if (place.passage) {
            std::ranges::for_each(place.passage->walls, trace);
        }
    }
    report_shut_places(findings, std::move(shut), agent.radius_or_default(), ground.source_of(home));
}

/// A point that is surely over the face on which a placed start stands, if it is on one.
std::optional<Point> point_at_start(Surveyor& surveyor, const PlaceFinder& places, const RunSettings& settings) {
    const auto [ground, start] = ground_at_start(surveyor, places, settings);
    return start ? std::optional{centre(ground.mesh().triangle(start->face))} : std::nullopt;
}

} // namespace

std::vector<RequiredRoute> routes_asked(const RunSettings& settings) {
    const std::optional<RoutePlace> start = start_of(settings);
    if (!settings.goals.empty() && !start) {
        refuse(FailureKind::bad_value, "--goal needs --start");
    }
    std::vector<RequiredRoute> routes;
    if (settings.task != Task::route || settings.goals.empty()) {
        routes = settings.routes;
    }
    for (const RoutePlace& goal : settings.goals) {
        routes.push_back({*start, goal});
    }
    return routes;
}

bool start_is_placed(const RunSettings& settings) {
    const std::optional<RoutePlace> start = start_of(settings);
    return start && (!start->name.empty() || !settings.goals.empty());
}

bool looks_for_narrow_passages(const RunSettings& settings) {
    return settings.task != Task::route && settings.radius > 0 && settings.validation.rules.is_on("narrow-passage");
}

bool needs_walking(const RunSettings& settings) {
    return settings.task == Task::route || !settings.routes.empty() || !settings.goals.empty() ||
           start_is_placed(settings) || looks_for_narrow_passages(settings);
}

Walk walk_level(Findings& findings, const Level& input, const RunSettings& settings, std::vector<Message>& notes) {
    const std::vector<RequiredRoute> routes = routes_asked(settings);
    if (is_wholly_unbaked(input.file())) {
        Walk walk{answers_on_no_ground(routes), findings.options().start, true};
        report_routes(findings, walk.answers, std::nullopt);
        return walk;
    }
    const WalkedMesh mesh{findings.level(), {findings.options()}};
    Walk walk{.start = findings.options().start, .is_sound = !mesh.is_repaired() && mesh.refusals().empty()};
    if (!mesh.refusals().empty()) {
        const Message why = "the mesh has errors that `navcheck fix` refuses: " + mesh.refusals().front().message;
        if (routes.empty()) {
            notes.push_back("--start and --radius do nothing here, since " + why);
        } else {
            findings.report("route-blocked", {}, [&] { return Remark{"no route could be walked: " + why}; });
        }
        return walk;
    }
    Surveyor surveyor{mesh, findings.options().rules.profile(), settings, notes, findings.solids()};
    const PlaceFinder places{mesh, input, surveyor.reach()};
    walk.answers = surveyor.answer_all(routes, places);
    if (looks_for_narrow_passages(settings)) {
        const auto types = static_cast<std::uint32_t>(baked_agent_types(input.file()).size());
        for (std::uint32_t map = 0; map == 0 || map < types; ++map) {
            const auto [ground, start] =
                ground_at_start(surveyor, places, settings, types > 1 ? std::optional{map} : std::nullopt);
            look_for_shut_places(ground, start, agent_for(input, settings, settings.radius.value_or(0)), findings);
        }
    }
    std::optional<AnsweredEnd> lost_start;
    if (start_is_placed(settings)) {
        walk.start = point_at_start(surveyor, places, settings);
        if (!walk.start && settings.task != Task::route && settings.goals.empty()) {
            lost_start = places.find(*start_of(settings)).front().end;
            if (lost_start->problem.empty()) {
                lost_start->problem =
                    say("the start at {} is on ground that the agent does not use", lost_start->at.value_or(Point{}));
            }
        }
    }
    report_routes(findings, walk.answers, lost_start);
    if (mesh.is_repaired()) {
        notes.emplace_back("the mesh has errors, so it was walked as `navcheck fix` would write it");
    }
    return walk;
}

std::vector<RouteAnswer> walk_again(Findings& findings, std::span<const RouteAnswer> earlier, bool keeps_layers,
                                    const RunSettings& settings) {
    const Level& level = findings.level();
    const WalkedMesh mesh{level, {findings.options()}};
    if (!mesh.refusals().empty()) {
        findings.report("route-blocked", {},
                        [&] { return Remark{"no route could be walked: " + mesh.refusals().front().message}; });
        return {};
    }
    std::vector<Message> unread;
    Surveyor surveyor{mesh, findings.options().rules.profile(), settings, unread};
    const PlaceFinder places{mesh, level, surveyor.reach()};
    const bool has_heights = !level.file().polygons || level.file().polygons->placement.axes == Axes::space;
    std::vector<RouteAnswer> answers;
    for (const RouteAnswer& before : earlier) {
        RequiredRoute asked = before.asked;
        asked.radius = before.radius;
        Filter filter = before.filter;
        if (!keeps_layers || !has_layers(level.ground())) {
            filter.layers = UINT32_MAX;
            filter.not_layers = 0;
        }
        filter.max_slope = bake_of(level.file()) ? std::nullopt : filter.max_slope;
        answers.push_back(surveyor.answer(asked, filter, places.find_again(before.start, has_heights),
                                          places.find_again(before.goal, has_heights)));
    }
    report_routes(findings, answers, std::nullopt);
    return answers;
}

std::optional<Point> start_before_repair(const Level& input, const RunSettings& settings,
                                         const RepairOptions& options) {
    if (!start_is_placed(settings)) {
        return options.validation.start;
    }
    const WalkedMesh mesh{input, {options.validation, options.join}};
    if (!mesh.refusals().empty()) {
        return std::nullopt;
    }
    std::vector<Message> unread;
    Surveyor surveyor{mesh, options.validation.rules.profile(), settings, unread};
    return point_at_start(surveyor, {mesh, input, surveyor.reach()}, settings);
}

} // namespace navcheck
