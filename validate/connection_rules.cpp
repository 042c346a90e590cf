// The rules about how faces are connected.

#include "base/say.hpp"
#include "base/side_by_side.hpp"
#include "navmesh/fans.hpp"
#include "navmesh/topology.hpp"
#include "validate/rule_kit.hpp"

#include <numeric>

namespace navcheck {
namespace {

Remark describe_target(const GroundMesh& mesh, HalfEdgeId edge) {
    const FaceId target = mesh.connection(edge);
    if (target == face_of(edge)) {
        return {say("{} connects to its own face", edge)};
    }
    return {say("{} connects to face {}, which does not exist", edge, held_number_text(signed_index(target))),
            index_range_text(mesh.face_count(), "faces")};
}

void check_connection_target(RuleContext& context) {
    for (const UnpairedConnection& connection : context.links().unpaired()) {
        if (connection.cause == UnpairedConnection::Cause::no_target) {
            context.report(connection.edge, [&] { return describe_target(context.mesh(), connection.edge); });
        }
    }
}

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

/// The vertices whose fans are not judged, because another error that is being reported explains them.
class HeldBack {
public:
    explicit HeldBack(const detail::Analysis& analysis)
        : analysis_(analysis), mesh_(analysis.mesh), held_(mesh_.vertex_count()), index_on_(is_on("vertex-index")),
          area_on_(is_on("zero-area")), target_on_(is_on("connection-target")),
          mismatch_on_(is_on("connection-mismatch")), crowded_on_(is_on("multiple-connections")) {
        for (const FaceId face : mesh_.face_ids()) {
            if (is_reported_broken(face)) {
                std::ranges::for_each(half_edges(face), [&](HalfEdgeId edge) { hold_ends(edge); });
            }
        }
        for (const UnpairedConnection& connection : analysis.links.unpaired()) {
            if (is_reported(connection)) {
                hold_ends(connection.edge);
                hold_far_side(connection.edge);
            }
        }
    }

    [[nodiscard]] bool contains(VertexId vertex) const { return held_[vertex.index()]; }

private:
    [[nodiscard]] bool is_on(std::string_view rule) const { return analysis_.options.rules.is_on(rule); }

    [[nodiscard]] bool is_reported_broken(FaceId face) const {
        return mesh_.contains(face) &&
               ((index_on_ && has_missing_vertex(mesh_, face)) || (area_on_ && repeated_vertex(mesh_, face)));
    }

    [[nodiscard]] bool is_reported(const UnpairedConnection& connection) const {
        switch (connection.cause) {
        case UnpairedConnection::Cause::broken_face:
            return is_reported_broken(face_of(connection.edge)) ||
                   is_reported_broken(mesh_.connection(connection.edge));
        case UnpairedConnection::Cause::no_target:
            return target_on_;
        case UnpairedConnection::Cause::crowded:
            return crowded_on_;
        default:
            return mismatch_on_ || analysis_.follows_from_winding(connection);
        }
    }

    void hold_ends(HalfEdgeId edge) {
        for (const VertexId vertex : {mesh_.start(edge), mesh_.end(edge)}) {
            if (mesh_.contains(vertex)) {
                held_[vertex.index()] = true;
            }
        }
    }

    /// The verdict must not depend on which side declares a connection. When it is the broken face, the edge
    /// that connects to it is the neighbour's unpaired one at whichever end is still right.
    void hold_far_side(HalfEdgeId edge) {
        const FaceId target = mesh_.connection(edge);
        if (!is_reported_broken(face_of(edge)) || !mesh_.contains(target) ||
            find_edge(mesh_, target, mesh_.end(edge), mesh_.start(edge))) {
            return;
        }
        for (const HalfEdgeId other : half_edges(target)) {
            if (!analysis_.links.twin(other) &&
                (mesh_.start(other) == mesh_.end(edge) || mesh_.end(other) == mesh_.start(edge))) {
                hold_ends(other);
            }
        }
    }

