#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace navcheck {

enum class Format : std::uint8_t { xml, tok, navbin, detour, obj, gltf, lua, omesh, faces, milkshape };

/// True for the formats that navcheck::ingest reads.
constexpr bool is_level_export(Format format) {
    return format == Format::obj || format == Format::gltf || format == Format::lua || format == Format::omesh ||
           format == Format::faces || format == Format::milkshape;
}

/// The name that `--from` and `--to` take.
std::string_view to_string(Format format);
/// The inverse of `to_string`.
std::optional<Format> format_named(std::string_view name);
/// The format that a file name's extension stands for, in either case.
std::optional<Format> format_of_extension(const std::filesystem::path& path);

} // namespace navcheck
