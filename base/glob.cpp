#include "base/glob.hpp"
#include "base/utf8.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace navcheck {
namespace {

/// Wildcard matching that returns only to the last star, and so never takes exponential time.
template <class Sequence, class Step>
bool match_with_stars(const Sequence& pattern, const Sequence& text, const typename Sequence::value_type& star,
                      Step step) {
    std::size_t p = 0;
    std::size_t t = 0;
    std::size_t after_star = 0;
    std::size_t retry = 0;
    while (t < text.size() || p < pattern.size()) {
        if (p < pattern.size() && pattern[p] == star) {
            after_star = ++p;
            retry = t;
        } else if (const std::size_t used = p < pattern.size() && t < text.size() ? step(p, text[t]) : 0; used != 0) {
            p += used;
            ++t;
        } else if (after_star != 0 && retry < text.size()) {
            p = after_star;
            t = ++retry;
        } else {
            return false;
        }
    }
    return true;
}

/// How much of the pattern at `at` is used up by one character; 0 when it does not match.
std::size_t match_character(std::u32string_view pattern, std::size_t at, char32_t character) {
    const std::size_t close = pattern[at] == '[' ? pattern.find(']', at + 2) : std::u32string_view::npos;
    if (close == std::u32string_view::npos) {
        return pattern[at] == '?' || pattern[at] == character ? 1 : 0;
    }
    const bool negated = pattern[at + 1] == '!' || pattern[at + 1] == '^';
    bool found = false;
    for (std::size_t i = at + (negated ? 2 : 1); i < close; ++i) {
        const char32_t low = pattern[i];
        i += i + 2 < close && pattern[i + 1] == '-' ? 2U : 0U;
        found = found || (character >= low && character <= pattern[i]);
    }
    return found == negated ? 0 : close + 1 - at;
}

bool part_matches(const std::u32string& pattern, const std::u32string& part) {
    return match_with_stars(pattern, part, U'*', [&](std::size_t at, char32_t character) {
        return match_character(pattern, at, character);
    });
}

std::u32string characters_of(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        characters += take_character(text).value_or(U'\ufffd');
    }
    return characters;
}

std::vector<std::u32string> path_parts(std::string_view path) {
    std::vector<std::u32string> parts(1);
    for (const char32_t character : characters_of(path)) {
        if (character == '/') {
            parts.emplace_back();
        } else {
            parts.back() += character;
        }
    }
    std::erase_if(parts, [](const std::u32string& part) { return part.empty() || part == U"."; });
    return parts;
}

} // namespace

bool glob_matches(std::string_view pattern, std::string_view path) {
    std::vector<std::u32string> wanted = path_parts(pattern);
    if (pattern.find('/') >= pattern.size() - 1) {
        wanted.insert(wanted.begin(), U"**");
    }
    return match_with_stars(wanted, path_parts(path), U"**", [&](std::size_t at, const std::u32string& part) {
        return part_matches(wanted[at], part) ? std::size_t{1} : 0;
    });
}

bool name_matches(std::string_view pattern, std::string_view name) {
    return part_matches(characters_of(pattern), characters_of(name));
}

} // namespace navcheck
