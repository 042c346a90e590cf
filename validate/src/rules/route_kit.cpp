#include "rules/route_kit.hpp"
#include "base/say.hpp"

namespace navcheck {

std::vector<const RouteAnswer*> answers_breaking(const RuleContext& context, std::string_view rule) {
    std::vector<const RouteAnswer*> found;
    if (const RouteSurvey* const survey = analysis_of(context).survey) {
        for (const RouteAnswer& answer : survey->answers) {
            if (answer.broken_rule() == rule) {
                found.push_back(&answer);
            }
        }
    }
    return found;
}

void report_route(RuleContext& context, const RouteAnswer& answer, const Message& verdict) {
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
    context.report(answer.gap || is_at_passage ? answer.face : end.subject, [&] { return remark; });
}

std::string example_with_a_door() {
    return example_xml({{0, -100}, {0, 100}, {200, 15}, {200, -15}, {380, 100}, {380, -100}},
                       {{0, 1, 2},
                        {0, 2, 3, R"(edge0Connection="0")"},
                        {3, 2, 4, R"(edge0Connection="1")"},
                        {3, 4, 5, R"(edge0Connection="2")"}});
}

} // namespace navcheck
