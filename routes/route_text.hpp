#pragma once

#include "base/say.hpp"

#include <navcheck/settings.hpp>

#include <map>

namespace navcheck {

// How messages speak of routes.

bool is_route_rule(std::string_view rule);

/// `from "Spawn" to (10, 20, 0)`, with the radius if there is one.
Message route_name(const RouteAnswer& answer);
/// What became of it, as the rest of a sentence: "is open, 608 long".
Message route_verdict(const RouteAnswer& answer);
/// How far its ends were moved. May be empty.
Message route_moves(const RouteAnswer& answer);
/// Where its gap or its narrowest place is, its legs if it takes a link, and its moves. May be empty.
Message route_detail(const RouteAnswer& answer);

} // namespace navcheck
