#pragma once

#include "tools/navcheck/inputs.hpp"

#include <functional>

namespace navcheck::tool {

/// What a command does with the outcome for an input that could be read, such as writing its mesh. It may refuse.
using FileWork = std::function<void(const Input&, const Settings&, Outcome&)>;

/// Runs the task on each input, does the work if there is any, and reports in the order of the inputs.
ExitCode run_batch(const Invocation& invocation, const Inputs& inputs, Task task, const FileWork& work = {});

} // namespace navcheck::tool
