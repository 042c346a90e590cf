#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace navcheck {

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// As fopen, for a path in any encoding. Null, with errno set, on failure.
FileHandle open_file(const std::filesystem::path& path, const char* mode);
/// Makes a file and opens it for writing. Null, with errno EEXIST, if there is one of that name.
FileHandle create_file(const std::filesystem::path& path);
/// A file to write and read, which goes when it is closed.
FileHandle open_scratch_file();
/// Opens a pipe or a device for reading. Null, with errno ETIMEDOUT, for a named pipe that gets no writer in 2 seconds.
FileHandle open_stream(const std::filesystem::path& path);
/// The number of the open descriptor that a path such as /dev/fd/1 stands for. The path's last part is not followed.
std::optional<int> descriptor_named(const std::filesystem::path& path);
/// Writes on from where the descriptor stands. Opening its path anew would start at the beginning of the file.
FileHandle open_descriptor(int descriptor);

/// What the system knows an existing file by, under whatever name.
struct FileNumber {
    std::uint64_t device = 0;
    std::uint64_t file = 0;
    bool is_regular = false;
    /// A terminal, or the like of /dev/null.
    bool is_device = false;
};
/// Nothing when the file does not exist, or the system does not say.
std::optional<FileNumber> file_number(const std::filesystem::path& path);
std::optional<FileNumber> file_number(int descriptor);

/// Differs after every change to a file, however soon. 0 for one that does not exist.
std::int64_t change_time(const std::filesystem::path& path);
/// What two names have in common if the system's usual file system takes them for one.
std::string folded_name(std::string_view utf8);

#if defined(_WIN32)
inline constexpr bool is_windows = true;
#elif defined(__EMSCRIPTEN__)
/// One binary serves every system.
extern const bool is_windows;
#else
inline constexpr bool is_windows = false;
#endif

/// The processor time that this thread has used, or else the time that has passed, since some fixed moment.
double thread_seconds();

bool seek_to(std::FILE* file, std::uint64_t offset);
/// Waits until what was flushed is on the disk.
bool flush_to_disk(std::FILE* file);
void set_binary_mode(std::FILE* stream);
bool is_terminal(std::FILE* stream);
/// Asks a terminal to obey the codes for colours. False if it cannot.
bool enable_colours(std::FILE* stream);
/// Writes and flushes. A terminal shows the bytes as UTF-8. False, with errno set, on failure.
bool write_bytes(std::FILE* stream, std::string_view bytes);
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

/// UTF-8 with `/` between the parts. Neither of these fails on a name that is not Unicode.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path path_from_text(std::string_view utf8);

} // namespace navcheck
