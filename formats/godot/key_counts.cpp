#include "formats/godot/key_counts.hpp"

#include <algorithm>

namespace navcheck::godot {

KeyCounts::KeyCounts(const PolygonMesh& mesh, const Origin& origin)
    : mesh_(mesh), has_regions_(origin.version == Version::from_4_6) {
    const Grid grid{origin.settings, origin.version};
    std::vector<PointKey> keys(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, keys.begin(),
                           [&](const Point& own) { return grid.key(as_godot_has_it(mesh, own)); });
    std::vector<Entry>& all = (has_regions_ ? regions_ : maps_).at_first;
    all.reserve(mesh.corners.size());
    for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
        for (const PolygonId polygon : mesh.polygons_of(group)) {
            for (std::uint32_t k = 0; takes_part(mesh.state(polygon)) && origin.joins(group) && k < mesh.size(polygon);
                 ++k) {
                const PolygonEdgeId edge = mesh.edge(polygon, k);
                all.emplace_back(
                    has_regions_ ? group : mesh.groups[group].map,
                    std::minmax({keys[mesh.corners[edge.index()]], keys[mesh.corners[mesh.next(edge).index()]]}));
            }
        }
    }
    std::ranges::sort(all);
    for (std::size_t index = 0; has_regions_ && index < all.size(); ++index) {
        if ((index == 0 || all[index - 1] != all[index]) && (index + 1 == all.size() || all[index + 1] != all[index])) {
            maps_.at_first.emplace_back(mesh.groups[all[index].first].map, all[index].second);
        }
    }
    if (has_regions_) {
        std::ranges::sort(maps_.at_first);
    }
}

int KeyCounts::Table::count(const Entry& entry) const {
    const auto changed = changes.find(entry);
    return static_cast<int>(std::ranges::equal_range(at_first, entry).size()) +
           (changed == changes.end() ? 0 : changed->second);
}

int KeyCounts::add_to(Table& table, const Entry& entry, int change) {
    const int before = table.count(entry);
    int& changed = table.changes[entry];
    changed += change;
    if (changed == 0) {
        table.changes.erase(entry);
    }
    new_errors_ += std::max(before + change - 2, 0) - std::max(before - 2, 0);
    return before;
}

void KeyCounts::add(std::size_t group, const EdgeKey& key, int change) {
    if (has_regions_) {
        const int before = add_to(regions_, {group, key}, change);
        change = int{before + change == 1} - int{before == 1};
    }
    if (change != 0) {
        add_to(maps_, {mesh_.groups[group].map, key}, change);
    }
}

int KeyCounts::rivals(std::size_t group, const EdgeKey& key) const {
    const int in_region = has_regions_ ? regions_.count({group, key}) : 1;
    return in_region != 1 ? in_region : maps_.count({mesh_.groups[group].map, key});
}

} // namespace navcheck::godot
