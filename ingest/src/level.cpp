#include "level.hpp"

#include "base/text.hpp"
#include "navmesh/refusal.hpp"

#include <algorithm>

namespace navcheck {

void require_within_limit(std::size_t count, std::string_view plural) {
    if (count > max_mesh_elements) {
        refuse(FailureKind::limit, "the source has more than the limit of {} {}", max_mesh_elements, plural);
    }
}

std::uint32_t LevelExport::add_position(const Point& position) {
    require_within_limit(positions.size() + 1, "vertices");
    positions.push_back(position);
    return static_cast<std::uint32_t>(positions.size() - 1);
}

void LevelExport::end_polygon(std::size_t corners, std::int32_t material) {
    sizes.push_back(static_cast<std::uint32_t>(corners));
    materials.push_back(material);
    require_within_limit(indices.size() - 2 * sizes.size(), "faces");
}

void LevelExport::start_part(std::uint32_t node, std::string_view object, std::string name, std::size_t first_vertex) {
    constexpr std::size_t longest_name = 1000;
    if (!layout.parts.empty() && layout.parts.back().first_polygon == sizes.size()) {
        layout.parts.pop_back();
        part_nodes.pop_back();
    }
    layout.parts.push_back({std::string{object.substr(0, longest_name)}, std::move(name),
                            static_cast<std::uint32_t>(sizes.size()), static_cast<std::uint32_t>(first_vertex)});
    part_nodes.push_back(node);
}

std::function<std::string(std::size_t)> naming(std::vector<Stretch> stretches, std::string_view kind) {
    return [stretches = std::move(stretches), kind](std::size_t index) {
        const Stretch& found = *std::prev(std::ranges::upper_bound(stretches, index, {}, &Stretch::first));
        return fmt::format("{}, {} {}", found.name, kind, index - found.first + found.number);
    };
}

void require_few_placements(std::size_t count) {
    constexpr std::size_t most_placements = 2'000'000;
    if (count > most_placements) {
        refuse(FailureKind::limit, "the scene places more than the limit of {} meshes and primitives", most_placements);
    }
}

} // namespace navcheck
