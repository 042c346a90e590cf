#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_near_miss(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    for (const Join& join : analysis_of(context).joins_for("near-miss").near_misses) {
        context.report(join.edge, [&] {
            const double apart = std::max(distance_from_above(mesh.corner(join.edge), mesh.corner(next(join.other))),
                                          distance_from_above(mesh.corner(next(join.edge)), mesh.corner(join.other)));
            return Remark{.message = say("{} just misses {}", join.edge, join.other),
                          .detail = say("their ends are up to {} apart, and --gap is {}", Length{apart},
                                        number_text(context.options().gap)),
                          .related = {join.other},
                          .position = between_edges(mesh, join.edge, join.other)};
        });
    }
}

} // namespace

Rule rules::near_miss() {
    return {.name = "near-miss",
            .summary = "Two floors miss each other by a crack.",
            .explanation = "Two external edges run opposite ways and are level, and their ends are within `--gap` of "
                           "each other from above without being the same. No character can cross.",
            .remedy = "Snap the vertices together and weld them, or run `navcheck fix --join`.",
            .example = example_xml({{1, 0}, {1, 40}, {32, 20}, {-1, 0}, {-32, 20}, {-1, 40}}, {{0, 1, 2}, {3, 4, 5}}),
            .check = check_near_miss};
}

} // namespace navcheck
