#pragma once

#include <string>
#include <vector>

namespace navcheck::tool {

/// The whole command, on the arguments after its name and the standard streams. Returns the exit code.
int run_program(std::vector<std::string> arguments);

} // namespace navcheck::tool
