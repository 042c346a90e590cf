#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace navcheck {

inline constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

constexpr bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
}

/// Removes one character from non-empty text. Where the bytes are not UTF-8, it removes one and returns nothing.
std::optional<char32_t> take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
bool is_utf8(std::string_view text);
/// The nearest index at or before `index` that does not split a character.
std::size_t character_start(std::string_view text, std::size_t index);

/// False for characters that move the cursor, start an escape sequence or reorder a line.
bool is_printable(char32_t character);
/// Text that stays text on a terminal: other characters, and bytes that are not UTF-8, are spelt out.
std::string printable(std::string_view text);
/// As a string of JSON that is also safe inside a page. Bytes that are not UTF-8 are replaced.
std::string json_quoted(std::string_view text);

} // namespace navcheck
