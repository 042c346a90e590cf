#pragma once

#include "tools/navcheck/settings.hpp"

namespace navcheck::tool {

/// Runs a command, and again whenever an input changes, until the process is stopped.
[[noreturn]] void watch(const Invocation& invocation, ExitCode (*run)(const Invocation&));

} // namespace navcheck::tool
