#include "base/child_process.hpp"
#include "base/platform.hpp"

#include <array>
#include <cerrno>

#if defined(__EMSCRIPTEN__)

namespace navcheck {

ChildOutput run_child(const std::filesystem::path& /*program*/, const std::string& /*argument*/,
                      std::string_view /*input*/) {
    return {ENOSYS};
}

std::filesystem::path program_folder() {
    return {};
}

std::filesystem::path library_folder() {
    return {};
}

} // namespace navcheck

#else

#if defined(_WIN32)
#include <io.h>
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

extern char** environ; // NOLINT(readability-redundant-declaration): not every system's headers have it
#endif

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace navcheck {
namespace {

#if defined(_WIN32)
std::filesystem::path folder_of(HMODULE module) {
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(module, name.data(), static_cast<DWORD>(name.size())));
    return std::filesystem::path{name}.parent_path();
}
#endif

ChildOutput run_on_files(const std::filesystem::path& program, std::string argument, std::FILE* input,
                         std::FILE* output) {
#if defined(_WIN32)
    const auto inherited = [](std::FILE* file) {
        const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        return handle;
    };
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = inherited(input);
    start.hStdOutput = inherited(output);
    std::wstring line = L"\"" + program.wstring() + L"\" " + std::filesystem::path{argument}.wstring();
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &start,
                        &child)) {
        return {ENOENT};
    }
    constexpr DWORD ten_minutes = 600'000;
    DWORD code = 1;
    if (WaitForSingleObject(child.hProcess, ten_minutes) == WAIT_OBJECT_0) {
        GetExitCodeProcess(child.hProcess, &code);
    } else {
        TerminateProcess(child.hProcess, 1);
    }
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return {0, code == 0};
#else
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), 0);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), 1);
    posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_WRONLY, 0);
    std::string name = program.string();
    const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};
    pid_t child = 0;
    const int error = posix_spawnp(&child, name.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    // A host that ignores SIGCHLD gets no status, which leaves the output to tell.
    int status = 0;
    while (error == 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return {error, error == 0 && status == 0};
#endif
}

} // namespace

ChildOutput run_child(const std::filesystem::path& program, const std::string& argument, std::string_view input) {
    // Unlike pipes, files cannot block, nor raise a signal when the child dies.
    const FileHandle in = open_scratch_file();
    const FileHandle out = open_scratch_file();
    if (!in || !out || std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() || !seek_to(in.get(), 0)) {
        return {errno};
    }
    ChildOutput result = run_on_files(program, argument, in.get(), out.get());
    if (result.has_succeeded && seek_to(out.get(), 0)) {
        std::array<char, 16384> block{};
        while (const std::size_t count = std::fread(block.data(), 1, block.size(), out.get())) {
            result.output.append(block.data(), count);
        }
    }
    return result;
}

std::filesystem::path program_folder() {
#if defined(_WIN32)
    return folder_of(nullptr);
#elif defined(__APPLE__)
    std::array<char, 4096> name{};
    auto size = static_cast<std::uint32_t>(name.size());
    std::error_code error;
    return _NSGetExecutablePath(name.data(), &size) == 0 ? std::filesystem::canonical(name.data(), error).parent_path()
                                                         : "";
#else
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
#endif
}

std::filesystem::path library_folder() {
    static const char anchor = 0;
#if defined(_WIN32)
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<const wchar_t*>(&anchor), &module);
    return folder_of(module);
#else
    Dl_info found{};
    const std::filesystem::path file =
        dladdr(&anchor, &found) != 0 && found.dli_fname != nullptr ? found.dli_fname : "";
    return file.is_absolute() ? file.parent_path() : "";
#endif
}

} // namespace navcheck

#endif
