#pragma once

#include "base/file_identity.hpp"
#include "tools/navcheck/settings.hpp"

#include <cstdio>
#include <string>

namespace navcheck::tool {

/// Whoever was reading the output has gone, as `head` does. There is nobody to tell.
struct OutputClosed {};

/// The file behind an output's path, where `-` is standard output.
inline FileIdentity output_identity(const std::filesystem::path& path) {
    return path == "-" ? FileIdentity{1} : FileIdentity{path};
}

/// True when a mesh or picture goes there, under any name, so that the report must not.
inline bool output_takes_standard_output(const Settings& settings) {
    return settings.output && output_identity(*settings.output).descriptor() == 1;
}

/// Writes and flushes. A failed write ends the run.
void write_stream(std::FILE* stream, std::string_view text);

/// Writes a file, or standard output for `-`, or else refuses.
void write_whole(const std::filesystem::path& path, std::string_view bytes);

} // namespace navcheck::tool
