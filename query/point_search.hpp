#pragma once

#include "query/cone_search.hpp"
#include "query/disc_search.hpp"
#include "query/route_data.hpp"

#include <variant>

namespace navcheck {

/// The shortest way for an agent with no radius.
class PointSearch : public ConeSearch<PointSearch, std::monostate> {
public:
    PointSearch(const FloorPlan& plan, const DeadEnds& dead_ends, std::size_t link_count);

    std::span<const TurnId> find(const Spot& start, const Spot& goal, const LinkTable& links);

private:
    friend ConeSearch;
    static constexpr int free_steps = 8;
    [[nodiscard]] bool may_enter(PlanEdge entry) const {
        return !goal_rank_ || dead_ends_.may_lead_to(entry, *goal_rank_);
    }
    static std::monostate load_for(PlanEdge /*edge*/) { return {}; }
    void see_corner(TurnId from, std::monostate load, PlanEdge corner);
    void see_end(TurnId from, std::monostate load, Turn end);
    static void pass(const Cone& /*cone*/, Hand /*hand*/, PlanEdge /*corner*/) {}
    bool arrive(TurnId id);
    [[nodiscard]] double estimate(const Cone& cone, const Vec& left, const Vec& right) const;

    void look_round_corner(TurnId id, bool clockwise);

    const DeadEnds& dead_ends_;
    /// Nothing if there are links, for one may lead out of a dead end.
    std::optional<DeadEnds::Rank> goal_rank_;
    /// For each vertex, the shortest way found to it.
    SparseArray<double> costs_;
};

// Each turns what a search found into points on the ground, and adds them to a list.

struct FoundWay {
    std::span<const TurnId> turns;
    const End& start;
    const End& goal;
    const LinkTable& links;
};

struct ListedWay {
    std::vector<Point> points;
    std::vector<LinkTaken> links;
};

void list_points(const detail::RouteData& data, const PointSearch& search, const FoundWay& way, ListedWay& listed);
void list_points(const detail::RouteData& data, const DiscSearch& search, const FoundWay& way, ListedWay& listed);

} // namespace navcheck
