#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace navcheck::tool {

struct RunProgress {
    std::string file;
    /// Of the run's files.
    std::size_t done = 0;
    std::size_t total = 0;
    std::string_view doing;
    std::optional<double> share;
};
using ProgressListener = std::function<void(const RunProgress&)>;

/// The whole command, on the arguments after its name and the standard streams. Returns the exit code.
/// A listener is told of the progress in place of the terminal.
int run_program(std::vector<std::string> arguments, const ProgressListener& listener = {});

} // namespace navcheck::tool
