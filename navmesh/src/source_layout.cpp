#include "navmesh/origins.hpp"

#include <navcheck/source_layout.hpp>

#include <algorithm>
#include <numeric>

namespace navcheck {

std::size_t SourceLayout::index_of(std::uint32_t polygon) const {
    return polygon_numbers.empty()
               ? polygon
               : static_cast<std::size_t>(std::ranges::lower_bound(polygon_numbers, polygon) - polygon_numbers.begin());
}

const SourcePart* SourceLayout::part_of(std::uint32_t polygon) const {
    const auto after = std::ranges::upper_bound(parts, polygon, {}, &SourcePart::first_polygon);
    return after == parts.begin() || polygon == SourceNumbers::none ? nullptr : &*std::prev(after);
}

const SourceMaterial* SourceLayout::material_of(std::uint32_t polygon) const {
    const auto after =
        std::ranges::upper_bound(material_changes, polygon, {}, [](const auto& change) { return change.first; });
    if (after == material_changes.begin() || polygon == SourceNumbers::none || std::prev(after)->second < 0) {
        return nullptr;
    }
    return &materials[static_cast<std::size_t>(std::prev(after)->second)];
}

SourceNumbers source_numbers(const Document& document) {
    std::optional<SourceNumbers> numbers = document.origins ? document.origins->numbers : std::nullopt;
    if (!numbers) {
        numbers = {std::vector<std::uint32_t>(document.mesh.face_count()),
                   std::vector<std::uint32_t>(document.mesh.vertex_count())};
        std::iota(numbers->polygons.begin(), numbers->polygons.end(), 0U);
        std::iota(numbers->vertices.begin(), numbers->vertices.end(), 0U);
    }
    numbers->polygons.resize(document.mesh.face_count(), SourceNumbers::none);
    numbers->vertices.resize(document.mesh.vertex_count(), SourceNumbers::none);
    if (document.import_record && document.import_record->layout) {
        const std::vector<std::uint32_t>& in_file = document.import_record->layout->polygon_numbers;
        for (std::uint32_t& polygon : numbers->polygons) {
            polygon = polygon < in_file.size() ? in_file[polygon] : polygon;
        }
    }
    return std::move(*numbers);
}

} // namespace navcheck
