#include "formats/exports/scene_places.hpp"
#include "geometry/box_tree.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/link_text.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_places.hpp"

#include <algorithm>

namespace navcheck {
namespace {

/// Stands the ends of links on a mesh that may have errors, within the reach that a marker has.
class AnyFloors {
public:
    explicit AnyFloors(const GroundMesh& mesh) : mesh_(mesh), tree_(boxes_of_floors()) {}

    [[nodiscard]] std::optional<GroundPoint> stand(const Point& end) const {
        const Box reach{end - Point{1, 1, 2} * default_reach, end + Point{1, 1, 1} * default_reach};
        std::optional<GroundPoint> best;
        double least = INFINITY;
        tree_.search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(reach); },
                     [&](std::uint32_t item) {
                         const Triangle corners = mesh_.triangle(floors_[item]);
                         const auto flat = [&](std::size_t k) { return to_point({corners[k].x, corners[k].y, 0}); };
                         Point at = nearest_on_triangle({flat(0), flat(1), flat(2)}, {end.x, end.y, 0});
                         at.z = height_at(corners, at);
                         const double aside = length_from_above(at - end);
                         // As for a marker, distance downwards counts half.
                         const double away = at.z < end.z ? (end.z - at.z) / 2 : at.z - end.z;
                         if (std::max(aside, away) <= default_reach && std::hypot(aside, away) < least) {
                             least = std::hypot(aside, away);
                             best = {floors_[item], at};
                         }
                         return false;
                     });
        return best;
    }

private:
    std::vector<Box> boxes_of_floors() {
        std::vector<Box> boxes;
        for (const FaceId face : mesh_.face_ids()) {
            const Triangle corners = mesh_.triangle(face);
            if (std::ranges::all_of(corners, [](const Vertex& at) { return in_range(at, largest_max_coord); }) &&
                cross(corners) != 0) {
                floors_.push_back(face);
                boxes.push_back(box_of(corners));
            }
        }
        return boxes;
    }

    const GroundMesh& mesh_;
    std::vector<FaceId> floors_;
    BoxTree tree_;
};

/// For each node, the children that an editor shows.
std::vector<std::vector<std::uint32_t>> children_of(std::span<const SceneNode> nodes) {
    std::vector<std::vector<std::uint32_t>> children(nodes.size());
    std::vector<std::uint32_t> parents(nodes.size(), SceneNode::none);
    for (std::uint32_t number = 0; number < nodes.size(); ++number) {
        if (const std::uint32_t parent = nodes[number].parent; parent != SceneNode::none) {
            parents[number] = nodes[parent].is_pivot ? parents[parent] : parent;
        }
        if (parents[number] != SceneNode::none && !nodes[number].is_pivot) {
            children[parents[number]].push_back(number);
        }
    }
    return children;
}

void report_dead(const SceneNode& node, const Point& at, Message message, Document& document) {
    Remark remark{.message = std::move(message), .key = node.own_name};
    remark.position = is_finite(at) ? std::optional{at} : std::nullopt;
    remark.place.part = node.name;
    document.findings.push_back(finding_of("link-unattached", std::move(remark)));
}

void add_link(const SceneNode& node, Link link, const AnyFloors& ground, Document& document) {
    if (const auto from = ground.stand(link.from.at), to = ground.stand(link.to.at); from && to) {
        link.from = *from;
        link.to = *to;
        document.links.push_back(std::move(link));
    } else {
        report_dead(node, from ? link.to.at : link.from.at,
                    say("{} is dead: no ground is within {} of its {}", link_text(link), Length{default_reach},
                        from ? "end" : "start"),
                    document);
    }
}

} // namespace

void add_scene_places(std::span<const SceneNode> nodes, const Placement& placement, Document& document) {
    const auto place_of = [&](const SceneNode& node) { return to_mesh_units(placement, node.above(node.pose.move)); };
    const std::vector<std::vector<std::uint32_t>> children = children_of(nodes);
    std::vector<bool> is_end(nodes.size());
    std::optional<AnyFloors> floors;
    for (std::size_t number = 0; number < nodes.size(); ++number) {
        const SceneNode& node = nodes[number];
        const std::vector<std::uint32_t>& below = children[number];
        const bool both_ways = node.own_name.starts_with(two_way_link_prefix);
        if (!node.own_name.empty()) {
            const bool is_marker = node.is_empty && below.empty() && !is_end[number] && !node.is_skipped;
            document.markers.push_back({node.own_name, place_of(node), !is_marker, is_marker ? node.properties : ""});
        }
        if (!node.is_empty || node.is_skipped || is_end[number] ||
            !(both_ways || node.own_name.starts_with(one_way_link_prefix))) {
            continue;
        }
        if (below.size() != 1) {
            // A folder of links is often named like them.
            const auto is_parent = [&](std::uint32_t child) { return !children[child].empty(); };
            if (std::ranges::none_of(below, is_parent)) {
                report_dead(node, place_of(node),
                            say("{} is named like a link, and has {}, where a link has one at its far end", node.name,
                                count_text(below.size(), "child", "children")),
                            document);
            }
            continue;
        }
        if (const std::string& child = nodes[below.front()].own_name;
            !children[below.front()].empty() &&
            (child.starts_with(two_way_link_prefix) || child.starts_with(one_way_link_prefix))) {
            continue;
        }
        is_end[below.front()] = true;
        Link link = node.as_link;
        link.from.at = place_of(node);
        link.to.at = place_of(nodes[below.front()]);
        link.both_ways = both_ways;
        link.radius *= placement.scale;
        link.name = node.own_name;
        link.properties = node.properties;
        add_link(node, std::move(link), floors ? *floors : floors.emplace(document.mesh), document);
    }
}

} // namespace navcheck
