#include "base/text.hpp"
#include "formats/cargo.hpp"
#include "formats/polyanya/polyanya.hpp"
#include "formats/table.hpp"
#include "generate/floor_plan.hpp"
#include "generate/generate.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/topology.hpp"
#include "validate/check.hpp"

#include <navcheck/engines.hpp>

#include <fmt/ranges.h>

namespace navcheck {
namespace {

/// With no heights and no attributes.
GroundMesh flattened(const GroundMesh& mesh) {
    GroundMesh flat;
    std::ranges::for_each(mesh.vertices(), [&](const Vertex& at) { flat.add_vertex({at.x, at.y}); });
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = half_edges(face);
        flat.add_face({mesh.start(a), mesh.start(b), mesh.start(c)});
        std::ranges::for_each(half_edges(face),
                              [&](HalfEdgeId edge) { flat.set_connection(edge, mesh.connection(edge)); });
    }
    return flat;
}

void refuse_stacked_floors(const Document& flat, const Links& links) {
    ValidateOptions options{.max_coord = largest_max_coord, .max_findings = 1};
    options.rules.disable("all");
    options.rules.enable("overlap");
    if (const Report report = run_rules(Level::viewing(flat, &links), options); !report.findings.empty()) {
        const Point at = report.findings.front().position.value_or(Point{});
        refuse(FailureKind::unsupported,
               "Polyanya's meshes have no heights, and this one has two floors at {}; write one of them", at);
    }
}

class PolyanyaText {
public:
    PolyanyaText(const HalfEdgeMesh& mesh, const generate::Paving& paving, const Placement& placement)
        : mesh_(mesh), paving_(paving), placement_(placement) {
        placement_.up = UpAxis::z;
        for (const FaceId face : mesh.face_ids()) {
            numbers_.push_back(paving.leads(face) ? count_++ : numbers_[paving.leader(face).index()]);
        }
    }

    [[nodiscard]] std::string text() const {
        std::string text = fmt::format("mesh\n2\n{} {}\n", mesh_.vertex_count(), count_);
        const auto out = std::back_inserter(text);
        for (const VertexId id : mesh_.vertex_ids()) {
            const Point at = to_source_units(placement_, to_point(mesh_.vertex(id)));
            const std::vector<std::int64_t> polygons = polygons_round(id);
            fmt::format_to(out, "{} {} {} {}\n", at.x, at.y, polygons.size(), fmt::join(polygons, " "));
        }
        for (const FaceId face : mesh_.face_ids()) {
            if (paving_.leads(face)) {
                add_polygon(paving_.sides(face), text);
            }
        }
        return text;
    }

private:
    [[nodiscard]] std::int64_t polygon_of(HalfEdgeId edge) const { return edge ? numbers_[face_of(edge).index()] : -1; }

    /// Counter-clockwise, with -1 for the outside.
    [[nodiscard]] std::vector<std::int64_t> polygons_round(VertexId vertex) const {
        // It starts at the external edge, if there is one, and turns clockwise from there.
        const HalfEdgeId first = mesh_.arrays().vertex_edges[vertex.index()];
        std::vector<std::int64_t> polygons;
        HalfEdgeId edge = first;
        do {
            if (polygon_of(edge) != polygon_of(mesh_.twin(edge))) {
                polygons.push_back(polygon_of(edge));
            }
            edge = mesh_.twin(previous(edge));
        } while (edge && edge != first);
        if (!edge) {
            polygons.push_back(-1);
        }
        if (!placement_.mirror) {
            std::ranges::reverse(polygons);
        }
        return polygons;
    }

    /// Corners run counter-clockwise, and each neighbour lies across the edge that ends at its corner.
    void add_polygon(std::vector<HalfEdgeId> sides, std::string& text) const {
        const auto out = std::back_inserter(text);
        std::reverse(placement_.mirror ? sides.end() : sides.begin() + 1, sides.end());
        fmt::format_to(out, "{}", sides.size());
        std::ranges::for_each(sides, [&](HalfEdgeId side) { fmt::format_to(out, " {}", mesh_.start(side).index()); });
        std::ranges::rotate(sides, placement_.mirror ? sides.end() - 1 : sides.begin());
        std::ranges::for_each(sides,
                              [&](HalfEdgeId side) { fmt::format_to(out, " {}", polygon_of(mesh_.twin(side))); });
        text += '\n';
    }

    const HalfEdgeMesh& mesh_;
    const generate::Paving& paving_;
    Placement placement_;
    /// For each face, that of its polygon.
    std::vector<std::int64_t> numbers_;
    std::int64_t count_ = 0;
};

std::string polyanya_text(const HalfEdgeMesh& flat, bool is_generated, const Placement& placement) {
    if (!is_generated) {
        return PolyanyaText{flat, {}, placement}.text();
    }
    // The search goes through all of a polygon's sides each time that it meets it.
    constexpr std::size_t most_corners = 24;
    const generate::FloorPlan plan{flat, most_corners, std::numeric_limits<double>::infinity()};
    return PolyanyaText{plan.mesh(), plan.paving(), placement}.text();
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
    const Document flat{flattened(mesh)};
    refuse_stacked_floors(flat, links);
    Written written{
        polyanya_text(detail::MeshAccess::view(flat.mesh, links), generated_cell(document).has_value(), placement),
        all_but_shape_left_behind(document, "Polyanya")};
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
