#include "api/c/handles.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/level.hpp"
#include "query/stand_link.hpp"

#include <algorithm>
#include <cmath>

using namespace navcheck;
using namespace navcheck::c;

struct navcheck_walker {
    navcheck_walker(const Outcome& valid, double given_reach)
        : level(valid.level), ground(valid.mesh()), reach(given_reach) {}

    [[nodiscard]] std::optional<GroundPoint> stand(const double* point) const {
        if (point == nullptr) {
            return std::nullopt;
        }
        return std::isnan(point[2]) ? ground.stand(point[0], point[1], reach) : ground.stand(point_at(point), reach);
    }

    Pathfinder& pathfinder() {
        if (!finder) {
            const Document& document = level->ground();
            const Links& twins = level->twins();
            std::vector<Link> links =
                ground_links(document, twins, find_islands(document.mesh, twins), StrayEnd::no_face);
            std::ranges::for_each(links, [&](Link& link) { stand_link(ground, link, reach); });
            std::erase_if(links, [](const Link& link) { return !link.from.face || !link.to.face; });
            finder.emplace(RouteIndex{ground.mesh(), links});
        }
        return *finder;
    }

    SharedLevel level;
    GroundIndex ground;
    double reach;
    std::optional<Pathfinder> finder;
    RouteAnswer answer;
    navcheck_route route{};
};

namespace {

int give_point(const std::optional<GroundPoint>& point, navcheck_ground_point* found) {
    if (point && found != nullptr) {
        *found = {{point->at.x, point->at.y, point->at.z}, point->face.index()};
    }
    return point ? 1 : 0;
}

} // namespace

navcheck_walker* navcheck_walker_new(const navcheck_level* level, const navcheck_options* options) try {
    const Outcome outcome = level != nullptr ? loaded_outcome(*level, std::nullopt) : Outcome{};
    return outcome.mesh().face_count() != 0
               ? new navcheck_walker{outcome, or_defaults(options).settings.reach.value_or(default_reach)}
               : nullptr;
} catch (...) {
    return nullptr;
}

void navcheck_walker_free(navcheck_walker* walker) {
    delete walker;
}

int navcheck_ground_at(const navcheck_walker* walker, const double* point, navcheck_ground_point* found) {
    return walker != nullptr && point != nullptr ? give_point(walker->ground.ground_at(point_at(point)), found) : 0;
}

int navcheck_nearest_ground(const navcheck_walker* walker, const double* point, navcheck_ground_point* found) {
    return walker != nullptr && point != nullptr ? give_point(walker->ground.nearest_ground(point_at(point)), found)
                                                 : 0;
}

int navcheck_stand(const navcheck_walker* walker, const double* point, navcheck_ground_point* found) {
    return walker != nullptr ? give_point(walker->stand(point), found) : 0;
}

int navcheck_cast_ray(const navcheck_walker* walker, const double* start, const double* towards,
                      navcheck_ground_point* end) {
    const std::optional<GroundPoint> from = walker != nullptr ? walker->stand(start) : std::nullopt;
    if (!from || towards == nullptr || !std::isfinite(towards[0] + towards[1])) {
        return -1;
    }
    const RayEnd stop = cast_ray(walker->ground.mesh(), *from, {towards[0], towards[1]});
    give_point(stop.point, end);
    return stop.wall ? 0 : 1;
}

double navcheck_clearance_at(navcheck_walker* walker, const double* point) try {
    const std::optional<GroundPoint> at = walker != nullptr ? walker->stand(point) : std::nullopt;
    return at ? walker->pathfinder().clearance_at(*at) : no_number;
} catch (...) {
    return no_number;
}

const navcheck_route* navcheck_find_route(navcheck_walker* walker, const double* start, const double* goal,
                                          double radius) try {
    if (walker == nullptr || !std::isfinite(radius) || radius < 0) {
        return nullptr;
    }
    const std::optional<GroundPoint> from = walker->stand(start);
    const std::optional<GroundPoint> to = walker->stand(goal);
    const Route found = from && to ? walker->pathfinder().find_route(*from, *to, {radius, walker->reach})
                                   : Route{RouteStatus::off_mesh};
    RouteAnswer& answer = walker->answer;
    answer.start.at = from ? std::optional{from->at} : std::nullopt;
    answer.goal.at = to ? std::optional{to->at} : std::nullopt;
    answer.radius = radius;
    answer.status = found.status;
    answer.length = found.length;
    answer.points.assign(found.points.begin(), found.points.end());
    const Passage passage = found.narrowest.value_or(Passage{});
    answer.width = found.narrowest ? std::optional{passage.width} : std::nullopt;
    answer.narrowest = {passage.walls[0].at, passage.walls[1].at};
    walker->route = route_of(answer);
    walker->route.broken_rule = "";
    return &walker->route;
} catch (...) {
    return nullptr;
}
