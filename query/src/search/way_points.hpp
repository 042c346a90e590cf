#pragma once

#include "route_data.hpp"
#include "search/disc_search.hpp"
#include "search/point_search.hpp"

// Each turns what a search found into points on the ground, and adds them to a list.
namespace navcheck {

struct FoundWay {
    std::span<const TurnId> turns;
    const End& start;
    const End& goal;
    const LinkTable& links;
};

void list_points(const detail::RouteData& data, const PointSearch& search, const FoundWay& way,
                 std::vector<Point>& points);
void list_points(const detail::RouteData& data, const DiscSearch& search, const FoundWay& way,
                 std::vector<Point>& points);

} // namespace navcheck
