#include "base/utf8.hpp"
#include "base/bytes.hpp"

#include <boost/nowide/utf/utf.hpp>
#include <fmt/format.h>

#include <algorithm>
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

namespace {

/// Whether the text is what follows the first # of a command to a CI runner. GitHub, Azure and TeamCity take
/// `##[`, `##vso[` and `##teamcity[` anywhere in a line of a log.
bool continues_a_command(std::string_view before, std::string_view text) {
    if (!before.ends_with('#') || !text.starts_with('#')) {
        return false;
    }
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto* const after = std::find_if_not(text.data() + 1, text.data() + text.size(), is_letter);
    return after != text.data() + text.size() && *after == '[';
}

} // namespace

std::string printable(std::string_view text) {
    std::string shown;
    shown.reserve(text.size());
    // GitHub also takes `::` at the start of a line, where a report has a path.
    const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
    const char* const opening = text.substr(first).starts_with("::") ? text.data() + first : nullptr;
    while (!text.empty()) {
        const bool is_command = text.data() == opening || continues_a_command(shown, text);
        const auto lead = static_cast<unsigned char>(text.front());
        const std::optional<char32_t> character = take_character(text);
        if (character && is_printable(*character) && !is_command) {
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
        const bool is_command = continues_a_command(escaped, text);
        const char32_t character = take_character(text).value_or(U'\ufffd');
        if (character == '"' || character == '\\') {
            escaped += {'\\', static_cast<char>(character)};
        } else if (!is_printable(character) || character == '<' || is_command) {
            escaped += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
        } else {
            append_character(escaped, character);
        }
    }
    return escaped += '"';
}

} // namespace navcheck
