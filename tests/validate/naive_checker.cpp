#include "validate/naive_checker.hpp"

#include <cmath>
#include <set>

namespace navcheck::test {
namespace {

struct NaiveChecker {
    const GroundMesh& mesh;
    Names found;
    std::set<VertexId> wild, excused;
    std::set<FaceId> broken, reversed;
    std::map<HalfEdgeId, std::set<HalfEdgeId>> partners;

    void add(const std::string& rule, const Subject& subject) { found.push_back(label(rule, subject)); }
    void excuse(HalfEdgeId edge) { excused.insert({mesh.start(edge), mesh.end(edge)}); }

    void check_vertex(VertexId id) {
        const Vertex& at = mesh.vertex(id);
        if (std::abs(at.x) > 1'500'000 || std::abs(at.y) > 1'500'000) {
            add("coordinate-range", id);
            wild.insert(id);
        }
        if (!std::isfinite(at.z)) {
            add("height-not-finite", id);
            wild.insert(id);
        }
        if (std::ranges::count(mesh.corners(), id) == 0) {
            add("orphan-vertex", id);
        }
    }

    void check_face(FaceId face) {
        bool judged = true;
        bool twice = false;
        for (const HalfEdgeId edge : half_edges(face)) {
            if (!std::isfinite(mesh.corner_height(edge).value_or(0))) {
                add("height-not-finite", edge);
                judged = false;
            }
            judged = judged && !wild.contains(mesh.start(edge));
            if (!mesh.contains(mesh.start(edge))) {
                add("vertex-index", edge);
                broken.insert(face);
            } else if (mesh.start(edge) == mesh.end(edge)) {
                twice = true;
                broken.insert(face);
            }
        }
        if (judged && twice) {
            add("zero-area", face);
        } else if (judged && !broken.contains(face)) {
            const auto [a, b, c] = mesh.triangle(face);
            const int from_above = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
            const bool in_line = (b.x - a.x) * (c.z - a.z) == (c.x - a.x) * (b.z - a.z) &&
                                 (b.y - a.y) * (c.z - a.z) == (c.y - a.y) * (b.z - a.z);
            if (from_above > 0) {
                add("face-winding", face);
                reversed.insert(face);
            } else if (from_above == 0) {
                add(in_line ? "zero-area" : "vertical-face", face);
            }
        }
    }

    [[nodiscard]] HalfEdgeId edge_from(FaceId face, VertexId from, VertexId to) const {
        for (const HalfEdgeId edge : half_edges(face)) {
            if (mesh.start(edge) == from && mesh.end(edge) == to) {
                return edge;
            }
        }
        return {};
    }

    void check_connection(HalfEdgeId edge) {
        const FaceId face = face_of(edge);
        const FaceId target = mesh.connection(edge);
        if (broken.contains(face) || (target && broken.contains(target))) {
            excuse(edge);
        } else if (!target) {
            return;
        } else if (!mesh.contains(target) || target == face) {
            add("connection-target", edge);
            excuse(edge);
        } else if (const HalfEdgeId other = edge_from(target, mesh.end(edge), mesh.start(edge))) {
            partners[edge].insert(other);
            partners[other].insert(edge);
        } else {
            excuse(edge);
            if (!edge_from(target, mesh.start(edge), mesh.end(edge)) ||
                reversed.contains(face) == reversed.contains(target)) {
                add("connection-mismatch", edge);
            }
        }
    }

    void excuse_edges_named_by_broken_face(HalfEdgeId edge) {
        const FaceId target = mesh.connection(edge);
        if (!broken.contains(face_of(edge)) || !mesh.contains(target) ||
            edge_from(target, mesh.end(edge), mesh.start(edge))) {
            return;
        }
        for (const HalfEdgeId other : half_edges(target)) {
            if (partners[other].empty() &&
                (mesh.start(other) == mesh.end(edge) || mesh.end(other) == mesh.start(edge))) {
                excuse(other);
            }
        }
    }

    void check_fans(VertexId id) {
        std::set<FaceId> all;
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            if (mesh.start(edge) == id) {
                all.insert(face_of(edge));
            }
        }
        if (all.empty() || excused.contains(id)) {
            return;
        }
        std::set<FaceId> reached{*all.begin()};
        for (std::size_t round = 0; round < all.size(); ++round) {
            for (const auto& [edge, others] : partners) {
                if (reached.contains(face_of(edge)) && (mesh.start(edge) == id || mesh.end(edge) == id)) {
                    std::ranges::transform(others, std::inserter(reached, reached.end()), face_of);
                }
            }
        }
        if (reached != all) {
            add("multiple-fans", id);
        }
    }
};

} // namespace

Names naive_errors(const GroundMesh& mesh) {
    if (mesh.face_count() == 0) {
        return {"empty-mesh"};
    }
    NaiveChecker checker{mesh};
    std::ranges::for_each(mesh.vertex_ids(), [&](VertexId id) { checker.check_vertex(id); });
    std::ranges::for_each(mesh.face_ids(), [&](FaceId id) { checker.check_face(id); });
    std::ranges::for_each(mesh.half_edge_ids(), [&](HalfEdgeId id) { checker.check_connection(id); });
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        checker.excuse_edges_named_by_broken_face(edge);
        if (checker.partners[edge].size() > 1) {
            checker.add("multiple-connections", edge);
            checker.excuse(edge);
        }
    }
    std::ranges::for_each(mesh.vertex_ids(), [&](VertexId id) { checker.check_fans(id); });
    std::ranges::sort(checker.found);
    return checker.found;
}

} // namespace navcheck::test
