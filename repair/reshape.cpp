#include "repair/carry_over.hpp"
#include "repair/repair_level.hpp"
#include "repair/steps.hpp"

namespace navcheck {
namespace {

/// For each vertex of the output, the corner of a source face that is at its place from above, or none.
std::vector<VertexId> vertices_in_place(const GroundMesh& input, const GroundMesh& output,
                                        std::span<const FaceId> source_faces) {
    std::vector<VertexId> sources(output.vertex_count());
    for (const HalfEdgeId corner : output.half_edge_ids()) {
        for (const HalfEdgeId given : half_edges(source_faces[face_of(corner).index()])) {
            if (same_from_above(input.corner(given), output.corner(corner))) {
                sources[output.start(corner).index()] = input.start(given);
            }
        }
    }
    return sources;
}

} // namespace

Reshaped cure_ground(GroundMesh faces, std::span<const HalfEdgeId> twins) {
    const Document input{std::move(faces)};
    EditMesh mesh{input.mesh, twins};
    RepairResult unread;
    RepairLog log{input, 1, unread};
    remove_flat_faces(mesh, mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) == 0; }), log);
    if (!log.has_refused()) {
        cut_out_folds(mesh, cure_folds(mesh, default_tallest_step, log), default_tallest_step, log);
    }
    // Only what was too tangled for those is left.
    for (const FaceId face : mesh.faces_where([&](FaceId other) { return mesh.cross_of(other) >= 0; })) {
        mesh.remove(face);
    }
    Rebuilt rebuilt = rebuild(mesh);
    for (FaceId& face : rebuilt.edit_faces) {
        face = mesh.source(face);
    }
    return {std::move(rebuilt.mesh), std::move(rebuilt.edit_faces), std::move(rebuilt.source_vertices)};
}

Repaired with_reshaped_mesh(const Level& level, Reshaped reshaped, const RepairOptions& options) {
    const Document& input = level.ground();
    RepairResult result{.source_faces = std::move(reshaped.source_faces)};
    RepairLog log{input, 0, result};
    std::vector<VertexId> sources = vertices_in_place(input.mesh, reshaped.mesh, result.source_faces);
    Ground output =
        carry_over(level, {std::move(reshaped.mesh), {}, std::move(sources)}, {result.source_faces}, options, log);
    const bool is_refused = log.has_refused();
    return {std::move(result), is_refused ? std::nullopt : std::optional{std::move(output)}};
}

} // namespace navcheck
