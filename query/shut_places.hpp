#pragma once

#include "query/room_finder.hpp"
#include "query/route_data.hpp"

namespace navcheck {

enum class Home : std::uint8_t { at_the_face, largest_on_its_island };

/// `usable` holds the links that the agent can take.
ShutPlaces find_shut_places(const detail::RouteData& data, RoomFinder& finder, const LinkTable& usable, double radius,
                            PlanFace face, Home home);

} // namespace navcheck
