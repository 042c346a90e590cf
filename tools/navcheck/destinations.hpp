#pragma once

#include "tools/navcheck/inputs.hpp"

#include <span>

namespace navcheck::tool {

/// Ends the run unless the options give each input an output, in a known format.
void check_output_options(std::span<const Input> inputs, const Invocation& invocation);

std::filesystem::path destination_of(const Input& input, const Settings& settings);

/// True when the output of this input is the input itself.
bool overwrites_input(const Input& input, const Settings& settings);

/// Writes the mesh of an outcome where the options say, and records that in it, or else refuses. The outcome
/// gets the findings on the output, and if it then fails, nothing is written. Nor is it in a dry run.
void write_output(const Input& input, const Settings& settings, Outcome& outcome);

} // namespace navcheck::tool
