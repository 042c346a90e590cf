#pragma once

#include "query/disc_search.hpp"
#include "query/point_search.hpp"
#include "query/route_data.hpp"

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
