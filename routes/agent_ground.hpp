#pragma once

#include "routes/place_finder.hpp"
#include "validate/agent_islands.hpp"
#include "validate/blockers.hpp"
#include "validate/causes.hpp"
#include "validate/island_survey.hpp"

namespace navcheck {

/// A walked mesh as the agents of one filter find it. What it works out is made on first use. The points that it gives
/// are on its own faces.
class AgentGround {
public:
    /// The mesh and its links, which each lead one way, must outlive it.
    AgentGround(const WalkedMesh& walked, std::span<const Link> links, Filter filter, const ValidateOptions& options);
    AgentGround(const AgentGround&) = delete;
    AgentGround& operator=(const AgentGround&) = delete;

    [[nodiscard]] const Filter& filter() const { return filter_; }
    [[nodiscard]] const FilteredMesh& filtered() const { return filtered_; }
    [[nodiscard]] const GroundMesh& mesh() const {
        return is_whole() ? walked_.walked().ground().mesh : *filtered_.own_mesh();
    }
    /// Whether the filter bars no ground.
    [[nodiscard]] bool is_whole() const { return filtered_.own_mesh() == nullptr; }
    /// The face of the given document that one of its own came from.
    [[nodiscard]] FaceId source_of(FaceId face) const { return walked_.source_of(filtered_.source_of(face)); }
    const Links& twins();
    const GroundIndex& index();
    Pathfinder& finder();
    IslandSurvey& islands();

    /// Nothing if the only ground in reach of the place is barred, or there is none.
    std::optional<GroundPoint> stand(const FoundPlace& place, Reach reach);
    /// From the ground that the start reaches to the ground that reaches the goal.
    const std::optional<WallGap>& gap_between(FaceId start, FaceId goal);
    /// Why those two are apart, if that can be told.
    const std::optional<Cause>& cause_between(FaceId start, FaceId goal, const SolidsOnDemand& solids);

    /// The way that an agent gets towards the nearest of its walls to a point, or to the first door that stops it.
    std::vector<Point> approach(const GroundPoint& start, const Point& stop, const Agent& agent);
    /// The same towards a passage that is too narrow for it.
    std::vector<Point> approach(const GroundPoint& start, const Passage& door, const Agent& agent);

    /// The first obstacle on the way that passes the fewest, if they are what parts two faces.
    std::optional<Blocker> blocker_between(FaceId start, FaceId goal);

    struct Barred {
        RouteBar bar;
        /// Of the given document.
        FaceId face;
        std::optional<Cause> cause;
    };
    /// What shuts the way between two points of the walked mesh, if it is the filter.
    std::optional<Barred> bar_between(const GroundPoint& start, const GroundPoint& goal);

private:
    std::vector<Point> furthest_towards(const GroundPoint& start, const GroundPoint& end, const Agent& agent);
    /// Those of all the ground that an island reaches.
    const WallTree& walls_from(std::uint32_t island);

    const WalkedMesh& walked_;
    std::span<const Link> links_;
    Filter filter_;
    FilteredMesh filtered_;
    ValidateOptions judging_;
    std::optional<Links> twins_;
    std::optional<GroundIndex> index_;
    std::optional<Pathfinder> finder_;
    std::optional<detail::Analysis> analysis_;
    std::optional<IslandSurvey> islands_;
    std::optional<std::pair<std::uint32_t, WallTree>> start_walls_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::optional<WallGap>> gaps_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::optional<Cause>> causes_;
    std::optional<CauseFinder> cause_finder_;
    std::optional<Blockers> blockers_;
    std::optional<Barriers> barriers_;
    std::optional<BarrierFinder> barrier_finder_;
};

} // namespace navcheck
