#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

Remark describe_mismatch(const GroundMesh& mesh, const UnpairedConnection& connection) {
    const HalfEdgeId edge = connection.edge;
    const FaceId target = mesh.connection(edge);
    Remark remark{
        say("{} connects to {}, which has no edge from {} to {}", edge, target, mesh.end(edge), mesh.start(edge))};
    if (connection.other) {
        remark.detail = say("{} runs the same way, so the two faces overlap or one is reversed", connection.other);
        remark.related = {connection.other};
        return remark;
    }
    const auto miss = [&](HalfEdgeId other) {
        return distance_from_above(mesh.corner(other), mesh.corner(next(edge))) +
               distance_from_above(mesh.corner(next(other)), mesh.corner(edge));
    };
    const HalfEdgeId nearest = std::ranges::min(half_edges(target), {}, miss);
    remark.detail = say("the nearest edge of {} runs from {} to {}{}", target, mesh.start(nearest), mesh.end(nearest),
                        miss(nearest) == 0 ? ", the same places but not the same vertices: weld them" : "");
    remark.related = {nearest};
    return remark;
}

void check_connection_mismatch(RuleContext& context) {
    using Cause = UnpairedConnection::Cause;
    for (const UnpairedConnection& connection : context.links().unpaired()) {
        if ((connection.cause == Cause::no_edge || connection.cause == Cause::same_way) &&
            !analysis_of(context).follows_from_winding(connection)) {
            context.report(connection.edge, [&] { return describe_mismatch(context.mesh(), connection); });
        }
    }
}

} // namespace

Rule rules::connection_mismatch() {
    return {.name = "connection-mismatch",
            .severity = Severity::error,
            .summary = "Connected faces do not share the edge.",
            .explanation = "The face named must have an edge between the same two vertex indices, running the other "
                           "way. Equal coordinates are not enough. Where the cause is that one of the two faces is "
                           "reversed, only `face-winding` is reported.",
            .remedy = "Weld the vertices at the ends of the edge, or correct the number of the face.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 100}, {110, 90}, {100, 0}},
                                   {{0, 1, 2}, {0, 3, 4, R"(edge0Connection="0")"}}),
            .check = check_connection_mismatch};
}

} // namespace navcheck
