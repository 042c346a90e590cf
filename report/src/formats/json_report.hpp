#pragma once

#include <navcheck/routes.hpp>

#include "json_writer.hpp"

namespace navcheck {

/// Writes one finding as an object.
void write_finding(JsonWriter& json, const Finding& finding);
/// Writes one route as an object.
void write_route(JsonWriter& json, const RouteAnswer& answer);

} // namespace navcheck
