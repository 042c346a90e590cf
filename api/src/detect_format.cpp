#include <navcheck/load.hpp>

#include "io/src/encoding.hpp"
#include "io/src/source_reader.hpp"
#include "navmesh/src/refusal.hpp"
#include "navmesh/src/text.hpp"
#include "navmesh/src/utf8.hpp"
#include "runtime/src/baked_format.hpp"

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

/// The format that the first statement of a text belongs to.
std::optional<Format> format_of_statement(std::string_view text) {
    if (text.starts_with("// MilkShape")) {
        return Format::milkshape;
    }
    while (text.starts_with('#') || text.starts_with("//")) {
        text = trim(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
    }
    const std::string word = to_lower(text.substr(0, text.find_first_of(" \t\r\n:{")));
    const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::find(words, word) != words.end();
    };
    if (is_one_of({"v", "vt", "vn", "f", "o", "g", "s", "mtllib", "usemtl"})) {
        return Format::obj;
    }
    if (is_one_of({"return", "local"}) || word.starts_with("--")) {
        return Format::lua;
    }
    if (text.substr(word.size()).starts_with(':')) {
        return word == "vertex"                           ? std::optional{Format::faces}
               : is_one_of({"frames", "frame", "meshes"}) ? std::optional{Format::milkshape}
                                                          : std::nullopt;
    }
    if (is_one_of({"version", "material", "box", "roundedbox", "plane", "wedge", "stairs", "sphere", "icosphere",
                   "cylinder", "cone", "capsule", "torus", "tube", "disc", "arch", "extrude", "revolve"})) {
        return Format::omesh;
    }
    return std::nullopt;
}

} // namespace

Result<Format> detect_format(const Source& source) {
    return guarded([&] {
        const std::string head = head_of(source);
        refuse_known_non_meshes(head);
        if (head.starts_with(baked_magic.substr(0, 7))) {
            return Format::navbin;
        }
        if (head.starts_with("glTF")) {
            return Format::gltf;
        }
        if (looks_tokenised(head)) {
            return Format::tok;
        }
        const std::string text = ascii_start(head);
        const std::optional<Format> by_name = format_of_extension(source.path());
        if (text.starts_with('<') && !text.starts_with("<<<")) {
            return Format::xml;
        }
        if (text.starts_with('{') && by_name != Format::lua) {
            return Format::gltf;
        }
        // A first word is weak evidence, so a text format's own extension wins over it.
        if (by_name == Format::obj || by_name == Format::omesh) {
            return *by_name;
        }
        return format_of_statement(text).value_or(by_name.value_or(Format::xml));
    });
}

} // namespace navcheck
