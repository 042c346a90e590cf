#pragma once

#include <filesystem>
#include <string>

namespace navcheck {

struct ChildOutput {
    /// The error number if the program did not start, or else 0. It is ENOSYS where none can be started.
    int start_error = 0;
    /// False if it crashed, was stopped, or gave another exit code than 0.
    bool has_succeeded = false;
    std::string output{};
};

/// Runs a program, without a shell, on some bytes, and waits for it. A bare name is sought on the PATH. What it writes
/// to standard error is dropped.
ChildOutput run_child(const std::filesystem::path& program, const std::string& argument, std::string_view input);

/// Of the running program. Empty if the system does not say.
std::filesystem::path program_folder();
/// The same for the shared library that holds this code, if one does.
std::filesystem::path library_folder();

} // namespace navcheck
