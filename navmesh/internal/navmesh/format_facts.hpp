#pragma once

#include <navcheck/format.hpp>

#include <span>

namespace navcheck {

/// What the table of formats says that needs no format's code.
struct FormatFacts {
    Format format;
    std::string_view name;
    std::string_view library;
    /// With blanks between them.
    std::string_view extensions;
    bool is_written;
};

/// In the order of the enum.
std::span<const FormatFacts> format_facts();
const FormatFacts& facts_of(Format format);

/// The format that is written under a file name's extension or, failing that, one that is only read under it and
/// cannot be written at all.
std::optional<Format> format_to_write(const std::filesystem::path& path);

/// True for the formats that Assimp reads. A folder does not yield them unasked.
constexpr bool is_read_by_assimp(Format format) {
    return format == Format::fbx || format == Format::collada || format == Format::stl;
}

/// A path whose extension, even one of two parts such as .mesh.lua, is replaced by that of a written format.
std::filesystem::path with_extension_of(Format format, std::filesystem::path path);

} // namespace navcheck
