#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_steep_face(RuleContext& context) {
    const std::optional<double> limit = context.options().max_slope;
    // Generated ground stands for faces within its own limit, and is steeper only by its error in height.
    const std::optional<ImportRecord>& record = context.document().import_record;
    if (!limit || (record && record->generation && record->generation->agent.slope_or_default() <= *limit)) {
        return;
    }
    const detail::Analysis& analysis = analysis_of(context);
    for (const FaceId face : analysis.mesh.face_ids()) {
        const double slope = analysis.is_sound(face) ? slope_degrees(normal_of(analysis.mesh.triangle(face))) : 0;
        if (slope > *limit + 1e-9) {
            context.report(face, [&] {
                return Remark{
                    say("{} slopes at {} degrees, more than {}", face, number_text(slope), number_text(*limit)),
                    corners_text(analysis.mesh, face)};
            });
        }
    }
}

} // namespace

Rule rules::steep_face() {
    return {.name = "steep-face",
            .summary = "A face is steeper than `--max-slope`.",
            .explanation = "Characters walk on every face of a ground mesh, however steep. The rule runs only when "
                           "`--max-slope` is given, and not on ground that `--generate` has just made with that limit.",
            .remedy = "Flatten the face, or leave it out of the ground mesh.",
            .example = example_xml({{0, 0}, {50, 100, 200}, {100, 0}}, {{0, 1, 2}}),
            .example_options = "--max-slope 45",
            .check = check_steep_face};
}

} // namespace navcheck
