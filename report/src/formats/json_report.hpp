#pragma once

#include <navcheck/finding.hpp>

#include "json_writer.hpp"

namespace navcheck {

/// Writes one finding as an object.
void write_finding(JsonWriter& json, const Finding& finding);

} // namespace navcheck
