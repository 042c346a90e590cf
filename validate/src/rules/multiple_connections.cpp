#include "base/say.hpp"
#include "rules/rule_kit.hpp"

#include <numeric>

namespace navcheck {
namespace {

using Claim = std::pair<HalfEdgeId, HalfEdgeId>;

Remark describe_claims(std::span<const Claim> claims) {
    constexpr std::size_t most_named = 8;
    Remark remark{say("{} is connected to {} edges, and may have only one", claims.front().first, claims.size())};
    for (const Claim& claim : claims.first(std::min(claims.size(), most_named))) {
        remark.detail += (remark.related.empty() ? "connected to " : ", ") + Message{claim.second};
        remark.related.emplace_back(claim.second);
    }
    remark.detail += claims.size() > most_named ? ", ..." : "";
    return remark;
}

void check_multiple_connections(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    // An edge declares at most one partner, so its claims can be counted without sorting them.
    std::vector<Claim> claims;
    for (const auto& [edge, other, cause] : context.links().unpaired()) {
        if (cause == UnpairedConnection::Cause::crowded) {
            claims.emplace_back(edge, other);
            if (mesh.connection(other) != face_of(edge)) {
                claims.emplace_back(other, edge);
            }
        }
    }
    if (claims.empty()) {
        return;
    }
    std::vector<std::uint32_t> ends(mesh.corners().size() + 1);
    for (const Claim& claim : claims) {
        ++ends[claim.first.index() + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Claim> grouped(claims.size());
    for (const Claim& claim : claims) {
        grouped[ends[claim.first.index()]++] = claim;
    }
    std::uint32_t start = 0;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (const std::uint32_t count = ends[edge.index()] - start; count > 1) {
            context.report(edge, [&] { return describe_claims(std::span{grouped}.subspan(start, count)); });
        }
        start = ends[edge.index()];
    }
}

} // namespace

Rule rules::multiple_connections() {
    return {.name = "multiple-connections",
            .severity = Severity::error,
            .summary = "An edge is connected to more than one other edge.",
            .explanation = "The ground cannot branch at an edge: a character that crosses it must arrive on one face. "
                           "A connection that is declared from both sides counts once.",
            .remedy = "Remove the duplicate face, or give the branching floor vertices of its own.",
            .example =
                example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0}, {140, 50, 80}},
                            {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="0")"}, {0, 2, 4, R"(edge0Connection="0")"}}),
            .check = check_multiple_connections};
}

} // namespace navcheck
