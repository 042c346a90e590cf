#pragma once

#include <navcheck/detail/format_table.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace navcheck {

/// One value for each row of the table, by its name: `Format::xml`, `Format::obj` and so on.
enum class Format : std::uint8_t {
#define NAVCHECK_ENUMERATOR(name, ...) name,
    NAVCHECK_FORMATS(NAVCHECK_ENUMERATOR)
#undef NAVCHECK_ENUMERATOR
};

/// True for the formats that navcheck::ingest reads.
constexpr bool is_level_export(Format format) {
#define NAVCHECK_LIBRARY(name, library, ...) std::string_view{#library},
    constexpr std::array libraries{NAVCHECK_FORMATS(NAVCHECK_LIBRARY)};
#undef NAVCHECK_LIBRARY
    return libraries[static_cast<std::size_t>(format)] == "ingest";
}

/// True for the formats that navcheck::engines reads.
constexpr bool is_engine_format(Format format) {
    return format == Format::detour || format == Format::godot || format == Format::polyanya;
}

/// The name that `--from` and `--to` take.
std::string_view to_string(Format format);
/// The inverse of `to_string`.
std::optional<Format> format_named(std::string_view name);
/// The format that a file name's extension stands for, in either case.
std::optional<Format> format_of_extension(const std::filesystem::path& path);

} // namespace navcheck
