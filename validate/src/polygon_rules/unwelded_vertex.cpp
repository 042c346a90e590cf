#include "base/say.hpp"
#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_unwelded_vertex(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    for (const SourceWeld& weld : layout_of(context).welds) {
        context.report({}, [&] {
            const auto& [kept, other] = weld.ends;
            Remark remark =
                remark_on_source(context, weld.polygon,
                                 fmt::format("two vertices that are meant to be one lie {:.2g} apart in the source",
                                             length(other - kept)),
                                 say("they are at {} and {}", own_text(mesh, kept), own_text(mesh, other)));
            remark.position = to_mesh_units(mesh.placement, other);
            remark.place.source_position = other;
            return remark;
        });
    }
}

} // namespace

Rule rules::unwelded_vertex() {
    return {.name = "unwelded-vertex",
            .severity = Severity::error,
            .summary = "Two vertices meet only once they are welded.",
            .explanation = "navcheck welds vertices that round to one place. A web loader joins only those within "
                           "0.0001 of the source's units, so it finds a crack here that no path crosses.",
            .remedy = "Merge the vertices by distance in the editor, or run `navcheck fix --engine web -o NAME.glb`.",
            .check = check_unwelded_vertex};
}

} // namespace navcheck
