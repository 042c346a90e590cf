#include <navcheck/import.hpp>

#include "base/text.hpp"
#include "draft.hpp"
#include "geometry/point_text.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/placement.hpp"
#include "repair/weldable.hpp"
#include "validate/analysis.hpp"

#include <bit>

namespace navcheck {
namespace {

class ObjWriter {
public:
    ObjWriter(const GroundMesh& mesh, const Placement& placement) : mesh_(mesh), placement_(placement) {}

    std::string write() {
        std::ranges::for_each(mesh_.vertices(), [&](const Vertex& vertex) { write_vertex(vertex); });
        std::optional<std::int32_t> material;
        for (const FaceId face : mesh_.face_ids()) {
            const auto [a, b, c] = half_edges(face);
            const std::array corners{number_of(a), number_of(is_clockwise_as_listed(placement_) ? b : c),
                                     number_of(is_clockwise_as_listed(placement_) ? c : b)};
            if (const std::optional<std::int32_t> type = mesh_.attribute(face, FaceAttribute::surface_type);
                type != material) {
                material = type;
                faces_ += type ? fmt::format("usemtl {}{}\n", surface_material_prefix, *type) : "usemtl (null)\n";
            }
            faces_ += fmt::format("f {} {} {}\n", corners[0], corners[1], corners[2]);
        }
        return std::move(vertices_ += faces_);
    }

private:
    void write_vertex(const Vertex& vertex) {
        const Point at = to_source_units(placement_, to_point(vertex));
        if (!is_finite(at)) {
            refuse(FailureKind::unsupported, "OBJ cannot hold the vertex at {}, which is not finite",
                   point_text(vertex));
        }
        vertices_ += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        ++written_;
    }

    /// A corner with a height of its own needs a vertex of its own.
    std::size_t number_of(HalfEdgeId edge) {
        if (!mesh_.contains(mesh_.start(edge))) {
            refuse(FailureKind::unsupported, "OBJ cannot hold face {}, which names a vertex that does not exist",
                   face_of(edge).index());
        }
        const Vertex corner = mesh_.corner(edge);
        if (corner == mesh_.vertex(mesh_.start(edge))) {
            return std::size_t{mesh_.start(edge).index()} + 1;
        }
        const auto [found, is_new] =
            raised_.try_emplace({mesh_.start(edge), std::bit_cast<std::uint32_t>(corner.z)}, written_ + 1);
        if (is_new) {
            write_vertex(corner);
        }
        return found->second;
    }

    const GroundMesh& mesh_;
    const Placement& placement_;
    std::string vertices_;
    std::string faces_;
    std::size_t written_ = 0;
    std::map<std::pair<VertexId, std::uint32_t>, std::size_t> raised_;
};

void note_reshaping(const Weldable& weldable, std::vector<std::string>& notes) {
    if (weldable.ramps + weldable.welded_steps != 0) {
        notes.push_back(fmt::format("OBJ cannot hold steps: made a narrow ramp at {}, and welded {} of a unit or less",
                                    count_text(weldable.ramps, "edge"), count_text(weldable.welded_steps, "step")));
    }
    if (weldable.raised_vertices != 0) {
        notes.push_back(fmt::format("OBJ cannot hold seams: raised {} very slightly, to keep unconnected edges apart",
                                    count_text(weldable.raised_vertices, "vertex", "vertices")));
    }
}

/// Whatever went wrong on the way, and a placement can lose digits too, no file goes out that is another mesh.
void require_reads_back(const std::string& bytes, const GroundMesh& meant, const Placement& placement) {
    const Result<Document> read =
        import_level(Source::from_view(std::as_bytes(std::span{bytes})), Format::obj, {placement});
    if (!read) {
        refuse(FailureKind::unsupported, "the OBJ could not be read back ({}); write .xml or .tok",
               read.failure().message);
    }
    const Document& back = *read;
    const Links links{meant};
    const Links links_back{back.mesh};
    for (const HalfEdgeId edge : meant.half_edge_ids()) {
        if (!same_from_above(back.mesh.corner(edge), meant.corner(edge)) || links_back.twin(edge) != links.twin(edge) ||
            (!links.twin(edge) && back.mesh.connection(edge))) {
            refuse(
                FailureKind::unsupported,
                "OBJ cannot hold the edge at {}, which would be read back moved or connected otherwise; write .xml or "
                ".tok, or try `fix --join`",
                point_text(meant.corner(edge)));
        }
    }
}

} // namespace

Result<Encoded> write_obj(const Document& document, const Placement& placement) {
    return guarded([&] {
        require_sound(placement);
        refuse_oversized_numbers(document);
        Encoded encoded{{}, all_but_geometry_left_behind(document, "OBJ")};
        const Links links{document.mesh};
        const ValidateOptions errors{.rules = RuleSet::errors(), .max_coord = largest_max_coord, .max_findings = 1};
        if (run_rules(document, links, errors).status != Status::valid) {
            encoded.bytes = ObjWriter{document.mesh, placement}.write();
            encoded.notes.emplace_back(
                "the mesh has errors, so its faces are written as they are: steps will read back "
                "unconnected, and seams connected");
            return encoded;
        }
        const Weldable weldable = make_weldable(document.mesh, links, import_weld_height);
        encoded.bytes = ObjWriter{weldable.mesh, placement}.write();
        require_reads_back(encoded.bytes, weldable.mesh, placement);
        note_reshaping(weldable, encoded.notes);
        return encoded;
    });
}

} // namespace navcheck
