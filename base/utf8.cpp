#include "base/utf8.hpp"
#include "base/bytes.hpp"

#include <boost/nowide/utf/utf.hpp>
#include <fmt/format.h>

#include <cstdint>
#include <iterator>

namespace navcheck {

using Utf8 = boost::nowide::utf::utf_traits<char>;

std::optional<char32_t> take_character(std::string_view& text) {
    const char* end = text.data();
    const std::uint32_t character = Utf8::decode(end, text.data() + text.size());
    const bool is_valid = boost::nowide::utf::is_valid_codepoint(character);
    text.remove_prefix(is_valid ? static_cast<std::size_t>(end - text.data()) : 1);
    return is_valid ? std::optional<char32_t>{character} : std::nullopt;
}

void append_character(std::string& text, char32_t character) {
    Utf8::encode(character, std::back_inserter(text));
}

bool is_utf8(std::string_view text) {
    constexpr std::size_t block = 4 * sizeof(std::uint64_t);
    const auto word = [&](std::size_t index) { return load_little_endian<std::uint64_t>(text.data() + 8 * index); };
    while (!text.empty()) {
        if (text.size() >= block && ((word(0) | word(1) | word(2) | word(3)) & 0x8080808080808080) == 0) {
            text.remove_prefix(block);
        } else if (!take_character(text)) {
            return false;
        }
    }
    return true;
}

std::size_t character_start(std::string_view text, std::size_t index) {
    for (int steps = 0; steps < 3 && index > 0 && index < text.size() && is_continuation(text[index]); ++steps) {
        --index;
    }
    return index;
}

bool is_printable(char32_t c) {
    const bool control = c < 0x20 || (c >= 0x7f && c <= 0x9f);
    const bool reorders = c == 0x200e || c == 0x200f || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return !control && !reorders && c != 0xfeff && c != 0xfffe && c != 0xffff;
}

std::string printable(std::string_view text) {
    std::string shown;
    shown.reserve(text.size());
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text.front());
        const std::optional<char32_t> character = take_character(text);
        if (character && is_printable(*character)) {
            append_character(shown, *character);
        } else if (character && *character >= 0x80) {
            shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*character));
        } else {
            shown += fmt::format("\\x{:02x}", lead);
        }
    }
    return shown;
}

std::string json_quoted(std::string_view text) {
    std::string escaped = "\"";
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(U'\ufffd');
        if (character == '"' || character == '\\') {
            escaped += {'\\', static_cast<char>(character)};
        } else if (!is_printable(character) || character == '<') {
            escaped += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
        } else {
            append_character(escaped, character);
        }
    }
    return escaped += '"';
}

} // namespace navcheck
