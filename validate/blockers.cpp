#include "validate/blockers.hpp"
#include "base/text.hpp"
#include "geometry/plane.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/holes.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/topology.hpp"

#include <deque>

namespace navcheck {

Blockers::Blockers(const Document& document, const GroundMesh& mesh, const IslandSurvey& survey) {
    if (!document.holes || document.holes->banks.empty()) {
        return;
    }
    const std::span<const detail::Holes::Bank> banks = document.holes->banks;
    const std::span<const Obstacle> obstacles = document.polygons->obstacles;
    std::vector<Point> points(banks.size());
    std::ranges::transform(banks, points.begin(), &detail::Holes::Bank::inside);
    // The bank's own ground may be barred, and then another storey must not stand in for it.
    constexpr double same_floor = 30;
    std::vector<std::pair<double, FaceId>> nearest(banks.size(), {same_floor, FaceId{}});
    for_each_face_at(mesh, points, [&](std::size_t bank, FaceId face, double height) {
        if (map_of(mesh, face) == obstacles[banks[bank].obstacle].map) {
            nearest[bank] = std::min(nearest[bank], {std::abs(height - points[bank].z), face});
        }
    });
    const std::size_t islands = survey.facts().size();
    node_count_ = islands + document.holes->count;
    for (std::size_t index = 0; index < banks.size(); ++index) {
        if (const FaceId face = nearest[index].second) {
            const Blocker blocker{&obstacles[banks[index].obstacle], banks[index].at, face};
            steps_.push_back({survey.island_of(face), islands + banks[index].hole, blocker});
            steps_.push_back({islands + banks[index].hole, survey.island_of(face), blocker});
        }
    }
    for (const auto& [from, to] : survey.links()) {
        steps_.push_back({from, to});
    }
    std::ranges::stable_sort(steps_, {}, &Step::from);
}

/// A link costs nothing and a bank costs one, so a queue with two ends keeps the nodes in order.
void Blockers::spread_from(std::span<const std::uint32_t> islands) {
    if (steps_.empty() || std::ranges::equal(islands, homes_)) {
        return;
    }
    homes_.assign(islands.begin(), islands.end());
    arrivals_.assign(node_count_, {});
    std::vector<bool> is_reached(node_count_);
    std::deque<std::pair<std::size_t, Arrival>> waiting;
    std::ranges::for_each(islands, [&](std::uint32_t island) { waiting.emplace_back(island, Arrival{}); });
    while (!waiting.empty()) {
        const auto [node, arrival] = waiting.front();
        waiting.pop_front();
        if (is_reached[node]) {
            continue;
        }
        is_reached[node] = true;
        arrivals_[node] = arrival;
        for (const Step& step : std::ranges::equal_range(steps_, node, {}, &Step::from)) {
            if (step.blocker) {
                waiting.emplace_back(step.to, Arrival{arrival.first != nullptr ? arrival.first : &step, &step});
            } else {
                waiting.emplace_front(step.to, arrival);
            }
        }
    }
}

std::optional<Blocker> Blockers::first_before(std::uint32_t island) const {
    return !arrivals_.empty() && arrivals_[island].first != nullptr ? arrivals_[island].first->blocker : std::nullopt;
}

std::optional<Blocker> Blockers::last_before(std::uint32_t island) const {
    return !arrivals_.empty() && arrivals_[island].last != nullptr ? arrivals_[island].last->blocker : std::nullopt;
}

const Obstacle* obstacle_at(const Document& document, const Point& at, bool has_height, std::uint32_t map) {
    if (!document.polygons) {
        return nullptr;
    }
    // The walls of the ground are rounded to whole mesh units.
    const double slack = 1.5 / document.polygons->placement.scale;
    const Point own = to_source_units(document.polygons->placement, at);
    const auto found = std::ranges::find_if(document.polygons->obstacles, [&](const Obstacle& obstacle) {
        return obstacle.map == map && covers(obstacle, {own.x, has_height ? own.y : obstacle.low, own.z}, slack);
    });
    return found != document.polygons->obstacles.end() ? &*found : nullptr;
}

std::string obstacle_text(const Obstacle& obstacle) {
    return fmt::format("the obstacle {}, which carves the ground", in_quotes(obstacle.name));
}

std::string under_obstacle_text(const Document& document, const Point& at, bool has_height, std::uint32_t map) {
    const Obstacle* const obstacle = obstacle_at(document, at, has_height, map);
    return obstacle != nullptr ? ", inside " + obstacle_text(*obstacle) : "";
}

} // namespace navcheck
