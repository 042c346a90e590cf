#pragma once

#include "base/refusal.hpp"

#include <navcheck/settings.hpp>
#include <navcheck/validate.hpp>

#include <algorithm>
#include <filesystem>
#include <span>

// Each of these refuses when the text is not what the option takes.
namespace navcheck {

std::vector<std::string> split_list(std::string_view text);
/// "true" or "false".
bool flag_value(std::string_view text);
std::uint64_t whole_value(std::string_view text, std::uint64_t least, std::uint64_t most);
double real_value(std::string_view text, double least, double most);
std::filesystem::path path_value(std::string_view text);
/// X,Y,Z. If `default_z` is given, Z may be left out.
Point point_value(std::string_view text, std::optional<double> default_z);
/// X,Y or X,Y,Z if it starts with a number and a comma, or else a name.
RoutePlace place_value(std::string_view text);
/// Numbers from 1, masks such as 0x10, `all` and names, with commas between them. It may be empty.
LayerChoice layers_value(std::string_view text);
std::vector<std::int32_t> surfaces_value(std::string_view text, std::vector<std::string>& names);
std::size_t choice_index(std::string_view text, std::span<const std::string_view> choices);
/// "a, b or c".
std::string choice_list(std::span<const std::string_view> choices);
[[noreturn]] void unknown_rule(std::string_view name);

/// Puts the option's name in front of what `apply` refuses with.
template <class Apply>
void naming_option(std::string_view name, Apply apply) {
    try {
        apply();
    } catch (const Refusal& refusal) {
        refuse(FailureKind::bad_value, "--{}: {}", name, refusal.failure.message);
    }
}

/// `choices` are in the order of the enum.
template <class Enum>
Enum choice_value(std::string_view text, std::initializer_list<std::string_view> choices) {
    return static_cast<Enum>(choice_index(text, {choices.begin(), choices.size()}));
}

} // namespace navcheck
