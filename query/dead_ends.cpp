// These edges are the bridges of the graph of faces. A depth-first search finds them: the edge into a face is one if
// nothing below that face has an edge to an earlier one (Tarjan, "A note on finding the bridges of a graph", 1974).

#include "query/dead_ends.hpp"

namespace navcheck {

DeadEnds::DeadEnds(const FloorPlan& plan) : ranks_(plan.face_count(), Rank{UINT32_MAX}), runs_(plan.edges.size()) {
    struct Visit {
        PlanEdge entry;
        PlanEdge exit;
        std::uint32_t earliest;
        std::uint8_t exits_left;
    };
    std::vector<Visit> open;
    std::uint32_t count = 0;
    const auto number_of = [&](PlanEdge edge) { return static_cast<std::uint32_t>(rank_of(face_of(edge))); };
    const auto enter = [&](PlanEdge entry, std::uint8_t exits) {
        ranks_[face_of(entry).index()] = Rank{count};
        open.push_back({entry, entry, count++, exits});
    };
    for (const PlanFace root : plan.face_ids()) {
        if (rank_of(root) == Rank{UINT32_MAX}) {
            enter(first_edge_of(root), 3);
        }
        while (!open.empty()) {
            if (Visit& visit = open.back(); visit.exits_left > 0) {
                --visit.exits_left;
                visit.exit = next(visit.exit);
                if (const PlanEdge beyond = plan.twin(visit.exit); beyond && number_of(beyond) == UINT32_MAX) {
                    enter(beyond, 2);
                } else if (beyond) {
                    visit.earliest = std::min(visit.earliest, number_of(beyond));
                }
                continue;
            }
            const Visit done = open.back();
            open.pop_back();
            if (!open.empty() && done.earliest == number_of(done.entry)) {
                runs_[done.entry.index()] = {done.earliest, count - done.earliest - 1};
                runs_[plan.twin(done.entry).index()] = {count, done.earliest - count - 1};
            } else if (!open.empty()) {
                open.back().earliest = std::min(open.back().earliest, done.earliest);
            }
        }
    }
}

} // namespace navcheck
