// Lawson's flips ("Software for C1 surface interpolation", 1977). They ask only about the two faces on an edge, so they
// work on ground that passes over itself.
//
// Between two fans of long thin faces they would take quadratic time. So where one flip sets off many, all the faces
// that can be seen from there are cut anew at once. Imagine a vertex at that point, joined to them all, and take it out
// as Devillers does ("On deletion in Delaunay triangulations", 1999): ear by ear, in order of the point's power with
// respect to the ear's circle.

#include "query/hole.hpp"
#include "query/scratch.hpp"

namespace navcheck {
namespace {

/// True when the two angles opposite the edge surely add up to more than half a turn. Near ties stay, so flips end.
bool is_illegal(const FloorPlan& plan, PlanEdge edge) {
    const PlanEdge twin = plan.twin(edge);
    if (!twin) {
        return false;
    }
    const Vec& a = plan.at(edge);
    const Vec& b = plan.at(twin);
    const Vec& c = plan.at(previous(edge));
    const Vec& d = plan.at(previous(twin));
    const double cosine_c = along(a - c, b - c);
    const double cosine_d = along(a - d, b - d);
    const double sine_c = std::abs(leftward(a - c, b - c));
    const double sine_d = std::abs(leftward(a - d, b - d));
    return sine_c * cosine_d + cosine_c * sine_d <
           -1e-14 * (sine_c + std::abs(cosine_c)) * (sine_d + std::abs(cosine_d));
}

void flip(FloorPlan& plan, PlanEdge edge) {
    const PlanEdge twin = plan.twin(edge);
    const FloorPlan::Edge b_to_c = plan.edges[next(edge).index()];
    const FloorPlan::Edge c_to_a = plan.edges[previous(edge).index()];
    const FloorPlan::Edge a_to_d = plan.edges[next(twin).index()];
    const FloorPlan::Edge d_to_b = plan.edges[previous(twin).index()];
    plan.edges[edge.index()].start = d_to_b.start;
    plan.edges[twin.index()].start = c_to_a.start;
    plan.set(next(edge), c_to_a);
    plan.set(previous(edge), a_to_d);
    plan.set(next(twin), d_to_b);
    plan.set(previous(twin), b_to_c);
}

/// False if the edge is Delaunay.
bool flip_if_illegal(FloorPlan& plan, PlanEdge edge, std::vector<PlanEdge>& suspects) {
    if (!is_illegal(plan, edge)) {
        return false;
    }
    flip(plan, edge);
    for (const PlanEdge side : {edge, plan.twin(edge)}) {
        suspects.push_back(next(side));
        suspects.push_back(previous(side));
    }
    return true;
}

/// All points of the plan must be whole numbers.
class StarCutter {
public:
    explicit StarCutter(FloorPlan& plan) : plan_(plan), hole_(plan) {}

    /// Cuts what is seen from the middle of an edge, and adds its edges to the suspects. Gives the number of faces.
    std::size_t recut_round(PlanEdge edge, std::vector<PlanEdge>& suspects) {
        ends_ = {place_of(plan_.start(edge)), place_of(plan_.start(next(edge)))};
        gather_hole(edge);
        const std::size_t faces = hole_.unused_faces().size();
        ears_.clear();
        std::ranges::for_each(hole_.side_ids(), [&](Hole::SideId corner) { offer_ear(corner); });
        while (hole_.sides_left() >= 3) {
            const auto [height, a, b, c] = ears_.pop();
            if (hole_.after(a) == b && hole_.before(b) == a && hole_.after(b) == c) {
                std::ranges::copy(edges_of(hole_.cut_ear(b)), std::back_inserter(suspects));
                offer_ear(a);
                offer_ear(c);
            }
        }
        return faces;
    }

private:
    struct Ear {
        /// The height over the middle of the plane through its corners, each lifted by its squared distance from there.
        double cost;
        Hole::SideId before;
        Hole::SideId corner;
        Hole::SideId after;
    };

