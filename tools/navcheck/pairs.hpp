#pragma once

#include "tools/navcheck/inputs.hpp"

namespace navcheck::tool {

/// For a diff: the levels of NEW, each with its `older`. Two folders pair their files by path, and then by path without
/// the extension. A level that only one has is paired with an absent one, and so is one with the null device.
Inputs pair_inputs(const Invocation& invocation);

} // namespace navcheck::tool
