#include "fuzz/repair_promises.hpp"

#include <navcheck/load.hpp>
#include <navcheck/xml.hpp>

#include "navmesh/src/disjoint_sets.hpp"
#include "navmesh/src/topology.hpp"
#include "navmesh/src/vectors.hpp"

#include <navcheck/links.hpp>

#include <set>

namespace navcheck::fuzz {
namespace {

DisjointSets connected_parts(const GroundMesh& mesh) {
    const Links links{mesh};
    DisjointSets parts{mesh.face_count()};
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (links.twin(edge)) {
            parts.unite(face_of(edge).index(), face_of(links.twin(edge)).index());
        }
    }
    return parts;
}

bool keeps_routes(const GroundMesh& input, const RepairResult& result) {
    DisjointSets before = connected_parts(input);
    DisjointSets after = connected_parts(result.document->mesh);
    std::map<std::uint32_t, std::uint32_t> became;
    return std::ranges::all_of(result.document->mesh.face_ids(), [&](FaceId face) {
        const FaceId source = result.source_faces[face.index()];
        return cross(input.triangle(source)) >= 0 ||
               became.try_emplace(before.find(source.index()), after.find(face.index())).first->second ==
                   after.find(face.index());
    });
}

/// How many faces that point up, and down, lie over a point. It is off the grid, and so on no edge.
std::pair<int, int> cover(const GroundMesh& mesh, const Point& point) {
    std::pair<int, int> counts;
    for (const FaceId face : mesh.face_ids()) {
        int turns = 0;
        for (const HalfEdgeId edge : half_edges(face)) {
            const Point from = to_point(mesh.corner(edge));
            const double side = cross_product(to_point(mesh.corner(next(edge))) - from, point - from).z;
            turns += side < 0 ? -1 : side > 0 ? 1 : 0;
        }
        counts.first += turns == -3 ? 1 : 0;
        counts.second += turns == 3 ? 1 : 0;
    }
    return counts;
}

std::string broken_area_promise(const GroundMesh& input, const RepairResult& result) {
    const bool any_reversed = result.change_counts.contains("reverse-face");
    for (const GroundMesh* const mesh : {&input, &result.document->mesh}) {
        for (const FaceId face : mesh->face_ids()) {
            const Point sample = centre(mesh->triangle(face)) + Point{0.0314159, 0.0271828};
            const auto [up, down] = cover(input, sample);
            const bool covered = cover(result.document->mesh, sample).first > 0;
            if (covered && up + down == 0) {
                return "holes are never filled";
            }
            if (!covered && up > 0 && down == 0 && !any_reversed) {
                return "ground away from a fold is kept";
            }
        }
    }
    return {};
}

bool keeps_places_and_attributes(const GroundMesh& input, const RepairResult& result) {
    const GroundMesh& output = result.document->mesh;
    std::set<std::pair<int, int>> places;
    for (const Vertex& vertex : input.vertices()) {
        places.emplace(vertex.x, vertex.y);
    }
    return result.source_faces.size() == output.face_count() &&
           std::ranges::all_of(output.half_edge_ids(), [&](HalfEdgeId edge) {
               const FaceAttribute which = face_attributes[edge_number(edge)];
               return places.contains({output.corner(edge).x, output.corner(edge).y}) &&
                      output.attribute(face_of(edge), which) ==
                          input.attribute(result.source_faces[face_of(edge).index()], which);
           });
}

} // namespace

std::string broken_repair_promise(const Document& input, const RepairOptions& options) {
    const RepairResult result = repair(input, options);
    const bool was_valid{load(input)};
    if (!result) {
        const bool explained = !result.refusals.empty() && result.refusals.front().action != "still-invalid";
        return explained && result.changes.empty() && (!was_valid || options.join)
                   ? ""
                   : "a refusal has a cause in the input";
    }
    const bool has_unknown_place = std::ranges::any_of(input.mesh.half_edge_ids(), [&](HalfEdgeId edge) {
        return !input.mesh.contains(input.mesh.start(edge)) || !in_range(input.mesh.corner(edge), default_max_coord) ||
               !std::isfinite(input.mesh.corner(edge).z);
    });
    if (has_unknown_place || !keeps_places_and_attributes(input.mesh, result)) {
        return "no place is invented, and attributes survive";
    }
    if (!load(*result.document)) {
        return "the output is valid";
    }
    if (!was_valid && result.changes.empty()) {
        return "each change is logged";
    }
    if (!keeps_routes(input.mesh, result) && !result.change_counts.contains("cut-route")) {
        return "a route is kept, or its loss is logged";
    }
    if (was_valid && !options.join && *write_xml(input) != *write_xml(*result.document)) {
        return "a valid mesh comes out unchanged";
    }
    const RepairResult again = repair(*result.document, options);
    if (!again || !again.changes.empty() || again.document->mesh != result.document->mesh) {
        return "fixing twice equals fixing once";
    }
    return options.join ? "" : broken_area_promise(input.mesh, result);
}

} // namespace navcheck::fuzz
