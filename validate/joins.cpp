// Finds the external edges that look joined from above, and are not.
//
//      seam            crack           T-junction
//     a----->b        a----->b        a------------>b
//     a<-----b        a'<---b'        a<-----c<-----b
//
// Two floors that meet run their common edge in opposite ways. In a seam the ends are the same, and in a crack they
// are within the gap. In a T-junction, one edge ends beside the middle of the other. All must be level. The external
// edges go into a tree of boxes, in which each looks for the earliest partner of each kind, so that a report does not
// grow with the square of a pile of edges.

#include "validate/joins.hpp"
#include "geometry/box_tree.hpp"
#include "navmesh/topology.hpp"
#include "validate/analysis.hpp"

#include <tuple>
#include <unordered_map>

namespace navcheck {
namespace {

struct ExternalEdge {
    Segment segment;
    HalfEdgeId id;
    /// The next edge of its boundary loop.
    HalfEdgeId following;
    /// The ground between it and that edge is a spike, so that what lies between them is no crack.
    bool ends_in_spike = false;
    bool has_exact_partner = false;
    /// The earliest partner of each kind: same ends, near ends, against its start, against its end.
    std::array<HalfEdgeId, 4> partners{};

    [[nodiscard]] auto shape() const {
        return std::tie(segment.from.x, segment.from.y, segment.to.x, segment.to.y, segment.from.z, segment.to.z);
    }
};

enum PartnerKind : std::uint8_t { same_ends, near_ends, against_start, against_end };

/// Edges with the same ends are searched for once, so that copies of a face cost no more than the face.
using Copies = std::span<ExternalEdge>;

class JoinSearch {
public:
    explicit JoinSearch(const detail::Analysis& analysis)
        : analysis_(analysis), mesh_(analysis.mesh), tolerance_(analysis.tolerance), work_(analysis.work_limit()) {}

    Joins run() {
        collect_edges();
        pair_exact_partners();
        std::erase_if(groups_, [](const Copies& group) { return group[0].has_exact_partner; });
        // In the other kinds of join, an end of one edge lies beside the other edge.
        std::vector<Box> tips;
        tips.reserve(2 * groups_.size());
        double run = 1;
        double rise = 0;
        for (const Copies& group : groups_) {
            const auto [from, to] = group[0].segment;
            tips.insert(tips.end(), {{to_point(from), to_point(from)}, {to_point(to), to_point(to)}});
            run += distance_from_above(from, to);
            rise += std::abs(double{to.z} - from.z);
        }
        const BoxTree tree{tips, run / std::max(run, 4 * rise)};
        find_knots(tree, tips);
        for (const Copies& group : groups_) {
            search_beside(group, tree, tips);
        }
        return gather();
    }

private:
    void collect_edges() {
        const Links& links = analysis_.links;
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            if (links.twin(edge) || mesh_.connection(edge) || !analysis_.is_sound(face_of(edge))) {
                continue;
            }
            const Segment segment{mesh_.corner(edge), mesh_.corner(next(edge))};
            const auto turns_back = [&](HalfEdgeId leaving) {
                return dot(heading(segment), heading({segment.to, mesh_.vertex(mesh_.end(leaving))})) < 0;
            };
            HalfEdgeId following = next(edge);
            bool is_spike = turns_back(following);
            while (links.twin(following)) {
                following = next(links.twin(following));
                is_spike = is_spike && turns_back(following);
            }
            edges_.push_back({segment, edge, following, is_spike});
        }
        std::ranges::sort(edges_, [](const ExternalEdge& a, const ExternalEdge& b) {
            return a.shape() != b.shape() ? a.shape() < b.shape() : a.id < b.id;
        });
        for (auto first = edges_.begin(); first != edges_.end();) {
            const auto last =
                std::find_if(first, edges_.end(), [&](const ExternalEdge& e) { return e.shape() != first->shape(); });
            groups_.emplace_back(first, last);
            first = last;
        }
    }

    void pair_exact_partners() {
        const auto shape_of_group = [](const Copies& group) { return group[0].shape(); };
        for (const Copies& group : groups_) {
            const auto [from, to] = group[0].segment;
            const auto lowest = static_cast<float>(
                std::max<double>(to.z - tolerance_.level - 0.01, std::numeric_limits<float>::lowest()));
            const ExternalEdge first{{{to.x, to.y, lowest}, {from.x, from.y, -INFINITY}}, {}, {}};
            for (auto others = std::ranges::lower_bound(groups_, first.shape(), {}, shape_of_group);
                 others != groups_.end() && work_.spend(); ++others) {
                const Segment& other = others->front().segment;
                if (!same_from_above(other.from, to) || !same_from_above(other.to, from) ||
                    double{other.from.z} - to.z > tolerance_.level) {
                    break;
                }
                if (ends_meet(group[0].segment, other, tolerance_)) {
                    group[0].has_exact_partner = true;
                    pair_up(group, *others, same_ends);
                }
            }
        }
    }

