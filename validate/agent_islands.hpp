#pragma once

#include "navmesh/islands.hpp"
#include "validate/filters.hpp"

namespace navcheck {

/// The islands of any mesh as one agent finds them. Barred ground makes islands of its own.
struct AgentIslands {
    /// `whole` are the mesh's islands with no filter. Those that seams among `links` join both ways become one.
    AgentIslands(const GroundMesh& mesh, const Links& twins, Islands whole, const Barriers& barriers,
                 std::span<const Link> links);

    Islands islands;
    /// For each island.
    std::vector<bool> is_barred;
};

/// Finds what bars an agent where there would be a way without its filter. All that it is given must outlive it.
class BarrierFinder {
public:
    /// The mesh is valid, and each link leads one way.
    BarrierFinder(const GroundMesh& mesh, const Links& twins, const Barriers& barriers, std::span<const Link> links);

    struct Way {
        /// In the order in which they are met.
        std::vector<Barrier> barriers;
        /// Where the first one is met.
        Point at;
    };
    /// The way that passes the fewest. Nothing if there is none, or it needs to pass none.
    std::optional<Way> find(const GroundPoint& start, FaceId goal);

private:
    /// From one island to another, over an edge or a link.
    struct Step {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        HalfEdgeId edge{};
        const Link* link = nullptr;
    };

    [[nodiscard]] std::vector<Barrier> barriers_of(const Step& step) const;
    void spread_from(std::uint32_t island);

    const Barriers& barriers_;
    AgentIslands parts_;
    /// In the order of `from`.
    std::vector<Step> steps_;
    /// For each island, the last step of the best way to it from `home_`.
    std::vector<const Step*> arrivals_;
    std::optional<std::uint32_t> home_;
};

} // namespace navcheck
