// Links across the borders of tiles, by Detour's own tests and in its floats, so that near things fall the same way.

#include "base/work_limit.hpp"
#include "formats/detour/tile.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

namespace navcheck {
namespace {

constexpr float portal_slack = 0.01F;
/// How far apart two portals may be, and still look meant to meet.
constexpr float near_portal = 0.25F;

/// Whether two portals cross in height, or come within twice the climb, between two places along the border.
bool are_level(const Portal& a, const Portal& b, float low, float high, float climb) {
    const auto height = [](const Portal& portal, float at) {
        const float slope = (portal.high_height - portal.low_height) / (portal.high - portal.low);
        return slope * at + (portal.low_height - slope * portal.low);
    };
    const float at_low = height(b, low) - height(a, low);
    const float at_high = height(b, high) - height(a, high);
    const float limit = (climb * 2) * (climb * 2);
    return at_low * at_high < 0 || at_low * at_low <= limit || at_high * at_high <= limit;
}

std::string why_unlinked(const PortalMiss& miss, TileEngine engine) {
    const std::string measure = float_text(miss.measure);
    const std::string_view whose =
        engine == TileEngine::detour ? "Detour" : "Detour, on which Unity's meshes are built,";
    switch (miss.cause) {
    case PortalMiss::Cause::apart:
        return fmt::format("they are {} apart, and {} links within 0.01", measure, whose);
    case PortalMiss::Cause::too_short:
        return fmt::format("they share a length of {}, and {} needs 0.02", measure, whose);
    case PortalMiss::Cause::one_way:
        break;
    }
    return "the way back is linked; an edge gets at most four links to a tile, and each tile has its own climb";
}

class PortalLinker {
public:
    PortalLinker(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh, TileEngine engine)
        : tiles_(tiles), grid_(grid), mesh_(mesh), engine_(engine), work_(500, mesh.states.size()) {}

    std::vector<PortalMiss> run() {
        for (StoredTile& tile : tiles_) {
            for (unsigned side = 0; side < 8; side += 2) {
                if (!tile.portals[side / 2].empty()) {
                    link_side(tile, side, grid_.beside(tile, side), true);
                    link_side(tile, side, grid_.beside(tile, 255), false);
                }
            }
        }
        note_one_way_links();
        if (!short_.empty()) {
            // Such a stretch beside a longer one is no loss.
            DisjointSets islands = polygon_islands(mesh_);
            std::ranges::copy_if(short_, std::back_inserter(misses_), [&](const PortalMiss& miss) {
                return islands.unite(mesh_.owner(miss.edge).index(), mesh_.owner(miss.other).index());
            });
        }
        std::ranges::stable_sort(misses_, {}, &PortalMiss::edge);
        if (misses_.size() > 100'000 + mesh_.corners.size()) {
            refuse(FailureKind::limit, "too many portals lie over one another to be linked");
        }
        return std::move(misses_);
    }

private:
    void spend() {
        if (!work_.spend()) {
            refuse(FailureKind::limit, "too many portals lie over one another to be linked");
        }
    }

    void link_side(StoredTile& tile, unsigned side, std::span<const std::uint32_t> others, bool is_next_cell) {
        for (const std::uint32_t number : others) {
            const StoredTile& other = tiles_[number];
            for (const Portal& portal : &other == &tile ? std::span<const Portal>{} : tile.portals[side / 2]) {
                spend();
                tile.links_needed += link(portal, other.portals[(side / 2 + 2) % 4], other.climb, is_next_cell);
            }
        }
    }

