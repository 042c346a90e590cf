#include "comparing/longer_routes.hpp"

#include "base/say.hpp"
#include "base/text.hpp"
#include "compare/differences.hpp"
#include "comparing/patch_remarks.hpp"
#include "routes/survey.hpp"
#include "validate/route_text.hpp"

#include <fmt/format.h>

namespace navcheck {
namespace {

/// A glob may match other markers in the two meshes, and a marker may have moved.
std::string identity_of(const RouteAnswer& answer) {
    const auto place_text = [](const RoutePlace& asked, const AnsweredEnd& end) {
        return fmt::format("{} {} {} {} {}", asked.x, asked.y, asked.z.value_or(0), in_quotes(asked.name), end.name);
    };
    return fmt::format("{}\n{}\n{}\n{}", answer.asked.origin, answer.radius,
                       place_text(answer.asked.start, answer.start), place_text(answer.asked.goal, answer.goal));
}

} // namespace

std::vector<Remark> find_longer_routes(const WalkedMesh& older, const WalkedMesh& newer, const RunSettings& settings,
                                       std::span<const compare::Patch> lost_ground, std::vector<Message>& notes) {
    std::vector<Remark> remarks;
    if (routes_asked(settings).empty()) {
        return remarks;
    }
    // The comparison has said already which links it leaves out.
    std::vector<Message> repeated_notes;
    std::multimap<std::string, RouteAnswer> before;
    for (RouteAnswer& answer : answer_routes(older, settings, repeated_notes)) {
        before.emplace(identity_of(answer), std::move(answer));
    }
    NearestWalls walls{newer.given()};
    for (const RouteAnswer& now : answer_routes(newer, settings, repeated_notes)) {
        const auto match = before.lower_bound(identity_of(now));
        const bool is_known = match != before.end() && match->first == identity_of(now);
        const RouteAnswer then = is_known ? std::move(before.extract(match).mapped()) : RouteAnswer{};
        if (!now.broken_rule().empty()) {
            notes.push_back(
                say("the required route {} {}{}; `navcheck check` fails on that", route_name(now),
                    then.status == RouteStatus::open && now.status != RouteStatus::open ? "was open, and now " : "",
                    route_verdict(now)));
        }
        if (then.status != RouteStatus::open || now.status != RouteStatus::open ||
            now.length <= 1.1 * then.length + 0.5) {
            continue;
        }
        const compare::Patch* const cause =
            compare::first_patch_on(then.points, then.radius, lost_ground, settings.import.agent.step_or_default());
        Remark& remark =
            remarks.emplace_back(Remark{.message = say("the route {} has grown from {} to {}", route_name(now),
                                                       Length{then.length}, Length{now.length}),
                                        .subject = now.start.subject,
                                        .position = now.start.at,
                                        .area = 0});
        if (cause != nullptr) {
            remark.detail = say("it used to run over an area of {} that is lost", Area{cause->area});
            remark.subject = walls.face_near(cause->middle);
            remark.position = cause->middle;
            remark.area = cause->area;
        }
    }
    return remarks;
}

} // namespace navcheck
