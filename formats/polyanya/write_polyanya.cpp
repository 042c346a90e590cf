#include "base/text.hpp"
#include "formats/cargo.hpp"
#include "formats/polyanya/polyanya.hpp"
#include "formats/table.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/placement.hpp"
#include "validate/check.hpp"

#include <navcheck/engines.hpp>

namespace navcheck {
namespace {

void refuse_stacked_floors(const GroundMesh& mesh, const Links& links) {
    Document flat{mesh};
    std::ranges::for_each(mesh.vertex_ids(), [&](VertexId id) {
        flat.mesh.set_vertex(id, {mesh.vertex(id).x, mesh.vertex(id).y});
    });
    for (const HalfEdgeId corner :
         mesh.corner_heights().values.empty() ? IdRange<HalfEdgeId>{0} : mesh.half_edge_ids()) {
        flat.mesh.set_corner_height(corner, std::nullopt);
    }
    ValidateOptions options{.max_coord = largest_max_coord, .max_findings = 1};
    options.rules.disable("all");
    options.rules.enable("overlap");
    if (const Report report = run_rules(Level::viewing(flat, &links), options); !report.findings.empty()) {
        const Point at = report.findings.front().position.value_or(Point{});
        refuse(FailureKind::unsupported,
               "Polyanya's meshes have no heights, and this one has two floors at {}; write one of them", at);
    }
}

/// The faces round a vertex, counter-clockwise, with -1 for the outside.
std::vector<std::int64_t> faces_round(const Links& links, VertexId vertex, bool is_mirrored) {
    // It starts at the external edge, if there is one, and turns clockwise from there.
    const HalfEdgeId first = links.vertex_edges()[vertex.index()];
    std::vector<std::int64_t> faces;
    HalfEdgeId edge = first;
    do {
        faces.push_back(face_of(edge).index());
        edge = links.twin(previous(edge));
    } while (edge && edge != first);
    if (!edge) {
        faces.push_back(-1);
    }
    if (!is_mirrored) {
        std::ranges::reverse(faces);
    }
    return faces;
}

std::string polyanya_text(const GroundMesh& mesh, const Links& links, Placement placement) {
    placement.up = UpAxis::z;
    std::string text = fmt::format("mesh\n2\n{} {}\n", mesh.vertex_count(), mesh.face_count());
    const auto out = std::back_inserter(text);
    for (const VertexId id : mesh.vertex_ids()) {
        const Point at = to_source_units(placement, to_point(mesh.vertex(id)));
        const std::vector<std::int64_t> faces = faces_round(links, id, placement.mirror);
        fmt::format_to(out, "{} {} {}", at.x, at.y, faces.size());
        std::ranges::for_each(faces, [&](std::int64_t face) { fmt::format_to(out, " {}", face); });
        text += '\n';
    }
    const auto across = [&](HalfEdgeId edge) {
        return links.twin(edge) ? std::int64_t{face_of(links.twin(edge)).index()} : -1;
    };
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = half_edges(face);
        // Corners run counter-clockwise, and each neighbour lies across the edge that ends at its corner.
        const std::array corners = placement.mirror ? std::array{a, b, c} : std::array{a, c, b};
        const std::array edges = placement.mirror ? std::array{c, a, b} : corners;
        fmt::format_to(out, "3 {} {} {} {} {} {}\n", mesh.start(corners[0]).index(), mesh.start(corners[1]).index(),
                       mesh.start(corners[2]).index(), across(edges[0]), across(edges[1]), across(edges[2]));
    }
    return text;
}

} // namespace

Written write_polyanya_file(const WriteJob& job) {
    const Placement placement = job.options.placement.or_defaults();
    require_sound(placement);
    job.require_valid();
    const Document& document = job.document();
    const GroundMesh& mesh = document.mesh;
    const Links& links = job.level.twins();
    const Cargo cargo{job, "Polyanya"};
    cargo.require_no_links();
    refuse_stacked_floors(mesh, links);
    Written written{polyanya_text(mesh, links, placement), all_but_shape_left_behind(document, "Polyanya")};
    cargo.leave_markers(written);
    cargo.leave_dead_links(false, written);
    if (std::ranges::any_of(mesh.half_edge_ids(), [&](HalfEdgeId corner) { return mesh.corner(corner).z != 0; })) {
        written.left_behind.emplace_back("left behind the heights, which Polyanya cannot hold");
    }
    return written;
}

Result<Encoded> write_polyanya(const Document& document, const PlacementOptions& placement) {
    return encode_level({Level::viewing(document), Format::polyanya, {placement}});
}

} // namespace navcheck
