// Where Detour attaches the ends of its off-mesh connections. Points here are Detour's, with y up.

#include "base/say.hpp"
#include "base/work_limit.hpp"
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

    void spend() {
        if (!work_.spend()) {
            refuse(FailureKind::limit,
                   "too many polygons lie within the radii of the off-mesh connections to attach them");
        }
    }

    [[nodiscard]] std::span<const Point> detail_vertices(PolygonId polygon) const {
        const PolygonDetail::Range& range = mesh_.detail.ranges[polygon.index()];
        return std::span{mesh_.detail.vertices}.subspan(range.first_vertex, range.vertex_count);
    }

    [[nodiscard]] Box bounds_of(PolygonId polygon) const {
        Box box = box_of(mesh_, polygon);
        std::ranges::for_each(detail_vertices(polygon), [&](const Point& at) { box.include({at, at}); });
        return box;
    }

    const Index& index_of(std::uint32_t number) {
        if (!indexes_.contains(number)) {
            std::vector<PolygonId> polygons;
            std::vector<Box> boxes;
            for (std::uint32_t k = 0; k < tiles_[number].polygon_count; ++k) {
                if (const PolygonId polygon{tiles_[number].first.index() + k}; mesh_.is_ground(polygon)) {
                    polygons.push_back(polygon);
                    boxes.push_back(bounds_of(polygon));
                }
            }
            indexes_.emplace(number, Index{std::move(polygons), BoxTree{boxes}});
        }
        return indexes_.at(number);
    }

    /// The point that is nearest from above, at the height of the detail mesh.
    Landing land_on(PolygonId polygon, const Point& point, double climb) {
        const PolygonDetail::Range& range = mesh_.detail.ranges[polygon.index()];
        const auto flat = [](const Point& at) { return Point{at.x, 0, at.z}; };
        Landing best{polygon, mesh_.start(mesh_.edge(polygon, 0))};
        for (const auto& triple :
             std::span{mesh_.detail.triangles}.subspan(range.first_triangle, range.triangle_count)) {
            spend();
            std::array<Point, 3> corners;
            std::ranges::transform(triple, corners.begin(), [&](std::uint32_t k) {
                return k < mesh_.size(polygon) ? mesh_.start(mesh_.edge(polygon, k))
                                               : detail_vertices(polygon)[k - mesh_.size(polygon)];
            });
            Point at = nearest_on_triangle({flat(corners[0]), flat(corners[1]), flat(corners[2])}, flat(point));
            const Point normal = cross_product(corners[1] - corners[0], corners[2] - corners[0]);
            if (const double distance = length(at - flat(point)); normal.y != 0 && distance < best.distance) {
                at.y = corners[0].y - dot(flat(normal), at - corners[0]) / normal.y;
                best = {polygon, at, distance};
            }
        }
        best.distance =
            best.distance < 1e-9 ? std::max(std::abs(best.at.y - point.y) - climb, 0.0) : length(best.at - point);
        return best;
    }

    Landing land(std::uint32_t number, const Point& point, double radius, double climb) {
        spend();
        const Box reach = Box{point, point}.grown({radius, climb, radius});
        const Index& index = index_of(number);
        Landing best;
        index.tree.search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(reach); },
                          [&](std::uint32_t item) {
                              spend();
                              if (bounds_of(index.polygons[item]).touches(reach)) {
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
