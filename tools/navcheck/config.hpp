#pragma once

#include "tools/navcheck/inputs.hpp"

namespace navcheck::tool {

/// For each input, its settings: the nearest navcheck.toml above it, then its overrides that match, then the flags.
/// Inputs that get the same share one object.
std::vector<std::shared_ptr<Settings>> settings_for(const Invocation& invocation, std::span<const Input> inputs);

} // namespace navcheck::tool
