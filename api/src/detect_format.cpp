#include <navcheck/load.hpp>

#include "base/text.hpp"
#include "io/encoding.hpp"
#include "io/foreign_formats.hpp"
#include "io/source_reader.hpp"
#include "navmesh/refusal.hpp"
#include "runtime/baked_format.hpp"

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

std::string_view after_comments(std::string_view text) {
    while (text.starts_with('#') || (text.starts_with("//") && !text.starts_with("// MilkShape"))) {
        text = trim(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
    }
    return text;
}

/// The text from its first statement on, however long the comments before that are.
std::string first_statement(const Source& source) {
    constexpr std::size_t enough = 64;
    SourceReader reader{source};
    for (std::size_t size = 256;; size *= 4) {
        const std::string text = ascii_start(std::string{reader.from(0, size).substr(0, size)});
        if (const std::string_view rest = after_comments(text); rest.size() >= enough || size >= source.size()) {
            return std::string{rest};
        }
    }
}

/// The format that the first statement of a text belongs to.
std::optional<Format> format_of_statement(std::string_view text) {
    if (text.starts_with("// MilkShape")) {
        return Format::milkshape;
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

/// Other programs use the extensions of the text formats for binary files. A run of zeros is damage instead.
bool is_other_binary(std::string_view head) {
    return !looks_like_utf16(head) && head.substr(0, 32).find('\0') != std::string_view::npos &&
           head.find_first_not_of('\0') != std::string_view::npos;
}

std::optional<Format> format_of_text(const Source& source, std::string_view head, std::optional<Format> by_name) {
    const std::string text = first_statement(source);
    // Blanks alone are an empty file, which the XML reader says.
    if ((text.starts_with('<') && !text.starts_with("<<<")) || (!by_name && ascii_start(std::string{head}).empty())) {
        return Format::xml;
    }
    // A Lua table is a likely slip for a chunk that returns one, and never starts as JSON does.
    if (text.starts_with('{') && (by_name != Format::lua || trim(std::string_view{text}.substr(1)).starts_with('"'))) {
        return Format::gltf;
    }
    const std::optional<Format> by_statement = format_of_statement(text);
    if (!by_statement && (by_name == Format::obj || by_name == Format::lua) && is_other_binary(head)) {
        return std::nullopt;
    }
    // A first word is weak evidence, so a text format's own extension wins over it.
    if (by_name == Format::obj || by_name == Format::omesh) {
        return by_name;
    }
    if (!by_name && text.starts_with("<<<")) {
        refuse_merge_conflict(text);
    }
    return by_statement ? by_statement : by_name;
}

} // namespace

Result<Format> detect_format(const Source& source) {
    return guarded([&] {
        refuse_foreign_formats(source);
        const std::string head = head_of(source);
        const std::optional<Format> by_name = format_of_extension(source.path());
        if (head.starts_with(baked_magic.substr(0, 7))) {
            return Format::navbin;
        }
        if (head.starts_with("glTF")) {
            return Format::gltf;
        }
        // Any binary file may start with a word and a NUL, so another extension speaks against it.
        const auto holds = [&](std::string_view bytes) { return head.find(bytes) != std::string::npos; };
        if (looks_tokenised(head) && (by_name == Format::tok || by_name == Format::xml || holds({"mesh\0", 5}) ||
                                      (!source.path().has_extension() && holds({"\0\0", 2})))) {
            return Format::tok;
        }
        if (const std::optional<Format> format = format_of_text(source, head, by_name)) {
            return *format;
        }
        refuse(FailureKind::unsupported, "the format of this file is unknown; export it as glTF or OBJ or, if it is "
                                         "in a format that navcheck reads, name that with --from");
    });
}

} // namespace navcheck
