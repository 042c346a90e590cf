#pragma once

#include <navcheck/result.hpp>

#include <filesystem>
#include <optional>
#include <string_view>

namespace navcheck {

/// Replaces a file whole or not at all, keeping its permissions, and following a symbolic link to it.
/// A device, a pipe or an open descriptor such as /dev/stdout is written to directly.
/// Returns nothing on success.
[[nodiscard]] std::optional<Failure> write_file(const std::filesystem::path& path, std::string_view bytes);

struct FileToWrite {
    std::filesystem::path path;
    std::string_view bytes;
};

/// The same for several. None is replaced until all of them are on the disk.
[[nodiscard]] std::optional<Failure> write_files(std::span<const FileToWrite> files);

} // namespace navcheck
