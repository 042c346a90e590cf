#pragma once

#include "formats/format_row.hpp"

#include <navcheck/result.hpp>

namespace navcheck {

// The table of formats. Names, extensions, detection, reading, writing, folders and the help all come from it.

// Each of these is in the folder of its format.
FormatRow xml_format();
FormatRow tok_format();
FormatRow navbin_format();
FormatRow detour_format();
FormatRow obj_format();
FormatRow gltf_format();
FormatRow lua_format();
FormatRow omesh_format();
FormatRow faces_format();
FormatRow milkshape_format();
FormatRow godot_format();
FormatRow polyanya_format();
FormatRow fbx_format();
FormatRow collada_format();
FormatRow stl_format();
FormatRow unity_format();

/// In the order of the enum.
std::span<const FormatRow> format_rows();
const FormatRow& row_of(Format format);
/// The format whose files can together be one map.
Format tiled_format();

/// Whether a file's extension is among the `shared_extensions` of any format.
bool has_shared_extension(const std::filesystem::path& path);
/// The format that the start of such a file shows, if it is one of those that share its extension.
std::optional<Format> format_of_shared_extension(const std::filesystem::path& path);

/// The format that is written under a file name's extension or, failing that, one that is only read under it and
/// cannot be written at all.
std::optional<Format> format_to_write(const std::filesystem::path& path);
/// A path whose extension, even one of two parts such as .mesh.lua, is replaced by that of a written format.
std::filesystem::path with_extension_of(Format format, std::filesystem::path path);
/// Why this build cannot write a format, if it cannot.
std::optional<Failure> why_unwritable(Format format);

/// The other files that reading a file may open. None for a pipe, which could not be read again.
std::vector<std::filesystem::path> companions_of(const std::filesystem::path& path, std::optional<Format> format,
                                                 std::uint64_t max_size, const SharedIndexes& indexes);

/// Refuses a format that the caller has not asked for.
void require_readable(Format format, Readable readable);

/// What a file says, as a level whose ground is made when it is asked for.
SharedLevel level_of(Document file);
/// The same document with its ground, made now if it has none.
Document with_ground(Document file);

/// Writes a level by its format's row. A failure has its place in the level's own file.
Result<Written> write_level(const WriteJob& job);
/// The same, with what was left behind among the notes.
Result<Encoded> encode_level(const WriteJob& job);

} // namespace navcheck
