#pragma once

// Where a mesh comes from: its bytes, and their format.

#include <navcheck/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

/// The largest input that is read unless the caller says otherwise: 2 GiB.
inline constexpr std::uint64_t default_max_size = std::uint64_t{2} << 30U;

/// Bytes that can be read more than once. Cheap to copy; a file is not held open.
class Source {
public:
    /// A regular file is only measured here. Anything else, such as a pipe, is read into memory.
    static Result<Source> from_file(const std::filesystem::path& path, std::uint64_t max_size = default_max_size);
    /// Reads standard input, in binary mode, into memory.
    static Result<Source> from_standard_input(std::uint64_t max_size = default_max_size);
    /// Owns the bytes. `name` helps to tell the format, and nothing is read from beside it.
    static Source from_string(std::string bytes, std::filesystem::path name = {});
    /// Copies nothing: the bytes must outlive the source and every Document read from it.
    static Source from_view(std::span<const std::byte> bytes, std::filesystem::path name = {});

    /// The same bytes, with a file that they name, such as a glTF buffer or a scene that Godot instances. It is taken
    /// in place of any on disk. `name` is its path from this source's folder or, for a scene, from the project's.
    [[nodiscard]] Source with_companion(const std::filesystem::path& name, std::string bytes) const;
    /// The file of this name that `with_companion` gave, or nothing.
    [[nodiscard]] std::optional<Source> companion(const std::filesystem::path& name) const;
    /// The names of all that `with_companion` gave, in order.
    [[nodiscard]] std::vector<std::filesystem::path> companion_names() const;
    /// Other bytes for the same file. What they name is still read from beside it.
    [[nodiscard]] Source with_bytes(std::string bytes) const;
    [[nodiscard]] bool has_companions() const { return companions_ != nullptr; }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// True when the bytes are in a regular file at `path()`.
    [[nodiscard]] bool is_file() const { return is_file_; }
    /// True for such a file, and for other bytes that stand in for one.
    [[nodiscard]] bool has_folder() const { return is_file_ || stands_for_file_; }

private:
    friend class SourceReader;
    Source() = default;

    std::filesystem::path path_;
    std::uint64_t size_ = 0;
    bool is_file_ = false;
    bool stands_for_file_ = false;
    std::filesystem::file_time_type modified_;
    std::shared_ptr<const std::string> owned_;
    std::string_view memory_;
    std::shared_ptr<const std::map<std::filesystem::path, Source>> companions_;
};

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
    stl,
    unity
};

/// Which formats may be read. Each takes in those before it.
enum class Readable : std::uint8_t {
    navigation_meshes, ///< ground meshes, baked meshes and the files of other engines
    data, ///< level exports too, but for Lua, which is code, and the formats that need the program of Assimp
    everything,
};

/// Tells the format from the first bytes, helped by the extension.
Result<Format> detect_format(const Source& source);

/// The name that `--from` and `--to` take.
std::string_view to_string(Format format);
/// The inverse of `to_string`.
std::optional<Format> format_named(std::string_view name);
/// The format that a file name's extension stands for, in either case.
std::optional<Format> format_of_extension(const std::filesystem::path& path);

} // namespace navcheck
