#include "base/say.hpp"
#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

std::string why_unlinked(const PortalMiss& miss) {
    const std::string measure = float_text(miss.measure);
    switch (miss.cause) {
    case PortalMiss::Cause::apart:
        return fmt::format("they are {} apart, and Detour links within 0.01", measure);
    case PortalMiss::Cause::too_short:
        return fmt::format("they share a length of {}, and Detour needs 0.02", measure);
    case PortalMiss::Cause::one_way:
        break;
    }
    return "the way back is linked; an edge gets at most four links to a tile, and each tile has its own climb";
}

void check_portal_miss(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    report_all(context, mesh.crowded_tiles);
    for (const PortalMiss& miss : mesh.portal_misses) {
        context.report({}, [&] {
            return remark_on(mesh, miss.edge,
                             say("{} faces {}, but Detour does not link it", edge_text(mesh, miss.edge),
                                 edge_text(mesh, miss.other)),
                             say("{}; it runs {}", why_unlinked(miss), ends_text(mesh, miss.edge)));
        });
    }
}

} // namespace

Rule rules::portal_miss() {
    return {.name = "portal-miss",
            .summary = "Two Detour tiles nearly meet, and are not linked both ways.",
            .explanation = "A portal is an edge on the border of a tile. This one has a portal of the next tile within "
                           "0.25 of it, at its own height, and is not linked to it, or only one way. A tile with too "
                           "few slots for its links is reported too. A portal with nothing across it is normal.",
            .remedy =
                "Bake both tiles with the same settings and origin. `navcheck fix --join` closes cracks up to `--gap`.",
            .check = check_portal_miss};
}

} // namespace navcheck
