// The rules about sound faces that are too steep, too tall a step, or too thin.

#include "base/say.hpp"
#include "navmesh/origins.hpp"
#include "validate/rule_kit.hpp"

namespace navcheck {
namespace {

/// Two decimals would leave nothing of the width of a sliver.
Message rough_length(double length, int digits) {
    const std::string text = fmt::format("{:.{}g}", length, digits);
    return {text, {{Length{length}, 0, text.size()}}};
}

/// The vertices of ground that was made from polygons have no numbers in the file.
Message corners_of(const RuleContext& context, FaceId face) {
    const auto [a, b, c] = context.mesh().triangle(face);
    return polygon_of(context.document(), face) ? say("it is the part between {}, {} and {}", a, b, c)
                                                : corners_text(context.mesh(), face);
}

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
                    corners_of(context, face)};
            });
        }
    }
}

void check_step_height(RuleContext& context) {
    const std::optional<double> limit = context.options().max_step;
    const detail::Analysis& analysis = analysis_of(context);
    if (!limit || analysis.mesh.corner_heights().values.empty()) {
        return;
    }
    for (const HalfEdgeId edge : analysis.mesh.half_edge_ids()) {
        const HalfEdgeId twin = analysis.links.twin(edge);
        if (twin > edge || !analysis.is_sound(face_of(edge)) || !analysis.is_sound(face_of(twin))) {
            continue;
        }
        if (const double rise = rise_between(analysis.mesh, edge, twin); rise > *limit) {
            context.report(edge, [&] {
                return Remark{.message = say("the step between {} and {} is {} high, more than {}", edge, face_of(twin),
                                             Length{rise}, Length{*limit}),
                              .related = {twin},
                              .position = between_edges(analysis.mesh, edge, twin)};
            });
        }
    }
}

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
                return Remark{say("{} is {} wide and {} long", face, rough_length(width, 2), Length{longest}),
                              corners_of(context, face)};
            });
        }
    }
}

void check_short_edge(RuleContext& context) {
    const detail::Analysis& analysis = analysis_of(context);
    const double least = context.options().min_edge.value_or(context.options().gap);
    for (const HalfEdgeId edge : analysis.mesh.half_edge_ids()) {
        const HalfEdgeId twin = context.links().twin(edge);
        if (!analysis.is_sound(face_of(edge)) || (twin < edge && analysis.is_sound(face_of(twin)))) {
            continue;
        }
        const Vertex from = analysis.mesh.corner(edge);
        const Vertex to = analysis.mesh.corner(next(edge));
        if (distance_from_above(from, to) < least) {
            context.report(edge, [&] {
                return Remark{
                    say("{} is {} long, less than {}", edge, Length{distance_from_above(from, to)}, Length{least}),
                    say("from {} to {}", from, to)};
            });
        }
    }
}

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
                return Remark{say("{} is {} long and only {} wide", face, Length{longest},
                                  rough_length(2 * area_from_above(corners) / longest, 3)),
                              corners_of(context, face)};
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

Rule rules::step_height() {
    return {.name = "step-height",
            .summary = "A step is higher than `--max-step`.",
            .explanation =
                "Characters cross every connection, however much the corner heights on its two sides differ. "
                "The rule runs only when `--max-step` is given.",
            .remedy = "Lower the step, or disconnect the two floors.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0, 80}},
                                   {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="0" edge0StartZ="80" edge1StartZ="80")"}}),
            .example_options = "--max-step 40",
            .check = check_step_height};
}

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

Rule rules::short_edge() {
    return {.name = "short-edge",
            .on_by_default = false,
            .summary = "An edge is shorter than `--min-edge`.",
            .explanation =
                "Engines that join edges on a grid confuse the ends of a short one, and some treat it as a door too "
                "narrow for an agent. `--min-edge` turns the rule on; without it, the limit is `--gap`.",
            .remedy = "Merge its ends, or run `navcheck fix --min-edge N`.",
            .example = example_xml({{0, 0}, {96, 100}, {100, 100}}, {{0, 1, 2}}),
            .example_options = "--min-edge 10",
            .check = check_short_edge};
}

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
