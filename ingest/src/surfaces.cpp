#include "surfaces.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace navcheck {
namespace {

struct UsedMaterial {
    std::string name;
    std::optional<std::int32_t> type;
};

std::optional<std::int32_t> chosen_type(const std::string& name, const ImportOptions& options) {
    if (const auto found = options.surfaces.find(name); found != options.surfaces.end()) {
        return found->second;
    }
    const std::optional<ParsedInteger> number = name.starts_with(surface_material_prefix)
                                                    ? parse_integer(name.substr(surface_material_prefix.size()))
                                                    : std::nullopt;
    return number && !number->oversized ? std::optional{number->value} : std::nullopt;
}

void note_surfaces(std::span<const UsedMaterial> used, const ImportOptions& options, std::vector<std::string>& notes) {
    constexpr std::size_t most_named = 20;
    std::string list;
    for (const UsedMaterial& material : used.first(std::min(used.size(), most_named))) {
        list +=
            fmt::format("{}{} is {}", list.empty() ? "" : ", ", in_quotes(material.name), material.type.value_or(0));
    }
    if (!used.empty()) {
        notes.push_back(
            fmt::format("surface types: {}{}", list,
                        used.size() > most_named ? fmt::format(", and {} more", used.size() - most_named) : ""));
    }
    for (const auto& surface : options.surfaces) {
        if (std::ranges::find(used, surface.first, &UsedMaterial::name) == used.end()) {
            notes.push_back(fmt::format("--surface {} matches no material that is used", in_quotes(surface.first)));
        }
    }
}

} // namespace

void assign_surfaces(const Polygons& polygons, const ImportOptions& options, Draft& draft,
                     std::vector<std::string>& notes) {
    std::vector<UsedMaterial> used;
    std::map<std::int32_t, std::size_t> place_in_used;
    std::set<std::int32_t> taken;
    for (const auto& surface : options.surfaces) {
        taken.insert(surface.second);
    }
    for (const std::int32_t material : polygons.materials) {
        if (material >= 0 && place_in_used.try_emplace(material, used.size()).second) {
            const auto index = static_cast<std::size_t>(material);
            const bool is_named = index < polygons.material_names.size() && !polygons.material_names[index].empty();
            const std::string name = is_named ? polygons.material_names[index] : std::to_string(material);
            if (const std::optional<std::int32_t> type =
                    used.emplace_back(UsedMaterial{name, chosen_type(name, options)}).type) {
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
        if (const std::int32_t material = polygons.materials[draft.polygons[face.index()]]; material >= 0) {
            draft.mesh.set_attribute(face, FaceAttribute::surface_type, used[place_in_used[material]].type);
        }
    }
    note_surfaces(used, options, notes);
}

} // namespace navcheck
