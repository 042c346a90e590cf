#include "base/utf8.hpp"
#include "io/encoding.hpp"
#include "io/foreign_formats.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/placement.hpp"
#include "reading.hpp"

namespace navcheck {
namespace {

Document document_of(PolygonFile file, Format format) {
    Document document{.mesh = {}, .format = format, .import_record = std::move(file.record)};
    document.origins = std::make_shared<Origins>(Origins{.text = file.text, .placement = file.mesh.placement});
    document.polygons = std::make_shared<PolygonMesh>(std::move(file.mesh));
    return document;
}

Document with_ground(Document document) {
    make_ground(document);
    return document;
}

} // namespace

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

Document read_polygons(const Source& source, Format format, const ImportOptions& options) {
    if (format == Format::detour) {
        return read_tile_polygons({&source, 1}, options);
    }
    if (!is_engine_format(format)) {
        refuse(FailureKind::unsupported, "{} is not the format of Detour, Godot or Polyanya", to_string(format));
    }
    require_sound(options.placement.or_defaults());
    refuse_foreign_formats(source);
    return document_of(format == Format::godot ? read_godot(source, options) : read_polyanya(source, options), format);
}

Document read_tile_polygons(std::span<const Source> sources, const ImportOptions& options) {
    require_sound(options.placement.or_defaults());
    return document_of(read_detour(sources, options), Format::detour);
}

Result<Document> import_engine_file(const Source& source, Format format, const ImportOptions& options) {
    return guarded([&] { return with_ground(read_polygons(source, format, options)); });
}

Result<Document> import_detour_tiles(std::span<const Source> sources, const ImportOptions& options) {
    return guarded([&] { return with_ground(read_tile_polygons(sources, options)); });
}

} // namespace navcheck