    const detail::Analysis& analysis_;
    const GroundMesh& mesh_;
    std::vector<bool> held_;
    bool index_on_, area_on_, target_on_, mismatch_on_, crowded_on_;
};

struct FansAtVertex {
    std::uint32_t count = 0;
    std::array<FaceId, 2> first_faces;
};

bool has_one_fan_everywhere(const detail::Analysis& analysis) {
    const HalfEdgeMesh mesh = detail::MeshAccess::view(analysis.mesh, analysis.links);
    const auto [all, first] = side_by_side(
        analysis.uses_a_thread, [&] { return count_fan_marks(mesh); }, [&] { return count_first_fan_marks(mesh); });
    return all == first;
}

void check_multiple_fans(RuleContext& context) {
    const Links& links = context.links();
    if (analysis_of(context).odd_faces().empty() && links.unpaired().empty() &&
        has_one_fan_everywhere(analysis_of(context))) {
        return;
    }
    const GroundMesh& mesh = context.mesh();
    const DisjointSets fans = find_fans(mesh, links);
    std::vector<FansAtVertex> at(mesh.vertex_count());
    bool any = false;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (fans.is_root(edge.index()) && mesh.contains(mesh.start(edge))) {
            FansAtVertex& here = at[mesh.start(edge).index()];
            if (here.count < here.first_faces.size()) {
                here.first_faces[here.count] = face_of(edge);
            }
            any = ++here.count > 1 || any;
        }
    }
    if (!any) {
        return;
    }
    const HeldBack held_back{analysis_of(context)};
    for (const VertexId id : mesh.vertex_ids()) {
        if (const FansAtVertex& here = at[id.index()]; here.count > 1 && !held_back.contains(id)) {
            context.report(id, [&] {
                return Remark{.message =
                                  say("the faces at {} form {} fans that are not connected there", id, here.count),
                              .detail = say("{} is in one and {} in another", here.first_faces[0], here.first_faces[1]),
                              .related = {here.first_faces[0], here.first_faces[1]}};
            });
        }
    }
}

void check_connection_order(RuleContext& context) {
    if (context.document().import_record) {
        return; // Its connections are ours, and no file spells them.
    }
    const GroundMesh& mesh = context.mesh();
    HalfEdgeId first;
    std::size_t count = 0;
    for (const FaceId face : mesh.face_ids()) {
        for (const HalfEdgeId edge : half_edges(face)) {
            const FaceId target = mesh.connection(edge);
            // "None" wraps round to 0, so for a sound file this first test always fails, and is predicted.
            if (target.index() + 1 > face.index() + 1 && mesh.contains(target) && !is_broken(mesh, face) &&
                !is_broken(mesh, target)) {
                first = count++ == 0 ? edge : first;
            }
        }
    }
    if (first) {
        context.report({}, [&] {
            return Remark{.message =
                              say("{} connects to {}, which comes later in the file", first, mesh.connection(first)),
                          .detail = count_text(count, "such connection") + " in the file",
                          .related = {first}};
        });
    }
}

} // namespace

Rule rules::connection_target() {
    return {.name = "connection-target",
            .severity = Severity::error,
            .summary = "A connection names a face that does not exist, or its own face.",
            .explanation = "`edgeNConnection` is the number of the neighbouring face, counted from 0 in file order. It "
                           "is not the number of an edge. -1 is read as no connection.",
            .remedy = "Name the face across the edge, or remove the attribute if there is none.",
            .example =
                example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0}}, {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="7")"}}),
            .check = check_connection_target};
}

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

Rule rules::multiple_fans() {
    return {.name = "multiple-fans",
            .severity = Severity::error,
            .summary = "The faces at a vertex are not all connected round it.",
            .explanation = "Each face at a vertex must be reachable from the others through connections on the edges "
                           "at that vertex. Two floors that touch at a corner break this, and so does a missing "
                           "connection. It is not reported where a broken face or a bad connection explains it.",
            .remedy = "Connect the edges that the faces share. Where floors only touch, give each a vertex of its own.",
            .example = example_xml({{0, 0}, {-100, -50}, {-100, 50}, {100, 50}, {100, -50}}, {{0, 1, 2}, {0, 3, 4}}),
            .check = check_multiple_fans};
}

Rule rules::connection_order() {
    return {.name = "connection-order",
            .summary = "A connection names a later face.",
            .explanation = "The engine saves each connection once, on the later of its two faces. Whether it loads "
                           "others is not known. It is reported once for a file.",
            .remedy = "Declare each connection only on the later face, as `navcheck convert` does.",
            .example =
                example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0}}, {{0, 1, 2, R"(edge2Connection="1")"}, {0, 2, 3}}),
            .check = check_connection_order};
}

} // namespace navcheck
