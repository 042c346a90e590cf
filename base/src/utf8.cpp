#include "base/utf8.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstdint>

namespace navcheck {

std::optional<char32_t> take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::string_view whole = text;
    text.remove_prefix(1);
    if (lead < 0x80) {
        return lead;
    }
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size < 2 || size > 4 || size > whole.size()) {
        return std::nullopt;
    }
    char32_t character = lead & (0x7fU >> size);
    for (const char byte : whole.substr(1, size - 1)) {
        if (!is_continuation(byte)) {
            return std::nullopt;
        }
        character = character << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    if (character < smallest[size] || character > 0x10ffff || (character >= 0xd800 && character <= 0xdfff)) {
        return std::nullopt;
    }
    text.remove_prefix(size - 1);
    return character;
}

void append_character(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    unsigned following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xff80U >> following) | (character >> (6 * following)));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | ((character >> (6 * following)) & 0x3fU));
    }
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (static_cast<unsigned char>(text.front()) < 0x80) {
            text.remove_prefix(1);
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

} // namespace navcheck
