#pragma once

#include "base/text.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace navcheck {

struct ParsedInteger {
    /// The nearest 32-bit value when `oversized`.
    std::int32_t value = 0;
    bool oversized = false;
    /// Written with a point or an exponent.
    bool decimal = false;
};

struct ParsedHeight {
    /// Infinite when `oversized`.
    float value = 0;
    bool oversized = false;
};

/// A whole number of any size, in any decimal spelling, with blanks around it. Nothing is rounded.
std::optional<ParsedInteger> parse_integer(std::string_view text);
/// A decimal, `x` and a bit pattern, or any common spelling of NaN and infinity.
std::optional<ParsedHeight> parse_height(std::string_view text);
/// A decimal, or any common spelling of NaN and infinity. One too big for a double is infinite.
std::optional<double> parse_real(std::string_view text);

/// Only a plain decimal that is all of the text, which is the common case and faster.
std::optional<double> parse_plain_real(std::string_view text);

/// Appends them to a number, and returns how many there were.
inline std::size_t take_digits_into(std::uint64_t& number, const char*& at, const char* end) {
    const char* const first = at;
    for (; at != end && is_digit(*at); ++at) {
        number = 10 * number + static_cast<std::uint64_t>(*at - '0');
    }
    return static_cast<std::size_t>(at - first);
}

const char* take_long_real(std::string_view text, double& value);

/// A plain decimal that the text only starts with. Returns its end, or null. With at most 15 digits and no exponent,
/// both sides of the division are exact, and so it rounds as a full parser would (Clinger, "How to read floating point
/// numbers accurately", 1990).
inline const char* take_plain_real(std::string_view text, double& value) {
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char* const end = text.data() + text.size();
    const bool is_negative = !text.empty() && text.front() == '-';
    const char* at = text.data() + (is_negative ? 1 : 0);
    std::uint64_t digits = 0;
    const std::size_t whole = take_digits_into(digits, at, end);
    const std::size_t fraction = at != end && *at == '.' ? take_digits_into(digits, ++at, end) : 0;
    if (whole == 0 || whole + fraction >= powers.size() || (at != end && to_lower(*at) == 'e')) {
        return take_long_real(text, value);
    }
    value =
        static_cast<double>(static_cast<std::int64_t>(digits)) / (is_negative ? -powers[fraction] : powers[fraction]);
    return at;
}

/// Why one of the above returned nothing, as the end of a sentence about the value.
std::string_view why_not_a_number(std::string_view text);

/// The integer that is exactly this height, if there is one. Minus zero has none.
std::optional<std::int32_t> whole_height(float height);
/// A height as the engine spells it.
std::string height_text(float height);

} // namespace navcheck
