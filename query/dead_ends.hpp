#pragma once

#include "query/floor_plan.hpp"

namespace navcheck {

/// Knows the edges of a plan that are the only way into what lies behind them, such as the mouth of an alcove. A
/// shortest walk crosses one only towards its goal.
class DeadEnds {
public:
    explicit DeadEnds(const FloorPlan& plan);

    /// A face's place in an order in which all that lies behind such an edge is one run.
    enum class Rank : std::uint32_t {};

    [[nodiscard]] Rank rank_of(PlanFace face) const { return ranks_[face.index()]; }
    /// False if whoever enters a face by this edge must come back through it to reach the other.
    [[nodiscard]] bool may_lead_to(PlanEdge entry, Rank other) const {
        const Run& behind = runs_[entry.index()];
        return static_cast<std::uint32_t>(other) - behind.first <= behind.more;
    }

private:
    /// It may wrap round, and so be all but a run.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t more = UINT32_MAX;
    };

    std::vector<Rank> ranks_;
    std::vector<Run> runs_;
};

} // namespace navcheck
