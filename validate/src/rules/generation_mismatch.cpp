#include "navmesh/face_search.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_generation_mismatch(RuleContext& context) {
    const std::optional<ImportRecord>& record = context.document().import_record;
    if (!record) {
        return;
    }
    std::vector<Point> places;
    std::ranges::transform(record->mismatches, std::back_inserter(places),
                           [](const Remark& remark) { return remark.position.value_or(Point{}); });
    const std::vector<FaceId> faces = nearest_faces(context.mesh(), places);
    for (std::size_t index = 0; index < faces.size(); ++index) {
        context.report(faces[index], [&] { return record->mismatches[index]; });
    }
}

} // namespace

Rule rules::generation_mismatch() {
    return {.name = "generation-mismatch",
            .severity = Severity::note,
            .summary = "Generated ground differs from the level.",
            .explanation =
                "After `--generate`, the mesh is compared with the level's floor at every eighth sample. Here it has "
                "no ground, or ground more than a cell too high or low; or it lacks a connection that the level has; "
                "or it is connected over a step that is too high.",
            .remedy = "Look at the place with `navcheck view`, and try another `--cell-size`. It is a fault in "
                      "navcheck: please report it.",
            .check = check_generation_mismatch};
}

} // namespace navcheck
