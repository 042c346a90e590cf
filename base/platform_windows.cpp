#if defined(_WIN32)

#include "base/platform.hpp"

#include "base/utf8.hpp"

#include <boost/nowide/convert.hpp>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <shellapi.h>

namespace navcheck {
namespace {

std::wstring widened(std::string_view utf8) {
    return boost::nowide::widen(utf8.data(), utf8.size());
}

HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(descriptor < 0 ? -1 : _get_osfhandle(descriptor));
}

std::int64_t joined(DWORD high, DWORD low) {
    return static_cast<std::int64_t>(std::uint64_t{high} << 32U | low);
}

/// The mode "x" of fopen is unknown to older C libraries.
FileHandle open_with_flags(const std::filesystem::path& path, int flags, const char* mode) {
    const int descriptor = _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return FileHandle{descriptor < 0 ? nullptr : _fdopen(descriptor, mode)};
}

std::optional<FileNumber> number_of(HANDLE file) {
    if (GetFileType(file) == FILE_TYPE_CHAR) {
        return FileNumber{.is_device = true};
    }
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) {
        return std::nullopt;
    }
    // Some network drives give every file the number 0.
    const auto number = static_cast<std::uint64_t>(joined(facts.nFileIndexHigh, facts.nFileIndexLow));
    if (number == 0) {
        return std::nullopt;
    }
    return FileNumber{facts.dwVolumeSerialNumber, number, (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0};
}

/// Opens a file only to ask about it, which keeps nobody else from it.
template <class Ask>
auto ask_about(const std::filesystem::path& path, Ask ask) {
    const HANDLE file =
        CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    const auto answer = ask(file);
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
    }
    return answer;
}

} // namespace

FileHandle open_file(const std::filesystem::path& path, const char* mode) {
    return FileHandle{_wfopen(path.c_str(), widened(mode).c_str())};
}

FileHandle create_file(const std::filesystem::path& path) {
    return open_with_flags(path, _O_WRONLY | _O_CREAT | _O_EXCL, "wb");
}

// tmpfile() would want the root of the drive.
FileHandle open_scratch_file() {
    std::error_code error;
    std::wstring name(MAX_PATH, L'\0');
    if (GetTempFileNameW(std::filesystem::temp_directory_path(error).c_str(), L"nav", 0, name.data()) == 0) {
        errno = EACCES;
        return nullptr;
    }
    return open_with_flags(name.c_str(), _O_RDWR | _O_TEMPORARY, "w+b");
}

FileHandle open_stream(const std::filesystem::path& path) {
    return open_file(path, "rb");
}

std::optional<int> descriptor_named(const std::filesystem::path& /*path*/) {
    return std::nullopt;
}

FileHandle open_descriptor(int /*descriptor*/) {
    errno = EBADF;
    return nullptr;
}

std::optional<FileNumber> file_number(const std::filesystem::path& path) {
    return ask_about(path, number_of);
}

std::optional<FileNumber> file_number(int descriptor) {
    return number_of(handle_of(descriptor));
}

// MinGW's last_write_time() has only whole seconds.
std::int64_t change_time(const std::filesystem::path& path) {
    return ask_about(path, [](HANDLE file) {
        FILETIME written{};
        return GetFileTime(file, nullptr, nullptr, &written) ? joined(written.dwHighDateTime, written.dwLowDateTime)
                                                             : 0;
    });
}

std::string folded_name(std::string_view utf8) {
    std::wstring name = widened(utf8);
    const auto size = static_cast<int>(name.size());
    LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_LOWERCASE, name.data(), size, name.data(), size, nullptr, nullptr, 0);
    std::ranges::replace(name, L'\\', L'/');
    return boost::nowide::narrow(name);
}

double thread_seconds() {
    FILETIME ignored{};
    FILETIME used{};
    GetThreadTimes(GetCurrentThread(), &ignored, &ignored, &ignored, &used);
    return static_cast<double>(joined(used.dwHighDateTime, used.dwLowDateTime)) / 1e7;
}

bool seek_to(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<long long>(offset), SEEK_SET) == 0;
}

bool flush_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

void set_binary_mode(std::FILE* stream) {
    _setmode(_fileno(stream), _O_BINARY);
}

// _isatty() holds for NUL too.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(_fileno(stream)), &mode) != 0;
}

bool enable_colours(std::FILE* stream) {
    const HANDLE console = handle_of(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool write_bytes(std::FILE* stream, std::string_view bytes) {
    if (!is_terminal(stream)) {
        if ((bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) &&
            std::fflush(stream) == 0) {
            return true;
        }
        errno = GetLastError() == ERROR_NO_DATA ? EPIPE : errno;
        return false;
    }
    // A console takes bytes to be in its own code page, and old ones refuse a large block.
    for (constexpr std::size_t most = 8192; !bytes.empty();) {
        const std::size_t size = bytes.size() <= most ? bytes.size() : std::max(character_start(bytes, most), most - 3);
        const std::wstring text = widened(bytes.substr(0, size));
        DWORD written = 0;
        if (!WriteConsoleW(handle_of(_fileno(stream)), text.data(), static_cast<DWORD>(text.size()), &written,
                           nullptr)) {
            errno = EIO;
            return false;
        }
        bytes.remove_prefix(size);
    }
    return true;
}

void report_write_signals_as_errors() {}

void prefer_large_pages(void* /*block*/, std::size_t /*size*/) {}

std::string environment_variable(const char* name) {
    std::wstring value(32768, L'\0');
    value.resize(GetEnvironmentVariableW(widened(name).c_str(), value.data(), static_cast<DWORD>(value.size())));
    return boost::nowide::narrow(value);
}

// argv is in the local code page, which cannot hold every file name.
std::vector<std::string> utf8_arguments(int argc, char** /*argv*/) {
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    if (wide == nullptr) {
        throw std::bad_alloc{};
    }
    std::vector<std::string> arguments;
    for (int index = 1; index < argc; ++index) {
        arguments.push_back(boost::nowide::narrow(wide[index]));
    }
    LocalFree(wide);
    return arguments;
}

std::string last_error_text() {
    return std::generic_category().message(errno);
}

std::string path_text(const std::filesystem::path& path) {
    std::string text = boost::nowide::narrow(path.native());
    std::ranges::replace(text, '\\', '/');
    // The prefix that lifts the limit on a path's length is no part of its name.
    if (text.starts_with("//?/UNC/")) {
        return "//" + text.substr(8);
    }
    return text.starts_with("//?/") && text.size() > 5 && text[5] == ':' ? text.substr(4) : text;
}

std::filesystem::path path_from_text(std::string_view utf8) {
    return widened(utf8);
}

} // namespace navcheck

#endif
