#pragma once

#include <navcheck/finding.hpp>

#include "reports/json_writer.hpp"

namespace navcheck::tool {

/// Writes one finding as an object.
void write_finding(JsonWriter& json, const Finding& finding);

} // namespace navcheck::tool
