#include "base/say.hpp"
#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

std::string_view why_no_neighbour(BadNeighbour::Cause cause) {
    constexpr std::array<std::string_view, 4> reasons{"does not exist", "is not walkable", "does not have that edge",
                                                      "does not name it in return"};
    return reasons[static_cast<std::size_t>(cause)];
}

void check_neighbour_mismatch(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    for (const BadNeighbour& bad : mesh.bad_neighbours) {
        context.report({}, [&] {
            return remark_on(mesh, bad.edge,
                             say("{} names polygon {} as its neighbour, which {}", edge_text(mesh, bad.edge),
                                 bad.number, why_no_neighbour(bad.cause)),
                             "the edge runs " + ends_text(mesh, bad.edge));
        });
    }
}

} // namespace

Rule rules::neighbour_mismatch() {
    return {.name = "neighbour-mismatch",
            .severity = Severity::error,
            .summary = "A stored neighbour does not agree.",
            .explanation = "For Detour and Polyanya. The polygon that an edge names does not exist, does not have that "
                           "edge from above, or does not name the first in return. Neither engine checks, so a path "
                           "jumps, works one way only, or crashes the search. Edge N runs from corner N to the next, "
                           "though Polyanya lists its neighbour one place later.",
            .remedy = "Run `navcheck fix`, which connects the edges that do meet, and makes walls of the rest.",
            .check = check_neighbour_mismatch};
}

} // namespace navcheck
