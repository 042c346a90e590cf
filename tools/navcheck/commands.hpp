#pragma once

#include "tools/navcheck/settings.hpp"

namespace navcheck::tool {

ExitCode run_check(const Invocation& invocation);
ExitCode run_explain(const Invocation& invocation);
ExitCode run_info(const Invocation& invocation);
ExitCode run_convert(const Invocation& invocation);
ExitCode run_fix(const Invocation& invocation);
ExitCode run_view(const Invocation& invocation);
ExitCode run_route(const Invocation& invocation);
ExitCode run_diff(const Invocation& invocation);

} // namespace navcheck::tool
