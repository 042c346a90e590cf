// Detour's `findPath` is A* over nodes from a pool. A polygon gets a node when it is first seen, and another for each
// side of its tile through which it is entered. Once the pool is empty, whatever has no node yet is passed over. So the
// search arrives just if the goal gets its node in time.

#include "formats/detour/detour.hpp"
#include "formats/polygons/polygon_ways.hpp"
#include "query/scratch.hpp"

#include <unordered_map>

namespace navcheck {
namespace {

class NodeSearch final : public EngineSearch {
public:
    explicit NodeSearch(const PolygonMesh& mesh) : mesh_(mesh), ways_(mesh) {}

    std::optional<std::size_t> need(const End& start, const End& goal, const Filter& filter) override {
        constexpr double caution = 0.999;
        if (start.polygon == goal.polygon) {
            return 1;
        }
        // Clearing would keep the buckets of the longest search so far, and cost as much.
        std::unordered_map<Key, Node> nodes{{sides * start.polygon.index(), {start.at}}};
        waiting_.clear();
        for (waiting_.push({0, sides * start.polygon.index()}); !waiting_.empty();) {
            const auto [total, key] = waiting_.pop();
            const Node here = nodes[key];
            const auto polygon = static_cast<std::uint32_t>(key / sides);
            for (const PolygonWays::Way& way :
                 total == here.total ? ways_.ways_from(polygon, filter) : std::span<const PolygonWays::Way>{}) {
                if (way.node == here.parent) {
                    continue;
                }
                const Key next = sides * way.node + side_of(polygon, way);
                const auto [found, is_new] = nodes.try_emplace(next, Node{midpoint(way.portal[0], way.portal[1])});
                if (way.node == goal.polygon.index()) {
                    return nodes.size();
                }
                Node& node = found->second;
                const double cost = here.cost + length(node.at - here.at);
                if (const double estimate = cost + caution * length(goal.at - node.at);
                    is_new || estimate < node.total) {
                    node = {node.at, cost, estimate, polygon};
                    waiting_.push({estimate, next});
                }
            }
        }
        return std::nullopt;
    }

private:
    using Key = std::uint64_t;
    static constexpr Key sides = 4;
    struct Node {
        Point at;
        double cost = 0;
        double total = 0;
        std::uint32_t parent = UINT32_MAX;
    };
    struct Waiting {
        double cost;
        Key key;
    };

    /// They count from +x by way of +z. A way within a tile counts as the first.
    [[nodiscard]] Key side_of(std::uint32_t polygon, const PolygonWays::Way& way) const {
        if (!way.is_contact) {
            return 0;
        }
        const Point across = way.portal[1] - way.portal[0];
        const Point outwards = way.portal[0] - own_centre(mesh_, PolygonId{polygon}).value_or(Point{});
        return std::abs(across.x) < std::abs(across.z) ? (outwards.x > 0 ? 0 : 2) : (outwards.z > 0 ? 1 : 3);
    }

    const PolygonMesh& mesh_;
    PolygonWays ways_;
    CheapestFirst<Waiting> waiting_;
};

} // namespace

std::unique_ptr<EngineSearch> make_node_search(const PolygonMesh& mesh) {
    return std::make_unique<NodeSearch>(mesh);
}

} // namespace navcheck
