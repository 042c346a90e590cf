#include "routes/survey.hpp"

#include "navmesh/refusal.hpp"
#include "validate/island_survey.hpp"

namespace navcheck {
namespace {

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

    void look_for_shut_places(const std::optional<GroundPoint>& start, RouteSurvey& survey) {
        const Agent agent{settings_.radius.value_or(0), settings_.reach};
        const FaceId home = start ? start->face : islands().facts()[islands().largest()].first_face;
        survey.radius = agent.radius;
        survey.shut = start ? finder_.shut_places(*start, agent) : finder_.shut_places(home, agent);
        survey.home = mesh_.source_of(home);
        const auto trace = [&](GroundPoint& point) { point.face = mesh_.source_of(point.face); };
        for (ShutPlace& place : survey.shut.places) {
            trace(place.entrance);
            if (place.passage) {
                std::ranges::for_each(place.passage->walls, trace);
            }
        }
    }

private:
    IslandSurvey& islands() {
        if (!islands_) {
            const auto& [document, links] = mesh_.walked();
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

std::optional<Point> point_at_start(const WalkedMesh& mesh, const PlaceFinder& places, const RunSettings& settings) {
    const std::optional<GroundPoint> start = ground_at_start(mesh, places, settings);
    return start ? std::optional{centre(mesh.ground().mesh().triangle(start->face))} : std::nullopt;
}

RouteSurvey survey_routes(const WalkedMesh& mesh, const PlaceFinder& places, const RunSettings& settings,
                          std::vector<Message>& notes) {
    RouteSurvey survey;
    if (settings.task != Task::route && settings.goals.empty() && start_is_placed(settings)) {
        if (FoundPlace start = places.find(*start_of(settings)).front(); !start.ground) {
            survey.lost_start = std::move(start.end);
        }
    }
    const std::vector<RequiredRoute> routes = routes_asked(settings);
    if (routes.empty() && !looks_for_narrow_passages(settings)) {
        return survey;
    }
    Surveyor surveyor{mesh, settings, mesh.links(settings.reach.value_or(default_reach), notes)};
    for (const RequiredRoute& route : routes) {
        const std::vector<FoundPlace> starts = places.find(route.start);
        const std::vector<FoundPlace> goals = places.find(route.goal);
        if (survey.answers.size() + starts.size() * goals.size() > most_answers) {
            refuse(FailureKind::limit, "the names match more than the limit of {} routes", most_answers);
        }
        for (const FoundPlace& start : starts) {
            for (const FoundPlace& goal : goals) {
                survey.answers.push_back(surveyor.answer(route, start, goal));
            }
        }
    }
    if (looks_for_narrow_passages(settings)) {
        surveyor.look_for_shut_places(ground_at_start(mesh, places, settings), survey);
    }
    return survey;
}

} // namespace navcheck
