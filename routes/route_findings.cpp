#include "routes/route_findings.hpp"
#include "base/say.hpp"
#include "geometry/vectors.hpp"
#include "routes/route_text.hpp"

#include <set>

namespace navcheck {
namespace {

/// Reports an answer at its gap, its narrowest place or its goal. `verdict` ends the sentence "the route from A to B".
void report_route(Findings& findings, const RouteAnswer& answer, const Message& verdict) {
    Remark remark{.message = say("the route {} {}", route_name(answer), verdict),
                  .detail = route_detail(answer),
                  .key = route_name(answer),
                  .width = answer.width,
                  .gap = answer.gap};
    if (!answer.asked.origin.empty()) {
        remark.detail += fmt::format("{}required by {}", remark.detail.empty() ? "" : "; ", answer.asked.origin);
    }
    const AnsweredEnd& end = answer.no_room_at == RouteEnd::start ? answer.start : answer.goal;
    const bool is_at_passage = answer.status == RouteStatus::too_narrow
                                   ? answer.width && *answer.width < 2 * answer.radius
                                   : answer.width && answer.asked.must_be_blocked;
    remark.position = end.at;
    if (answer.gap) {
        remark.position = midpoint(answer.gap->from, answer.gap->to);
    } else if (is_at_passage) {
        remark.position = midpoint(answer.narrowest[0], answer.narrowest[1]);
    }
    findings.report(answer.broken_rule(), answer.gap || is_at_passage ? answer.face : end.subject,
                    [&] { return remark; });
}

Remark describe_shut_place(const ShutPlace& place, double radius) {
    const Message loss =
        say("keeps an agent that is {} wide out of an area of {}", Length{2 * radius}, Area{place.area});
    if (!place.passage) {
        return {.message = "an off-mesh connection with no room at one end " + loss,
                .position = place.entrance.at,
                .area = place.area};
    }
    const auto& [one, other] = place.passage->walls;
    return {.message = say("a passage that is {} wide {}", Length{place.passage->width}, loss),
            .detail = say("it is between {} and {}", one.at, other.at),
            .related = {one.face, other.face},
            .position = place.entrance.at,
            .area = place.area,
            .width = place.passage->width};
}

} // namespace

void report_routes(Findings& findings, std::span<const RouteAnswer> answers,
                   const std::optional<AnsweredEnd>& lost_start) {
    // Many routes may share an end, which is reported once.
    std::set<std::string_view> reported;
    const auto report_end = [&](const AnsweredEnd& end, const std::string& origin) {
        if (!end.problem.empty() && reported.insert(end.problem).second) {
            findings.report("off-mesh", end.subject, [&] {
                return Remark{.message = end.problem,
                              .detail = origin.empty() ? "" : "required by " + origin,
                              .position = end.at,
                              .key = end.name};
            });
        }
    };
    for (const RouteAnswer& answer : answers) {
        const std::string_view rule = answer.broken_rule();
        if (rule == "off-mesh") {
            report_end(answer.start, answer.asked.origin);
            report_end(answer.goal, answer.asked.origin);
        } else if (rule == "route-too-long") {
            report_route(findings, answer,
                         say("is {} long, and may be at most {}", Length{answer.length},
                             Length{answer.asked.max_length.value_or(0)}));
        } else if (!rule.empty()) {
            report_route(findings, answer,
                         route_verdict(answer) + (rule == "route-open" ? ", and must be blocked" : ""));
        }
    }
    if (lost_start) {
        report_end(*lost_start, "");
    }
}

void report_shut_places(Findings& findings, ShutPlaces shut, double radius, FaceId home) {
    if (!shut.fits_anywhere) {
        findings.report("narrow-passage", home, [&] {
            return Remark{say("an agent that is {} wide fits nowhere on the reachable ground", Length{2 * radius})};
        });
    }
    findings.report_largest_first(
        "narrow-passage", std::move(shut.places), &ShutPlace::area,
        [](const ShutPlace& place) { return place.entrance.face; },
        [&](const ShutPlace& place) { return describe_shut_place(place, radius); });
}

} // namespace navcheck
