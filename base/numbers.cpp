#include "base/numbers.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#if defined(NAVCHECK_WITH_FAST_FLOAT)
#include <fast_float/fast_float.h>
#endif

namespace navcheck {
namespace {

#if defined(NAVCHECK_WITH_FAST_FLOAT)
using fast_float::from_chars;
#else
using std::from_chars;
#endif

struct Decimal {
    bool negative = false;
    std::string_view unsigned_text;
    std::string_view whole;
    std::string_view fraction;
    std::int64_t exponent = 0;
    /// What follows the number.
    std::string_view rest;
};

bool take_minus(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    return negative;
}

std::string_view take_digits(std::string_view& text) {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

std::optional<Decimal> scan_decimal(std::string_view text) {
    Decimal number;
    number.negative = take_minus(text);
    number.unsigned_text = text;
    number.whole = take_digits(text);
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        number.fraction = take_digits(text);
    }
    if (number.whole.empty() && number.fraction.empty()) {
        return std::nullopt;
    }
    number.rest = text;
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        const bool negative = take_minus(text);
        if (const std::string_view digits = take_digits(text); !digits.empty()) {
            constexpr std::int64_t beyond_any_file = std::int64_t{1} << 50;
            for (const char digit : digits) {
                number.exponent = std::min(number.exponent * 10 + (digit - '0'), beyond_any_file);
            }
            number.exponent *= negative ? -1 : 1;
            number.rest = text;
        }
    }
    return number;
}

bool is_below_one(const Decimal& number) {
    if (const std::size_t first = number.whole.find_first_not_of('0'); first != std::string_view::npos) {
        return static_cast<std::int64_t>(number.whole.size() - first) + number.exponent <= 0;
    }
    const std::size_t first = number.fraction.find_first_not_of('0');
    return first == std::string_view::npos || number.exponent <= static_cast<std::int64_t>(first);
}

template <class Real>
Real to_real(const Decimal& number) {
    Real value = 0;
    const std::string_view text = number.unsigned_text;
    if (from_chars(text.data(), text.data() + text.size(), value).ec == std::errc::result_out_of_range) {
        value = is_below_one(number) ? 0 : std::numeric_limits<Real>::infinity();
    }
    return number.negative ? -value : value;
}

/// The spellings of C, C++, .NET, Java and older Microsoft runtimes.
template <class Real>
std::optional<Real> parse_not_finite(std::string_view text) {
    const bool negative = take_minus(text);
    std::string word = to_lower(text.substr(0, 32));
    if (word.starts_with("1.#")) {
        word.erase(word.find_last_not_of('0') + 1);
    }
    if (word == "inf" || word == "infinity" || word == "1.#inf" || word == "\xe2\x88\x9e") {
        return negative ? -std::numeric_limits<Real>::infinity() : std::numeric_limits<Real>::infinity();
    }
    if (word == "nan" || word == "qnan" || word == "snan" || word == "1.#ind" || word == "1.#qnan" ||
        word == "1.#snan" || word == "1.#qnan0" || (word.starts_with("nan(") && text.ends_with(')'))) {
        return std::numeric_limits<Real>::quiet_NaN();
    }
    return std::nullopt;
}

} // namespace

std::optional<ParsedInteger> parse_integer(std::string_view text) {
    // Nearly every number is plain.
    std::int32_t plain = 0;
    const char* const end = text.data() + text.size();
    if (const auto [stop, error] = std::from_chars(text.data(), end, plain); error == std::errc{} && stop == end) {
        return ParsedInteger{plain};
    }
    const std::optional<Decimal> number = scan_decimal(trim(text));
    if (!number || !number->rest.empty()) {
        return std::nullopt;
    }
    constexpr std::int64_t ceiling = std::int64_t{1} << 40;
    std::int64_t before_point = static_cast<std::int64_t>(number->whole.size()) + number->exponent;
    std::int64_t magnitude = 0;
    for (const std::string_view digits : {number->whole, number->fraction}) {
        for (const char digit : digits) {
            if (before_point-- > 0) {
                magnitude = std::min(magnitude * 10 + (digit - '0'), ceiling);
            } else if (digit != '0') {
                return std::nullopt;
            }
        }
    }
    for (; before_point > 0 && magnitude != 0 && magnitude < ceiling; --before_point) {
        magnitude *= 10;
    }
    const std::int64_t value = number->negative ? -magnitude : magnitude;
    const std::int64_t held = std::clamp<std::int64_t>(value, std::numeric_limits<std::int32_t>::min(),
                                                       std::numeric_limits<std::int32_t>::max());
    return ParsedInteger{static_cast<std::int32_t>(held), held != value,
                         number->whole.size() != number->unsigned_text.size()};
}

std::optional<ParsedHeight> parse_height(std::string_view text) {
    text = trim(text);
    if (text.starts_with('x') || text.starts_with('X')) {
        std::uint32_t bits = 0;
        const char* const end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data() + 1, end, bits, 16);
        if (error != std::errc{} || stop != end || text.size() > 9) {
            return std::nullopt;
        }
        return ParsedHeight{std::bit_cast<float>(bits)};
    }
    if (const std::optional<Decimal> number = scan_decimal(text); number && number->rest.empty()) {
        const auto value = to_real<float>(*number);
        return ParsedHeight{value, std::isinf(value)};
    }
    const std::optional<float> special = parse_not_finite<float>(text);
    return special ? std::optional{ParsedHeight{*special}} : std::nullopt;
}

std::optional<double> parse_real(std::string_view text) {
    if (const std::optional<double> plain = parse_plain_real(text); plain && std::isfinite(*plain)) {
        return plain;
    }
    text = trim(text);
    if (const std::optional<Decimal> number = scan_decimal(text); number && number->rest.empty()) {
        return to_real<double>(*number);
    }
    return parse_not_finite<double>(text);
}

const char* take_long_real(std::string_view text, double& value) {
    const auto [stop, error] = from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} ? stop : nullptr;
}

std::optional<double> parse_plain_real(std::string_view text) {
    double value = 0;
    const char* const stop = take_plain_real(text, value);
    return stop != nullptr && stop == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

std::string_view why_not_a_number(std::string_view text) {
    text = trim(text);
    if (text.empty()) {
        return "is empty; it needs a number";
    }
    const std::optional<Decimal> number = scan_decimal(text);
    if (!number || number->rest.starts_with('#')) {
        return "is not a number";
    }
    if (number->rest.empty()) {
        return "has a fraction, but must be a whole number; scale the mesh up and round it when exporting";
    }
    if (number->rest.size() > 1 && number->rest[0] == ',' && is_digit(number->rest[1])) {
        return "has a comma in it; export with a decimal point and no thousands separator (an invariant locale)";
    }
    return "has other characters after the number";
}

std::optional<std::int32_t> whole_height(float height) {
    if (!(std::abs(height) < 2147483648.0F)) {
        return std::nullopt;
    }
    const auto whole = static_cast<std::int32_t>(height);
    const bool exact = std::bit_cast<std::uint32_t>(static_cast<float>(whole)) == std::bit_cast<std::uint32_t>(height);
    return exact ? std::optional{whole} : std::nullopt;
}

std::string height_text(float height) {
    const std::optional<std::int32_t> whole = whole_height(height);
    return whole ? fmt::format("{}", *whole) : fmt::format("x{:08x}", std::bit_cast<std::uint32_t>(height));
}

} // namespace navcheck
