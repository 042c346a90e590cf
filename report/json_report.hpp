#pragma once

#include "report/json_writer.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

/// Writes one finding as an object.
void write_finding(JsonWriter& json, const Finding& finding, const ShownUnits& units);
/// Writes one route as an object.
void write_route(JsonWriter& json, const RouteAnswer& answer, const ShownUnits& units);

} // namespace navcheck
