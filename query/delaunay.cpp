// Lawson's flips ("Software for C1 surface interpolation", 1977). They ask only about the two faces on an edge, so they
// work on ground that passes over itself.

#include "query/floor_plan.hpp"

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

} // namespace

void restore_delaunay(FloorPlan& plan, std::vector<PlanEdge>& suspects) {
    while (!suspects.empty()) {
        const PlanEdge edge = suspects.back();
        suspects.pop_back();
        if (is_illegal(plan, edge)) {
            flip(plan, edge);
            for (const PlanEdge side : {edge, plan.twin(edge)}) {
                suspects.push_back(next(side));
                suspects.push_back(previous(side));
            }
        }
    }
}

void make_delaunay(FloorPlan& plan) {
    std::vector<PlanEdge> suspects;
    for (const PlanEdge edge : plan.edge_ids()) {
        if (plan.twin(edge) < edge && is_illegal(plan, edge)) {
            suspects.push_back(edge);
            restore_delaunay(plan, suspects);
        }
    }
}

} // namespace navcheck
