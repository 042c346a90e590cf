#pragma once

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

/// The same for one that the text only starts with. Returns its end, or null.
const char* take_plain_real(std::string_view text, double& value);

/// Why one of the above returned nothing, as the end of a sentence about the value.
std::string_view why_not_a_number(std::string_view text);

/// The integer that is exactly this height, if there is one. Minus zero has none.
std::optional<std::int32_t> whole_height(float height);
/// A height as the engine spells it.
std::string height_text(float height);

} // namespace navcheck
