#include "comparing/surface_names.hpp"

#include <navcheck/source_layout.hpp>

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace navcheck {
namespace {

std::span<const SourceMaterial> materials_of(const Document& document) {
    return document.import_record && document.import_record->layout ? document.import_record->layout->materials
                                                                    : std::span<const SourceMaterial>{};
}

} // namespace

std::map<std::int32_t, std::int64_t> renumbered_surfaces(const Document& older, const Document& newer) {
    std::map<std::string_view, std::int32_t> new_types;
    for (const SourceMaterial& material : materials_of(newer)) {
        if (material.is_numbered_by_order && !material.name.empty()) {
            new_types.emplace(material.name, material.surface_type);
        }
    }
    std::map<std::int32_t, std::int64_t> renumbered;
    std::set<std::int32_t> claimed;
    for (const SourceMaterial& material : materials_of(older)) {
        if (const auto same = new_types.find(material.name); material.is_numbered_by_order && same != new_types.end()) {
            renumbered.emplace(material.surface_type, same->second);
            claimed.insert(same->second);
        }
    }
    // A material that is gone must not pass for the one that has inherited its number.
    for (const SourceMaterial& material : materials_of(older)) {
        if (claimed.contains(material.surface_type)) {
            renumbered.emplace(material.surface_type, INT64_MAX);
        }
    }
    std::erase_if(renumbered, [](const auto& entry) { return entry.first == entry.second; });
    return renumbered;
}

std::string surface_text(const Document& document, FaceId face) {
    const std::optional<std::int32_t> type = document.mesh.attribute(face, FaceAttribute::surface_type);
    const std::span<const SourceMaterial> materials = materials_of(document);
    const auto has_type = [&](const SourceMaterial& material) {
        return material.surface_type == type && !material.name.empty();
    };
    if (std::ranges::count_if(materials, has_type) != 1) {
        return std::to_string(type.value_or(0));
    }
    return fmt::format("{} ({})", type.value_or(0), in_quotes(std::ranges::find_if(materials, has_type)->name));
}

} // namespace navcheck
