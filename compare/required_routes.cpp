#include "compare/required_routes.hpp"
#include "base/text.hpp"
#include "compare/differences.hpp"
#include "routes/route_text.hpp"

#include <map>
#include <set>

namespace navcheck {
namespace {

std::string identity_of(const RequiredRoute& route) {
    const auto place_text = [](const RoutePlace& place) {
        return fmt::format("{} {} {} {}", place.x, place.y, place.z.value_or(0), in_quotes(place.name));
    };
    return fmt::format("{}\n{}\n{}\n{}", route.origin, route.radius.value_or(-1), place_text(route.start),
                       place_text(route.goal));
}

/// A glob may match other markers in the two meshes, and a marker may have moved.
std::string identity_of(const RouteAnswer& answer) {
    return fmt::format("{}\n{}\n{}", identity_of(answer.asked), answer.start.name, answer.goal.name);
}

Message why_broken(const RouteAnswer& answer) {
    if (answer.status == RouteStatus::off_mesh) {
        return "has lost an end: " + (answer.start.problem.empty() ? answer.goal : answer.start).problem;
    }
    return route_verdict(answer) + (answer.broken_rule() == "route-open"       ? ", and must be blocked"
                                    : answer.broken_rule() == "route-too-long" ? ", which is more than its max-length"
                                                                               : "");
}

} // namespace

RouteChanges compare_answers(std::span<const RouteAnswer> older, std::span<const RouteAnswer> newer,
                             std::span<const compare::Patch> lost_ground, double max_step, NearestWalls& walls,
                             std::vector<Message>& notes) {
    std::multimap<std::string, const RouteAnswer*> before;
    std::set<std::string> was_broken;
    for (const RouteAnswer& answer : older) {
        before.emplace(identity_of(answer), &answer);
        if (!answer.broken_rule().empty()) {
            was_broken.insert(identity_of(answer.asked));
        }
    }
    RouteChanges changes;
    for (const RouteAnswer& now : newer) {
        const auto match = before.lower_bound(identity_of(now));
        const RouteAnswer* const then =
            match != before.end() && match->first == identity_of(now) ? before.extract(match).mapped() : nullptr;
        const auto remark_of = [&](Message message) {
            Remark remark{.message = std::move(message),
                          .subject = now.start.subject,
                          .position = now.bar ? now.bar->at : now.start.at,
                          .area = 0};
            if (const compare::Patch* const cause =
                    then != nullptr ? compare::first_patch_on(then->points, then->radius, lost_ground, max_step)
                                    : nullptr) {
                remark.detail = say("it used to run over an area of {} that is lost", Area{cause->area});
                remark.subject = walls.face_near(cause->middle);
                remark.position = cause->middle;
                remark.area = cause->area;
            }
            return remark;
        };
        const bool has_held =
            then != nullptr ? then->broken_rule().empty() : !was_broken.contains(identity_of(now.asked));
        if (!now.broken_rule().empty() && has_held) {
            changes.lost.push_back(
                remark_of(say("the required route {} held, and now {}", route_name(now), why_broken(now))));
        } else if (!now.broken_rule().empty()) {
            notes.push_back(say("the required route {} was broken already, and {}; `navcheck check` fails on that",
                                route_name(now), why_broken(now)));
        }
        if (then != nullptr && then->status == RouteStatus::open && now.status == RouteStatus::open &&
            now.length > 1.1 * then->length + 0.5) {
            changes.longer.push_back(remark_of(say("the route {} has grown from {} to {}", route_name(now),
                                                   Length{then->length}, Length{now.length})));
        }
    }
    return changes;
}

} // namespace navcheck
