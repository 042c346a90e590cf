#include "formats/polygons/polygon_ways.hpp"

namespace navcheck {

PolygonWays::PolygonWays(const PolygonMesh& mesh) : mesh_(mesh) {
    const auto nearest = [&](PolygonEdgeId edge, const Point& point) {
        const Point side = mesh.end(edge) - mesh.start(edge);
        return mesh.start(edge) +
               side * std::clamp(dot(point - mesh.start(edge), side) / std::max(dot(side, side), 1e-30), 0.0, 1.0);
    };
    for (const EdgeContact& contact : mesh.contacts) {
        // The portal lies midway between the two edges, where they run side by side.
        const auto between = [&](const Point& far_end) {
            const Point own = nearest(contact.from, far_end);
            return midpoint(own, nearest(contact.to, own));
        };
        others_.emplace(mesh.owner(contact.from).index(),
                        Way{mesh.owner(contact.to).index(),
                            {between(mesh.start(contact.to)), between(mesh.end(contact.to))},
                            true});
    }
    auto node = static_cast<std::uint32_t>(mesh.states.size());
    for (const Link& link : mesh.links) {
        const auto add = [&](std::uint32_t from, std::uint32_t to, const GroundPoint& end) {
            const Point at = to_source_units(mesh.placement, end.at);
            others_.emplace(from, Way{to, {at, at}});
        };
        add(link.from_polygon.index(), node, link.from);
        add(node, link.to_polygon.index(), link.to);
        if (link.both_ways) {
            add(link.to_polygon.index(), node, link.to);
            add(node, link.from_polygon.index(), link.from);
        }
        ++node;
    }
}

bool PolygonWays::is_usable(std::uint32_t node, const Filter& filter) const {
    if (const Link* const link = link_of(node)) {
        return filter.admits(*link);
    }
    return mesh_.is_ground(PolygonId{node}) && filter.admits_layers(layers_of(mesh_, PolygonId{node})) &&
           (mesh_.areas.empty() || filter.admits_surface(mesh_.areas[node]));
}

std::span<const PolygonWays::Way> PolygonWays::ways_from(std::uint32_t node, const Filter& filter) {
    found_.clear();
    for (std::uint32_t k = 0; link_of(node) == nullptr && k < mesh_.size(PolygonId{node}); ++k) {
        if (const PolygonEdgeId twin = mesh_.twin(mesh_.edge(PolygonId{node}, k))) {
            found_.push_back({mesh_.owner(twin).index(), {mesh_.start(twin), mesh_.end(twin)}});
        }
    }
    for (auto [way, last] = others_.equal_range(node); way != last; ++way) {
        found_.push_back(way->second);
    }
    std::erase_if(found_, [&](const Way& way) { return !is_usable(way.node, filter); });
    return found_;
}

} // namespace navcheck
