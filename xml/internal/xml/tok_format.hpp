#pragma once

#include <cstddef>
#include <cstdint>

namespace navcheck {

enum class TokType : std::uint8_t { text = 1, int32, int16, int8, uint32, uint16, uint8 };

inline constexpr std::uint8_t raw_block_token = 255;
inline constexpr std::size_t max_tok_element_names = 254;
inline constexpr std::size_t max_tok_attribute_names = 255;
/// Every use of a name costs one byte in the file and the whole name in memory, so its length needs a limit.
inline constexpr std::size_t max_tok_name_length = 255;

constexpr bool is_tok_type(std::uint8_t code) {
    return code >= static_cast<std::uint8_t>(TokType::text) && code <= static_cast<std::uint8_t>(TokType::uint8);
}

constexpr bool is_signed(TokType type) {
    return type <= TokType::int8;
}

/// For the integer types.
constexpr std::size_t size_of(TokType type) {
    return std::size_t{4} >> ((static_cast<unsigned>(type) - 2) % 3);
}

constexpr bool fits(TokType type, std::int64_t value) {
    const std::int64_t range = std::int64_t{1} << (8 * size_of(type));
    return is_signed(type) ? value >= -range / 2 && value < range / 2 : value >= 0 && value < range;
}

} // namespace navcheck
