#pragma once

#include "generate/columns.hpp"
#include "generate/height_index.hpp"

#include <map>

namespace navcheck::generate {

/// A point of the ground on a line of the grid.
struct Footing {
    double along = 0;
    double z = 0;
    FaceId face;
};

struct Walk {
    /// As far as it got.
    Footing end;
    bool arrived = false;
    /// The sum of the steps that it took, up less down.
    double climbed = 0;
    /// Just before and after the place where the ground changed most.
    Footing before{};
    Footing after{};
};

/// The level as it is cut by an upright plane, between two columns. It is exact, so the cell size plays no part in what
/// counts as a step.
class Section {
public:
    Section(const Scenery& scenery, const Columns& columns) : scenery_(scenery), columns_(columns) {}

    void cut(Column first, Column last, Axis axis);
    [[nodiscard]] bool is_cut(Column first, Column last, Axis axis) const {
        return columns_cut_ == std::pair{first, last} && axis_ == axis;
    }
    /// Follows the ground either way, over steps that add up to no more than one.
    Walk walk(const Footing& from, double goal);
    /// True when nothing lies between two points along the plane, and between two heights.
    [[nodiscard]] bool is_clear(double from, double to, double bottom, double top) const;
    /// The same for the room that an agent needs to get from one footing to another.
    [[nodiscard]] bool lets_pass(const Footing& from, const Footing& to) const;
    /// The height that a footing's plane has at another point.
    [[nodiscard]] double extended(const Footing& footing, double along) const {
        return footing.z + part(scenery_.facts(footing.face).gradient, axis_) * (along - footing.along);
    }

private:
    void find_ends(double bottom, double top);
    [[nodiscard]] double next_stop(double from, double goal) const;
    std::span<const Hit> floors_at(double along);
    std::optional<Footing> floor_near(const Footing& known, double along);

    const Scenery& scenery_;
    const Columns& columns_;
    Axis axis_ = x_axis;
    std::optional<std::pair<Column, Column>> columns_cut_;
    std::vector<Cut> cuts_;
    HeightIndex heights_;
    /// Each storey has a walk of its own, and those that are alike stop at the same places.
    std::map<double, std::vector<Hit>> known_floors_;
    /// Of the cuts that a walk can come near, sorted.
    std::vector<double> ends_;
    std::vector<Hit> hits_;
};

} // namespace navcheck::generate
