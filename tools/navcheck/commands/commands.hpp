#pragma once

#include "tools/navcheck/settings.hpp"

namespace navcheck::tool {

ExitCode run_check(const Invocation& invocation);
ExitCode run_explain(const Invocation& invocation);

} // namespace navcheck::tool
