// A passage is narrowest along a line that is the diameter of a disc with no wall in it. Between two corners, such a
// line is a Delaunay edge already. Between a corner and the middle of a wall, it becomes one once its foot on the wall
// is a vertex. That is the idea of Kallmann's local clearance triangulation ("Dynamic and robust local clearance
// triangulations", 2014). The corners are found from the wall's side: a new vertex would be joined only to the corners
// of faces whose circumcircles hold it, and those faces form a tree that starts at the wall.

#include "query/floor_plan.hpp"

namespace navcheck {
namespace {

/// Feet this close along a wall give the same width.
constexpr double least_spacing = 0.01;

class FootFinder {
public:
    explicit FootFinder(const FloorPlan& plan) : plan_(plan) {}

    /// The distances along a wall at which it needs a vertex, in order.
    std::span<const double> feet_on(PlanEdge wall) {
        origin_ = plan_.at(wall);
        const double length = norm(plan_.direction(wall));
        forward_ = plan_.direction(wall) * (1 / length);
        feet_.clear();
        waiting_.assign(1, {wall, least_spacing, length - least_spacing});
        for (std::size_t steps = 0; !waiting_.empty() && steps <= plan_.edges.size(); ++steps) {
            const Stretch stretch = waiting_.back();
            waiting_.pop_back();
            consider_apex(stretch);
            for (const PlanEdge exit : {next(stretch.entry), previous(stretch.entry)}) {
                if (const PlanEdge entry = plan_.twin(exit)) {
                    if (const Stretch part = within_circle({entry, stretch.low, stretch.high}); part.low < part.high) {
                        waiting_.push_back(part);
                    }
                }
            }
        }
        std::ranges::sort(feet_);
        std::size_t kept = 0;
        for (const double foot : feet_) {
            if (kept == 0 || foot - feet_[kept - 1] >= least_spacing) {
                feet_[kept++] = foot;
            }
        }
        return std::span{feet_}.first(kept);
    }

private:
    /// The part of the wall that lies in the circumcircle of a face, which is entered by an edge.
    struct Stretch {
        PlanEdge entry;
        double low;
        double high;
    };

    [[nodiscard]] Stretch within_circle(Stretch stretch) const {
        const Vec& a = plan_.at(stretch.entry);
        const Vec b = plan_.direction(stretch.entry);
        const Vec c = plan_.at(previous(stretch.entry)) - a;
        const double abreast = along(a - origin_, forward_);
        const Vec offset = origin_ + forward_ * abreast - a;
        // With t counted from `abreast`, the wall is inside where area t^2 - 2 half t + rest < 0.
        const double area = leftward(c, b);
        const Vec centre = turned_left(c * squared(b) - b * squared(c));
        const double half = along(centre, forward_) / 2;
        const double rest = area * squared(offset) - along(centre, offset);
        const double discriminant = half * half - area * rest;
        if (!(discriminant > 0 && area > 0)) {
            return {stretch.entry, 0, 0};
        }
        const double larger = half + std::copysign(std::sqrt(discriminant), half);
        stretch.low = std::max(stretch.low, abreast + std::min(larger / area, rest / larger));
        stretch.high = std::min(stretch.high, abreast + std::max(larger / area, rest / larger));
        // A stretch on the far side of the edge belongs to another storey.
        const Vec middle = origin_ + forward_ * ((stretch.low + stretch.high) / 2);
        return leftward(b, middle - a) > 0 ? stretch : Stretch{stretch.entry, 0, 0};
    }

    /// A foot too many does no harm, so only what is cheap to see rules one out.
    void consider_apex(const Stretch& stretch) {
        const PlanVertex apex = plan_.start(previous(stretch.entry));
        const Vec& at = plan_.at(apex);
        const double distance = along(at - origin_, forward_);
        if (distance < stretch.low || distance > stretch.high || !plan_.juts_out(apex)) {
            return;
        }
        const Vec foot = origin_ + forward_ * distance;
        const auto is_in_disc = [&](PlanEdge corner) {
            return along(at - plan_.at(corner), foot - plan_.at(corner)) < 0;
        };
        const auto leans_into_disc = [&](const Vec& wall) {
            return along(wall, turned_left(forward_)) > 0.02 * norm(wall);
        };
        if (!is_in_disc(stretch.entry) && !is_in_disc(next(stretch.entry)) &&
            (plan_.corner(apex).bend == Bend::winding || std::ranges::none_of(plan_.walls_at(apex), leans_into_disc))) {
            feet_.push_back(distance);
        }
    }

    const FloorPlan& plan_;
    Vec origin_;
    Vec forward_;
    std::vector<Stretch> waiting_;
    std::vector<double> feet_;
};

/// Makes the vertices for the feet on one wall. They lie a hair behind it, so that rounding never lets one hide the
/// wall's own ends from each other.
void append_feet(const HalfEdgeMesh& mesh, FloorPlan& plan, PlanVertex from, std::span<const double> feet) {
    const PlanVertex to = plan.corner(from).after;
    const Vec origin = plan.at(from);
    const Vec forward = (plan.at(to) - origin) * (1 / norm(plan.at(to) - origin));
    HalfEdgeId source = plan.corner(from).source;
    for (const double foot : feet) {
        while (along(from_above(mesh.vertex(mesh.end(source))) - origin, forward) < foot) {
            source = mesh.next_external(source);
        }
        plan.points.push_back(origin + forward * foot + turned_left(forward) * plan.slack);
        plan.corners.push_back({{}, source, from, to, Bend::straight});
    }
}

void split_wall(FloorPlan& plan, PlanEdge wall, PlanVertex foot, std::vector<PlanEdge>& suspects) {
    const FloorPlan::Edge far_side = plan.edges[next(wall).index()];
    const auto [rest_of_wall, moved_side, divider] = edges_of(PlanFace{plan.face_count()});
    plan.edges.resize(plan.edges.size() + 3);
    plan.set(rest_of_wall, {foot, {}});
    plan.set(moved_side, far_side);
    plan.edges[next(wall).index()].start = foot;
    plan.set(divider, {plan.start(previous(wall)), next(wall)});
    suspects.assign({previous(wall), moved_side});
    restore_delaunay(plan, suspects);
}

} // namespace

void add_feet(const HalfEdgeMesh& mesh, FloorPlan& plan) {
    /// The new vertices from `first` up to `last` belong on the wall that starts at `from`.
    struct Run {
        PlanVertex from;
        std::size_t first;
        std::size_t last;
    };
    std::vector<Run> runs;
    FootFinder finder{plan};
    for (const PlanVertex vertex : plan.vertex_ids()) {
        if (plan.corner(vertex).after) {
            if (const std::span<const double> feet = finder.feet_on(plan.corner(vertex).first_edge); !feet.empty()) {
                runs.push_back({vertex, plan.points.size(), plan.points.size() + feet.size()});
                append_feet(mesh, plan, vertex, feet);
            }
        }
    }
    // Halving each run keeps the flips to n log n, where going along the wall would take n squared.
    for (std::vector<PlanEdge> suspects; !runs.empty();) {
        const Run run = runs.back();
        runs.pop_back();
        if (const std::size_t middle = (run.first + run.last) / 2; run.first < run.last) {
            split_wall(plan, plan.corner(run.from).first_edge, PlanVertex{middle}, suspects);
            runs.push_back({run.from, run.first, middle});
            runs.push_back({PlanVertex{middle}, middle + 1, run.last});
        }
    }
}

} // namespace navcheck
