#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_thin_face(RuleContext& context) {
    constexpr double most_ratio = 100;
    const detail::Analysis& analysis = analysis_of(context);
    for (const FaceId face : analysis.mesh.face_ids()) {
        if (!analysis.is_sound(face)) {
            continue;
        }
        const Triangle corners = analysis.mesh.triangle(face);
        if (const double longest = longest_side(corners);
            longest * longest > most_ratio * 2 * area_from_above(corners)) {
            context.report(face, [&] {
                return Remark{say("{} is {} long and only {:.3g} wide", face, Length{longest},
                                  2 * area_from_above(corners) / longest),
                              corners_text(analysis.mesh, face)};
            });
        }
    }
}

} // namespace

Rule rules::thin_face() {
    return {
        .name = "thin-face",
        .on_by_default = false,
        .summary = "A face is over 100 times as long as it is wide.",
        .explanation =
            "Engines that measure a route between the middles of faces or edges take odd detours through such a face.",
        .remedy = "Triangulate the floor again with more even faces, or add vertices along its long edges.",
        .example = example_xml({{0, 0}, {600, 9}, {1000, 0}}, {{0, 1, 2}}),
        .example_options = "--enable thin-face",
        .check = check_thin_face};
}

} // namespace navcheck
