#pragma once

#include "compare/differences.hpp"
#include "compare/overlay.hpp"
#include "compare/patches.hpp"
#include "query/agent_regions.hpp"

namespace navcheck::compare {

/// Ground within which the agent can get from any place to any other and back, by links too.
using ZoneId = Id<struct ZoneTag>;

struct ZoneLink {
    Link ends;
    ZoneId from;
    ZoneId to;
};

/// One mesh as an agent finds it: cut into plates, each of which is in one zone.
class ZonedGround {
public:
    /// Without an agent, no plate has a zone.
    ZonedGround(const Version& version, const std::optional<Agent>& agent, Work& work);

    [[nodiscard]] const Version& version() const { return version_; }
    /// Those that the agent does not fit.
    [[nodiscard]] std::span<const Passage> narrow_doors() const { return narrow_doors_; }
    [[nodiscard]] const Plates& plates() const { return plates_; }
    [[nodiscard]] std::size_t zone_count() const { return zone_count_; }
    /// None where the agent has no room.
    [[nodiscard]] ZoneId zone(PlateId plate) const { return zones_[plate.index()]; }
    [[nodiscard]] std::int64_t surface(PlateId plate) const;

    /// Those that the agent can take, in the order of the zones that they leave.
    [[nodiscard]] std::span<const ZoneLink> links() const { return links_; }
    /// Only those that lead to another zone.
    [[nodiscard]] std::span<const ZoneLink> exits_of(ZoneId zone) const {
        return std::ranges::equal_range(exits_, zone, {}, &ZoneLink::from);
    }
    [[nodiscard]] bool leads(ZoneId from, ZoneId to, Work& work) const;
    /// True when a line in a face runs along a wall.
    [[nodiscard]] bool is_wall(FaceId face, const Border& line) const;
    /// True when it runs along a wall, or along a door that is too narrow.
    [[nodiscard]] bool is_barred(FaceId face, const Border& line) const;

private:
    void zone_by_islands();
    void zone_by_regions(const Agent& agent, Work& work);
    void cut_at_doors(std::span<const Passage> doors, Work& work);
    void join_zones_by_links();

    const Version& version_;
    Plates plates_;
    std::vector<ZoneId> zones_;
    std::size_t zone_count_ = 0;
    std::vector<ZoneLink> links_;
    std::vector<ZoneLink> exits_;
    std::vector<Passage> narrow_doors_;
    std::multimap<FaceId, Border> doors_;
};

} // namespace navcheck::compare
