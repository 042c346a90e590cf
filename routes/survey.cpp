#include "routes/survey.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "geometry/vectors.hpp"
#include "routes/route_text.hpp"
#include "validate/findings.hpp"
#include "validate/island_survey.hpp"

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
                  .gap = answer.gap};
    if (!answer.asked.origin.empty()) {
        remark.detail += fmt::format("{}required by {}", remark.detail.empty() ? "" : "; ", answer.asked.origin);
    }
    const AnsweredEnd& end = answer.no_room_at == RouteEnd::start ? answer.start : answer.goal;
    const bool is_at_passage = answer.status == RouteStatus::too_narrow
                                   ? answer.width && *answer.width < 2 * answer.radius
                                   : answer.width && answer.asked.must_be_blocked;
    remark.position = end.at;
    if (answer.gap) {
        remark.position = midpoint(answer.gap->from, answer.gap->to);
    } else if (is_at_passage) {
        remark.position = midpoint(answer.narrowest[0], answer.narrowest[1]);
    }
    findings.report(answer.broken_rule(), answer.gap || is_at_passage ? answer.face : end.subject,
                    [&] { return remark; });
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

/// Globs at both ends multiply, and every answer keeps its points.
constexpr std::size_t most_answers = 100'000;

std::optional<RoutePlace> start_of(const RunSettings& settings) {
    const std::optional<Point>& at = settings.validation.start;
    return settings.start || !at ? settings.start : RoutePlace{{}, at->x, at->y, at->z};
}

class Surveyor {
public:
    Surveyor(const WalkedMesh& mesh, const RunSettings& settings, std::vector<Link> links)
        : mesh_(mesh), settings_(settings), links_(std::move(links)),
          finder_(RouteIndex{mesh.ground().mesh(), links_}) {}

    std::vector<RouteAnswer> answer_all(std::span<const RequiredRoute> routes, const PlaceFinder& places) {
        std::vector<RouteAnswer> answers;
        for (const RequiredRoute& route : routes) {
            const std::vector<FoundPlace> starts = places.find(route.start);
            const std::vector<FoundPlace> goals = places.find(route.goal);
            if (answers.size() + starts.size() * goals.size() > most_answers) {
                refuse(FailureKind::limit, "the names match more than the limit of {} routes", most_answers);
            }
            for (const FoundPlace& start : starts) {
                for (const FoundPlace& goal : goals) {
                    answers.push_back(answer(route, start, goal));
                }
            }
        }
        return answers;
    }

    RouteAnswer answer(const RequiredRoute& asked, const FoundPlace& start, const FoundPlace& goal) {
        RouteAnswer answer{asked, start.end, goal.end, asked.radius.value_or(settings_.radius.value_or(0))};
        if (!start.ground || !goal.ground) {
            return answer;
        }
        const Route route = finder_.find_route(*start.ground, *goal.ground, {answer.radius, settings_.reach});
        answer.status = route.status;
        answer.length = route.length;
        answer.points.assign(route.points.begin(), route.points.end());
        answer.no_room_at = route.no_room_at;
        if (const std::optional<Passage>& passage = route.narrowest) {
            answer.width = passage->width;
            answer.narrowest = {passage->walls[0].at, passage->walls[1].at};
            answer.face = mesh_.source_of(passage->walls[0].face);
        }
        if (route.status == RouteStatus::blocked) {
            if (const std::optional<WallGap>& found = gap_between(start.ground->face, goal.ground->face)) {
                answer.gap = found->gap;
                answer.face = mesh_.source_of(face_of(found->to_wall));
            }
        }
        return answer;
    }

    void look_for_shut_places(const std::optional<GroundPoint>& start, Findings& findings) {
        const Agent agent{settings_.radius.value_or(0), settings_.reach};
        const FaceId home = start ? start->face : islands().facts()[islands().largest()].first_face;
        ShutPlaces shut = start ? finder_.shut_places(*start, agent) : finder_.shut_places(home, agent);

        const auto trace = [&](GroundPoint& point) { point.face = mesh_.source_of(point.face); };
        for (ShutPlace& place : shut.places) {
            trace(place.entrance);
            if (place.passage) {
                std::ranges::for_each(place.passage->walls, trace);
            }
        }
        report_shut_places(findings, std::move(shut), agent.radius_or_default(), mesh_.source_of(home));
    }

private:
    IslandSurvey& islands() {
        if (!islands_) {
            const Document& document = mesh_.walked().ground();
            const Links& links = mesh_.walked().twins();
            islands_.emplace(analysis_.emplace(document.mesh, links, judging_), find_islands(document.mesh, links),
                             links_);
        }
        return *islands_;
    }

