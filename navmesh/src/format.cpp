#include "base/text.hpp"
#include "navmesh/format_facts.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace navcheck {
namespace {

#define NAVCHECK_FACTS(name, library, extensions, recognise, read, write)                                              \
    FormatFacts{Format::name, #name, #library, extensions, std::string_view{#write} != "unwritable"},
constexpr std::array all_format_facts{NAVCHECK_FORMATS(NAVCHECK_FACTS)};
#undef NAVCHECK_FACTS

struct KnownExtension {
    Format format;
    std::string_view text;
};

std::string lower_case_name(const std::filesystem::path& path) {
    const std::u8string utf8 = path.filename().u8string();
    return to_lower(std::string{utf8.begin(), utf8.end()});
}

std::string_view first_extension(const FormatFacts& facts) {
    return facts.extensions.substr(0, facts.extensions.find(' '));
}

std::optional<KnownExtension> known_extension(const std::filesystem::path& path) {
    const std::string name = lower_case_name(path);
    for (const FormatFacts& facts : all_format_facts) {
        for (std::string_view rest = facts.extensions; !rest.empty();) {
            const std::string_view extension = rest.substr(0, rest.find(' '));
            if (name.ends_with(extension)) {
                return KnownExtension{facts.format, extension};
            }
            rest = trim(rest.substr(extension.size()));
        }
    }
    return std::nullopt;
}

} // namespace

std::span<const FormatFacts> format_facts() {
    return all_format_facts;
}

const FormatFacts& facts_of(Format format) {
    return all_format_facts[static_cast<std::size_t>(format)];
}

std::string_view to_string(Format format) {
    return facts_of(format).name;
}

std::optional<Format> format_named(std::string_view name) {
    const auto found = std::ranges::find(format_facts(), name, &FormatFacts::name);
    return found != format_facts().end() ? std::optional{found->format} : std::nullopt;
}

std::optional<Format> format_of_extension(const std::filesystem::path& path) {
    const std::optional<KnownExtension> known = known_extension(path);
    return known ? std::optional{known->format} : std::nullopt;
}

std::optional<Format> format_to_write(const std::filesystem::path& path) {
    const std::string name = lower_case_name(path);
    for (const FormatFacts& facts : all_format_facts) {
        if (facts.is_written && name.ends_with(first_extension(facts))) {
            return facts.format;
        }
    }
    const std::optional<Format> read = format_of_extension(path);
    return read && (!facts_of(*read).is_written || read == Format::gltf) ? read : std::nullopt;
}

std::filesystem::path with_extension_of(Format format, std::filesystem::path path) {
    if (const std::optional<KnownExtension> known = known_extension(path); known && known->text.rfind('.') != 0) {
        path.replace_extension();
    }
    // Builds rely on the name .detour.
    const bool goes_by_name = format == Format::detour || !facts_of(format).is_written;
    return path.replace_extension(goes_by_name ? to_string(format) : first_extension(facts_of(format)));
}

} // namespace navcheck
