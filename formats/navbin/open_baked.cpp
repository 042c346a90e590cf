// A game builds this without exceptions and without any library.

#include "base/bytes.hpp"
#include "formats/navbin/baked_format.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/fans.hpp"
#include "navmesh/topology.hpp"

#include <navcheck/baked.hpp>

namespace navcheck {
namespace {

using Fault = std::optional<Failure>;

Failure failure_at(std::size_t offset, FailureKind kind, std::string message) {
    return {kind, std::move(message), {.offset = offset}};
}

Failure damage_at(std::size_t offset, std::string_view problem) {
    return failure_at(offset, FailureKind::structure, "the baked mesh is damaged: " + std::string{problem});
}

std::uint64_t field_at(std::string_view file, std::size_t offset, std::size_t size) {
    return little_endian(file.substr(offset), size);
}

Fault check_header(std::string_view file) {
    if constexpr (std::endian::native != std::endian::little) {
        return Failure{FailureKind::unsupported, std::string{baked_needs_little_endian}};
    }
    if (!file.starts_with(baked_magic) || file.size() < baked_header_size) {
        return failure_at(0, FailureKind::syntax, "this is not a baked mesh, or it is truncated or was copied as text");
    }
    if (reinterpret_cast<std::uintptr_t>(file.data()) % alignof(Vertex) != 0) {
        return Failure{FailureKind::unsupported, "the bytes of a baked mesh must be aligned to 4"};
    }
    if (const std::uint64_t version = field_at(file, baked_version_offset, 4); version < 1 || version > baked_version) {
        return failure_at(baked_version_offset, FailureKind::unsupported,
                          "the baked mesh has version " + std::to_string(version) + ", and this navcheck reads 1 to " +
                              std::to_string(baked_version));
    }
    if (const std::uint64_t size = field_at(file, 24, 8); size != file.size() || size % baked_alignment != 0) {
        return failure_at(24, FailureKind::syntax,
                          "the baked mesh should have " + std::to_string(size) + " bytes, and has " +
                              std::to_string(file.size()) + "; it is truncated or damaged");
    }
    return std::nullopt;
}

Fault map_section(std::string_view file, std::size_t entry, MeshArrays& arrays, BakedMesh& baked) {
    const std::uint64_t offset = field_at(file, entry + 8, 8);
    const std::uint64_t size = field_at(file, entry + 16, 8);
    if (offset % baked_alignment != 0 || offset > file.size() || size > file.size() - offset) {
        return damage_at(entry, "a section lies outside the file");
    }
    bool is_known = false;
    bool is_sound = true;
    for_each_baked_section(arrays, baked, [&]<class T>(std::string_view name, std::span<const T>& values) {
        if (name == file.substr(entry, 4)) {
            is_known = true;
            is_sound = size % sizeof(T) == 0 && values.empty();
            values = {reinterpret_cast<const T*>(file.data() + offset), static_cast<std::size_t>(size / sizeof(T))};
        }
    });
    if (!is_known && (field_at(file, entry + 4, 4) & baked_section_is_required) != 0) {
        std::string name{file.substr(entry, 4)};
        std::ranges::replace_if(
            name, [](char c) { return c < ' ' || c > '~'; }, '?');
        return failure_at(entry, FailureKind::unsupported,
                          "the baked mesh needs the section \"" + name + "\", which this navcheck does not know");
    }
    return is_sound ? Fault{} : damage_at(entry, "a section is repeated, or has a broken size");
}

Result<BakedMesh> map_sections(std::string_view file) {
    const std::uint64_t count = field_at(file, 20, 4);
    if (count > most_baked_sections || baked_header_size + count * baked_entry_size > file.size()) {
        return damage_at(20, "its table of sections does not fit");
    }
    MeshArrays arrays;
    BakedMesh baked;
    for (std::size_t index = 0; index < count; ++index) {
        if (Fault fault = map_section(file, baked_header_size + index * baked_entry_size, arrays, baked)) {
            return std::move(*fault);
        }
    }
    const std::uint64_t vertices = field_at(file, 32, 4);
    const std::uint64_t faces = field_at(file, 36, 4);
    const auto fits = [](const auto& column, std::uint64_t most) {
        return column.values.size() <= most && column.present.size() == (column.values.size() + 7) / 8;
    };
    if (faces == 0 || faces > UINT32_MAX / 3 - 1 || arrays.vertices.size() != vertices ||
        arrays.vertex_edges.size() != vertices || arrays.corners.size() != 3 * faces ||
        arrays.twins.size() != 3 * faces || !fits(arrays.corner_heights, 3 * faces) ||
        !std::ranges::all_of(arrays.attributes, [&](const auto& column) { return fits(column, faces); }) ||
        baked.link_records.size() % sizeof(BakedLinkRecord) != 0 ||
        baked.marker_records.size() % sizeof(BakedMarkerRecord) != 0) {
        return damage_at(32, "its sections do not match its counts");
    }
    baked.mesh = detail::MeshAccess::view(arrays);
    return baked;
}

/// A value in the file, and what is wrong with it.
struct Damage {
    const void* value = nullptr;
    std::string_view problem{};
};

Damage check_vertices(const BakedMesh& baked) {
    const HalfEdgeMesh& mesh = baked.mesh;
    const MeshArrays& arrays = mesh.arrays();
    for (const VertexId id : mesh.vertex_ids()) {
        if (!in_range(mesh.vertex(id), largest_max_coord) || !std::isfinite(mesh.vertex(id).z)) {
            return {&mesh.vertex(id), "a vertex is out of range"};
        }
        if (const HalfEdgeId& edge = arrays.vertex_edges[id.index()];
            edge.index() >= arrays.corners.size() || mesh.start(edge) != id) {
            return {&edge, "a vertex's half-edge does not start there"};
        }
    }
    for (const float& height : arrays.corner_heights.values) {
        if (!std::isfinite(height)) {
            return {&height, "a corner height is not finite"};
        }
    }
    return {};
}

Damage check_faces(const BakedMesh& baked) {
    const HalfEdgeMesh& mesh = baked.mesh;
    const MeshArrays& arrays = mesh.arrays();
    const std::size_t edges = arrays.corners.size();
    // Each half-edge checks that its twin starts where it ends, and the twin checks the other end.
    const auto is_sound = [&](HalfEdgeId edge, VertexId start, VertexId end) {
        const HalfEdgeId twin = mesh.twin(edge);
        return twin.index() < edges ? mesh.twin(twin) == edge && mesh.start(twin) == end
                                    : !twin && arrays.vertex_edges[start.index()] == edge;
    };
    for (const FaceId face : mesh.face_ids()) {
        const auto [ea, eb, ec] = half_edges(face);
        const VertexId& a = arrays.corners[ea.index()];
        const VertexId b = mesh.start(eb);
        const VertexId c = mesh.start(ec);
        if (std::max({a.index(), b.index(), c.index()}) >= mesh.vertex_count()) {
            return {&a, "a corner names no vertex"};
        }
        if (cross(mesh.vertex(a), mesh.vertex(b), mesh.vertex(c)) >= 0) {
            return {&a, "a face does not point up"};
        }
        if (const HalfEdgeId bad = !is_sound(ea, a, b)   ? ea
                                   : !is_sound(eb, b, c) ? eb
                                   : !is_sound(ec, c, a) ? ec
                                                         : HalfEdgeId{}) {
            return {&arrays.twins[bad.index()], "twins do not match"};
        }
    }
    if (count_fan_marks(mesh) != count_first_fan_marks(mesh) && count_fan_corners(mesh) != edges) {
        return {arrays.twins.data(), "a vertex has more than one fan"};
    }
    return {};
}

/// Within a unit of its face, from above.
bool is_on_face(const HalfEdgeMesh& mesh, FaceId face, const Point& at) {
    if (face.index() >= mesh.face_count() || !is_finite(at)) {
        return false;
    }
    const Triangle corners = mesh.triangle(face);
    const auto flat = [&](std::size_t k) { return to_point({corners[k].x, corners[k].y, 0}); };
    return length_from_above(nearest_on_triangle({flat(0), flat(1), flat(2)}, {at.x, at.y, 0}) - at) <= 1;
}

Damage check_places(const BakedMesh& baked) {
    const auto has_name = [&](const BakedName& name) {
        return std::uint64_t{name.first} + name.size <= baked.names.size();
    };
    for (std::size_t index = 0; index < baked.link_records.size() / sizeof(BakedLinkRecord); ++index) {
        const auto link = baked_record<BakedLinkRecord>(baked.link_records, index);
        if (!has_name(link.name) || !is_on_face(baked.mesh, link.from_face, link.from) ||
            !is_on_face(baked.mesh, link.to_face, link.to) || !std::isfinite(link.radius)) {
            return {&baked.link_records[index * sizeof link],
                    "a link is not on its faces, or its name is not in the file"};
        }
    }
    for (std::size_t index = 0; index < baked.marker_count(); ++index) {
        const auto marker = baked_record<BakedMarkerRecord>(baked.marker_records, index);
        if (!has_name(marker.name) || (marker.face && !is_on_face(baked.mesh, marker.face, marker.on_ground))) {
            return {&baked.marker_records[index * sizeof marker],
                    "a marker is not on its face, or its name is not in the file"};
        }
    }
    return {};
}

std::string_view name_in(const BakedMesh& baked, const BakedName& name) {
    return {reinterpret_cast<const char*>(baked.names.data()) + name.first, name.size};
}

} // namespace

std::vector<Link> BakedMesh::links() const {
    std::vector<Link> found(link_records.size() / sizeof(BakedLinkRecord));
    for (std::size_t index = 0; index < found.size(); ++index) {
        const auto record = baked_record<BakedLinkRecord>(link_records, index);
        found[index] = {.from = {record.from_face, record.from},
                        .to = {record.to_face, record.to},
                        .both_ways = (record.flags & baked_both_ways) != 0,
                        .radius = record.radius,
                        .layers = record.layers,
                        .surface =
                            (record.flags & baked_has_surface) != 0 ? std::optional{record.surface} : std::nullopt,
                        .penalty = record.penalty,
                        .id = (record.flags & baked_has_id) != 0 ? std::optional{record.id} : std::nullopt,
                        .name = std::string{name_in(*this, record.name)},
                        .is_seam = (record.flags & baked_is_seam) != 0};
    }
    return found;
}

std::size_t BakedMesh::marker_count() const {
    return marker_records.size() / sizeof(BakedMarkerRecord);
}

BakedMarker BakedMesh::marker(std::size_t index) const {
    const auto record = baked_record<BakedMarkerRecord>(marker_records, index);
    return {name_in(*this, record.name), record.at,
            record.face ? std::optional{GroundPoint{record.face, record.on_ground}} : std::nullopt};
}

std::optional<BakedMarker> BakedMesh::find_marker(std::string_view name) const {
    for (std::size_t index = 0; index < marker_count(); ++index) {
        if (const BakedMarker found = marker(index); found.name == name) {
            return found;
        }
    }
    return std::nullopt;
}

std::uint64_t baked_checksum(std::string_view file) {
    // Each step can be undone, so changing any one word changes the result. Two lanes keep the multiplier busy.
    const auto mix = [](std::uint64_t state, std::uint64_t word) {
        return std::rotl((state ^ word) * 0x9e3779b97f4a7c15, 29);
    };
    std::uint64_t even = 1;
    std::uint64_t odd = 2;
    for (std::size_t at = baked_version_offset; at + 16 <= file.size(); at += 16) {
        even = mix(even, load_little_endian<std::uint64_t>(file.data() + at));
        odd = mix(odd, load_little_endian<std::uint64_t>(file.data() + at + 8));
    }
    return mix(mix(0, even), odd);
}

Result<BakedMesh> open_baked(std::span<const std::byte> bytes, Trust trust) {
    const std::string_view file{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    if (Fault fault = check_header(file)) {
        return std::move(*fault);
    }
    if (trust != Trust::full && baked_checksum(file) != field_at(file, baked_checksum_offset, 8)) {
        return damage_at(baked_checksum_offset, "its checksum is wrong");
    }
    Result<BakedMesh> baked = map_sections(file);
    if (!baked || trust == Trust::full) {
        return baked;
    }
    for (const auto check : {check_vertices, check_faces, check_places}) {
        if (const Damage damage = check(*baked); damage.value != nullptr) {
            return damage_at(static_cast<std::size_t>(static_cast<const char*>(damage.value) - file.data()),
                             damage.problem);
        }
    }
    return baked;
}

} // namespace navcheck
