#pragma once

#include "formats/engines.hpp"
#include "routes/agent_ground.hpp"

#include <navcheck/settings.hpp>

#include <list>
#include <set>

namespace navcheck {

/// How far from a level's ground the settings let a place be.
Reach reach_for(const Level& level, const RunSettings& settings);
/// An agent of the settings. An end that is too near a wall moves as far as one that is off the ground, and no less
/// than by default.
Agent agent_for(const Level& level, const RunSettings& settings, double radius);

/// Answers routes on one mesh, for any agents. The mesh must have no refusals, and it and the settings must outlive
/// this.
class Surveyor {
public:
    /// `engine` is the one whose search may give up. The links that are left out get a note.
    Surveyor(const WalkedMesh& mesh, const EngineProfile& engine, const RunSettings& settings,
             std::vector<Message>& notes, SolidsOnDemand solids = {});

    [[nodiscard]] Reach reach() const { return reach_; }
    [[nodiscard]] Filter filter_of(const RequiredRoute& route) const;
    /// It lasts while only a few other filters are asked for.
    AgentGround& ground_for(const Filter& filter);
    /// The same on the map on which a route between two places runs.
    AgentGround& ground_for(Filter filter, const FoundPlace& start, const FoundPlace& goal);

    /// Whether to look for the gap or the barrier that blocks a route, and for the way up to it, which takes time
    /// for the whole mesh.
    enum class Asking : std::uint8_t { whether, why };
    RouteAnswer answer(const RequiredRoute& asked, const Filter& filter, const FoundPlace& start,
                       const FoundPlace& goal, Asking asking = Asking::why);
    /// One answer for each start and each goal that the routes name, and each of their agent types.
    std::vector<RouteAnswer> answer_all(std::span<const RequiredRoute> routes, const PlaceFinder& places);

private:
    /// The maps of the agent types for which a route is asked: its own, that of the agent at its start, or else all.
    [[nodiscard]] std::vector<std::uint32_t> maps_for(const Filter& filter, const FoundPlace& start) const;
    /// The same place on the ground of one agent type.
    FoundPlace on_map(FoundPlace place, std::uint32_t map);
    RouteAnswer answer_for_type(const RequiredRoute& asked, Filter filter, std::uint32_t map, const FoundPlace& start,
                                const FoundPlace& goal);
    /// An end of a route on all the ground and, unless that is barred there, on the agent's.
    struct StoodEnd {
        GroundPoint on_whole;
        std::optional<GroundPoint> stood;
    };
    /// Puts the obstacle, the barrier or the gap into the answer of a blocked route, and the way up to it.
    void find_blockage(AgentGround& ground, const std::array<StoodEnd, 2>& ends, RouteAnswer& answer) const;
    void search_as_the_engine(const std::array<GroundPoint, 2>& ends, RouteAnswer& answer);

    const WalkedMesh& mesh_;
    const RunSettings& settings_;
    SolidsOnDemand solids_;
    Reach reach_;
    std::vector<Link> links_;
    /// Those that have ground. It is empty if all is on the first.
    std::set<std::uint32_t> maps_;
    /// The last one used is the first.
    std::list<AgentGround> grounds_;
    /// Null if the engine does not search these polygons.
    const SearchCode* search_code_ = nullptr;
    std::unique_ptr<EngineSearch> search_;
    /// Some polygon is on other layers than just the first.
    bool has_other_layers_ = false;
};

} // namespace navcheck
