#include "formats/godot/regions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace navcheck::godot {
namespace {

/// Empty for a value of a kind that no bake setting has.
std::string plain_value_text(const File& file, ValueId id) {
    const Value& value = file[id];
    std::vector<std::string> numbers;
    for (const double number : file.numbers(id)) {
        // A mask of layers has more digits than a float.
        numbers.push_back(number == std::floor(number) && std::abs(number) < 1e15 ? fmt::format("{:.0f}", number)
                                                                                  : float_text(number));
    }
    switch (value.kind) {
    case Value::Kind::boolean:
        return numbers[0] == "0" ? "false" : "true";
    case Value::Kind::number:
        return numbers[0];
    case Value::Kind::text: {
        std::string text = "\"";
        for (const char c : value.text) {
            text.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
        }
        return text + '"';
    }
    case Value::Kind::numbers:
        return value.text.empty() ? ""
                                  : fmt::format("{}{}({})",
                                                !value.text.ends_with("Array") ? ""
                                                : file.is_godot_3              ? "Pool"
                                                                               : "Packed",
                                                value.text, fmt::join(numbers, ", "));
    default:
        return {};
    }
}

std::string setting_text(const File& file, const Property& property) {
    const Value& value = file[property.value];
    const auto parts = std::span{file.values}.first(value.end).subspan(property.value.index());
    if (std::ranges::any_of(parts, [](const Value& part) {
            return part.kind == Value::Kind::internal || part.kind == Value::Kind::external;
        })) {
        return {};
    }
    if (!property.spelling.empty() || value.kind != Value::Kind::list) {
        return property.spelling.empty() ? plain_value_text(file, property.value) : std::string{property.spelling};
    }
    std::vector<std::string> items;
    for (const ValueId item : file.items(property.value)) {
        if (items.emplace_back(plain_value_text(file, item)).empty()) {
            return {};
        }
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

} // namespace

Bake bake_settings_of(const Region& region, double scale) {

    // A file leaves out what has its default, and before Godot 3.5 the names had a slash.
    const auto setting = [&](std::string name, double usual) {
        for (const char separator : {'_', '/'}) {
            name[name.find_first_of("_/")] = separator;
            const auto numbers = region.holder->file->numbers(find_property(region.resource->properties, name));
            if (!numbers.empty() && std::isfinite(numbers[0])) {
                return numbers[0];
            }
        }
        return usual;
    };
    if (region.is_2d()) {
        return Bake{.agent = {.radius = setting("agent_radius", 10) * scale},
                    .cell_size = setting("cell_size", 1) * scale};
    }
    constexpr double usual_climb = 0.25;
    const double climb = setting("agent_max_climb", usual_climb);
    return Bake{.agent = {.radius = setting("agent_radius", 0.5) * scale,
                          .height = setting("agent_height", 1.5) * scale,
                          .max_step = climb * scale,
                          .max_slope = setting("agent_max_slope", 45)},
                .cell_size = setting("cell_size", 0.25) * scale,
                .step_is_assumed = climb == usual_climb};
}

void keep_bake_settings(const Region& region, Origin& origin) {
    const File& file = *region.holder->file;
    origin.is_godot_3 = file.is_godot_3;
    std::set<std::string_view> seen{"vertices", "polygons"};
    for (const Property& property : region.resource->properties) {
        const bool is_null = file[property.value].kind == Value::Kind::other;
        if (is_null || !seen.insert(property.name).second) {
            continue;
        }
        const std::string text = setting_text(file, property);
        const bool has_plain_name = !property.name.empty() && std::ranges::all_of(property.name, [](char c) {
            return c > ' ' && std::string_view{"=[;\""}.find(c) == std::string_view::npos;
        });
        if (text.empty() || !has_plain_name) {
            origin.unwritable_settings.emplace_back(property.name);
        } else {
            origin.bake_settings += fmt::format("{} = {}\n", property.name, text);
        }
    }
}

} // namespace navcheck::godot
