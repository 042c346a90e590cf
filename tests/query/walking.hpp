#pragma once

#include "route_promises.hpp"
#include "route_truth.hpp"
#include "support/built_level.hpp"

namespace navcheck::test {

/// A valid mesh with all that it takes to ask about it.
struct Walkable {
    explicit Walkable(GroundMesh ground_mesh) : loaded(load({std::move(ground_mesh)})) {}
    explicit Walkable(const BuiltLevel& level) : Walkable(repair(level.imported(), {.join = true}).document->mesh) {}

    Loaded loaded;
    HalfEdgeMesh mesh = loaded.mesh();
    GroundIndex ground{mesh};
    Pathfinder finder{RouteIndex{mesh}};

    [[nodiscard]] GroundPoint at(const Point& point) const { return ground.stand(point).value(); }
};

inline fuzz::Pick picking(std::mt19937& random) {
    return [&random](int low, int high) { return pick(random, low, high); };
}

inline GroundMesh random_floor(std::mt19937& random, int cell) {
    return fuzz::make_floor(picking(random), static_cast<fuzz::FloorKind>(pick(random, 0, 3)), cell);
}

/// Two rooms of 500 by 1,000, with a wall of 20 between them that has a door at y = 200 and one at y = 800.
inline void add_two_rooms(BuiltLevel& level, double first_door, double second_door) {
    level.add_floor(0, 0, 500, 1000, 0, 0);
    level.add_floor(520, 0, 1020, 1000, 0, 0);
    for (const auto& [y, width] : {std::pair{200.0, first_door}, std::pair{800.0, second_door}}) {
        if (width > 0) {
            level.add_floor(500, y, 520, y + width, 0, 0);
        }
    }
}

} // namespace navcheck::test
