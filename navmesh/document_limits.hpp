#pragma once

#include <cstddef>
#include <cstdint>

// What every reader of a Document keeps to, so that every writer can rely on it.
namespace navcheck {

/// How deeply elements may be nested.
inline constexpr std::size_t max_depth = 64;

enum class TokType : std::uint8_t { text = 1, int32, int16, int8, uint32, uint16, uint8 };

inline constexpr std::uint8_t raw_block_token = 255;
inline constexpr std::size_t max_tok_element_names = 254;
inline constexpr std::size_t max_tok_attribute_names = 255;
/// Every use of a name costs one byte in the file and the whole name in memory, so its length needs a limit.
inline constexpr std::size_t max_tok_name_length = 255;

constexpr bool is_tok_type(std::uint8_t code) {
    return code >= static_cast<std::uint8_t>(TokType::text) && code <= static_cast<std::uint8_t>(TokType::uint8);
}

} // namespace navcheck
