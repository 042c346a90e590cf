#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_coordinate_range(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    const std::int32_t limit = analysis_of(context).max_coord;
    for (const VertexId id : mesh.vertex_ids()) {
        const Vertex& vertex = mesh.vertex(id);
        if (in_range(vertex, limit)) {
            continue;
        }
        context.report(id, [&] {
            const std::string x = in_range({vertex.x, 0}, limit) ? "" : "x = " + held_number_text(vertex.x);
            const std::string y = in_range({0, vertex.y}, limit) ? "" : "y = " + held_number_text(vertex.y);
            return Remark{fmt::format("vertex {0} has {1}{2}{3}, outside the range -{4} to {4}", id.index(), x,
                                      x.empty() || y.empty() ? "" : " and ", y, limit)};
        });
    }
}

} // namespace

Rule rules::coordinate_range() {
    return {.name = "coordinate-range",
            .severity = Severity::error,
            .summary = "A vertex lies outside the engine's range.",
            .explanation =
                "x and y must lie between -1,500,000 and 1,500,000, both included. `--max-coord` sets another "
                "range, such as the smaller one of an evaluation build. A number too big for any integer "
                "type is this error too, and is never wrapped. The faces at such a vertex are not judged "
                "for area or winding.",
            .remedy = "Move the level towards the origin, or export it at a smaller scale. A single far vertex is "
                      "usually a stray: move it back.",
            .example = example_xml({{0, 0}, {0, 2'000'000}, {100, 0}}, {{0, 1, 2}}),
            .check = check_coordinate_range};
}

} // namespace navcheck
