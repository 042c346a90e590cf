#include <navcheck/links.hpp>

#include "navmesh/src/topology.hpp"

#include <algorithm>

namespace navcheck {
namespace {

using Cause = UnpairedConnection::Cause;

/// Finds what a declared connection leads to. `crowded` here only means that the two edges match.
UnpairedConnection follow(const GroundMesh& mesh, HalfEdgeId edge, bool any_broken) {
    const FaceId face = face_of(edge);
    const FaceId target = mesh.connection(edge);
    if (any_broken && is_broken(mesh, face)) {
        return {edge, {}, Cause::broken_face};
    }
    if (!mesh.contains(target) || target == face) {
        return {edge, {}, Cause::no_target};
    }
    if (any_broken && is_broken(mesh, target)) {
        return {edge, {}, Cause::broken_face};
    }
    if (const HalfEdgeId other = find_edge(mesh, target, mesh.end(edge), mesh.start(edge))) {
        return {edge, other, Cause::crowded};
    }
    const HalfEdgeId same_way = find_edge(mesh, target, mesh.start(edge), mesh.end(edge));
    return {edge, same_way, same_way ? Cause::same_way : Cause::no_edge};
}

} // namespace

Links::Links(const GroundMesh& mesh) : twins_(mesh.corners().size()), vertex_edges_(mesh.vertex_count()) {
    const bool any_broken = std::ranges::any_of(mesh.face_ids(), [&](FaceId face) { return is_broken(mesh, face); });
    std::vector<bool> crowded;
    const auto pair_with = [&](HalfEdgeId edge, HalfEdgeId partner) {
        HalfEdgeId& held = twins_[edge.index()];
        if (held && held != partner) {
            crowded.resize(twins_.size());
            crowded[edge.index()] = true;
        }
        held = partner;
    };
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (!mesh.connection(edge)) {
            continue;
        }
        if (const UnpairedConnection found = follow(mesh, edge, any_broken); found.cause == Cause::crowded) {
            pair_with(edge, found.other);
            pair_with(found.other, edge);
        } else {
            unpaired_.push_back(found);
        }
    }

    // No claim on a crowded edge is better than another, so none of them becomes a twin.
    if (!crowded.empty()) {
        unpaired_.clear();
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            if (!mesh.connection(edge)) {
                continue;
            }
            const UnpairedConnection found = follow(mesh, edge, any_broken);
            if (found.cause != Cause::crowded) {
                unpaired_.push_back(found);
            } else if (crowded[edge.index()] || crowded[found.other.index()]) {
                twins_[edge.index()] = twins_[found.other.index()] = {};
                unpaired_.push_back(found);
            }
        }
    }

    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (const VertexId vertex = mesh.start(edge); mesh.contains(vertex)) {
            HalfEdgeId& held = vertex_edges_[vertex.index()];
            held = !held || !twin(edge) ? edge : held;
        }
    }
}

} // namespace navcheck
