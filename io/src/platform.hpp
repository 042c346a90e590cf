#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace navcheck {

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// As fopen, for a path in any encoding. Null, with errno set, on failure.
FileHandle open_file(const std::filesystem::path& path, const char* mode);
/// Opens a pipe or a device for reading. Null, with errno ETIMEDOUT, for a named pipe that gets no writer in 2 seconds.
FileHandle open_stream(const std::filesystem::path& path);
bool seek_to(std::FILE* file, std::uint64_t offset);
/// Waits until what was flushed is on the disk.
bool flush_to_disk(std::FILE* file);
void set_binary_mode(std::FILE* stream);
bool is_terminal(std::FILE* stream);
/// Makes a closed pipe or a file-size limit an error of the write, instead of the end of the process.
void report_write_signals_as_errors();
/// Asks for a block to be backed by large pages, where the system has to be asked.
void prefer_large_pages(void* block, std::size_t size);
/// Empty when the variable is not set.
std::string environment_variable(const char* name);
/// The arguments after the program's name.
std::vector<std::string> utf8_arguments(int argc, char** argv);
/// What errno says now.
std::string last_error_text();

/// UTF-8 with `/` between the parts.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path path_from_text(std::string_view utf8);

} // namespace navcheck
