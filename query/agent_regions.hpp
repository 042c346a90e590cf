#pragma once

#include <navcheck/pathfinder.hpp>

namespace navcheck {

using RegionId = Id<struct RegionTag>;

/// The ground, cut at every door that is too narrow for one agent. Within a region it can walk between any two places
/// where it fits.
class AgentRegions {
public:
    /// The mesh must outlive it.
    AgentRegions(const HalfEdgeMesh& mesh, const Agent& agent);

    /// Some numbers below this are not used.
    [[nodiscard]] std::size_t count() const { return of_room_.size(); }
    /// None for a region in which the agent fits nowhere.
    [[nodiscard]] RegionId region_at(const GroundPoint& point) const;
    /// The doors that the agent cannot pass.
    [[nodiscard]] std::span<const Passage> narrow_doors() const { return narrow_doors_; }
    /// Those of the links that it can take, with their ends moved to where it fits.
    [[nodiscard]] std::vector<Link> usable(std::span<const Link> links) const;

private:
    std::shared_ptr<const detail::RouteData> data_;
    Agent agent_;
    std::vector<RegionId> of_room_;
    std::vector<Passage> narrow_doors_;
};

} // namespace navcheck
