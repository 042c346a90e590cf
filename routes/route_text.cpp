#include "routes/route_text.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "validate/island_survey.hpp"

#include <fmt/format.h>

namespace navcheck {
namespace {

Message end_text(const AnsweredEnd& end) {
    return end.name.empty() ? Message{end.at.value_or(Point{})} : Message{in_quotes(end.name)};
}

Message why_too_narrow(const RouteAnswer& answer) {
    if (answer.width && *answer.width < 2 * answer.radius) {
        return say("the widest way is {} wide, and the agent {}", Length{*answer.width}, Length{2 * answer.radius});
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

Message route_name(const RouteAnswer& answer) {
    return say("from {} to {}{}", end_text(answer.start), end_text(answer.goal),
               answer.radius == 0 ? "" : say(" for a radius of {}", Length{answer.radius}));
}

Message route_verdict(const RouteAnswer& answer) {
    switch (answer.status) {
    case RouteStatus::open:
        return say("is open, {} long{}", Length{answer.length},
                   answer.width ? say(", for agents up to {} wide", Length{*answer.width}) : "");
    case RouteStatus::too_narrow:
        return "is too narrow: " + why_too_narrow(answer);
    case RouteStatus::blocked:
        return answer.gap ? "is blocked: at its nearest, the goal's ground is " + gap_text(*answer.gap) : "is blocked";
    default:
        return "has an end off the mesh";
    }
}

Message route_detail(const RouteAnswer& answer) {
    if (answer.gap) {
        return say("the gap is from {} to {}", answer.gap->from, answer.gap->to);
    }
    return answer.width ? say("it is narrowest between {} and {}", answer.narrowest[0], answer.narrowest[1]) : "";
}

} // namespace navcheck
