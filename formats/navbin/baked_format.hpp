#pragma once

#include <navcheck/baked.hpp>

#include <cstring>
#include <string_view>

// docs/reference/navbin.md gives the format byte by byte.
namespace navcheck {

inline constexpr std::string_view baked_magic = "\x89NAVBIN\n";
/// The newest. A file that has no link, marker, layer or map is written as version 1.
inline constexpr std::uint32_t baked_version = 2;
inline constexpr std::size_t baked_checksum_offset = 8;
/// The checksum covers everything from here on.
inline constexpr std::size_t baked_version_offset = 16;
inline constexpr std::size_t baked_header_size = 40;
inline constexpr std::size_t baked_entry_size = 24;
inline constexpr std::size_t baked_alignment = 16;
inline constexpr std::size_t most_baked_sections = 256;
inline constexpr std::uint32_t baked_section_is_required = 1;

static_assert(sizeof(Vertex) == 12 && sizeof(VertexId) == 4 && sizeof(HalfEdgeId) == 4);

// Records are copied out of the file, since it need not be aligned for a double.

/// A stretch of the section NAME.
struct BakedName {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
};

/// The bits of a record's flags.
inline constexpr std::uint32_t baked_is_in_rest = 1;
inline constexpr std::uint32_t baked_both_ways = 2;
inline constexpr std::uint32_t baked_has_surface = 4;
inline constexpr std::uint32_t baked_has_id = 8;
inline constexpr std::uint32_t baked_is_seam = 16;

struct BakedLinkRecord {
    Point from{};
    Point to{};
    double radius = 0;
    FaceId from_face{};
    FaceId to_face{};
    BakedName name{};
    std::uint32_t flags = 0;
    std::uint32_t layers = 0;
    std::int32_t surface = 0;
    std::int32_t penalty = 0;
    std::uint32_t id = 0;
    std::uint32_t unused = 0;
};

struct BakedMarkerRecord {
    Point at{};
    Point on_ground{};
    /// None if it is off the mesh.
    FaceId face{};
    BakedName name{};
    std::uint32_t flags = 0;
};

static_assert(sizeof(BakedLinkRecord) == 96 && sizeof(BakedMarkerRecord) == 64);

template <class Record>
Record baked_record(std::span<const std::byte> records, std::size_t index) {
    Record record;
    std::memcpy(&record, &records[index * sizeof(Record)], sizeof(Record));
    return record;
}

/// The bytes of a file with these sections.
std::string baked_file(BakedMesh baked);

/// Calls `visit(name, span)` for each array, in file order.
template <class Visit>
void for_each_baked_section(MeshArrays& arrays, BakedMesh& baked, Visit&& visit) {
    visit("VERT", arrays.vertices);
    visit("CORN", arrays.corners);
    visit("TWIN", arrays.twins);
    visit("VEDG", arrays.vertex_edges);
    visit("HGTV", arrays.corner_heights.values);
    visit("HGTB", arrays.corner_heights.present);
    visit("SRFV", arrays.attributes[0].values);
    visit("SRFB", arrays.attributes[0].present);
    visit("SECV", arrays.attributes[1].values);
    visit("SECB", arrays.attributes[1].present);
    visit("USRV", arrays.attributes[2].values);
    visit("USRB", arrays.attributes[2].present);
    visit("LAYV", arrays.attributes[3].values);
    visit("LAYB", arrays.attributes[3].present);
    visit("MAPV", arrays.attributes[4].values);
    visit("MAPB", arrays.attributes[4].present);
    visit("USES", baked.usual_layers);
    visit("LINK", baked.link_records);
    visit("MARK", baked.marker_records);
    visit("NAME", baked.names);
    visit("REST", baked.rest);
}

/// Of a whole file, whose size is a multiple of 16.
std::uint64_t baked_checksum(std::string_view file);

inline constexpr std::string_view baked_needs_little_endian = "baked meshes need a little-endian machine";

} // namespace navcheck
