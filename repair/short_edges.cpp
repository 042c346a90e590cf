// Collapses short edges: one end slides along the edge into the other, and the faces on it go.
//
// Faces that all stay clockwise stay connected as they were, so no route is cut. An outline, a step and a border
// between surfaces are *lines*. A vertex on one may only slide along it, and one where lines meet or end stays. The
// cheapest collapses go first, and each face carries how far its ground has been moved, so that small moves cannot add
// up to a large one (after the error bounds of A. Ciampalini and others, "Multiresolution Decimation Based on Global
// Error", 1997).

#include "geometry/box_tree.hpp"
#include "geometry/clipping.hpp"
#include "geometry/plane.hpp"
#include "geometry/vectors.hpp"
#include "repair/steps.hpp"

namespace navcheck {
namespace {

class EdgeCollapser {
public:
    EdgeCollapser(EditMesh& mesh, double least, double step, RepairLog& log)
        : mesh_(mesh), least_(least), step_(step), log_(log), drifts_(mesh.face_ids().size()) {}

    void run() {
        constexpr int most_rounds = 64;
        for (int round = 0; round < most_rounds && collapse_some(); ++round) {
        }
    }

private:
    struct Drift {
        double across = 0;
        double height = 0;
    };
    /// The start of an edge goes to its end or, backwards, the end to its start.
    struct Slide {
        HalfEdgeId edge;
        bool is_backwards = false;
    };
    struct Plan {
        /// The corners that move, and what they become.
        std::vector<std::pair<HalfEdgeId, EditMesh::Corner>> moves;
        Drift drift;
        /// Clockwise if the ground grows by it.
        Triangle gained{};
    };

    [[nodiscard]] double length_of(HalfEdgeId edge) const {
        return distance_from_above(mesh_.at(edge), mesh_.at(next(edge)));
    }

    [[nodiscard]] bool is_line(HalfEdgeId edge) const {
        const HalfEdgeId twin = mesh_.twin(edge);
        return !twin || mesh_.rise(edge, twin) > same_height ||
               attributes_of(mesh_.input(), mesh_.source(face_of(edge))) !=
                   attributes_of(mesh_.input(), mesh_.source(face_of(twin)));
    }

    /// The edges at a fan that are lines, other than the one that goes, each with its far end.
    [[nodiscard]] std::vector<std::pair<HalfEdgeId, Vertex>> other_lines(std::span<const HalfEdgeId> fan,
                                                                         HalfEdgeId going) const {
        std::vector<std::pair<HalfEdgeId, Vertex>> lines;
        for (const HalfEdgeId corner : fan) {
            if (corner != going && corner != mesh_.twin(going) && is_line(corner)) {
                lines.emplace_back(corner, mesh_.at(next(corner)));
            }
            if (const HalfEdgeId before = previous(corner); before != going && !mesh_.twin(before)) {
                lines.emplace_back(before, mesh_.at(before));
            }
        }
        return lines;
    }

    /// Collapsing a side of a three-sided hole would fill it.
    [[nodiscard]] bool has_wall_to(HalfEdgeId corner, const Vertex& far) const {
        return std::ranges::any_of(mesh_.fan(corner, largest_fan), [&](HalfEdgeId other) {
            return (!mesh_.twin(other) && same_from_above(mesh_.at(next(other)), far)) ||
                   (!mesh_.twin(previous(other)) && same_from_above(mesh_.at(previous(other)), far));
        });
    }

    /// Goes round the moving corner from one face of the edge, as far as a step, and gives each corner the target's
    /// height there.
    void plan_side(HalfEdgeId corner, bool leaves_by_own_edge, HalfEdgeId target, FaceId last, Plan& plan) const {
        while (true) {
            const HalfEdgeId crossed = leaves_by_own_edge ? corner : previous(corner);
            const HalfEdgeId twin = mesh_.twin(crossed);
            if (is_line(crossed) || face_of(twin) == last) {
                return;
            }
            corner = leaves_by_own_edge ? next(twin) : twin;
            EditMesh::Corner moved = mesh_.corner(target);
            moved.seam = mesh_.corner(corner).seam;
            plan.moves.emplace_back(corner, moved);
        }
    }

