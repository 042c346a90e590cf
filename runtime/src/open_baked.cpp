#include <navcheck/baked.hpp>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/fans.hpp"
#include "navmesh/mesh_access.hpp"
#include "navmesh/refusal.hpp"
#include "runtime/baked_format.hpp"

namespace navcheck {
namespace {

void require_intact(bool holds, std::size_t offset, std::string_view problem) {
    if (!holds) {
        refuse_at(offset, FailureKind::structure, "the baked mesh is damaged: {}", problem);
    }
}

std::uint64_t field_at(std::string_view file, std::size_t offset, std::size_t size) {
    return little_endian(file.substr(offset), size);
}

void check_header(std::string_view file) {
    require_little_endian();
    if (!file.starts_with(baked_magic) || file.size() < baked_header_size) {
        refuse_at(0, FailureKind::syntax, "this is not a baked mesh, or it is truncated or was copied as text");
    }
    if (reinterpret_cast<std::uintptr_t>(file.data()) % alignof(Vertex) != 0) {
        refuse(FailureKind::unsupported, "the bytes of a baked mesh must be aligned to 4");
    }
    if (const std::uint64_t version = field_at(file, baked_version_offset, 4); version != baked_version) {
        refuse_at(baked_version_offset, FailureKind::unsupported,
                  "the baked mesh has version {}, and this navcheck reads version {}", version, baked_version);
    }
    if (const std::uint64_t size = field_at(file, 24, 8); size != file.size() || size % baked_alignment != 0) {
        refuse_at(24, FailureKind::syntax,
                  "the baked mesh should have {} bytes, and has {}; it is truncated or damaged", size, file.size());
    }
}

BakedMesh map_sections(std::string_view file) {
    const std::uint64_t count = field_at(file, 20, 4);
    require_intact(count <= most_baked_sections && baked_header_size + count * baked_entry_size <= file.size(), 20,
                   "its table of sections does not fit");
    MeshArrays arrays;
    std::span<const std::byte> rest;
    for (std::size_t entry = baked_header_size; entry < baked_header_size + count * baked_entry_size;
         entry += baked_entry_size) {
        const std::uint64_t offset = field_at(file, entry + 8, 8);
        const std::uint64_t size = field_at(file, entry + 16, 8);
        require_intact(offset % baked_alignment == 0 && offset <= file.size() && size <= file.size() - offset, entry,
                       "a section lies outside the file");
        bool known = false;
        for_each_baked_section(arrays, rest, [&]<class T>(std::string_view name, std::span<const T>& values) {
            if (name == file.substr(entry, 4)) {
                require_intact(size % sizeof(T) == 0 && values.empty(), entry,
                               "a section is repeated, or has a broken size");
                values = {reinterpret_cast<const T*>(file.data() + offset), static_cast<std::size_t>(size / sizeof(T))};
                known = true;
            }
        });
        if (!known && (field_at(file, entry + 4, 4) & baked_section_is_required) != 0) {
            refuse_at(entry, FailureKind::unsupported,
                      "the baked mesh needs the section {}, which this navcheck does not know",
                      in_quotes(file.substr(entry, 4)));
        }
    }
    const std::uint64_t vertices = field_at(file, 32, 4);
    const std::uint64_t faces = field_at(file, 36, 4);
    const auto fits = [](const auto& column, std::uint64_t most) {
        return column.values.size() <= most && column.present.size() == (column.values.size() + 7) / 8;
    };
    require_intact(faces != 0 && faces <= UINT32_MAX / 3 - 1 && arrays.vertices.size() == vertices &&
                       arrays.vertex_edges.size() == vertices && arrays.corners.size() == 3 * faces &&
                       arrays.twins.size() == 3 * faces && fits(arrays.corner_heights, 3 * faces) &&
                       std::ranges::all_of(arrays.attributes, [&](const auto& column) { return fits(column, faces); }),
                   32, "its sections do not match its counts");
    return {detail::MeshAccess::view(arrays), rest};
}

void check_contents(const HalfEdgeMesh& mesh, std::string_view file) {
    const MeshArrays& arrays = mesh.arrays();
    const auto require_of = [&](bool holds, const auto& value, std::string_view problem) {
        if (!holds) [[unlikely]] {
            require_intact(false, static_cast<std::size_t>(reinterpret_cast<const char*>(&value) - file.data()),
                           problem);
        }
    };
    const std::size_t edges = arrays.corners.size();
    for (const VertexId id : mesh.vertex_ids()) {
        const HalfEdgeId& edge = arrays.vertex_edges[id.index()];
        require_of(in_range(mesh.vertex(id), largest_max_coord) && std::isfinite(mesh.vertex(id).z), mesh.vertex(id),
                   "a vertex is out of range");
        require_of(edge.index() < edges && mesh.start(edge) == id, edge, "a vertex's half-edge does not start there");
    }
    for (const float& height : arrays.corner_heights.values) {
        require_of(std::isfinite(height), height, "a corner height is not finite");
    }
    // Each half-edge checks that its twin starts where it ends, and the twin checks the other end.
    const auto check_edge = [&](HalfEdgeId edge, VertexId start, VertexId end) {
        const HalfEdgeId& twin = arrays.twins[edge.index()];
        require_of(twin.index() < edges ? mesh.twin(twin) == edge && mesh.start(twin) == end
                                        : !twin && arrays.vertex_edges[start.index()] == edge,
                   twin, "twins do not match");
    };
    for (const FaceId face : mesh.face_ids()) {
        const auto [ea, eb, ec] = half_edges(face);
        const VertexId& a = arrays.corners[ea.index()];
        const VertexId b = mesh.start(eb);
        const VertexId c = mesh.start(ec);
        require_of(std::max({a.index(), b.index(), c.index()}) < mesh.vertex_count(), a, "a corner names no vertex");
        require_of(cross(mesh.vertex(a), mesh.vertex(b), mesh.vertex(c)) < 0, a, "a face does not point up");
        check_edge(ea, a, b);
        check_edge(eb, b, c);
        check_edge(ec, c, a);
    }
    require_of(has_one_fan_everywhere(mesh) || count_fan_corners(mesh) == edges, arrays.twins[0],
               "a vertex has more than one fan");
}

} // namespace

Result<BakedMesh> open_baked(std::span<const std::byte> bytes, Trust trust) {
    return guarded([&] {
        const std::string_view file{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        check_header(file);
        require_intact(trust == Trust::full || baked_checksum(file) == field_at(file, baked_checksum_offset, 8),
                       baked_checksum_offset, "its checksum is wrong");
        const BakedMesh baked = map_sections(file);
        if (trust != Trust::full) {
            check_contents(baked.mesh, file);
        }
        return baked;
    });
}

} // namespace navcheck
