#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

constexpr bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The candidate that `name` is most likely a misspelling of, or empty when none is close.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates);
/// The `most` candidates that are least unlike it, however unlike that is.
std::vector<std::string_view> nearest_names(std::string_view name, std::span<const std::string_view> candidates,
                                            std::size_t most);

/// A user's text cut to a length that suits a message, with control characters spelt out.
std::string shorten(std::string_view text);
/// The same in double quotes.
std::string in_quotes(std::string_view text);

/// A measured value with at most two decimals.
std::string number_text(double value);
/// "1 face", "2 faces". The plural is `many`, or else `one` with an s.
std::string count_text(std::size_t count, std::string_view one, std::string_view many = {});

} // namespace navcheck
