#include "base/say.hpp"
#include "rules/route_kit.hpp"

namespace navcheck {
namespace {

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

void check_narrow_passage(RuleContext& context) {
    const RouteSurvey* const survey = analysis_of(context).survey;
    if (survey == nullptr || !survey->radius) {
        return;
    }
    if (!survey->shut.fits_anywhere) {
        context.report(survey->home, say("an agent that is {} wide fits nowhere on the reachable ground",
                                         Length{2 * *survey->radius}));
    }
    report_largest_first(
        context, survey->shut.places, &ShutPlace::area, [](const ShutPlace& place) { return place.entrance.face; },
        [&](const ShutPlace& place) { return describe_shut_place(place, *survey->radius); });
}

} // namespace

Rule rules::narrow_passage() {
    return {.name = "narrow-passage",
            .summary = "A passage keeps the agent out of a place.",
            .explanation = "It runs only with `--radius`. A place has room for that agent, and a point could reach it "
                           "from the main island or `--start`, but every way there is narrower than the agent. It is "
                           "placed at the passage that needs the least widening, with its width and the area behind "
                           "it. An agent that fits nowhere at all is reported too.",
            .remedy = "Widen the passage, or accept it in a baseline if this agent is not meant to go there.",
            .example = example_with_a_door(),
            .example_options = "--radius 20",
            .check = check_narrow_passage};
}

} // namespace navcheck
