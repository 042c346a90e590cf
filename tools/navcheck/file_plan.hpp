#pragma once

#include "tools/navcheck/config.hpp"

namespace navcheck::tool {

/// Looks at every file that a run reads and writes, through links and other spellings, and ends the run if one would
/// be lost: an output over an input, or two outputs in one place. A mesh may replace its own input, and a baseline
/// the one that it renews.
void require_no_file_lost(const Invocation& invocation, std::span<const Input> inputs, const Configured& configured);

} // namespace navcheck::tool
