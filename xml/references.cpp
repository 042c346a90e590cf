#include "xml/references.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <array>
#include <charconv>

namespace navcheck {
namespace {

char32_t referenced_character(std::string_view name, std::uint64_t offset) {
    constexpr std::array<std::pair<std::string_view, char32_t>, 5> entities{
        {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}}};
    for (const auto& [entity, character] : entities) {
        if (name == entity) {
            return character;
        }
    }
    if (!name.starts_with('#')) {
        refuse_at(offset, FailureKind::unsupported, "the entity &{}; is not expanded; write its value out",
                  shorten(name));
    }
    const bool hex = name.starts_with("#x");
    const char* const end = name.data() + name.size();
    std::uint32_t code = 0;
    const auto [stop, error] = std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10);
    if (error != std::errc{} || stop != end || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
        refuse_at(offset, FailureKind::syntax, "&{}; names no character", shorten(name));
    }
    if (code == 0) {
        refuse_at(offset, FailureKind::syntax, "&{}; is a NUL, which XML cannot hold", shorten(name));
    }
    return code;
}

} // namespace

std::string expand_references(std::string_view text, std::uint64_t offset) {
    std::string expanded;
    for (std::size_t start = text.find('&'); start != std::string_view::npos; start = text.find('&')) {
        const std::size_t end = text.find_first_of("; &", start + 1);
        if (end == std::string_view::npos || text[end] != ';') {
            refuse_at(offset, FailureKind::syntax, "a bare & must be written &amp;");
        }
        expanded += text.substr(0, start);
        append_character(expanded, referenced_character(text.substr(start + 1, end - start - 1), offset));
        text.remove_prefix(end + 1);
    }
    return expanded += text;
}

} // namespace navcheck
