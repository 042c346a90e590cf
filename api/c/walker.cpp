#include "api/c/handles.hpp"
#include "api/given_units.hpp"
#include "api/job.hpp"
#include "navmesh/agent_types.hpp"
#include "routes/surveyor.hpp"

#include <cmath>

using namespace navcheck;
using namespace navcheck::c;

struct navcheck_walker {
    navcheck_walker(SharedLevel valid, RunSettings given) : level(std::move(valid)), settings(std::move(given)) {}

    [[nodiscard]] FoundPlace place_at(const double* point) const {
        if (point == nullptr) {
            return {};
        }
        const bool has_height = !std::isnan(point[2]);
        return places.find({point[0], point[1], has_height ? point[2] : 0}, has_height);
    }

    /// On the agent's own ground.
    [[nodiscard]] std::optional<GroundPoint> stand(const double* point) const {
        return point == nullptr       ? std::nullopt
               : std::isnan(point[2]) ? index.stand(point[0], point[1], surveyor.reach())
                                      : index.stand(point_at(point), surveyor.reach());
    }

    int give(const std::optional<GroundPoint>& point, navcheck_ground_point* found) const {
        if (point && found != nullptr) {
            *found = {{point->at.x, point->at.y, point->at.z}, filtered.source_of(point->face).index()};
        }
        return point ? 1 : 0;
    }

    /// A walker is one agent, so of several agent types it has the first, unless its options choose.
    [[nodiscard]] Filter own_filter() const {
        Filter own = surveyor.filter_of({});
        if (!own.map && baked_agent_types(level->file()).size() > 1) {
            own.map = 0;
        }
        return own;
    }

    SharedLevel level;
    RunSettings settings;
    WalkedMesh mesh{*level, {{.max_coord = largest_max_coord}}};
    std::vector<Message> unread;
    Surveyor surveyor{mesh, engine_to_check_for(*level, settings), settings, unread};
    PlaceFinder places{mesh, *level, surveyor.reach()};
    Filter filter = own_filter();
    /// These two share their data with the surveyor's, and outlast that.
    FilteredMesh filtered = surveyor.ground_for(filter).filtered();
    GroundIndex index = surveyor.ground_for(filter).index();
    RouteAnswer answer;
    std::vector<navcheck_leg> legs;
    navcheck_route route{};
};

navcheck_walker* navcheck_walker_new(const navcheck_level* level, const navcheck_options* options) try {
    const Outcome outcome = level != nullptr ? loaded_outcome(*level, std::nullopt) : Outcome{};
    return outcome.mesh().face_count() != 0
               ? new navcheck_walker{outcome.level, in_mesh_units(or_defaults(options).settings, outcome.units)}
               : nullptr;
} catch (...) {
    return nullptr;
}

void navcheck_walker_free(navcheck_walker* walker) {
    delete walker;
}

int navcheck_ground_at(const navcheck_walker* walker, const double* point, navcheck_ground_point* found) {
    return walker != nullptr && point != nullptr ? walker->give(walker->index.ground_at(point_at(point)), found) : 0;
}

int navcheck_nearest_ground(const navcheck_walker* walker, const double* point, navcheck_ground_point* found) {
    return walker != nullptr && point != nullptr ? walker->give(walker->index.nearest_ground(point_at(point)), found)
                                                 : 0;
}

int navcheck_stand(const navcheck_walker* walker, const double* point, navcheck_ground_point* found) {
    return walker != nullptr ? walker->give(walker->stand(point), found) : 0;
}

int navcheck_cast_ray(const navcheck_walker* walker, const double* start, const double* towards,
                      navcheck_ground_point* end) {
    const std::optional<GroundPoint> from = walker != nullptr ? walker->stand(start) : std::nullopt;
    if (!from || towards == nullptr || !std::isfinite(towards[0] + towards[1])) {
        return -1;
    }
    const RayEnd stop = cast_ray(walker->index.mesh(), *from, {towards[0], towards[1]});
    walker->give(stop.point, end);
    return stop.wall ? 0 : 1;
}

double navcheck_clearance_at(navcheck_walker* walker, const double* point) try {
    const std::optional<GroundPoint> at = walker != nullptr ? walker->stand(point) : std::nullopt;
    return at ? walker->surveyor.ground_for(walker->filter).finder().clearance_at(*at) : no_number;
} catch (...) {
    return no_number;
}

const navcheck_route* navcheck_find_route(navcheck_walker* walker, const double* start, const double* goal,
                                          double radius) try {
    if (walker == nullptr || !std::isfinite(radius) || radius < 0) {
        return nullptr;
    }
    RouteAnswer& answer = walker->answer = walker->surveyor.answer(
        {.radius = radius}, walker->filter, walker->place_at(start), walker->place_at(goal), Surveyor::Asking::whether);
    for (AnsweredEnd* const end : {&answer.start, &answer.goal}) {
        end->at = end->problem.empty() ? end->at : std::nullopt;
    }
    walker->route = route_of(answer, walker->legs);
    walker->route.broken_rule = "";
    return &walker->route;
} catch (...) {
    return nullptr;
}
