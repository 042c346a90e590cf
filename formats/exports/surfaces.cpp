#include "base/glob.hpp"
#include "base/numbers.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/exports/to_ground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace navcheck {
namespace {

struct UsedMaterial {
    std::string name;
    std::optional<std::int32_t> type;
    bool is_named = false;
    bool is_numbered_by_order = !type;
};

/// OBJ has no room for a blank in a name, so editors write an underscore.
bool is_spelt_alike(std::string_view a, std::string_view b) {
    const auto unblanked = [](char c) { return c == ' ' ? '_' : c; };
    return std::ranges::equal(a, b, {}, unblanked, unblanked);
}

bool fits_pattern(std::string pattern, std::string name) {
    std::ranges::replace(pattern, ' ', '_');
    std::ranges::replace(name, ' ', '_');
    return name_matches(pattern, name);
}

std::optional<std::int32_t> chosen_type(const std::string& name, const LevelExport& level,
                                        const ImportOptions& options) {
    if (const auto found = options.surfaces.find(name); found != options.surfaces.end()) {
        return found->second;
    }
    // Of several patterns, the one that spells out most counts.
    std::optional<std::pair<std::ptrdiff_t, std::int32_t>> closest;
    for (const auto& [wanted, type] : options.surfaces) {
        const bool is_alike = is_spelt_alike(wanted, name);
        if ((is_alike || fits_pattern(wanted, name)) &&
            std::ranges::find(level.material_names, wanted) == level.material_names.end()) {
            const std::ptrdiff_t letters =
                is_alike ? PTRDIFF_MAX : std::ssize(wanted) - std::ranges::count(wanted, '*');
            closest = closest && closest->first >= letters ? closest : std::pair{letters, type};
        }
    }
    if (closest) {
        return closest->second;
    }
    if (const auto found = level.stored_surfaces.find(name); found != level.stored_surfaces.end()) {
        return found->second;
    }
    const std::optional<ParsedInteger> number = name.starts_with(surface_material_prefix)
                                                    ? parse_integer(name.substr(surface_material_prefix.size()))
                                                    : std::nullopt;
    return number && !number->oversized ? std::optional{number->value} : std::nullopt;
}

void note_surfaces(std::span<const UsedMaterial> used, std::vector<Message>& notes) {
    constexpr std::size_t most_named = 20;
    std::string list;
    for (const UsedMaterial& material : used.first(std::min(used.size(), most_named))) {
        list +=
            fmt::format("{}{} is {}", list.empty() ? "" : ", ", in_quotes(material.name), material.type.value_or(0));
    }
    if (!used.empty()) {
        notes.push_back(say("surface types: {}{}", list,
                            used.size() > most_named ? fmt::format(", and {} more", used.size() - most_named) : ""));
    }
}

/// Each is a note too, since `info`, `route` and `diff` run no such rule.
std::vector<Finding> unmatched_surfaces(std::span<const UsedMaterial> used, const ImportOptions& options,
                                        std::vector<Message>& notes) {
    std::vector<Finding> findings;
    for (const auto& surface : options.surfaces) {
        if (std::ranges::none_of(used, [&](const UsedMaterial& material) {
                return (is_spelt_alike(material.name, surface.first) || fits_pattern(surface.first, material.name)) &&
                       material.type == surface.second;
            })) {
            notes.push_back(say("--surface {} matches no material that is used", in_quotes(surface.first)));
            findings.push_back({{.message = notes.back(), .key = surface.first}, "unmatched-surface"});
        }
    }
    return findings;
}

void record_materials(std::span<const UsedMaterial> used, const std::map<std::int32_t, std::size_t>& place_in_used,
                      LevelExport& level) {
    for (const UsedMaterial& material : used) {
        level.layout.materials.push_back(
            {material.is_named ? material.name : "", material.type.value_or(0), material.is_numbered_by_order});
    }
    for (std::size_t polygon = 0; polygon < level.materials.size(); ++polygon) {
        if (const std::int32_t material = level.materials[polygon];
            polygon == 0 || material != level.materials[polygon - 1]) {
            level.layout.material_changes.emplace_back(
                level.number_of(polygon),
                material < 0 ? no_material : static_cast<std::int32_t>(place_in_used.at(material)));
        }
    }
}

} // namespace

std::vector<Finding> assign_surfaces(LevelExport& level, const ImportOptions& options, Draft& draft,
                                     std::vector<Message>& notes) {
    std::vector<UsedMaterial> used;
    std::map<std::int32_t, std::size_t> place_in_used;
    std::set<std::int32_t> taken;
    for (const auto& surface : options.surfaces) {
        taken.insert(surface.second);
    }
    for (const std::int32_t material : level.materials) {
        if (material >= 0 && place_in_used.try_emplace(material, used.size()).second) {
            const auto index = static_cast<std::size_t>(material);
            const bool is_named = index < level.material_names.size() && !level.material_names[index].empty();
            const std::string name = is_named ? level.material_names[index] : std::to_string(material);
            if (const std::optional<std::int32_t> type =
                    used.emplace_back(UsedMaterial{name, chosen_type(name, level, options), is_named}).type) {
                taken.insert(*type);
            }
        }
    }
    // Numbers that were chosen are skipped, so that two materials never share a type by accident.
    std::int32_t next_type = 0;
    for (UsedMaterial& material : used) {
        for (; !material.type; ++next_type) {
            material.type = taken.contains(next_type) ? std::nullopt : std::optional{next_type};
        }
    }
    for (const FaceId face : draft.mesh.face_ids()) {
        if (const std::int32_t material = level.materials[draft.polygons[face.index()]]; material >= 0) {
            draft.mesh.set_attribute(face, FaceAttribute::surface_type, used[place_in_used[material]].type);
        }
    }
    record_materials(used, place_in_used, level);
    note_surfaces(used, notes);
    return unmatched_surfaces(used, options, notes);
}

} // namespace navcheck
