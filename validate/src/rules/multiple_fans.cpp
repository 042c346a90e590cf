#include "base/say.hpp"
#include "base/side_by_side.hpp"
#include "navmesh/fans.hpp"
#include "navmesh/mesh_access.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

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

} // namespace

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

} // namespace navcheck
