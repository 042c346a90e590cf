#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace navcheck {

/// The formats that the library knows. A build that lacks the library for one still recognises it, and refuses it by
/// name.
enum class Format : std::uint8_t {
    xml,
    tok,
    navbin,
    detour,
    obj,
    gltf,
    lua,
    omesh,
    faces,
    milkshape,
    godot,
    polyanya,
    fbx,
    collada,
    stl
};

/// Which formats may be read. Each takes in those before it.
enum class Readable : std::uint8_t {
    navigation_meshes, ///< ground meshes, baked meshes and the files of other engines
    data, ///< level exports too, but for Lua, which is code, and the formats that need the program of Assimp
    everything,
};

/// The name that `--from` and `--to` take.
std::string_view to_string(Format format);
/// The inverse of `to_string`.
std::optional<Format> format_named(std::string_view name);
/// The format that a file name's extension stands for, in either case.
std::optional<Format> format_of_extension(const std::filesystem::path& path);

} // namespace navcheck
