#include "formats/polygons/sheet.hpp"
#include "navmesh/face_heirs.hpp"
#include "navmesh/islands.hpp"
#include "navmesh/topology.hpp"

#include <set>

namespace navcheck {
namespace {

class LinkPlacer {
public:
    LinkPlacer(const Sheet& sheet, const GroundMesh& ground, const Links& twins,
               std::span<const std::uint32_t> polygons)
        : sheet_(sheet), mesh_(sheet.mesh), ground_(ground), links_(twins),
          heirs_(ground, links_, polygons, mesh_.states.size()), islands_(find_islands(ground, links_)),
          joined_(islands_.count) {}

    std::vector<Link> run() {
        find_hosts();
        for (const Link& link : mesh_.links) {
            if (const std::optional<Link> placed = place(link)) {
                placed_.push_back(*placed);
            }
        }
        const std::size_t jumps = placed_.size();
        add_loose_ways();
        bridge_cuts();
        for (Link& seam : std::span{placed_}.subspan(jumps)) {
            seam.is_seam = true;
            seam.layers = layers_of(mesh_, seam.from_polygon);
        }
        return std::move(placed_);
    }

private:
    template <class Visit>
    void for_each_join(Visit visit) const {
        for (const PolygonEdgeId edge : mesh_.edge_ids()) {
            if (const PolygonEdgeId twin = mesh_.twin(edge);
                twin < edge && mesh_.is_ground(mesh_.owner(edge)) && mesh_.is_ground(mesh_.owner(twin))) {
                visit(edge, twin);
            }
        }
        for (const EdgeContact& contact : mesh_.contacts) {
            visit(contact.from, contact.to);
        }
    }

    [[nodiscard]] bool is_gone(PolygonId polygon) const { return heirs_.of(polygon.index()).empty(); }

    /// A polygon that has no face left is stood for by the nearest that has.
    void find_hosts() {
        std::multimap<PolygonId, PolygonId> gone_neighbours;
        for_each_join([&](PolygonEdgeId a, PolygonEdgeId b) {
            for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, a}}) {
                if (is_gone(mesh_.owner(to))) {
                    gone_neighbours.emplace(mesh_.owner(from), mesh_.owner(to));
                }
            }
        });
        std::vector<std::pair<PolygonId, PolygonId>> waiting;
        for (const auto& [from, to] : gone_neighbours) {
            if (!is_gone(from)) {
                waiting.emplace_back(to, from);
            }
        }
        for (std::size_t index = 0; index < waiting.size(); ++index) {
            const auto [polygon, host] = waiting[index];
            if (hosts_.emplace(polygon, host).second) {
                for (auto [next, last] = gone_neighbours.equal_range(polygon); next != last; ++next) {
                    waiting.emplace_back(next->second, host);
                }
            }
        }
    }

    [[nodiscard]] std::span<const FaceId> faces_of(PolygonId polygon) const {
        const auto host = is_gone(polygon) ? hosts_.find(polygon) : hosts_.end();
        return heirs_.of((host == hosts_.end() ? polygon : host->second).index());
    }

    [[nodiscard]] std::optional<Link> place(Link link) const {
        if (faces_of(link.from_polygon).empty() || faces_of(link.to_polygon).empty()) {
            return std::nullopt;
        }
        std::tie(link.from.face, link.from.at) = heirs_.nearest(faces_of(link.from_polygon), link.from.at);
        std::tie(link.to.face, link.to.at) = heirs_.nearest(faces_of(link.to_polygon), link.to.at);
        return link;
    }

    /// True if edges close to a link lead from its start to its end, so that it would add no way for any agent.
    [[nodiscard]] bool is_needless(const Link& link) const {
        constexpr std::size_t most_faces = 64;
        const Vec middle = from_above(midpoint(link.from.at, link.to.at));
        const double reach = 4 + 2 * length_from_above(link.to.at - link.from.at);
        const auto is_like_an_end = [&](FaceId face) {
            return attributes_of(ground_, face) == attributes_of(ground_, link.from.face) ||
                   attributes_of(ground_, face) == attributes_of(ground_, link.to.face);
        };
        std::vector<FaceId> found{link.from.face};
        for (std::size_t index = 0; index < found.size() && index < most_faces; ++index) {
            for (const HalfEdgeId edge : half_edges(found[index])) {
                const HalfEdgeId twin = links_.twin(edge);
                if (twin && is_like_an_end(face_of(twin)) && std::ranges::find(found, face_of(twin)) == found.end() &&
                    squared_distance(middle, from_above(ground_.corner(edge)), from_above(ground_.corner(twin))) <=
                        reach * reach) {
                    found.push_back(face_of(twin));
                }
            }
        }
        return std::ranges::find(found, link.to.face) != found.end();
    }

    [[nodiscard]] std::uint32_t island_of(FaceId face) const { return islands_.of_face[face.index()]; }

    void add_loose_ways() {
        std::set<std::pair<PolygonId, PolygonId>> done;
        for (const Link& way : sheet_.loose_ways) {
            if (const std::optional<Link> link = place(way);
                link && !is_needless(*link) && done.emplace(way.from_polygon, way.to_polygon).second) {
                placed_.push_back(*link);
                joined_.unite(island_of(link->from.face), island_of(link->to.face));
            }
        }
    }

    /// Ground that is thinner than a unit can fall apart when it is rounded.
    void bridge_cuts() {
        if (islands_.count < 2) {
            return;
        }
        for (const PolygonId polygon : mesh_.polygon_ids()) {
            const std::span<const FaceId> faces = heirs_.of(polygon.index());
            for (const FaceId& face : faces) {
                if (joined_.unite(island_of(faces.front()), island_of(face))) {
                    placed_.push_back({.from = {faces.front(), centre(ground_.triangle(faces.front()))},
                                       .to = {face, centre(ground_.triangle(face))},
                                       .both_ways = true,
                                       .from_polygon = polygon,
                                       .to_polygon = polygon});
                }
            }
        }
        for_each_join([&](PolygonEdgeId a, PolygonEdgeId b) {
            const std::span<const FaceId> from = faces_of(mesh_.owner(a));
            const std::span<const FaceId> to = faces_of(mesh_.owner(b));
            if (!from.empty() && !to.empty() && joined_.unite(island_of(from.front()), island_of(to.front()))) {
                placed_.push_back(*place({.from = {.at = sheet_.at(a, 0.5)},
                                          .to = {.at = sheet_.at(b, 0.5)},
                                          .both_ways = true,
                                          .from_polygon = mesh_.owner(a),
                                          .to_polygon = mesh_.owner(b)}));
            }
        });
    }

    const Sheet& sheet_;
    const PolygonMesh& mesh_;
    const GroundMesh& ground_;
    const Links& links_;
    FaceHeirs heirs_;
    Islands islands_;
    DisjointSets joined_;
    std::map<PolygonId, PolygonId> hosts_;
    std::vector<Link> placed_;
};

} // namespace

std::vector<Link> place_links(const Sheet& sheet, const GroundMesh& ground, const Links& twins,
                              std::span<const std::uint32_t> polygons) {
    return LinkPlacer{sheet, ground, twins, polygons}.run();
}

} // namespace navcheck
