#include "api/option_values.hpp"
#include "base/numbers.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#include <fmt/ranges.h>

#include <charconv>

namespace navcheck {

std::vector<std::string> split_list(std::string_view text) {
    std::vector<std::string> items;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        items.emplace_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return items;
}

std::uint64_t whole_value(std::string_view text, std::uint64_t least, std::uint64_t most) {
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size() || value < least || value > most) {
        refuse(FailureKind::bad_value, "{} is not a whole number from {} to {}", in_quotes(text), least, most);
    }
    return value;
}

double real_value(std::string_view text, double least, double most) {
    const std::optional<double> value = parse_real(text);
    if (!value || !(*value >= least && *value <= most)) {
        refuse(FailureKind::bad_value, "{} is not a number from {} to {}", in_quotes(text), least, most);
    }
    return *value;
}

std::filesystem::path path_value(std::string_view text) {
    if (text.empty()) {
        refuse(FailureKind::bad_value, "the path is empty");
    }
    return path_from_text(text);
}

Point point_value(std::string_view text, std::optional<double> default_z) {
    const std::vector<std::string> parts = split_list(text);
    if (parts.size() != 3 && !(parts.size() == 2 && default_z)) {
        refuse(FailureKind::bad_value, "{} is not of the form X,Y{}", in_quotes(text), default_z ? " or X,Y,Z" : ",Z");
    }
    const auto part = [&](std::size_t index) { return real_value(parts[index], -1e12, 1e12); };
    return {part(0), part(1), parts.size() == 3 ? part(2) : default_z.value_or(0)};
}

RoutePlace place_value(std::string_view text) {
    const std::vector<std::string> parts = split_list(text);
    if (text.empty()) {
        refuse(FailureKind::bad_value, "a place is X,Y or X,Y,Z or a name, and this one is empty");
    }
    if (parts.size() == 1 || !parse_real(parts.front())) {
        return {std::string{text}};
    }
    const Point at = point_value(text, 0);
    return {{}, at.x, at.y, parts.size() == 3 ? std::optional{at.z} : std::nullopt};
}

LayerChoice layers_value(std::string_view text) {
    LayerChoice choice;
    for (const std::string& item : text.empty() ? std::vector<std::string>{} : split_list(text)) {
        if (item == "all") {
            choice.mask = UINT32_MAX;
        } else if (to_lower(item).starts_with("0x")) {
            std::uint32_t mask = 0;
            const char* const end = item.data() + item.size();
            if (const auto [stop, error] = std::from_chars(item.data() + 2, end, mask, 16);
                error != std::errc{} || stop != end) {
                refuse(FailureKind::bad_value, "{} is not a mask of 32 bits", in_quotes(item));
            }
            choice.mask |= mask;
        } else if (item.empty() || parse_integer(item)) {
            choice.mask |= 1U << (whole_value(item, 1, 32) - 1);
        } else {
            choice.names.push_back(item);
        }
    }
    return choice;
}

std::vector<std::int32_t> surfaces_value(std::string_view text, std::vector<std::string>& names) {
    std::vector<std::int32_t> types;
    names.clear();
    for (const std::string& item : text.empty() ? std::vector<std::string>{} : split_list(text)) {
        if (const std::optional<ParsedInteger> type = parse_integer(item); type && !type->oversized) {
            types.push_back(type->value);
        } else if (item.empty() || parse_real(item)) {
            refuse(FailureKind::bad_value, "{} is not the number of a surface type", in_quotes(item));
        } else {
            names.push_back(item);
        }
    }
    return types;
}

std::size_t choice_index(std::string_view text, std::span<const std::string_view> choices) {
    std::string listed;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (choices[index] == text) {
            return index;
        }
        listed += fmt::format("{}{}", index == 0 ? "" : ", ", choices[index]);
    }
    refuse(FailureKind::bad_value, "{} is not one of {}", in_quotes(text), listed);
}

std::string choice_list(std::span<const std::string_view> choices) {
    return fmt::format("{} or {}", fmt::join(choices.first(choices.size() - 1), ", "), choices.back());
}

bool flag_value(std::string_view text) {
    return choice_value<bool>(text, {"false", "true"});
}

void unknown_rule(std::string_view name) {
    std::vector<std::string_view> names;
    std::ranges::transform(built_in_rules(), std::back_inserter(names),
                           [](const Rule& rule) -> std::string_view { return rule.name; });
    const std::string_view nearest = nearest_name(name, names);
    refuse(FailureKind::bad_value, "there is no rule {}; {}", in_quotes(name),
           nearest.empty() ? "`navcheck explain` lists them" : fmt::format("did you mean {}?", nearest));
}

} // namespace navcheck
