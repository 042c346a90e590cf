#pragma once

#include "base/work_limit.hpp"
#include "geometry/box_tree.hpp"

#include <navcheck/mesh.hpp>
#include <navcheck/result.hpp>

#include <functional>

namespace navcheck {

/// The solid geometry of a level, as the agent of a bake meets it on a straight line.
class Solids {
public:
    /// The mesh need not be valid, and must outlive this.
    Solids(const GroundMesh& level, const Bake& bake);

    [[nodiscard]] const Bake& bake() const { return bake_; }

    /// The worst of each thing that lies between two points.
    struct Passage {
        /// There is floor all the way, and nothing stands on it that is higher than a step.
        bool has_floor = false;
        double step = 0;
        /// In degrees, of a slope that rises by more than a step.
        double slope = 0;
        /// Nothing if there is enough.
        std::optional<double> headroom{};
    };
    /// Both points are near the floor. It has no floor if the work runs out.
    [[nodiscard]] Passage between(const Point& from, const Point& to, WorkLimit& work) const;

private:
    const GroundMesh& level_;
    Bake bake_;
    std::vector<FaceId> faces_;
    BoxTree tree_;
};

/// Reads the level when it is first called, and refuses if that fails. It is empty if no level was given.
using SolidsOnDemand = std::function<const Solids&()>;

} // namespace navcheck
