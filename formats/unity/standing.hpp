#pragma once

// Where the links, agents and obstacles of a scene meet its polygons. Unity's own tolerances are not known, so these
// are guesses, and what they find is only ever a warning. Points here are in the coordinates of the polygons.

#include "base/work_limit.hpp"
#include "formats/unity/scene.hpp"
#include "geometry/box_tree.hpp"

namespace navcheck::unity {

/// The prism that an obstacle cuts out for an agent. `pose` is that of its shape, and the agent is in metres.
Obstacle prism_of(const SceneObstacle& obstacle, const Pose& pose, const Agent& agent);

/// How far from the ground something may be.
struct Tolerance {
    double sideways = 0;
    double upwards = 0;
};

struct Foothold {
    PolygonId polygon;
    Point at;
};

/// The ground of each map of a mesh, which must outlive it.
class Footholds {
public:
    /// `uses` is how many links and agents there are.
    Footholds(const PolygonMesh& mesh, std::size_t uses);

    /// The nearest ground within a tolerance, on any of some layers.
    std::optional<Foothold> find(std::uint32_t map, const Point& point, Tolerance tolerance,
                                 std::uint32_t layers = UINT32_MAX);
    /// The nearest at any distance. Nothing if the map has none.
    std::optional<Foothold> nearest(std::uint32_t map, const Point& point);
    [[nodiscard]] bool is_under_an_obstacle(std::uint32_t map, const Point& point) const;

private:
    struct Index {
        std::vector<PolygonId> polygons;
        std::vector<Box> boxes;
        BoxTree tree;
    };

    Foothold foothold_on(PolygonId polygon, const Point& point);
    void spend(std::size_t steps);

    const PolygonMesh& mesh_;
    WorkLimit work_;
    std::vector<Index> maps_;
    BoxTree obstacles_;
};

} // namespace navcheck::unity
