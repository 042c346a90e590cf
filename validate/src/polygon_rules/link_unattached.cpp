#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_link_unattached(RuleContext& context) {
    report_all(context, polygons_of(context).unattached_links);
}

} // namespace

Rule rules::link_unattached() {
    return {
        .name = "link-unattached",
        .summary = "The engine leaves an off-mesh connection dead.",
        .explanation =
            "An end of a Detour connection or a Godot link has no polygon within its radius or, for Detour, lies more "
            "than one tile from the start. The engine says nothing, and no path uses it. Neither do navcheck's routes.",
        .remedy = "Move the end onto the mesh, or raise the radius.",
        .check = check_link_unattached};
}

} // namespace navcheck
