#include "routes/route_text.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"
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

/// Empty for a move that only rounding made.
Message move_text(std::string_view end, const Point& moved) {
    constexpr double least = 0.5;
    const Message aside = length_from_above(moved) < least ? "" : say("{} sideways", Length{length_from_above(moved)});
    const Message rise =
        std::abs(moved.z) < least ? "" : say("{} {}", Length{std::abs(moved.z)}, moved.z > 0 ? "up" : "down");
    return aside.empty() && rise.empty()
               ? ""
               : say("the {} was moved {}{}{}", end, aside, aside.empty() || rise.empty() ? "" : " and ", rise);
}

Message legs_text(const RouteAnswer& answer) {
    Message text;
    for (const RouteLeg& leg : answer.links_used() == 0 ? std::span<const RouteLeg>{} : answer.legs) {
        text += text.empty() ? "its legs are " : ", ";
        text += leg.is_link ? say("the link {}from {} to {}", leg.name.empty() ? "" : in_quotes(leg.name) + " ",
                                  answer.points[leg.first], answer.points[leg.last])
                            : say("a walk of {}", Length{leg.length});
    }
    return text;
}

Message joined(std::initializer_list<Message> parts) {
    Message text;
    for (const Message& part : parts) {
        text += text.empty() || part.empty() ? part : "; " + part;
    }
    return text;
}

} // namespace

std::size_t RouteAnswer::links_used() const {
    return static_cast<std::size_t>(std::ranges::count_if(legs, &RouteLeg::is_link));
}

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
    return say("from {} to {}{}{}", end_text(answer.start), end_text(answer.goal),
               answer.agent_type.empty() ? "" : " for agent type " + in_quotes(answer.agent_type),
               answer.radius == 0 ? "" : say(" for a radius of {}", Length{answer.radius}));
}

Message route_verdict(const RouteAnswer& answer) {
    switch (answer.status) {
    case RouteStatus::open:
        return say("is open, {} long{}{}", Length{answer.length},
                   answer.links_used() == 0 ? "" : " with " + count_text(answer.links_used(), "link"),
                   answer.width ? say(", for agents up to {} wide", Length{*answer.width}) : "");
    case RouteStatus::too_narrow:
        return "is too narrow: " + why_too_narrow(answer) +
               (answer.obstacle.empty() ? "" : "; the obstacle " + in_quotes(answer.obstacle) + " narrows it");
    case RouteStatus::too_far: {
        const RouteSearch search = answer.search.value_or(RouteSearch{});
        return fmt::format("is too far: the engine's search needs {} {}, and gives up at {}; raise {}, and give that "
                           "as --search-limit",
                           search.need, search.counted, search.limit, search.setting);
    }
    case RouteStatus::blocked:
        if (const std::optional<RouteBar>& bar = answer.bar) {
            if (!answer.obstacle.empty()) {
                return "is blocked by " + bar->what;
            }
            return say("is blocked by {}; {}", answer.cause ? answer.cause->text : bar->what,
                       bar->options.empty() ? "no option lets it through" : "it gets through with " + bar->options);
        }

        if (!answer.gap) {
            return "is blocked";
        }
        return say("is blocked: at its nearest, the goal's ground is {}{}", gap_text(*answer.gap),
                   answer.cause ? "; the cause is " + answer.cause->text : "");
    default:
        return "has an end off the mesh";
    }
}

Message route_moves(const RouteAnswer& answer) {
    return joined({move_text("start", answer.start.moved), move_text("goal", answer.goal.moved)});
}

Message route_detail(const RouteAnswer& answer) {
    return joined(
        {answer.gap ? say("the gap is from {} to {}", answer.gap->from, answer.gap->to) : "",
         answer.bar     ? say("it is barred at {}", answer.bar->at)
         : answer.cause ? say("the cause is at {}", answer.cause->at)
                        : "",
         answer.width ? say("it is narrowest between {} and {}", answer.narrowest[0], answer.narrowest[1]) : "",
         legs_text(answer), route_moves(answer)});
}

} // namespace navcheck
