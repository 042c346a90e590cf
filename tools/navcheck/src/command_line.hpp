#pragma once

#include "settings.hpp"

namespace navcheck::tool {

/// Parses the arguments after the program's name, and runs the command that they name.
ExitCode run_command_line(std::vector<std::string> arguments);

} // namespace navcheck::tool