    [[nodiscard]] Vertex place_of(PlanVertex vertex) const {
        return {static_cast<std::int32_t>(plan_.at(vertex).x), static_cast<std::int32_t>(plan_.at(vertex).y)};
    }

    /// Less than 0 if the middle is to the right of a line. It is exact.
    [[nodiscard]] std::strong_ordering side_of_middle(PlanVertex from, PlanVertex to) const {
        return cross(place_of(from), place_of(to), ends_[0]) <=> -cross(place_of(from), place_of(to), ends_[1]);
    }

    void gather_hole(PlanEdge edge) {
        const PlanEdge twin = plan_.twin(edge);
        hole_.clear();
        hole_.add_face(face_of(edge));
        hole_.add_face(face_of(twin));
        for (rim_.assign({previous(twin), next(twin), previous(edge), next(edge)}); !rim_.empty();) {
            const PlanEdge side = rim_.back();
            rim_.pop_back();
            const PlanEdge entry = plan_.twin(side);
            const PlanVertex apex = entry ? plan_.start(previous(entry)) : PlanVertex{};
            if (apex && std::is_lt(side_of_middle(plan_.start(side), apex)) &&
                std::is_lt(side_of_middle(apex, plan_.start(entry)))) {
                hole_.add_face(face_of(entry));
                rim_.insert(rim_.end(), {previous(entry), next(entry)});
            } else {
                hole_.add_side(plan_.edges[side.index()]);
            }
        }
    }

    /// A convex corner is an ear unless the middle is inside it.
    void offer_ear(Hole::SideId corner) {
        const std::array vertices{hole_.start(hole_.before(corner)), hole_.start(corner),
                                  hole_.start(hole_.after(corner))};
        const std::int64_t area = cross(place_of(vertices[0]), place_of(vertices[1]), place_of(vertices[2]));
        if (hole_.sides_left() == 3) {
            ears_.push({0, hole_.before(corner), corner, hole_.after(corner)});
        } else if (area < 0 && std::is_lteq(side_of_middle(vertices[0], vertices[2]))) {
            const Vec middle = (from_above(ends_[0]) + from_above(ends_[1])) * 0.5;
            const Vec a = plan_.at(vertices[0]) - middle;
            const Vec b = plan_.at(vertices[1]) - middle;
            const Vec c = plan_.at(vertices[2]) - middle;
            const double volume =
                squared(a) * leftward(b, c) + squared(b) * leftward(c, a) + squared(c) * leftward(a, b);
            ears_.push({volume / static_cast<double>(area), hole_.before(corner), corner, hole_.after(corner)});
        }
    }

    FloorPlan& plan_;
    Hole hole_;
    std::array<Vertex, 2> ends_{};
    std::vector<PlanEdge> rim_;
    CheapestFirst<Ear> ears_;
};

} // namespace

void restore_delaunay(FloorPlan& plan, std::vector<PlanEdge>& suspects) {
    while (!suspects.empty()) {
        const PlanEdge edge = suspects.back();
        suspects.pop_back();
        flip_if_illegal(plan, edge, suspects);
    }
}

void make_delaunay(FloorPlan& plan) {
    std::vector<PlanEdge> suspects;
    StarCutter cutter{plan};
    // Each face that is cut anew is paid for with a flip, so that cutting never costs much more than it saves.
    std::size_t debt = 0;
    for (const PlanEdge first : plan.edge_ids()) {
        if (plan.twin(first) < first) {
            suspects.push_back(first);
        }
        for (std::size_t flips = 0, many = 32; !suspects.empty();) {
            const PlanEdge edge = suspects.back();
            suspects.pop_back();
            if (!flip_if_illegal(plan, edge, suspects)) {
                continue;
            }
            debt -= std::min<std::size_t>(debt, 1);
            if (++flips > many && debt == 0) {
                debt = cutter.recut_round(edge, suspects);
                // Rounding could otherwise undo the same flips for ever.
                many = 2 * flips;
            }
        }
    }
}

} // namespace navcheck