    /// Returns how many links the portal gets.
    std::size_t link(const Portal& portal, std::span<const Portal> facing, float climb, bool is_next_cell) {
        matches_.clear();
        for (auto other = std::ranges::lower_bound(facing, portal.low, {}, &Portal::reach);
             other != facing.end() && other->low < portal.high; ++other) {
            spend();
            const float apart = std::abs(portal.across - other->across);
            const float low = std::max(portal.low + portal_slack, other->low + portal_slack);
            const float high = std::min(portal.high - portal_slack, other->high - portal_slack);
            const float shared = std::min(portal.high, other->high) - std::max(portal.low, other->low);
            if (apart > near_portal || shared <= portal_slack / 10 || !are_level(portal, *other, low, high, climb)) {
                continue;
            }
            const bool is_first = is_next_cell && portal.edge < other->edge;
            if (apart <= portal_slack && low <= high) {
                matches_.push_back(other->edge);
            } else if (is_first && low <= high) {
                misses_.push_back({portal.edge, other->edge, PortalMiss::Cause::apart, apart});
            } else if (is_first && apart <= portal_slack) {
                short_.push_back({portal.edge, other->edge, PortalMiss::Cause::too_short, shared});
            }
        }
        // Each polygon counts once, and only the first four of a tile.
        std::ranges::sort(matches_);
        matches_.erase(std::unique(matches_.begin(), matches_.end(),
                                   [&](PolygonEdgeId a, PolygonEdgeId b) { return mesh_.owner(a) == mesh_.owner(b); }),
                       matches_.end());
        if (engine_ == TileEngine::detour && matches_.size() > 4) {
            matches_.resize(4);
        }
        for (const PolygonEdgeId other : matches_) {
            mesh_.contacts.push_back({portal.edge, other, EdgeContact::Kind::portal});
        }
        return matches_.size();
    }

    void note_one_way_links() {
        // The contacts of each polygon, by counting.
        std::vector<std::uint32_t> firsts(mesh_.states.size() + 2);
        std::ranges::for_each(mesh_.contacts,
                              [&](const EdgeContact& contact) { ++firsts[mesh_.owner(contact.from).index() + 2]; });
        std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
        std::vector<PolygonId> targets(mesh_.contacts.size());
        for (const EdgeContact& contact : mesh_.contacts) {
            targets[firsts[mesh_.owner(contact.from).index() + 1]++] = mesh_.owner(contact.to);
        }
        for (const EdgeContact& contact : mesh_.contacts) {
            const std::uint32_t far = mesh_.owner(contact.to).index();
            const auto back = std::span{targets}.subspan(firsts[far], firsts[far + 1] - firsts[far]);
            if (contact.kind == EdgeContact::Kind::portal &&
                std::ranges::find(back, mesh_.owner(contact.from)) == back.end()) {
                misses_.push_back({contact.to, contact.from, PortalMiss::Cause::one_way});
            }
        }
    }

    std::span<StoredTile> tiles_;
    const TileGrid& grid_;
    PolygonMesh& mesh_;
    TileEngine engine_;
    WorkLimit work_;
    std::vector<PolygonEdgeId> matches_;
    std::vector<PortalMiss> short_;
    std::vector<PortalMiss> misses_;
};

} // namespace

TileGrid::TileGrid(std::span<const StoredTile> tiles) {
    for (std::uint32_t number = 0; number < tiles.size(); ++number) {
        cells_[{tiles[number].x, tiles[number].y}].push_back(number);
    }
}

std::span<const std::uint32_t> TileGrid::beside(const StoredTile& tile, unsigned side) const {
    constexpr std::array<std::array<std::int64_t, 2>, 9> steps{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {0, 0}}};
    const auto [x, y] = steps[std::min(side, 8U)];
    const auto found = cells_.find({tile.x + x, tile.y + y});
    return found == cells_.end() ? std::span<const std::uint32_t>{} : found->second;
}

Finding describe_miss(const PolygonMesh& mesh, const PortalMiss& miss, TileEngine engine) {
    return finding_of(
        "portal-miss",
        remark_on(mesh, miss.edge,
                  say("{} lies opposite {}, but {} link it", edge_text(mesh, miss.edge), edge_text(mesh, miss.other),
                      engine == TileEngine::detour ? "Detour does not" : "Unity may not"),
                  say("{}; it runs {}", why_unlinked(miss, engine), ends_text(mesh, miss.edge))));
}

std::vector<PortalMiss> link_portals(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh,
                                     TileEngine engine) {
    return PortalLinker{tiles, grid, mesh, engine}.run();
}

} // namespace navcheck
