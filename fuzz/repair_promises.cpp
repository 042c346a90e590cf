#include "repair_promises.hpp"
#include "geometry/vectors.hpp"
#include "ground_truth.hpp"
#include "xml/xml.hpp"

#include <navcheck/load.hpp>

#include <set>

namespace navcheck::fuzz {
namespace {

bool keeps_routes(const GroundMesh& input, const RepairResult& result) {
    const std::vector<std::uint32_t> before = parts_of(input);
    const std::vector<std::uint32_t> after = parts_of(result.document->mesh);
    std::map<std::uint32_t, std::uint32_t> became;
    return std::ranges::all_of(result.document->mesh.face_ids(), [&](FaceId face) {
        const FaceId source = result.source_faces[face.index()];
        return cross(input.triangle(source)) >= 0 ||
               became.try_emplace(before[source.index()], after[face.index()]).first->second == after[face.index()];
    });
}

/// How far the log says that ground moved.
double logged_move(const RepairResult& result) {
    double most = 0;
    for (const Change& change : result.changes) {
        if (change.action == "move-ground") {
            most = std::max(most, std::stod(change.message.substr(change.message.rfind(' '))));
        }
    }
    return most;
}

bool is_beside_an_edge(const GroundMesh& mesh, const Point& point) {
    return std::ranges::any_of(mesh.half_edge_ids(), [&](HalfEdgeId edge) {
        const Point from = to_point(mesh.corner(edge));
        const Point along = to_point(mesh.corner(next(edge))) - from;
        return std::abs(cross_product(along, point - from).z) < length_from_above(along);
    });
}

std::string broken_promise_at(const Point& sample, const GroundMesh& input, const RepairResult& result) {
    const std::vector<Hit> before = hits_at(input, sample);
    const std::vector<Hit> after = hits_at(result.document->mesh, sample);
    // A merge rounds its new corners, and keeps the upper of two layers.
    const bool has_merged = result.change_counts.contains("merge-overlap");
    if (has_merged && (before.size() > 1 || is_beside_an_edge(input, sample))) {
        return {};
    }
    if (before.empty() && !after.empty()) {
        return "holes are never filled";
    }
    // In a region that was reversed, it is the faces that pointed up that were folds.
    if (result.change_counts.contains("reverse-face") || !std::ranges::all_of(before, &Hit::points_up)) {
        return {};
    }
    for (const Hit& ground : before) {
        const Triangle corners = input.triangle(ground.face);
        const double largest = std::max({std::abs(corners[0].z), std::abs(corners[1].z), std::abs(corners[2].z)});
        const double rounding = has_merged ? std::tan(slope_degrees(normal_of(corners)) * std::numbers::pi / 180) : 0;
        const double allowed = 0.03 + 1e-6 * largest + (height_span(corners) == 0 ? 0 : logged_move(result) + rounding);
        const auto is_there = [&](const Hit& now) { return std::abs(now.height - ground.height) <= allowed; };
        if (!ground.is_upright && std::ranges::none_of(after, is_there)) {
            return after.empty() ? "ground away from a fold is kept" : "sound ground keeps its height";
        }
    }
    return {};
}

std::string broken_ground_promise(const GroundMesh& input, const RepairResult& result, double tallest_step) {
    if (logged_move(result) > std::max(tallest_step, 0.01)) {
        return "ground moves by less than a step";
    }
    for (const GroundMesh* const mesh : {&input, &result.document->mesh}) {
        for (const FaceId face : mesh->face_ids()) {
            for (const Point& sample : samples_of(*mesh, face)) {
                if (std::string broken = broken_promise_at(sample, input, result); !broken.empty()) {
                    return broken;
                }
            }
        }
    }
    return {};
}

bool keeps_places_and_attributes(const GroundMesh& input, const RepairResult& result, bool may_add_places) {
    const GroundMesh& output = result.document->mesh;
    std::set<std::pair<int, int>> places;
    for (const Vertex& vertex : input.vertices()) {
        places.emplace(vertex.x, vertex.y);
    }
    return result.source_faces.size() == output.face_count() &&
           std::ranges::all_of(output.half_edge_ids(), [&](HalfEdgeId edge) {
               const FaceAttribute which = face_attributes[edge_number(edge)];
               return (may_add_places || places.contains({output.corner(edge).x, output.corner(edge).y})) &&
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
    if (has_unknown_place ||
        !keeps_places_and_attributes(input.mesh, result, result.change_counts.contains("merge-overlap"))) {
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
    if (was_valid && !options.join && !result.change_counts.contains("make-wall") &&
        *write_xml(input) != *write_xml(*result.document)) {
        return "a valid mesh comes out unchanged";
    }
    const RepairResult again = repair(*result.document, options);
    const bool left_something_to_join = options.join && join_warnings(result.report) != 0;
    if (!left_something_to_join &&
        (!again || !again.changes.empty() || again.document->mesh != result.document->mesh)) {
        return "fixing twice equals fixing once";
    }
    return options.join ? "" : broken_ground_promise(input.mesh, result, options.validation.max_step.value_or(50));
}

} // namespace navcheck::fuzz