    /// How far the height changes where the vertex was. Nothing if a face would turn over.
    [[nodiscard]] std::optional<double> height_change(const Plan& plan) const {
        std::pair<double, double> nearest{INFINITY, 0};
        for (const auto& [corner, moved] : plan.moves) {
            Triangle after = mesh_.triangle(corner);
            const Point was = to_point(after[0]);
            after[0] = {mesh_.vertex(moved.vertex).x, mesh_.vertex(moved.vertex).y, moved.z};
            if (cross(after) >= 0 || (is_upright(after) && !is_upright(mesh_.triangle(corner)))) {
                return std::nullopt;
            }
            const Point on_it = nearest_on_triangle({to_point(after[0]), to_point(after[1]), to_point(after[2])}, was);
            nearest = std::min(nearest, {length(on_it - was), std::abs(on_it.z - was.z)});
        }
        return nearest.second;
    }

    [[nodiscard]] std::optional<Plan> plan_of(const Slide& slide) const {
        const HalfEdgeId edge = slide.edge;
        const HalfEdgeId twin = mesh_.twin(edge);
        const HalfEdgeId from = slide.is_backwards ? next(edge) : edge;
        const HalfEdgeId to = slide.is_backwards ? edge : next(edge);
        const std::vector<HalfEdgeId> fan = mesh_.fan(from, largest_fan);
        const auto lines = other_lines(fan, edge);
        const auto is_tip = [&](HalfEdgeId side) {
            return side && !mesh_.twin(next(side)) && !mesh_.twin(previous(side));
        };
        if (fan.empty() || lines.size() != (is_line(edge) ? 1 : 0) || is_tip(edge) || is_tip(twin) ||
            (!twin && has_wall_to(to, lines[0].second))) {
            return std::nullopt;
        }
        Plan plan;
        plan_side(from, slide.is_backwards, to, twin ? face_of(twin) : FaceId{}, plan);
        if (twin && is_line(edge)) {
            plan_side(next(twin), true, twin, face_of(edge), plan);
        }
        const std::optional<double> height = height_change(plan);
        for (const HalfEdgeId corner : fan) {
            const Drift& drift = drifts_[face_of(corner).index()];
            plan.drift = {std::max(plan.drift.across, drift.across), std::max(plan.drift.height, drift.height)};
        }
        plan.drift.height += height.value_or(INFINITY);
        if (!lines.empty()) {
            const auto flat = [](const Vertex& at) { return from_above(to_point(at)); };
            plan.drift.across +=
                std::sqrt(squared_distance(flat(mesh_.at(from)), flat(mesh_.at(to)), flat(lines[0].second)));
        }
        if (plan.drift.across > least_ / 2 || plan.drift.height > least_ / 5) {
            return std::nullopt;
        }
        if (!twin) {
            // Along the wall, the vertex that goes lies between these two.
            const Vertex& far = lines[0].second;
            plan.gained = slide.is_backwards ? Triangle{mesh_.at(to), far, mesh_.at(from)}
                                             : Triangle{far, mesh_.at(to), mesh_.at(from)};
        }
        return plan;
    }

    /// Whether a wall that is straightened outwards would come to lie over other ground, within a step of it.
    [[nodiscard]] bool makes_overlap(const Plan& plan) {
        if (cross(plan.gained) >= 0) {
            return false;
        }
        if (!tree_) {
            boxes_.clear();
            std::ranges::transform(mesh_.face_ids(), std::back_inserter(boxes_), [&](FaceId face) {
                return mesh_.is_live(face) ? box_of(mesh_.triangle(face)).grown(Point{1, 1, 1} * least_) : Box{};
            });
            tree_.emplace(boxes_);
        }
        const Box reach = box_of(plan.gained).grown({0, 0, step_});
        return tree_->search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(reach); },
                             [&](std::uint32_t item) {
                                 const FaceId face{item};
                                 return mesh_.is_live(face) && box_of(mesh_.triangle(face)).touches(reach) &&
                                        !share_no_area(plan.gained, mesh_.triangle(face));
                             });
    }