    const std::optional<WallGap>& gap_between(FaceId start, FaceId goal) {
        IslandSurvey& survey = islands();
        const std::pair sides{survey.island_of(start), survey.island_of(goal)};
        const auto [known, is_new] = gaps_.try_emplace(sides);
        if (is_new) {
            // Routes mostly share their start.
            if (!start_walls_ || start_walls_->first != sides.first) {
                start_walls_.emplace(sides.first,
                                     survey.walls_of(survey.reached_from(sides.first, Following::forwards)));
            }
            WorkLimit work = analysis_->work_limit();
            known->second = start_walls_->second.gap_to(
                survey.walls_of(survey.reached_from(sides.second, Following::backwards)), work);
        }
        return known->second;
    }

    const WalkedMesh& mesh_;
    const RunSettings& settings_;
    const ValidateOptions judging_{.max_coord = largest_max_coord, .max_work = settings_.validation.max_work};
    std::vector<Link> links_;
    Pathfinder finder_;
    std::optional<detail::Analysis> analysis_;
    std::optional<IslandSurvey> islands_;
    std::optional<std::pair<std::uint32_t, WallTree>> start_walls_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::optional<WallGap>> gaps_;
};

std::optional<GroundPoint> ground_at_start(const WalkedMesh& mesh, const PlaceFinder& places,
                                           const RunSettings& settings) {
    if (start_is_placed(settings)) {
        return places.find(*start_of(settings)).front().ground;
    }
    return settings.validation.start ? mesh.ground().ground_at(*settings.validation.start) : std::nullopt;
}

/// A point that is surely over the face on which a placed start stands, if it is on one.
std::optional<Point> point_at_start(const WalkedMesh& mesh, const PlaceFinder& places, const RunSettings& settings) {
    const std::optional<GroundPoint> start = ground_at_start(mesh, places, settings);
    return start ? std::optional{centre(mesh.ground().mesh().triangle(start->face))} : std::nullopt;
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

std::vector<RouteAnswer> answer_routes(const WalkedMesh& mesh, const RunSettings& settings,
                                       std::vector<Message>& notes) {
    const double reach = settings.reach.value_or(default_reach);
    return Surveyor{mesh, settings, mesh.links(reach, notes)}.answer_all(routes_asked(settings),
                                                                         {mesh, mesh.given(), reach});
}

Walk walk_level(Findings& findings, const Level& input, const RunSettings& settings, std::vector<Message>& notes) {
    const WalkedMesh mesh{findings.level(), {findings.options()}};
    const std::vector<RequiredRoute> routes = routes_asked(settings);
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
    const double reach = settings.reach.value_or(default_reach);
    const PlaceFinder places{mesh, input, reach};
    if (!routes.empty() || looks_for_narrow_passages(settings)) {
        Surveyor surveyor{mesh, settings, mesh.links(reach, notes)};
        walk.answers = surveyor.answer_all(routes, places);
        if (looks_for_narrow_passages(settings)) {
            surveyor.look_for_shut_places(ground_at_start(mesh, places, settings), findings);
        }
    }
    std::optional<AnsweredEnd> lost_start;
    if (start_is_placed(settings)) {
        walk.start = point_at_start(mesh, places, settings);
        if (!walk.start && settings.task != Task::route && settings.goals.empty()) {
            lost_start = places.find(*start_of(settings)).front().end;
        }
    }
    report_routes(findings, walk.answers, lost_start);
    if (mesh.is_repaired()) {
        notes.emplace_back("the mesh has errors, so it was walked as `navcheck fix` would write it");
    }
    return walk;
}

std::vector<RouteAnswer> walk_again(Findings& findings, std::span<const RouteAnswer> earlier,
                                    const RunSettings& settings) {
    const Level& level = findings.level();
    const WalkedMesh mesh{level, {findings.options()}};
    if (!mesh.refusals().empty()) {
        findings.report("route-blocked", {},
                        [&] { return Remark{"no route could be walked: " + mesh.refusals().front().message}; });
        return {};
    }
    const double reach = settings.reach.value_or(default_reach);
    const PlaceFinder places{mesh, level, reach};
    std::vector<Message> unread;
    Surveyor surveyor{mesh, settings, mesh.links(reach, unread)};
    const bool has_heights = !level.file().polygons || level.file().polygons->placement.axes == Axes::space;
    std::vector<RouteAnswer> answers;
    for (const RouteAnswer& before : earlier) {
        RequiredRoute asked = before.asked;
        asked.radius = before.radius;
        answers.push_back(surveyor.answer(asked, places.find_again(before.start, has_heights),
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
    return mesh.refusals().empty()
               ? point_at_start(mesh, {mesh, input, settings.reach.value_or(default_reach)}, settings)
               : std::nullopt;
}

} // namespace navcheck
