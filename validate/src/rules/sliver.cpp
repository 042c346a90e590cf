#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_sliver(RuleContext& context) {
    const detail::Analysis& analysis = analysis_of(context);
    for (const FaceId face : analysis.mesh.face_ids()) {
        if (!analysis.is_sound(face)) {
            continue;
        }
        const Triangle corners = analysis.mesh.triangle(face);
        const double longest = longest_side(corners);
        if (const double width = 2 * area_from_above(corners) / longest; width < 1) {
            context.report(face, [&] {
                return Remark{say("{} is {:.2g} wide and {} long", face, width, Length{longest}),
                              corners_text(analysis.mesh, face)};
            });
        }
    }
}

} // namespace

Rule rules::sliver() {
    return {.name = "sliver",
            .on_by_default = false,
            .summary = "A face is less than one unit wide.",
            .explanation = "Such a face is valid, and meshes that the engine has saved often have them. It may turn "
                           "flat or fold over if the mesh is scaled, moved or rounded again.",
            .remedy = "Flip its longest edge, or merge its closest corners.",
            .example = example_xml({{0, 0}, {9, 2}, {20, 3}}, {{0, 1, 2}}),
            .example_options = "--enable sliver",
            .check = check_sliver};
}

} // namespace navcheck