    /// Where the tips of many edges lie in one place, as on the spine of a book, only their other ends tell them apart.
    void find_knots(const BoxTree& tree, std::span<const Box> tips) {
        for (std::uint32_t index = 0; index < tree.nodes().size(); ++index) {
            if (const BoxTree::Node& node = tree.nodes()[index];
                node.child != 0 && length_from_above(node.box.max - node.box.min) <= tolerance_.gap) {
                Box& far_ends = knots_.try_emplace(index, tips[tree.items(node).front() ^ 1U]).first->second;
                std::ranges::for_each(tree.items(node), [&](std::uint32_t tip) { far_ends.include(tips[tip ^ 1U]); });
            }
        }
    }

    /// A tip within the gap of an edge's end makes no T-junction with it, and a crack only if the other ends meet too.
    [[nodiscard]] bool is_idle_knot(const Box& box, std::uint32_t node, const Point& a, const Point& b) const {
        const auto knot = knots_.empty() ? knots_.end() : knots_.find(node);
        const auto holds_all = [&](const Point& end) {
            return length_from_above(highest(box.max - end, end - box.min)) < tolerance_.gap;
        };
        const auto meets_far_ends = [&](const Point& end) {
            return knot->second.touches(
                Box{end, end}.grown(Point{tolerance_.gap, tolerance_.gap, tolerance_.level} + Point{0.01, 0.01, 0.01}));
        };
        return knot != knots_.end() && (holds_all(a) || holds_all(b)) && !meets_far_ends(a) && !meets_far_ends(b);
    }

    void search_beside(const Copies& group, const BoxTree& tree, std::span<const Box> tips) {
        const Segment& segment = group[0].segment;
        const Point a = to_point(segment.from);
        const Point b = to_point(segment.to);
        const double margin = tolerance_.gap + 0.01;
        const Box extent = box_of(a, b).grown({margin, margin, tolerance_.level + 0.01});
        const Box at_end = Box{b, b}.grown({margin, margin, tolerance_.level + 0.01});
        // A steep edge passes every height, but each in one place only.
        const auto is_level_with = [&](const Box& box) {
            const Point along = heading(segment);
            const Point reach = (box.max - box.min) * 0.5;
            const double middle = share_along(segment, box.min + reach);
            const double spread = (std::abs(along.x) * reach.x + std::abs(along.y) * reach.y) / dot(along, along);
            const double one = point_along(segment, middle - spread).z;
            const double other = point_along(segment, middle + spread).z;
            return std::min(one, other) - box.max.z <= tolerance_.level + 0.01 &&
                   box.min.z - std::max(one, other) <= tolerance_.level + 0.01;
        };
        const auto is_beside = [&](const Box& box) {
            return box.touches(extent) && reaches_right_of(box, a, b, margin) && reaches_right_of(box, b, a, margin) &&
                   (a.z == b.z || box.touches(at_end) || is_level_with(box));
        };
        tree.search(
            [&](const BoxTree::Node& node, std::uint32_t index) {
                return work_.spend() && is_beside(node.box) && !is_idle_knot(node.box, index, a, b);
            },
            [&](std::uint32_t tip) {
                if (const Copies& found = groups_[tip / 2]; &found != &group && is_beside(tips[tip]) && work_.spend()) {
                    compare(found, tip % 2 == 0, group);
                }
                return false;
            });
    }

    void compare(const Copies& group, bool at_start, const Copies& others) {
        const Segment& edge = group[0].segment;
        const Segment& other = others[0].segment;
        if (at_start && ends_meet(edge, other, tolerance_)) {
            pair_up(group, others, near_ends);
        } else if (ends_against(edge, at_start ? edge.from : edge.to, other, tolerance_)) {
            pair_up(group, others, at_start ? against_start : against_end);
        }
    }

    /// The two sides of a strip of floor that is narrower than the gap have ground between them, not a crack.
    [[nodiscard]] bool flank_thin_floor(const ExternalEdge& a, const ExternalEdge& b) const {
        const double inwards = analysis_.upward == FaceShape::clockwise ? -1 : 1;
        const auto depth = [&](const ExternalEdge& edge, const Vertex& at) {
            return inwards * static_cast<double>(cross(edge.segment.from, edge.segment.to, at)) /
                   distance_from_above(edge.segment.from, edge.segment.to);
        };
        const auto is_thin = [&](const ExternalEdge& edge) {
            return depth(edge, mesh_.corner(previous(edge.id))) <= tolerance_.gap;
        };
        return is_thin(a) && is_thin(b) && depth(a, b.segment.from) + depth(a, b.segment.to) > 0;
    }