    /// The tree knows each face by a box with some room to spare. A move beyond that waits for the next round's tree.
    [[nodiscard]] bool stays_in_its_boxes(const Plan& plan) const {
        return !tree_ || std::ranges::all_of(plan.moves, [&](const auto& move) {
            const Point at =
                to_point({mesh_.vertex(move.second.vertex).x, mesh_.vertex(move.second.vertex).y, move.second.z});
            return boxes_[face_of(move.first).index()].touches({at, at});
        });
    }

    void apply(HalfEdgeId edge, const Plan& plan) {
        const FaceId source = mesh_.source(face_of(edge));
        log_.change("collapse-edge", source,
                    "collapsed an edge of {} that was {} long, which moved the ground by at most {}", source,
                    Length{length_of(edge)}, Length{std::max(plan.drift.across, plan.drift.height)});
        for (const auto& [corner, moved] : plan.moves) {
            mesh_.corner(corner) = moved;
            drifts_[face_of(corner).index()] = plan.drift;
        }
        for (const HalfEdgeId side : {edge, mesh_.twin(edge)}) {
            if (side) {
                const std::array beyond{mesh_.twin(next(side)), mesh_.twin(previous(side))};
                mesh_.remove(face_of(side));
                mesh_.glue(beyond[0], beyond[1]);
                for (const HalfEdgeId other : beyond) {
                    if (other) {
                        Drift& drift = drifts_[face_of(other).index()];
                        drift = {std::max(drift.across, plan.drift.across), std::max(drift.height, plan.drift.height)};
                    }
                }
            }
        }
    }

    [[nodiscard]] bool is_short(HalfEdgeId edge) const {
        return mesh_.is_live(face_of(edge)) && length_of(edge) < least_;
    }

    bool collapse_some() {
        tree_.reset();
        std::vector<std::pair<std::pair<double, double>, Slide>> offers;
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            for (const bool is_backwards : {false, true}) {
                // The twin offers the other way.
                const bool is_offered = is_short(edge) && !(is_backwards && mesh_.twin(edge));
                if (const std::optional<Plan> plan = is_offered ? plan_of({edge, is_backwards}) : std::nullopt;
                    plan && !makes_overlap(*plan)) {
                    offers.push_back(
                        {{plan->drift.across + plan->drift.height, length_of(edge)}, {edge, is_backwards}});
                }
            }
        }
        std::ranges::stable_sort(offers, {}, [](const auto& offer) { return offer.first; });
        for (const auto& [cost, slide] : offers) {
            const bool is_offered = is_short(slide.edge) && !(slide.is_backwards && mesh_.twin(slide.edge));
            if (const std::optional<Plan> plan = is_offered ? plan_of(slide) : std::nullopt;
                plan && plan->drift.across + plan->drift.height <= cost.first + same_height && !makes_overlap(*plan) &&
                stays_in_its_boxes(*plan)) {
                apply(slide.edge, *plan);
            }
        }
        return !offers.empty();
    }

    static constexpr std::size_t largest_fan = 256;

    EditMesh& mesh_;
    double least_;
    double step_;
    RepairLog& log_;
    std::vector<Drift> drifts_;
    std::vector<Box> boxes_;
    /// Made in each round for the first wall that would move outwards.
    std::optional<BoxTree> tree_;
};

} // namespace

void collapse_short_edges(EditMesh& mesh, double least, double step, RepairLog& log) {
    mesh.sort_by_place();
    EdgeCollapser{mesh, least, step, log}.run();
}

} // namespace navcheck
