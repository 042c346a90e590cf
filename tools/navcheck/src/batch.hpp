#pragma once

#include "inputs.hpp"
#include "outcome.hpp"

#include <functional>

namespace navcheck::tool {

/// What a command does with one input that could be read. It fills in the outcome.
using FileWork = std::function<void(const Input&, const Document&, const Settings&, Outcome&)>;

/// Reads each input, does the work, and reports in the order of the inputs.
ExitCode run_batch(const Invocation& invocation, std::span<const Input> inputs, const FileWork& work);

} // namespace navcheck::tool
