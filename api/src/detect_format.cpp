#include <navcheck/load.hpp>

#include "io/src/encoding.hpp"
#include "io/src/source_reader.hpp"
#include "navmesh/src/refusal.hpp"
#include "navmesh/src/text.hpp"
#include "navmesh/src/utf8.hpp"

#include <algorithm>

namespace navcheck {
namespace {

/// A tokenised file has no magic number, and starts with an element's name and a NUL.
bool looks_tokenised(std::string_view head) {
    const std::size_t end = head.find('\0');
    const auto is_name_character = [](char c) {
        return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
    };
    return end != std::string_view::npos && end > 1 && std::ranges::all_of(head.substr(0, end), is_name_character);
}

/// The start of a text in any encoding, well enough to tell its format.
std::string ascii_start(std::string head) {
    if (looks_like_utf16(head)) {
        std::erase_if(head, [](char c) { return c == '\0' || c == '\xff' || c == '\xfe'; });
    }
    return std::string{trim(std::string_view{head}.substr(head.starts_with(utf8_bom) ? utf8_bom.size() : 0))};
}

} // namespace

Result<Format> detect_format(const Source& source) {
    return guarded([&] {
        const std::string head = head_of(source);
        refuse_known_non_meshes(head);
        if (looks_tokenised(head)) {
            return Format::tok;
        }
        const std::string text = ascii_start(head);
        if (text.starts_with('<')) {
            return Format::xml;
        }
        return format_of_extension(source.path()).value_or(Format::xml);
    });
}

} // namespace navcheck