    /// Consecutive edges are the two sides of a slit, unless they flank a spike or are only a small notch.
    [[nodiscard]] bool are_harmless_neighbours(const ExternalEdge& edge, const ExternalEdge& after) const {
        const auto is_short = [&](const Segment& of) {
            return distance_from_above(of.from, of.to) < 4 * tolerance_.gap;
        };
        return edge.following == after.id && (edge.ends_in_spike || is_short(edge.segment) || is_short(after.segment));
    }

    void pair_up(const Copies& group, const Copies& others, PartnerKind kind) {
        for (ExternalEdge& edge : group) {
            for (const ExternalEdge& other : others) {
                if (!work_.spend() || (kind <= near_ends && other.id > edge.id)) {
                    break;
                }
                if (face_of(edge.id) != face_of(other.id) &&
                    map_of(mesh_, face_of(edge.id)) == map_of(mesh_, face_of(other.id)) &&
                    !are_harmless_neighbours(edge, other) && !are_harmless_neighbours(other, edge) &&
                    !flank_thin_floor(edge, other)) {
                    edge.partners[kind] = std::min(edge.partners[kind], other.id);
                    break;
                }
            }
        }
    }

    Joins gather() {
        Joins joins{{}, {}, {}, !work_.is_passed()};
        for (const ExternalEdge& edge : edges_) {
            const auto add = [&](std::vector<Join>& list, PartnerKind kind, HalfEdgeId corner) {
                if (edge.partners[kind]) {
                    list.push_back({edge.id, edge.partners[kind], corner});
                }
            };
            add(joins.unconnected_edges, same_ends, {});
            add(joins.near_misses, near_ends, {});
            add(joins.t_junctions, against_start, edge.id);
            add(joins.t_junctions, against_end, next(edge.id));
        }
        for (std::vector<Join>* const list : {&joins.unconnected_edges, &joins.near_misses, &joins.t_junctions}) {
            std::ranges::stable_sort(*list, {}, [](const Join& join) { return std::pair{join.edge, join.corner}; });
        }
        return joins;
    }

    const detail::Analysis& analysis_;
    const GroundMesh& mesh_;
    JoinTolerance tolerance_;
    WorkLimit work_;
    std::vector<ExternalEdge> edges_;
    std::vector<Copies> groups_;
    /// By the nodes of the tree of tips: the box of their edges' other ends.
    std::unordered_map<std::uint32_t, Box> knots_;
};

} // namespace

Joins find_joins(const detail::Analysis& analysis) {
    return JoinSearch{analysis}.run();
}

double share_along(const Segment& segment, const Point& point) {
    const Point along = heading(segment);
    return dot(point - to_point(segment.from), along) / dot(along, along);
}

Point point_along(const Segment& segment, double share) {
    return to_point(segment.from) + (to_point(segment.to) - to_point(segment.from)) * share;
}

bool ends_meet(const Segment& a, const Segment& b, const JoinTolerance& tolerance) {
    return dot(heading(a), heading(b)) < 0 && tolerance.is_near(a.from, b.to) && tolerance.is_near(a.to, b.from);
}

bool ends_against(const Segment& edge, const Vertex& tip, const Segment& other, const JoinTolerance& tolerance) {
    // Within 45 degrees of opposite: an edge shorter than the gap is near its neighbour whichever way it points.
    if (-dot(heading(edge), heading(other)) <= std::abs(cross_product(heading(edge), heading(other)).z)) {
        return false;
    }
    const double at_tip = share_along(other, to_point(tip));
    if (at_tip <= 0 || at_tip >= 1 || distance_from_above(tip, other.from) <= tolerance.gap ||
        distance_from_above(tip, other.to) <= tolerance.gap) {
        return false;
    }
    const double at_start = share_along(other, to_point(edge.from));
    const double at_end = share_along(other, to_point(edge.to));
    const auto is_beside = [&](double share) {
        constexpr double rounding = 1e-6;
        const double shared = std::clamp(share, 0.0, 1.0);
        const Point apart = point_along(edge, (shared - at_start) / (at_end - at_start)) - point_along(other, shared);
        return length_from_above(apart) <= tolerance.gap + rounding && std::abs(apart.z) <= tolerance.level + rounding;
    };
    return is_beside(at_start) && is_beside(at_end);
}

} // namespace navcheck
