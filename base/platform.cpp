// For every system but Windows, which has platform_windows.cpp.

#if !defined(_WIN32)

#include "base/platform.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>

#if __has_include(<unistd.h>)
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <unistd.h>
#define NAVCHECK_POSIX
#endif

namespace navcheck {

#if defined(__EMSCRIPTEN__)
extern "C" bool navcheck_host_is_windows();
const bool is_windows = navcheck_host_is_windows();
#endif

FileHandle open_file(const std::filesystem::path& path, const char* mode) {
    return FileHandle{std::fopen(path.c_str(), mode)};
}

FileHandle create_file(const std::filesystem::path& path) {
    return open_file(path, "wbx");
}

FileHandle open_scratch_file() {
    return FileHandle{std::tmpfile()};
}

FileHandle open_stream(const std::filesystem::path& path) {
#if defined(NAVCHECK_POSIX) && !defined(__EMSCRIPTEN__)
    // An ordinary open would wait for a writer for ever.
    const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    FileHandle stream{descriptor < 0 ? nullptr : fdopen(descriptor, "rb")};
    if (!stream) {
        return nullptr;
    }
    pollfd readable{descriptor, POLLIN, 0};
    if (poll(&readable, 1, 2000) == 0) {
        // A slow writer makes a read fail for now; no writer makes it report the end.
        if (const int first = std::fgetc(stream.get()); first != EOF) {
            static_cast<void>(std::ungetc(first, stream.get()));
        } else if (std::feof(stream.get()) != 0) {
            stream.reset();
            errno = ETIMEDOUT;
            return nullptr;
        }
        std::clearerr(stream.get());
    }
    fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) & ~O_NONBLOCK);
    return stream;
#else
    return open_file(path, "rb");
#endif
}

#if defined(NAVCHECK_POSIX)

std::optional<int> descriptor_named(const std::filesystem::path& path) {
    const std::string name = path.filename().string();
    int descriptor = 0;
    if (const auto [stop, error] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
        error != std::errc{} || stop != name.data() + name.size()) {
        return std::nullopt;
    }
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::absolute(path, error).parent_path();
    for (const char* const descriptors : {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"}) {
        if (std::filesystem::equivalent(folder, descriptors, error)) {
            return descriptor;
        }
    }
    return std::nullopt;
}

FileHandle open_descriptor(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    FileHandle stream{copy < 0 ? nullptr : fdopen(copy, "wb")};
    if (!stream && copy >= 0) {
        close(copy);
        errno = EBADF;
    }
    return stream;
}

static FileNumber number_of(const struct stat& status) {
    return {static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino),
            S_ISREG(status.st_mode), S_ISCHR(status.st_mode)};
}

std::optional<FileNumber> file_number(const std::filesystem::path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? std::optional{number_of(status)} : std::nullopt;
}

std::optional<FileNumber> file_number(int descriptor) {
    struct stat status {};
    return fstat(descriptor, &status) == 0 ? std::optional{number_of(status)} : std::nullopt;
}

double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

#else

std::optional<int> descriptor_named(const std::filesystem::path& /*path*/) {
    return std::nullopt;
}

FileHandle open_descriptor(int /*descriptor*/) {
    errno = EBADF;
    return nullptr;
}

std::optional<FileNumber> file_number(const std::filesystem::path& /*path*/) {
    return std::nullopt;
}

std::optional<FileNumber> file_number(int /*descriptor*/) {
    return std::nullopt;
}

double thread_seconds() {
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

#endif

std::int64_t change_time(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_time_type time = std::filesystem::last_write_time(path, error);
    return error ? 0 : static_cast<std::int64_t>(time.time_since_epoch().count());
}

std::string folded_name(std::string_view utf8) {
#if defined(__APPLE__)
    return to_lower(utf8);
#else
    return is_windows ? to_lower(utf8) : std::string{utf8};
#endif
}

bool seek_to(std::FILE* file, std::uint64_t offset) {
#if defined(NAVCHECK_POSIX)
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
#else
    return std::fseek(file, static_cast<long>(offset), SEEK_SET) == 0;
#endif
}

bool flush_to_disk([[maybe_unused]] std::FILE* file) {
#if defined(NAVCHECK_POSIX)
    return fsync(fileno(file)) == 0 || errno == EINVAL;
#else
    return true;
#endif
}

void set_binary_mode(std::FILE* /*stream*/) {}

bool is_terminal([[maybe_unused]] std::FILE* stream) {
#if defined(NAVCHECK_POSIX)
    return isatty(fileno(stream)) != 0;
#else
    return false;
#endif
}

bool enable_colours(std::FILE* /*stream*/) {
    return true;
}

bool write_bytes(std::FILE* stream, std::string_view bytes) {
    return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) &&
           std::fflush(stream) == 0;
}

void report_write_signals_as_errors() {
#if defined(NAVCHECK_POSIX)
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
}

void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE) && !defined(__EMSCRIPTEN__)
    constexpr std::size_t page = 4096;
    if (std::align(page, page, block, size) != nullptr) {
        madvise(block, size / page * page, MADV_HUGEPAGE);
    }
#endif
}

std::string environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? std::string{} : value;
}

std::vector<std::string> utf8_arguments(int argc, char** argv) {
    return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

std::string last_error_text() {
    return std::generic_category().message(errno);
}

// WebAssembly has the paths of POSIX on Windows too. There C:\levels is known to it as /C:/levels.

static bool starts_with_drive(std::string_view text) {
    return text.size() > 1 && text[1] == ':' && (text.size() == 2 || text[2] == '/');
}

std::string path_text(const std::filesystem::path& path) {
    std::string text = path.generic_string();
    // libstdc++ makes one of several slashes, and libc++ does not. On Windows, two at the start name a server.
    const auto are_slashes = [](char one, char next) { return one == '/' && next == '/'; };
    text.erase(std::unique(text.begin() + (is_windows && !text.empty() ? 1 : 0), text.end(), are_slashes), text.end());
    return is_windows && text.starts_with('/') && starts_with_drive(text.substr(1)) ? text.substr(1) : text;
}

std::filesystem::path path_from_text(std::string_view utf8) {
    if (!is_windows) {
        return utf8;
    }
    std::string text{utf8};
    std::ranges::replace(text, '\\', '/');
    return starts_with_drive(text) ? "/" + text : text;
}

} // namespace navcheck

#endif
