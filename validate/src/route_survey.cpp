#include "validate/route_survey.hpp"

#include "geometry/point_text.hpp"
#include "validate/island_survey.hpp"

#include <fmt/format.h>

namespace navcheck {
namespace {

std::string end_text(const AnsweredEnd& end) {
    return end.name.empty() ? point_text(end.at.value_or(Point{})) : in_quotes(end.name);
}

std::string why_too_narrow(const RouteAnswer& answer) {
    if (answer.width && *answer.width < 2 * answer.radius) {
        return fmt::format("the widest way is {} wide, and the agent {}", number_text(*answer.width),
                           number_text(2 * answer.radius));
    }
    if (answer.no_room_at) {
        return fmt::format("the agent fits nowhere near the {}",
                           answer.no_room_at == RouteEnd::start ? "start" : "goal");
    }
    return "the agent has no room at an end of an off-mesh connection, or in a corridor on the way";
}

} // namespace

std::string_view RouteAnswer::broken_rule() const {
    if (status == RouteStatus::off_mesh) {
        return "off-mesh";
    }
    if (status != RouteStatus::open) {
        return asked.must_be_blocked ? "" : "route-blocked";
    }
    if (asked.must_be_blocked) {
        return "route-open";
    }
    return asked.max_length && length > *asked.max_length ? "route-too-long" : "";
}

bool is_route_rule(std::string_view rule) {
    return std::ranges::find(route_rules, rule) != route_rules.end();
}

std::string route_name(const RouteAnswer& answer) {
    return fmt::format("from {} to {}{}", end_text(answer.start), end_text(answer.goal),
                       answer.radius == 0 ? "" : " for a radius of " + number_text(answer.radius));
}

std::string route_verdict(const RouteAnswer& answer) {
    switch (answer.status) {
    case RouteStatus::open:
        return fmt::format("is open, {} long{}", number_text(answer.length),
                           answer.width ? fmt::format(", for agents up to {} wide", number_text(*answer.width)) : "");
    case RouteStatus::too_narrow:
        return "is too narrow: " + why_too_narrow(answer);
    case RouteStatus::blocked:
        return answer.gap ? "is blocked: at its nearest, the goal's ground is " + gap_text(*answer.gap) : "is blocked";
    default:
        return "has an end off the mesh";
    }
}

std::string route_detail(const RouteAnswer& answer) {
    if (answer.gap) {
        return fmt::format("the gap is from {} to {}", point_text(answer.gap->from), point_text(answer.gap->to));
    }
    return answer.width ? fmt::format("it is narrowest between {} and {}", point_text(answer.narrowest[0]),
                                      point_text(answer.narrowest[1]))
                        : "";
}

} // namespace navcheck
