#include "formats/polygons/reading.hpp"
#include "base/encoding.hpp"
#include "base/utf8.hpp"
#include "formats/table.hpp"
#include "navmesh/origins.hpp"

namespace navcheck {

Document document_of(PolygonFile file, Format format) {
    Document document{.mesh = {}, .format = format, .import_record = std::move(file.record)};
    document.origins = std::make_shared<Origins>(Origins{.text = file.text, .placement = file.mesh.placement});
    document.polygons = std::make_shared<PolygonMesh>(std::move(file.mesh));
    document.markers = std::move(file.markers);
    document.findings = std::move(file.findings);
    return document;
}

TextFile decode_text_file(const Source& source, std::string bytes) {
    DecodedText decoded = decode_text(std::move(bytes));
    const Source text = source_of_text(source, decoded);
    finding_lines(text, [&] {
        refuse_nul(decoded.text);
        refuse_merge_conflict(decoded.text);
    });
    if (decoded.text.starts_with(utf8_bom)) {
        std::fill_n(decoded.text.begin(), utf8_bom.size(), ' ');
    }
    return {std::move(decoded.text), text};
}

void require_room(const PolygonMesh& mesh, std::size_t more_vertices, std::size_t more_corners) {
    if (mesh.vertices.size() + more_vertices > max_mesh_elements ||
        mesh.corners.size() + mesh.states.size() + more_corners > max_mesh_elements) {
        refuse(FailureKind::limit, "the mesh has more than the limit of {} vertices, or of polygons and their corners",
               max_mesh_elements);
    }
}

void reserve_polygons(PolygonMesh& mesh, std::size_t vertices, std::size_t polygons, std::size_t corners) {
    mesh.vertices.reserve(vertices);
    mesh.corners.reserve(corners);
    mesh.owners.reserve(corners);
    mesh.twins.reserve(corners);
    mesh.first_edges.reserve(polygons + 1);
    mesh.states.reserve(polygons);
    mesh.offsets.reserve(polygons);
}

Result<Document> import_engine_file(const Source& source, Format format, const ImportOptions& options) {
    if (row_of(format).kind != FileKind::engine_mesh) {
        return Failure{FailureKind::unsupported,
                       fmt::format("{} is not the format of an engine that takes polygons", to_string(format))};
    }
    return guarded([&] { return with_ground(row_of(format).read({{&source, 1}, format, options})); });
}

} // namespace navcheck
