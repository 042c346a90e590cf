#pragma once

#include "base/bytes.hpp"
#include "xml/record.hpp"

// The engine's own spellings of numbers, read eight bytes at a time and without a branch for each digit.
namespace navcheck {

inline constexpr std::uint64_t each_byte = 0x0101010101010101;

/// Takes up to eight digits at once, without a branch for each. False when there is none.
inline bool take_short_number(const char*& at, std::int32_t& value) {
    const std::uint64_t digits = load_little_endian<std::uint64_t>(at) ^ (each_byte * '0');
    const std::uint64_t not_digit = ((digits + each_byte * 0x76) | digits) & (each_byte * 0x80);
    const int count = std::countr_zero(not_digit) / 8;
    if (count == 0) {
        return false;
    }
    // Neighbours are merged three times: digits into pairs, pairs into fours, and those into the number.
    std::uint64_t number = digits << (64 - 8 * count);
    number = (number * 10 + (number >> 8U)) & 0x00ff00ff00ff00ff;
    number = (number * 100 + (number >> 16U)) & 0x0000ffff0000ffff;
    value = static_cast<std::int32_t>((number * 10000 + (number >> 32U)) & 0xffffffff);
    at += count;
    return true;
}

/// False unless the eight bytes are all lower-case hex digits.
inline bool read_eight_hex_digits(const char* at, std::uint32_t& value) {
    const auto text = load_little_endian<std::uint64_t>(at);
    const std::uint64_t nibbles = ((text & (each_byte * 0x0f)) + 9 * ((text >> 6U) & each_byte)) & (each_byte * 0x0f);
    std::uint64_t number = (nibbles << 4U | nibbles >> 8U) & 0x00ff00ff00ff00ff;
    number = (number << 8U | number >> 16U) & 0x0000ffff0000ffff;
    value = static_cast<std::uint32_t>(number << 16U | number >> 32U);
    // They were digits if spelling them again gives the same text.
    const std::uint64_t letters = ((nibbles + each_byte * 6) >> 4U) & each_byte;
    return nibbles + each_byte * '0' + letters * ('a' - '0' - 10) == text;
}

/// Stores the short integer or hex height that the text starts with, and returns its end, or null.
/// Ten bytes must be readable.
[[gnu::always_inline]] inline const char* take_short_value(const char* at, Field field, Record& record) {
    const bool is_height = contains(height_fields, field);
    if (std::uint32_t bits = 0; is_height && *at == 'x') {
        const bool is_hex = read_eight_hex_digits(at + 1, bits);
        record.set(field, static_cast<std::int32_t>(bits));
        return is_hex ? at + 9 : nullptr;
    }
    const bool negative = *at == '-';
    at += negative ? 1 : 0;
    std::int32_t value = 0;
    if (!take_short_number(at, value)) {
        return nullptr;
    }
    if (is_height) {
        record.set_height(field, negative ? -static_cast<float>(value) : static_cast<float>(value));
    } else {
        record.set(field, negative ? -value : value);
    }
    return at;
}

} // namespace navcheck
