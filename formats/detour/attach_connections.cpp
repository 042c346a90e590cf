// Where Detour attaches the ends of its off-mesh connections. Points here are Detour's, with y up.

#include "base/say.hpp"
#include "base/work_limit.hpp"
#include "formats/detour/detail_mesh.hpp"
#include "formats/detour/tile.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

namespace navcheck {
namespace {

struct Landing {
    PolygonId polygon{};
    Point at{};
    /// By Detour's measure, in which ground within the climb over or under the point is at no distance.
    double distance = INFINITY;
};

class ConnectionAttacher {
public:
    ConnectionAttacher(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh)
        : tiles_(tiles), grid_(grid), mesh_(mesh), work_(500, mesh.states.size()) {}

    std::vector<Finding> run() {
        for (std::uint32_t number = 0; number < tiles_.size(); ++number) {
            for (std::size_t index = 0; index < tiles_[number].connections.size(); ++index) {
                attach(number, index);
            }
        }
        return std::move(dead_);
    }

private:
    struct Index {
        std::vector<PolygonId> polygons;
        BoxTree tree;
    };

    void spend(std::size_t steps = 1) {
        if (!work_.spend(steps)) {
            refuse(FailureKind::limit,
                   "too many polygons lie within the radii of the off-mesh connections to attach them");
        }
    }

    const Index& index_of(std::uint32_t number) {
        if (!indexes_.contains(number)) {
            std::vector<PolygonId> polygons;
            std::vector<Box> boxes;
            for (std::uint32_t k = 0; k < tiles_[number].polygon_count; ++k) {
                if (const PolygonId polygon{tiles_[number].first.index() + k}; mesh_.is_ground(polygon)) {
                    polygons.push_back(polygon);
                    boxes.push_back(box_with_detail(mesh_, polygon));
                }
            }
            indexes_.emplace(number, Index{std::move(polygons), BoxTree{boxes}});
        }
        return indexes_.at(number);
    }

    Landing land_on(PolygonId polygon, const Point& point, double climb) {
        spend(mesh_.detail.ranges[polygon.index()].triangle_count);
        const Point at = nearest_on_detail(mesh_, polygon, point);
        const bool is_over = norm(on_plan(at - point)) < 1e-9;
        return {polygon, at, is_over ? std::max(std::abs(at.y - point.y) - climb, 0.0) : length(at - point)};
    }

    Landing land(std::uint32_t number, const Point& point, double radius, double climb) {
        spend();
        const Box reach = Box{point, point}.grown({radius, climb, radius});
        const Index& index = index_of(number);
        Landing best;
        index.tree.search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(reach); },
                          [&](std::uint32_t item) {
                              spend();
                              if (box_with_detail(mesh_, index.polygons[item]).touches(reach)) {
                                  const Landing other = land_on(index.polygons[item], point, tiles_[number].climb);
                                  best = std::pair{other.distance, length(other.at - point)} <
                                                 std::pair{best.distance, length(best.at - point)}
                                             ? other
                                             : best;
                              }
                              return false;
                          });
        return std::hypot(best.at.x - point.x, best.at.z - point.z) <= radius ? best : Landing{};
    }

    [[nodiscard]] std::string why_lost(const StoredTile& tile, const StoredConnection& connection, bool has_start) {
        if (has_start) {
            for (std::uint32_t number = 0; number < tiles_.size() && tiles_.size() * dead_.size() < 1'000'000;
                 ++number) {
                const bool is_far = std::max(std::abs(std::int64_t{tiles_[number].x} - tile.x),
                                             std::abs(std::int64_t{tiles_[number].y} - tile.y)) > 1;
                if (is_far && land(number, connection.link.to.at, connection.link.radius, tile.climb).polygon) {
                    return fmt::format("its end is on tile ({}), more than one tile from its start",
                                       mesh_.groups[number].name);
                }
            }
        }
        return fmt::format("no polygon of {} is within its radius of {} and the climb of {} of its {}",
                           has_start ? "that tile or the next" : "that tile", float_text(connection.link.radius),
                           float_text(tile.climb), has_start ? "end" : "start");
    }

    void attach(std::uint32_t number, std::size_t index) {
        StoredTile& tile = tiles_[number];
        StoredConnection& connection = tile.connections[index];
        const Landing start = land(number, connection.link.from.at, connection.link.radius, tile.climb);
        connection.polygons[0] = start.polygon;
        const std::size_t links_before = mesh_.links.size();
        tile.links_needed += start.polygon ? 2U : 0U;
        for (const std::uint32_t other :
             start.polygon ? grid_.beside(tile, connection.side) : std::span<const std::uint32_t>{}) {
            if (const Landing end = land(other, connection.link.to.at, connection.link.radius, tile.climb);
                end.polygon) {
                mesh_.links.push_back(
                    attached_link(mesh_, connection.link, {start.polygon, end.polygon}, {start.at, end.at}));
                connection.polygons[1] = end.polygon;
                ++tile.links_needed;
                tiles_[other].links_needed += connection.link.both_ways ? 1U : 0U;
            }
        }
        if (mesh_.links.size() != links_before) {
            return;
        }
        const PolygonGroup& group = mesh_.groups[number];
        Remark remark =
            remark_at(mesh_, start.polygon ? connection.link.to.at : connection.link.from.at,
                      fmt::format("Detour does not attach off-mesh connection {} of tile ({}): {}", index, group.name,
                                  why_lost(tile, connection, bool{start.polygon})),
                      say("it runs from {} to {}, and its user id is {}", own_text(mesh_, connection.link.from.at),
                          own_text(mesh_, connection.link.to.at), connection.link.id.value_or(0)));
        remark.place.tile = group.name;
        remark.place.part = group.file.empty() ? "" : "in " + group.file;
        remark.place.offset = group.offset ? std::optional{connection.offset} : std::nullopt;
        dead_.push_back(finding_of("link-unattached", std::move(remark)));
    }

    std::span<StoredTile> tiles_;
    const TileGrid& grid_;
    PolygonMesh& mesh_;
    WorkLimit work_;
    std::vector<Finding> dead_;
    std::map<std::uint32_t, Index> indexes_;
};

} // namespace

std::vector<Finding> attach_connections(std::span<StoredTile> tiles, const TileGrid& grid, PolygonMesh& mesh) {
    return ConnectionAttacher{tiles, grid, mesh}.run();
}

} // namespace navcheck
