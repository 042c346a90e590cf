#include "base/refusal.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "base/work_limit.hpp"
#include "formats/godot/origin.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

namespace navcheck::godot {
namespace {

struct Nearest {
    PolygonId polygon{};
    Point at{};
    double distance = INFINITY;
};

class NearestFinder {
public:
    NearestFinder(const PolygonMesh& mesh, std::vector<PolygonId> polygons)
        : mesh_(mesh), polygons_(std::move(polygons)), tree_(boxes()), work_(500, mesh.corners.size()) {}

    /// Godot takes each polygon as a fan from its first corner.
    Nearest find(const Point& point) {
        Nearest best;
        const auto bound = [&](const Box& box) { return length(space_between(box, {point, point})); };
        tree_.search_nearest(best.distance, bound, [&](std::uint32_t item) {
            const PolygonId polygon = polygons_[item];
            const auto corner = [&](std::uint32_t k) { return mesh_.start(mesh_.edge(polygon, k)); };
            for (std::uint32_t k = 2; k < mesh_.size(polygon); ++k) {
                if (!work_.spend()) {
                    refuse(FailureKind::limit,
                           "too many polygons lie equally near the ends of the links to attach them");
                }
                const Point at = nearest_on_triangle({corner(0), corner(k - 1), corner(k)}, point);
                if (std::pair{length(at - point), polygon} < std::pair{best.distance, best.polygon}) {
                    best = {polygon, at, length(at - point)};
                }
            }
        });
        return best;
    }

private:
    [[nodiscard]] std::vector<Box> boxes() const {
        std::vector<Box> found(polygons_.size());
        std::ranges::transform(polygons_, found.begin(), [&](PolygonId polygon) { return box_of(mesh_, polygon); });
        return found;
    }

    const PolygonMesh& mesh_;
    std::vector<PolygonId> polygons_;
    BoxTree tree_;
    WorkLimit work_;
};

/// For each map, the polygons that a link's end may take. From 4.6 on, those of a disabled region are among them.
std::map<std::uint32_t, std::vector<PolygonId>> polygons_by_map(const PolygonMesh& mesh, const Origin& origin) {
    std::map<std::uint32_t, std::vector<PolygonId>> found;
    for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
        if (origin.joins(group)) {
            std::ranges::copy_if(mesh.polygons_of(group), std::back_inserter(found[mesh.groups[group].map]),
                                 [&](PolygonId polygon) { return takes_part(mesh.state(polygon)); });
        }
    }
    return found;
}

Remark dead_link(const PolygonMesh& mesh, const LinkNode& node, std::size_t end, const Nearest& nearest, float radius) {
    const std::string_view which = end == 0 ? "start" : "end";
    const Point at = end == 0 ? node.link.from.at : node.link.to.at;
    Remark remark =
        remark_at(mesh, at,
                  fmt::format("Godot does not attach the link {}: {}", in_quotes(node.path),
                              to_float(nearest.distance) < radius
                                  ? fmt::format("the polygon that is nearest its {} is in a disabled region", which)
                                  : fmt::format("no polygon is nearer its {} than the link connection radius of {}",
                                                which, radius)),
                  nearest.polygon ? say("the nearest is {}, {} away", polygon_text(mesh, nearest.polygon),
                                        float_text(nearest.distance))
                                  : "");
    remark.key = node.path;
    remark.place.offset = node.offset;
    return remark;
}

} // namespace

std::vector<Finding> attach_links(PolygonMesh& mesh, Origin& origin) {
    mesh.links.clear();
    origin.link_costs.clear();
    std::vector<Finding> dead;
    if (origin.links.empty()) {
        return dead;
    }
    // A link may well end on a region that was not chosen.
    const bool sees_all = std::ranges::all_of(origin.regions, &PlacedRegion::is_chosen);
    const float radius = origin.settings.link_radius;
    std::map<std::uint32_t, std::vector<PolygonId>> polygons = polygons_by_map(mesh, origin);
    std::map<std::uint32_t, NearestFinder> finders;
    for (const LinkNode& node : origin.links) {
        NearestFinder& finder = finders.try_emplace(node.map, mesh, std::move(polygons[node.map])).first->second;
        const std::array ends{finder.find(node.link.from.at), finder.find(node.link.to.at)};
        const auto lost = std::ranges::find_if(ends, [&](const Nearest& end) {
            return !(to_float(end.distance) < radius) || !mesh.is_ground(end.polygon);
        });
        if (lost == ends.end()) {
            Link sought = node.link;
            sought.radius = radius;
            sought.name = node.path;
            mesh.links.push_back(
                attached_link(mesh, sought, {ends[0].polygon, ends[1].polygon}, {ends[0].at, ends[1].at}));
            origin.link_costs.push_back(node.costs);
        } else if (sees_all) {
            dead.push_back(
                finding_of("link-unattached",
                           dead_link(mesh, node, static_cast<std::size_t>(lost - ends.begin()), *lost, radius)));
        }
    }
    return dead;
}

} // namespace navcheck::godot
